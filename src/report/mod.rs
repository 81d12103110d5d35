//! Renders saved results; one file per format. Each is a pure function of [`Results`].

pub mod csv;
pub mod details;
mod difference;
mod disclosure;
mod fact;
pub mod fix;
pub mod gradescope;
pub mod growth;
pub mod history;
pub mod html;
pub mod json;
pub mod junit;
pub mod live;
pub mod markdown;
mod moments;
mod next_step;
pub mod parts;
pub mod prose;
pub mod reasons;
mod similar;
pub mod standings;
mod summary;
pub mod text;
mod unmatched;
pub mod words;

use crate::outcome::Results;

/// The files of a batch's output folder besides `results.json` and the pages, each with its relative path.
pub fn exports(results: &Results) -> impl Iterator<Item = (String, String)> {
    type Render = fn(&Results) -> String;
    let exports: [(&str, Render); 3] = [
        ("results.csv", |results| csv::for_a_file(csv::render(results))),
        ("summary.md", markdown::render),
        ("junit.xml", junit::render),
    ];
    exports.into_iter().map(|(path, render)| (path.to_owned(), render(results)))
}
