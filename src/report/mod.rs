//! Renders saved results; one file per format. Each is a pure function of [`Results`].

pub mod csv;
pub mod details;
mod difference;
mod disclosure;
pub mod gradescope;
mod growth;
pub mod history;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
pub mod prose;
pub mod standings;
mod summary;
pub mod text;
pub mod words;

use crate::outcome::Results;

/// Every file of a batch's output folder: its relative path, and its content. `results.json` is first.
pub fn files(results: &Results) -> Vec<(String, Vec<u8>)> {
    std::thread::scope(|scope| {
        // For a large class this one file takes about as long as all the others.
        let json = scope.spawn(|| json::render(results));
        let exports = [
            ("results.csv", csv::render(results)),
            ("summary.md", markdown::render(results)),
            ("junit.xml", junit::render(results)),
        ];
        let pages = html::pages(results);
        let json = json.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let named = [("results.json", json)].into_iter().chain(exports).map(|(path, text)| (path.to_owned(), text));
        named.chain(pages).map(|(path, text)| (path, text.into_bytes())).collect()
    })
}
