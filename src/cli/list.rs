//! `deskjudge list`

use std::collections::BTreeSet;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Exit, Shared, output};
use crate::document::Diagnostics;
use crate::problem::{Header, Library, Problem};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// In a workspace, list the built-in problems too, as --tag and --difficulty do
    #[arg(long)]
    all: bool,
    /// Only problems with this tag; if repeated, with all of them
    #[arg(long)]
    tag: Vec<String>,
    /// Only problems of this difficulty, such as easy, medium or hard
    #[arg(long)]
    difficulty: Option<String>,
}

impl Arguments {
    fn admits(&self, header: &Header) -> bool {
        let is_as_hard = |wanted: &String| header.difficulty.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        self.tag.iter().all(|tag| header.has_tag(tag)) && self.difficulty.as_ref().is_none_or(is_as_hard)
    }
}

/// A problem that cannot be loaded is listed too, and its mistakes go to standard error.
pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let (json, library) = (shared.wants_json()?, shared.service().library()?);
    let count = |header: &Header| {
        if let Some(count) = library.embedded_case_count(&header.id) {
            return Some(count);
        }
        let loaded = load(&library, &header.id).inspect_err(|found| output::note(&format!("error: {found}")));
        loaded.ok().map(|problem| problem.case_count())
    };
    let is_search = !arguments.tag.is_empty() || arguments.difficulty.is_some();
    let is_whole = arguments.all || is_search || library.folder().is_none();
    let beneath = if is_whole { library.beneath() } else { &[] };
    let wanted = library.headers().iter().chain(beneath).filter(|header| arguments.admits(header));
    let listed: Vec<_> = wanted.map(|header| (header, count(header))).collect();
    if json {
        output::print_json(&listed.iter().map(|(header, cases)| to_json(header, *cases)).collect::<Vec<_>>())?;
    } else if listed.is_empty() && is_search {
        output::note(&format!("no problem fits\n{}", choices(library.headers().iter().chain(beneath))));
    } else if listed.is_empty() {
        output::note("there are no problems here; make one with `deskjudge new ID`, or see `deskjudge list --all`");
    } else {
        output::print(&table(&listed))?;
        if !is_whole {
            output::note("`deskjudge list --all` shows the built-in problems too");
        }
    }
    Ok(if listed.iter().all(|(_, cases)| cases.is_some()) { Exit::Success } else { Exit::Usage })
}

/// What there is to filter `headers` by.
fn choices<'h>(headers: impl Iterator<Item = &'h Header>) -> String {
    let (mut tags, mut difficulties) = (BTreeSet::new(), BTreeSet::new());
    for header in headers {
        tags.extend(header.tags.iter().map(String::as_str));
        difficulties.extend(header.difficulty.as_deref());
    }
    format!("tags: {}\ndifficulties: {}", Vec::from_iter(tags).join(", "), Vec::from_iter(difficulties).join(", "))
}

/// Loads a problem, and prints its warnings.
pub fn load(library: &Library, id: &str) -> Result<Problem, Diagnostics> {
    let problem = library.load(id)?;
    for warning in problem.load_warnings() {
        output::note(&format!("warning: {warning}"));
    }
    Ok(problem)
}

pub fn to_json(header: &Header, cases: Option<usize>) -> serde_json::Value {
    json!({
        "id": header.id,
        "title": header.title,
        "aliases": header.aliases,
        "difficulty": header.difficulty,
        "tags": header.tags,
        "complexity": header.complexity,
        "cases": cases,
    })
}

fn table(listed: &[(&Header, Option<usize>)]) -> String {
    let mut rows = vec![["ID", "TITLE", "DIFFICULTY", "CASES", "ALIASES"].map(str::to_owned)];
    rows.extend(listed.iter().map(|(header, cases)| {
        let cases = cases.map_or("broken".to_owned(), |count| count.to_string());
        let difficulty = header.difficulty.clone().unwrap_or_default();
        [header.id.clone(), header.title.clone(), difficulty, cases, header.aliases.join(", ")]
    }));
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; 5]| {
        let cells =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
