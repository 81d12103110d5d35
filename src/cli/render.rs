//! Prints results in the format that `--format` names.

use super::{Format, output};
use crate::outcome::Results;
use crate::report;

/// As text, a session is a scoreboard, and the results of `grade` are shown in full.
pub fn print_results(results: &Results, format: Format) -> anyhow::Result<()> {
    match format {
        Format::Text if results.session.is_some() => output::print_styled(&report::text::batch(results)),
        Format::Text => output::print_styled(&report::text::grade(results)),
        Format::Json => output::print_json(results),
        Format::Csv => output::print(&report::csv::render(results)),
        Format::Markdown => output::print(&report::markdown::render(results)),
        Format::Junit => output::print(&report::junit::render(results)),
        Format::Html => output::print(&report::html::render(results)),
        Format::Gradescope => output::print_json(&report::gradescope::render(results)?),
    }
}

/// Says where to start reading the reports in `folder`.
pub fn note_report(folder: &std::path::Path) {
    output::note(&format!("report: {}", folder.join("index.html").display()));
}
