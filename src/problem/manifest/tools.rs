//! The programs that a problem names: reference, checker, validators, generator and solutions.

use std::io::ErrorKind;

use super::Review;
use super::layout::{CompareTable, ConventionWord, ProblemFile, Verdicts};
use crate::document::suggest;
use crate::games::Game;
use crate::outcome::Verdict;
use crate::problem::{Checker, Convention, Folder, Reference, Solution, Tool, Validator};
use crate::text::nearest;
use crate::value::{Signature, Type};

/// `path` in its plain form, after checking that it exists inside the problem's folder.
fn located(path: &str, key: &str, folder: &Folder, review: &mut Review) -> String {
    let path = path.trim_start_matches("./").trim_end_matches('/');
    match folder.is_folder(path) {
        Ok(_) if path.is_empty() || path == "." => review.flag(key, "the path is empty", "name a file"),
        Ok(_) => {}
        Err(why) if why.kind() == ErrorKind::NotFound => {
            let files = folder.list("").unwrap_or_default();
            let remedy = nearest(path, files.iter().map(String::as_str))
                .map_or("give its path from the problem's folder".to_owned(), |near| format!("did you mean `{near}`?"));
            review.flag(key, format!("`{path}` does not exist"), remedy);
        }
        Err(why) => review.flag(key, format!("`{path}`: {why}"), "keep the file inside the problem's folder"),
    }
    path.to_owned()
}

/// `signature` is `None` where a mistake hides it, and `Some(None)` in a standard-input problem.
pub(super) fn reference(
    file: &ProblemFile,
    folder: &Folder,
    signature: Option<Option<&Signature>>,
    review: &mut Review,
) -> Option<Reference> {
    let written = file.reference.as_deref()?;
    let Some(name) = written.strip_prefix("builtin:") else {
        return Some(Reference::File(located(written, "reference", folder, review)));
    };
    let Some(game) = Game::from_name(name) else {
        let remedy = suggest(name, &Game::ALL.map(Game::name));
        review.flag("reference", format!("there is no built-in reference `{name}`"), remedy);
        return None;
    };
    let wanted = types(Some(&game.signature()));
    if types(signature?) != wanted {
        let wanted: Vec<_> = wanted.iter().map(Type::to_string).collect();
        let remedy = format!("declare a [function] whose parameters and result are {}", wanted.join(", "));
        review.flag("reference", format!("`{written}` does not fit this signature"), remedy);
        return None;
    }
    Some(Reference::Builtin(game))
}

/// The types of a function's parameters, then that of its answer.
fn types(signature: Option<&Signature>) -> Vec<Type> {
    let Some(Signature::Function(function)) = signature else { return Vec::new() };
    function.params.iter().map(|param| &param.ty).chain([function.answer_type()]).cloned().collect()
}

fn convention(word: Option<ConventionWord>) -> Convention {
    match word {
        None | Some(ConventionWord::Deskjudge) => Convention::Deskjudge,
        Some(ConventionWord::Icpc) => Convention::Icpc,
        Some(ConventionWord::Testlib) => Convention::Testlib,
    }
}

pub(super) fn checker(table: &CompareTable, folder: &Folder, review: &mut Review) -> Option<Checker> {
    let Some(path) = &table.checker else {
        if table.checker_convention.is_some() || table.checker_args.is_some() {
            review.flag("compare", "there are settings for a checker, but no checker", "add `checker = \"FILE\"`");
        }
        return None;
    };
    let path = located(path, "compare/checker", folder, review);
    let tool = Tool { path, args: table.checker_args.clone().unwrap_or_default() };
    Some(Checker { tool, convention: convention(table.checker_convention) })
}

pub(super) fn generator(file: &ProblemFile, folder: &Folder, review: &mut Review) -> Option<Tool> {
    Some(Tool { path: located(file.generator.as_ref()?, "generator", folder, review), args: Vec::new() })
}

pub(super) fn supplier(file: &ProblemFile, folder: &Folder, review: &mut Review) -> Option<Tool> {
    Some(Tool { path: located(&file.supplied.as_ref()?.program, "supplied/program", folder, review), args: Vec::new() })
}

pub(super) fn validators(file: &ProblemFile, folder: &Folder, review: &mut Review) -> Vec<Validator> {
    let mut validators = Vec::new();
    if let Some(path) = &file.validator {
        let tool = Tool { path: located(path, "validator", folder, review), args: Vec::new() };
        validators.push(Validator { tool, convention: Convention::default() });
    }
    for (index, table) in file.validators.iter().enumerate() {
        let path = located(&table.path, &format!("validators/{index}/path"), folder, review);
        let tool = Tool { path, args: table.args.clone() };
        validators.push(Validator { tool, convention: convention(table.convention) });
    }
    validators
}

pub(super) fn solutions(file: &ProblemFile, folder: &Folder, review: &mut Review) -> Vec<Solution> {
    let mut solutions: Vec<Solution> = Vec::new();
    for (index, table) in file.solutions.iter().enumerate() {
        let key = format!("solutions/{index}/file");
        let file = located(&table.file, &key, folder, review);
        if solutions.iter().any(|earlier| earlier.file == file) {
            review.flag(&key, format!("`{file}` is declared twice"), "keep one of the two");
        }
        let verdicts = verdicts(&table.verdict, &format!("solutions/{index}/verdict"), review);
        solutions.push(Solution {
            file,
            verdicts,
            name: table.name.clone(),
            hint: table.hint.clone(),
            time: table.time,
            space: table.space,
        });
    }
    solutions
}

fn verdicts(written: &Verdicts, key: &str, review: &mut Review) -> Vec<Verdict> {
    use Verdict::{Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
    const EARNED: [Verdict; 7] =
        [Accepted, WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError, CompileError];
    let codes = match written {
        Verdicts::One(code) => std::slice::from_ref(code),
        Verdicts::Any(codes) => codes,
    };
    let remedy = || format!("use one of: {}", EARNED.map(Verdict::code).join(", "));
    if codes.is_empty() {
        review.flag(key, "no verdict is given", remedy());
    }
    let mut verdicts = Vec::new();
    for code in codes {
        match EARNED.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(code)) {
            Some(verdict) => verdicts.push(verdict),
            None => review.flag(key, format!("unknown verdict `{code}`"), remedy()),
        }
    }
    verdicts
}
