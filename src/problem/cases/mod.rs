//! The cases of one group, from TOML files and from pairs of `.in` and `.out` files.

mod pairs;
mod recipes;
mod tables;

use std::collections::HashMap;
use std::sync::Arc;

use super::manifest::Manifest;
use super::{Case, Diagnostic, Diagnostics, Folder, Group, Outdated, Recipe};
use crate::value::{Answer, Blob, Input, Signature};

/// The files of one group, relative to `cases/`, in natural order.
pub(super) type GroupFiles = Vec<String>;

/// The ending of a file that `show` prints in place of the answer to the `.in` file beside it.
pub const SHOWN_ENDING: &str = "shown";

/// The name of a case that has none: the start of its input's hash, long enough for a million cases.
pub fn short_name(hash: &str) -> &str {
    hash.get(..12).unwrap_or(hash)
}

/// The name that `gen` gives to the input with this hash. A case that has been edited no longer has it, and so is
/// its author's.
pub fn generated_name(hash: &str) -> String {
    format!("gen-{}", hash.get(..8).unwrap_or(hash))
}

/// Refuses a name of a case or a group that could not stand in an id.
pub fn check_name(name: &str) -> Result<(), String> {
    if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
        return Err(format!("the name {name:?} is empty, has a space at an end, or holds a control character"));
    }
    Ok(())
}

/// A file's stem and its extension in lower case.
fn split_extension(path: &str) -> (&str, String) {
    path.rsplit_once('.').map_or((path, String::new()), |(stem, extension)| (stem, extension.to_ascii_lowercase()))
}

/// The files under `cases/` of each group that is wanted. Files of other kinds go into `unused`.
pub(super) fn discover(
    folder: &Folder,
    is_wanted: &dyn Fn(&str) -> bool,
    unused: &mut Vec<String>,
) -> Result<HashMap<String, GroupFiles>, Diagnostics> {
    let unreadable =
        |why| Diagnostic::new(&folder.show("cases"), 0, format!("cannot be read: {why}"), "mend the folder");
    let (mut groups, mut found) = (HashMap::<String, GroupFiles>::new(), Diagnostics::default());
    let paths = folder.list("cases").map_err(unreadable)?;
    for path in &paths {
        let (stem, extension) = split_extension(path);
        if !is_wanted(path.split_once('/').map_or(stem, |(group, _)| group)) {
            continue;
        }
        let mut flag = |message: &str, remedy: String| {
            found.push(Diagnostic::new(&folder.show(&format!("cases/{path}")), 0, message, remedy));
        };
        let group = match (path.split_once('/'), extension.as_str()) {
            (Some((group, _)), "toml" | "in" | "out" | "ans") => group,
            (None, "toml") => stem,
            (None, "in" | "out" | "ans") => {
                flag("this file is in no group", format!("move it to cases/GROUP/{path}"));
                continue;
            }
            // Notepad adds this extension unseen, and the cases would be left out unnoticed.
            (_, "txt") if stem.ends_with(".toml") => {
                flag("a case file must end in .toml", format!("rename it to {stem}"));
                continue;
            }
            (Some(_), SHOWN_ENDING) if paths.contains(&format!("{stem}.in")) => continue,
            _ => {
                unused.push(folder.show(&format!("cases/{path}")));
                continue;
            }
        };
        match check_name(group) {
            Ok(()) => groups.entry(group.to_owned()).or_default().push(path.clone()),
            Err(why) => flag(&why, "rename it".to_owned()),
        }
    }
    found.or_value(Some(groups))
}

/// Reads one group.
pub(super) struct Reader<'a> {
    pub manifest: &'a Manifest,
    pub group: &'a str,
    /// The group's position among the problem's.
    pub index: usize,
    pub cases: &'a mut Vec<Case<Option<Answer>>>,
    pub recipes: &'a mut Vec<Recipe>,
    pub found: &'a mut Diagnostics,
    /// The files that hold no case.
    pub unused: &'a mut Vec<String>,
    pub outdated: &'a mut Vec<Outdated>,
}

/// A case as its file states it, with values of the right types.
struct Stated<'a> {
    name: Option<&'a str>,
    input: Input,
    expected: Option<Answer>,
    file: &'a Arc<str>,
    line: usize,
    input_line: usize,
    expected_line: usize,
}

