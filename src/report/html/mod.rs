//! The interviewer's page and the candidates' feedback pages. Each is one file that loads nothing.
//!
//! Users' text reaches a page in two ways only: through a template, which escapes it, and as JSON,
//! which the script puts into text nodes.

mod allowance;
mod case;
mod data;
mod feedback;
mod figure;
mod file_name;
mod handout;
mod history;
mod index;
mod layout;
mod notation;
mod outcomes;
mod scene;
mod submission;

use std::borrow::Cow;
use std::sync::LazyLock;

use askama::Template;
use serde_json::{Value, json};

use super::history::History;
use super::standings::{Standing, Standings};
use crate::language::{Language, Languages};
use crate::outcome::Results;
use crate::text::printable;

pub use case::CaseView;
pub use handout::{Sample, Sheet};
pub use submission::{Reader, SubmissionView};

/// The colours and the parts that all pages share.
pub const STYLE: &str =
    concat!(include_str!("assets/page.css"), include_str!("assets/case.css"), include_str!("assets/marks.css"));
/// Colours code. It starts with `LANGUAGES`: by id, the name and the [`Syntax`](crate::language::Syntax) of each.
pub static HIGHLIGHTER: LazyLock<String> = LazyLock::new(|| {
    let describe = |language: &Language| {
        (language.id.clone(), json!({ "name": language.declaration.name, "syntax": language.adapter().syntax() }))
    };
    let languages = Value::from_iter(Languages::built_in().iter().map(describe));
    let script = include_str!("assets/highlight.js");
    format!("\"use strict\";\nconst LANGUAGES = new Map(Object.entries({languages}));\n{script}")
});
/// What a page with cases needs besides the highlighter.
pub const CASE_SCRIPT: &str = include_str!("assets/case.js");
/// Builds elements from data.
pub const DOM_SCRIPT: &str = include_str!("assets/dom.js");
/// Draws measured complexity. It needs [`DOM_SCRIPT`] and [`CHART_STYLE`].
pub const GROWTH_SCRIPT: &str = include_str!("assets/growth.js");
/// The look of every chart.
pub const CHART_STYLE: &str = include_str!("assets/chart.css");

/// The interviewer's page on its own, with no links to feedback pages.
pub fn render(results: &Results) -> String {
    render_with_links(results, &[])
}

/// The same with the address of each candidate's feedback page, in report order.
pub fn render_with_links(results: &Results, feedback: &[String]) -> String {
    finish(&index::Index::new(results, &Standings::of(results), feedback))
}

/// `index.html` and every feedback page, with their paths in the output folder.
pub fn pages(results: &Results) -> impl Iterator<Item = (String, String)> {
    let standings = Standings::of(results);
    let paths = feedback_paths(&standings);
    (0..=paths.len()).map(move |place| match place.checked_sub(1) {
        None => ("index.html".to_owned(), finish(&index::Index::new(results, &standings, &paths))),
        Some(row) => (paths[row].clone(), feedback_page(results, &standings.candidates[row])),
    })
}

fn feedback_page(results: &Results, standing: &Standing) -> String {
    // Going through all submissions for each candidate would take long in a large class.
    let has_parts = standing.entries.iter().flat_map(|entry| entry.attempts()).any(|result| !result.parts.is_empty());
    let candidate = standing.record.filter(|candidate| has_parts || !candidate.open_parts.is_empty());
    let known = candidate.and_then(|candidate| super::parts::known_to(results, candidate));
    let rows = known.as_ref().map(|known| Standings::of(known).candidates).unwrap_or_default();
    let standing = rows.iter().find(|row| row.id == standing.id).unwrap_or(standing);
    finish(&feedback::Feedback::new(known.as_ref().unwrap_or(results), standing))
}

/// The path of each candidate's feedback page in the output folder.
pub fn feedback_paths(standings: &Standings) -> Vec<String> {
    let names = file_name::for_candidates(&standings.candidates.iter().map(|row| row.id).collect::<Vec<_>>());
    names.iter().map(|name| format!("feedback/{name}.html")).collect()
}

/// `history.html`.
pub fn history(history: &History) -> String {
    finish(&history::HistoryPage { history })
}

/// A handout's `index.html`.
pub fn handout(sheets: &[Sheet]) -> String {
    finish(&handout::HandoutPage { sheets })
}

/// Renders a page, and spells out the characters that would hide or reorder its text.
fn finish(page: &impl Template) -> String {
    let html = page.render().expect("pages go to memory, and their values cannot fail to print");
    if let Cow::Owned(safe) = printable(&html) { safe } else { html }
}

/// `passed` out of `total` as a whole percentage, for the length of a bar.
fn bar(passed: usize, total: usize) -> usize {
    passed.saturating_mul(100).checked_div(total).unwrap_or(0).min(100)
}
