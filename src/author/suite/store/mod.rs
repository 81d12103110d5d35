//! Writing a suite into its problem's folder, with everything that a person wrote there kept.

mod editing;

use std::collections::{BTreeMap, HashSet};
use std::io;

use editing::{Change, Lists};
use serde::Serialize;
use toml_edit::{Array, InlineTable, Table, value};

use super::examiner::WRITTEN_BYTES;
use super::{GROUPS, SMALL, parts};
use crate::author::add::{self, NewCase};
use crate::problem::{Case, Definition, Fault, Making, Problem, Source, generated_name};
use crate::value::Answer;

/// A longer answer is left to the reference.
const WRITTEN_ANSWER: u64 = 200;

/// A generated case, as it is stored.
pub struct Entry {
    pub hash: String,
    pub size: u64,
    /// The start of its answer.
    pub answer: String,
    form: Form,
}

enum Form {
    Written(NewCase),
    Recipe(Making),
}

impl Entry {
    pub fn written(problem: &Definition, case: Case) -> Entry {
        let (size, answer, name) =
            (problem.size_of(&case.input), case.expected.preview(60), generated_name(&case.hash));
        let form = Form::Written(NewCase { name: Some(name), input: case.input, expected: Some(case.expected) });
        Entry { hash: case.hash, size, answer, form }
    }

    /// A recipe, unless writing the input out is about as short.
    pub fn made(problem: &Definition, case: Case, making: Making) -> Entry {
        let is_short = case.input.to_stdin().size() <= WRITTEN_BYTES / 10;
        let entry = Entry::written(problem, case);
        if is_short { entry } else { Entry { form: Form::Recipe(making), ..entry } }
    }

    /// Its name within its group, and its table.
    fn table(&self, problem: &Definition) -> io::Result<(String, Table)> {
        let making = match &self.form {
            Form::Recipe(making) => making,
            Form::Written(case) => {
                let is_short = |answer: &Answer| answer.to_stdout().size() <= WRITTEN_ANSWER;
                let case = NewCase { expected: case.expected.clone().filter(is_short), ..case.clone() };
                return Ok((generated_name(&self.hash), add::table(&case, problem.signature.as_ref())?));
            }
        };
        let name = match &making.source {
            Source::Rules(shape, _) => format!("gen-{shape}"),
            Source::Program(_) => format!("gen-seed-{}", making.seed),
        };
        let mut table = Table::new();
        table["name"] = value(&name);
        match &making.source {
            Source::Rules(shape, stock) => {
                table["shape"] = value(shape.to_string());
                if !stock.0.is_empty() {
                    table["stock"] =
                        value(stock.0.iter().map(|(method, by)| (method.as_str(), *by)).collect::<InlineTable>());
                }
            }
            Source::Program(tool) if tool.args.is_empty() => {}
            Source::Program(tool) => table["args"] = value(tool.args.iter().collect::<Array>()),
        }
        let whole = |number: u64| i64::try_from(number).map_err(|_| io::Error::other(format!("{number} is too large")));
        table["sizes"] = value(Array::from_iter([whole(making.size)?]));
        table["seed"] = value(whole(making.seed)?);
        table["hash"] = value(making.seal(&self.hash));
        Ok((format!("{name}-{}", making.size), table))
    }
}

/// The ids of the cases that a new suite replaces: those that `gen` wrote and nobody has changed.
pub fn replaced_ids(problem: &Problem) -> HashSet<&str> {
    let is_ours = |group: usize| GROUPS.contains(&parts::kind(problem, &problem.groups[group].name));
    let cases = problem.cases.iter().filter(|case| case.is_by_gen() && is_ours(case.group)).map(|case| &case.id);
    let recipes = problem.recipes.iter().filter(|it| it.tried_as.is_some() && is_ours(it.group)).map(|it| &it.id);
    cases.chain(recipes).chain(problem.outdated.iter().map(|case| &case.id)).map(String::as_str).collect()
}

/// What became of one group.
#[derive(Debug, Default, Serialize)]
pub struct Written {
    pub name: String,
    /// As messages show it.
    pub file: String,
    /// How many cases were generated for it.
    pub cases: usize,
    /// The ids of those that are new.
    pub added: Vec<String>,
    /// The ids of those that the problem had already.
    pub duplicates: Vec<String>,
    /// How many cases of an earlier suite are gone.
    pub removed: usize,
    /// Whether the problem had no such group.
    #[serde(skip)]
    pub is_new: bool,
    /// After a dry run, the cases as TOML.
    #[serde(skip)]
    pub text: String,
}

