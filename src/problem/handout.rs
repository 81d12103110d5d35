//! The part of a problem that a candidate may have, as the files of a problem of its own.
//!
//! Nothing is copied and then cleaned. Each file is either written anew from what is known to be harmless,
//! or is one without which the samples cannot be marked.

use std::io::{self, Read};

use super::{Fault, Prepared, Reference, Tool};
use crate::document::TomlText;
use crate::files::File;
use crate::text::decode_lossy;
use crate::value::{Blob, Plan, Signature, Type};

const MANIFEST: &str = "problem.toml";

/// The keys of `problem.toml` that say what to write and how it is marked. `tags` would hint at the method.
/// A key that problems gain later stays secret until somebody adds it here.
const OPEN_KEYS: [&str; 13] = [
    "format",
    "title",
    "aliases",
    "complexity",
    "sanitize",
    "languages",
    "rules",
    "function",
    "class",
    "types",
    "supplied",
    "limits",
    "compare",
];

impl Prepared {
    /// A `problem.toml` with only the open keys and the groups of these cases, and with none of the author's comments.
    pub fn open_manifest(&self) -> Result<File, Fault> {
        let shown = self.folder.show(MANIFEST);
        let mistake = |why: &dyn std::fmt::Display| Fault::Author(format!("{shown}: {why}"));
        let text = TomlText::decode(&shown, &self.folder.read(MANIFEST)?).map_err(|why| mistake(&why))?;
        let mut table: toml::Table = text.read().map_err(|why| mistake(&why))?;
        let declared_parts = table.remove("parts");
        table.retain(|key, _| OPEN_KEYS.contains(&key));
        let visible = toml::Value::from(toml::Table::from_iter([("visible".to_owned(), true.into())]));
        let groups: toml::Table = self.groups.iter().map(|group| (group.name.clone(), visible.clone())).collect();
        table.insert("scoring".to_owned(), toml::Value::try_from(self.scheme).map_err(|why| mistake(&why))?);
        table.insert("groups".to_owned(), groups.into());
        if !self.parts.is_empty() {
            self.keep_open_parts(&mut table, declared_parts);
        }
        Ok(File { name: MANIFEST.to_owned(), bytes: table.to_string().into_bytes() })
    }

