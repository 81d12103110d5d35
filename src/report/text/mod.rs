//! What `grade` and `batch` print. The text holds ANSI styles, and users' text in it is printable.

mod submission;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::summary::{Cell, Summary, Table};
use super::words::{self, one_line};
use crate::outcome::{Results, Verdict};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const WARNING: Style = AnsiColor::Yellow.on_default();

/// Each submission in full, with its smallest failures.
pub fn grade(results: &Results) -> String {
    let described =
        results.submissions.iter().filter_map(|s| Some(submission::describe(results.problem(&s.problem)?, s)));
    let mut blocks: Vec<_> = described.collect();
    if results.submissions.len() > 1 {
        blocks.push(recap(results));
    }
    with_notices(blocks, &words::notices(results))
}

/// Candidates by problems, then what the group as a whole did.
pub fn batch(results: &Results) -> String {
    let summary = Summary::of(results);
    let mut blocks = vec![format!("{}: {}\n", paint(BOLD, &summary.title), summary.headline)];
    blocks.extend([table(&summary.scoreboard, ""), table(&summary.problems, "")]);
    for (heading, items) in &summary.lists {
        let items: String = items.iter().map(|item| format!("  {}\n", one_line(item))).collect();
        blocks.push(format!("{}\n{items}", paint(BOLD, heading)));
    }
    with_notices(blocks, &summary.notices)
}

/// One line per file, since the first files' verdicts have scrolled away by now.
fn recap(results: &Results) -> String {
    let mut rows: Table = vec![["file", "verdict", "score", "passed"].map(Cell::from).into()];
    rows.extend(results.submissions.iter().map(|submission| {
        vec![
            Cell::from(&submission.file),
            Cell { text: submission.verdict.to_string(), verdict: Some(submission.verdict) },
            words::maybe_score(submission.score).into(),
            format!("{}/{}", submission.passed, submission.total).into(),
        ]
    }));
    table(&rows, "")
}

fn with_notices(mut blocks: Vec<String>, notices: &[String]) -> String {
    if !notices.is_empty() {
        blocks.push(notices.iter().map(|notice| paint(WARNING, notice) + "\n").collect());
    }
    blocks.join("\n")
}

fn table(rows: &Table, indent: &str) -> String {
    let width = |cell: &Cell| one_line(&cell.text).width();
    let columns = rows.first().map_or(0, Vec::len);
    let widths: Vec<_> = (0..columns).map(|at| rows.iter().map(|row| width(&row[at])).max().unwrap_or(0)).collect();
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        let mut line = indent.to_owned();
        for (cell, column) in row.iter().zip(&widths) {
            line += &paint(if index == 0 { DIM } else { cell.verdict.map_or(PLAIN, colour) }, &cell.text);
            line += &" ".repeat(column - width(cell) + 2);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// One line of anybody's text in a style.
fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", one_line(text))
}

fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => BAD,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => WARNING,
        Verdict::Missing | Verdict::Skipped => DIM,
        Verdict::JudgeError => AnsiColor::Magenta.on_default(),
    }
}