impl Written {
    fn of(problem: &Definition, group: &str, entries: &[Entry]) -> Written {
        let file = problem.folder.show(&format!("cases/{group}.toml"));
        Written { name: group.to_owned(), file, cases: entries.len(), ..Written::default() }
    }
}

/// Adds cases to one group.
pub fn append(problem: &Problem, group: &str, entries: &[Entry], dry_run: bool) -> Result<Written, Fault> {
    let written = |entry: &Entry| if let Form::Written(case) = &entry.form { Some(case.clone()) } else { None };
    let cases: Vec<_> = entries.iter().filter_map(written).collect();
    let report = Written::of(problem, group, entries);
    if dry_run {
        return Ok(Written { text: add::to_toml(&cases, problem.signature.as_ref())?, ..report });
    }
    let appended = add::append(problem, group, &cases).map_err(|why| Fault::Author(why.to_string()))?;
    Ok(Written {
        added: appended.added,
        duplicates: appended.duplicates,
        is_new: appended.new_group.is_some(),
        ..report
    })
}

/// Puts `groups` in the place of the suite that was generated before. On an error the problem is as it was.
pub fn replace(problem: &Problem, groups: &BTreeMap<String, Vec<Entry>>, dry_run: bool) -> Result<Vec<Written>, Fault> {
    let root = problem.folder.on_disk().filter(|_| !dry_run);
    let _lock = root.map(add::lock).transpose()?;
    let problem = &problem.reload().map_err(|found| Fault::Author(found.to_string()))?;
    let (replaced, mut reports, mut changes) = (replaced_ids(problem), Vec::new(), Vec::new());
    let present: HashSet<&str> = problem.case_ids().map(|(id, _)| id).collect();
    let old_groups = replaced.iter().filter_map(|id| Some(id.split_once('/')?.0));
    let mut names = Vec::from_iter(groups.keys().map(String::as_str).chain(old_groups).collect::<HashSet<_>>());
    let rank = |group: &str| GROUPS.iter().position(|kind| *kind == parts::kind(problem, group));
    names.sort_by_key(|group| (problem.part_of_name(group), rank(group).unwrap_or(GROUPS.len()), *group));
    let (mut listed, mut emptied) = (Vec::new(), Vec::new());
    for group in names {
        let entries = groups.get(group).map_or(&[][..], Vec::as_slice);
        let (mut report, mut lists) = (Written::of(problem, group, entries), Lists::default());
        let prefix = format!("{group}/");
        let old: HashSet<&str> = replaced.iter().filter_map(|id| id.strip_prefix(&prefix)).collect();
        for entry in entries {
            let (name, table) = entry.table(problem)?;
            let id = format!("{prefix}{name}");
            // A recipe that a person has changed keeps its name.
            if old.contains(name.as_str()) || !present.contains(id.as_str()) {
                if matches!(entry.form, Form::Written(_)) { lists.cases.push(table) } else { lists.recipes.push(table) }
            }
            if present.contains(id.as_str()) { report.duplicates.push(id) } else { report.added.push(id) }
        }
        let has_own = present.iter().any(|id| id.starts_with(&prefix) && !replaced.contains(id));
        report.removed = old.iter().filter(|name| !report.duplicates.contains(&format!("{prefix}{name}"))).count();
        report.is_new = !entries.is_empty() && problem.groups.iter().all(|known| known.name != group);
        if report.is_new {
            add::check_group(problem, group).map_err(|why| Fault::Author(why.to_string()))?;
            listed.push((group, parts::kind(problem, group) != SMALL));
        } else if entries.is_empty() && !old.is_empty() && !has_own {
            emptied.push(group);
        }
        match root {
            _ if entries.is_empty() && old.is_empty() => continue,
            Some(root) => changes.push(Change::of_cases(&root.join(format!("cases/{group}.toml")), &old, lists)?),
            None => report.text = format!("# {}\n{}", report.file, lists.to_text()),
        }
        reports.push(report);
    }
    if let Some(root) = root {
        changes.push(Change::of_groups(&root.join("problem.toml"), &listed, &emptied)?);
        let loads = || problem.reload_whole().map(drop).map_err(|found| io::Error::other(found.to_string()));
        editing::apply(&changes, loads).map_err(|why| Fault::Author(format!("the suite was not written: {why}")))?;
    }
    Ok(reports)
}
