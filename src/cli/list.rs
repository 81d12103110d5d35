//! `deskjudge list`

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Exit, Shared, output};
use crate::document::Diagnostics;
use crate::problem::{Header, Library, Problem};

/// A problem that cannot be loaded is listed too, and its mistakes go to standard error.
pub fn run(shared: &Shared) -> anyhow::Result<Exit> {
    let (json, library) = (shared.wants_json()?, shared.service().library()?);
    let count = |header: &Header| {
        let loaded = load(&library, &header.id).inspect_err(|found| output::note(&format!("error: {found}")));
        loaded.ok().map(|problem| problem.case_count())
    };
    let listed: Vec<_> = library.headers().iter().map(|header| (header, count(header))).collect();
    if json {
        output::print_json(&listed.iter().map(|(header, cases)| to_json(header, *cases)).collect::<Vec<_>>())?;
    } else if listed.is_empty() {
        output::note("there are no problems here; make one with `deskjudge new ID`");
    } else {
        output::print(&table(&listed))?;
    }
    Ok(if listed.iter().all(|(_, cases)| cases.is_some()) { Exit::Success } else { Exit::Usage })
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