    /// Gives `table` the open parts, and takes from it the methods, types and rules of the others.
    fn keep_open_parts(&self, table: &mut toml::Table, declared: Option<toml::Value>) {
        let is_open = |method: &toml::Value| {
            method.get("name").and_then(toml::Value::as_str).is_some_and(|name| self.closed_method_in(name).is_none())
        };
        let mut parts = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let groups = self.groups.iter().filter(|group| self.part_of(group) == index).map(|it| it.name.as_str());
            let mut own = toml::Table::new();
            own.extend(part.title.clone().map(|title| ("title".to_owned(), title.into())));
            // A text of one word could be taken for the name of a file.
            own.insert("statement".to_owned(), format!("{}\n<!---->", part.statement).into());
            own.insert("groups".to_owned(), groups.collect::<Vec<_>>().into());
            let written = declared.as_ref().and_then(|all| all.get(index));
            own.extend(
                ["methods", "weight"].into_iter().filter_map(|key| Some((key.to_owned(), written?.get(key)?.clone()))),
            );
            parts.push(own);
        }
        table.insert("parts".to_owned(), parts.into());
        if self.closed.count == 0 {
            return;
        }
        table.remove("complexity");
        if let Some(toml::Value::Array(methods)) = table.get_mut("class").and_then(|class| class.get_mut("methods")) {
            methods.retain(is_open);
        }
        if let Some(toml::Value::Array(rules)) = table.get_mut("rules") {
            rules.retain(|rule| self.stated_rules.iter().flatten().any(|open| rule.as_str() == Some(open)));
        }
        let plan = self.signature.as_ref().map(Signature::plan);
        let used: Vec<_> = plan.iter().flat_map(Plan::types).flat_map(Type::within).map(Type::to_string).collect();
        if let Some(toml::Value::Table(types)) = table.get_mut("types") {
            types.retain(|name, _| used.iter().any(|it| it == name));
        }
    }

    /// The author's own starters, by which a candidate's `grade` knows one that is unchanged.
    pub fn starter_files(&self) -> impl Iterator<Item = File> {
        self.starters.iter().map(|it| File { name: it.file.clone(), bytes: it.text.clone().into_bytes() })
    }

    /// The cases of a standard-input problem as pairs of files, which hold any bytes.
    pub fn case_pairs(&self) -> io::Result<Vec<File>> {
        let file = |name: String, blob: Blob| {
            let mut bytes = Vec::new();
            blob.open()?.read_to_end(&mut bytes)?;
            io::Result::Ok(File { name, bytes })
        };
        let mut files = Vec::new();
        for case in &self.cases {
            files.push(file(format!("cases/{}.in", case.id), case.input.to_stdin())?);
            files.push(file(format!("cases/{}.out", case.id), case.expected.to_stdout())?);
            let name = format!("cases/{}.{}", case.id, super::SHOWN_ENDING);
            if let Ok(bytes) = self.folder.read(&name) {
                files.push(File { name, bytes });
            }
        }
        Ok(files)
    }

    /// The files of the checker and of the program that answers supplied calls. One that is a secret too is refused.
    pub fn marking_files(&self) -> Result<Vec<File>, Fault> {
        let mut files = Vec::new();
        for tool in self.checker.iter().map(|checker| &checker.tool).chain(&self.supplier) {
            for file in self.files_of(tool)? {
                if let Some(what) = self.secret(&file.name) {
                    return Err(Fault::Author(format!(
                        "{} is needed to mark the samples, but it is {what}; give {} files of its own",
                        self.folder.show(&file.name),
                        tool.path
                    )));
                }
                if let Some(method) = self.closed_method_in(&decode_lossy(&file.bytes)) {
                    let file = self.folder.show(&file.name);
                    let message =
                        format!("{file} is needed to mark the samples, but it names `{method}` of a later part");
                    return Err(Fault::Author(format!("{message}; hand out that part too")));
                }
                files.push(file);
            }
        }
        Ok(files)
    }

    /// What a tool is built from, named from the problem's folder.
    fn files_of(&self, tool: &Tool) -> io::Result<Vec<File>> {
        let mut files = self.folder.read_tree(&tool.path)?;
        let above = tool.path.rsplit_once('/').map_or("", |(above, _)| above);
        let top = if self.folder.is_folder(&tool.path)? { &tool.path } else { above };
        // Every header beside a tool is its companion, and one that nothing mentions may be a solution's.
        let mut unused = self.companions(&tool.path);
        let is_plugin = self.open(&tool.path).is_ok_and(|it| it.is_plugin());
        while let Some(at) = unused.iter().position(|companion| {
            is_plugin || files.iter().any(|file| decode_lossy(&file.bytes).contains(&companion.name))
        }) {
            files.push(unused.remove(at));
        }
        for file in &mut files {
            let path = std::path::Path::new(top).join(&file.name);
            let parts = path.components().filter(|part| *part != std::path::Component::CurDir);
            file.name = parts.collect::<std::path::PathBuf>().to_string_lossy().into_owned();
        }
        Ok(files)
    }

    /// What the file at `path` is, if a candidate must not have it.
    fn secret(&self, path: &str) -> Option<&'static str> {
        let is_in = |secret: &str| std::path::Path::new(path).starts_with(secret);
        if matches!(&self.reference, Some(Reference::File(file)) if is_in(file))
            || self.solutions.iter().any(|solution| is_in(&solution.file))
            || is_in("solutions")
        {
            Some("a solution")
        } else if self.generator.as_ref().is_some_and(|generator| is_in(&generator.path)) {
            Some("the generator")
        } else if ["cases", "guide.md", "mistakes.toml", MANIFEST].into_iter().any(is_in) {
            Some("for the interviewer alone")
        } else {
            None
        }
    }
}
