//! Renders saved results; one file per format. Each is a pure function of [`Results`].

pub mod csv;
mod details;
mod disclosure;
pub mod gradescope;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod standings;
mod summary;
pub mod text;
mod words;

use crate::outcome::Results;

/// Every file of a batch's output folder: its relative path, and its content. `results.json` is first.
pub fn files(results: &Results) -> Vec<(String, Vec<u8>)> {
    let files = [
        ("results.json", json::render(results)),
        ("results.csv", csv::render(results)),
        ("summary.md", markdown::render(results)),
        ("junit.xml", junit::render(results)),
    ];
    files.into_iter().map(|(path, text)| (path.to_owned(), text.into_bytes())).collect()
}