impl Reader<'_> {
    pub fn read(&mut self, files: &GroupFiles) {
        let (tables, pairs): (Vec<&str>, Vec<&str>) =
            files.iter().map(String::as_str).partition(|path| split_extension(path).1 == "toml");
        for path in tables {
            let (path, before) = (format!("cases/{path}"), self.count());
            self.read_tables(&path);
            if self.count() == before {
                self.unused.push(self.manifest.problem.folder.show(&path));
            }
        }
        if self.manifest.signature_known {
            self.read_pairs(&pairs);
        }
    }

    fn count(&self) -> usize {
        self.cases.len() + self.recipes.len() + self.outdated.len()
    }

    /// A case of `gen`'s that breaks a rule is only left out, or nobody could add that rule and generate again.
    fn admit(&mut self, stated: Stated) {
        let broken = self.manifest.problem.validate(&stated.input).err();
        let is_by_gen = |name: &&str| stated.input.fingerprint().is_ok_and(|hash| *name == generated_name(&hash));
        if broken.is_some()
            && let Some(name) = stated.name.filter(is_by_gen)
        {
            return self.outdated.push(Outdated { id: format!("{}/{name}", self.group), left_out: broken });
        }
        let case = self.complete(stated, broken);
        self.cases.extend(self.found.keep(case));
    }

    /// Holds a case against a built-in reference. `broken` is the rule that it breaks.
    fn complete(&self, stated: Stated, broken: Option<String>) -> Result<Case<Option<Answer>>, Diagnostic> {
        let Stated { name, input, mut expected, file, line, input_line, expected_line } = stated;
        let problem = &self.manifest.problem;
        let invalid = |why| {
            Diagnostic::new(file, input_line, format!("invalid input: {why}"), "correct the input, or remove the case")
        };
        broken.map_or(Ok(()), |why| Err(invalid(why)))?;
        if let Some(game) = problem.game() {
            let answer = game.solve(input.arguments()).map_err(invalid)?;
            if let Some(stated) = expected.as_ref().and_then(Answer::value)
                && *stated != answer
            {
                let message = format!("`expected` is {stated}, but the reference answers {answer}");
                let shown = input.preview(problem.signature.as_ref(), 400);
                let remedy =
                    format!("correct or remove it; `deskjudge solve {} '{shown}' --explain` shows why", problem.id);
                return Err(Diagnostic::new(file, expected_line, message, remedy));
            }
            expected = Some(Answer::of(answer));
        }
        if expected.is_none() && !self.manifest.names_reference {
            let remedy = "state `expected` (for NAME.in, add NAME.out), or name a `reference` in problem.toml";
            return Err(Diagnostic::new(
                file,
                line,
                "this case has no expected answer, and there is no reference",
                remedy,
            ));
        }
        let hash = input.fingerprint().map_err(|why| unreadable(file, &why))?;
        let name = name.unwrap_or(short_name(&hash));
        check_name(name).map_err(|why| Diagnostic::new(file, line, why, "rename the case"))?;
        let id = format!("{}/{name}", self.group);
        let is_generated = self.group == Group::GENERATED || name == generated_name(&hash);
        let (input, expected) = problem
            .signature
            .as_ref()
            .and_then(|it| as_bytes(it, &input, expected.as_ref()))
            .unwrap_or((input, expected));
        Ok(Case { id, group: self.index, input, hash, expected, is_generated, file: Arc::clone(file), line })
    }
}

/// A large case without its values, which take five times the room of its text and are seldom needed again.
fn as_bytes(signature: &Signature, input: &Input, expected: Option<&Answer>) -> Option<(Input, Option<Answer>)> {
    const LARGE: usize = 64 << 10;
    let Blob::Memory(stdin) = input.to_stdin() else { return None };
    // A map has to stay a value, and would only be read a second time.
    if stdin.len() < LARGE || signature.has_maps() {
        return None;
    }
    let input = Input::written(signature, stdin, input.size(Some(signature)), None)?;
    let expected = match expected.map(Answer::to_stdout) {
        Some(Blob::Memory(stdout)) => Some(Answer::written(signature, &input, stdout)?),
        _ => expected.cloned(),
    };
    Some((input, expected))
}

fn unreadable(file: &str, why: &std::io::Error) -> Diagnostic {
    Diagnostic::new(file, 0, format!("cannot be read: {why}"), "make it a readable file within the limit, or remove it")
}
