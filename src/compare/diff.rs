//! Short diffs around a first difference.

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

/// Unchanged lines shown on each side of a change.
pub const CONTEXT: usize = 2;
/// Lines of each answer that are compared, enough to line up again after an insertion.
pub const WINDOW: usize = 40;
/// Characters shown of a line.
pub const WIDTH: usize = 100;
const LONGEST_RUN: usize = 4;
const MOST_LINES: usize = 12;

/// The first hunk between two windows of lines, under a heading that says where it is.
/// `None` if the windows look the same.
pub fn first_hunk(place: &str, expected: &[String], actual: &[String]) -> Option<String> {
    let hunks = group_diff_ops(capture_diff_slices(Algorithm::Myers, expected, actual), CONTEXT);
    let mut lines = Vec::new();
    for operation in hunks.first()? {
        let (tag, old, new) = operation.as_tag_tuple();
        if lines.len() >= MOST_LINES {
            lines.push(" …".to_owned());
            break;
        } else if tag == DiffTag::Equal {
            lines.extend(run(' ', &expected[old]));
        } else {
            lines.extend(run('-', &expected[old]).chain(run('+', &actual[new])));
        }
    }
    Some(format!("--- expected\n+++ actual\n@@ {place} @@\n{}\n", lines.join("\n")))
}

fn run(sign: char, lines: &[String]) -> impl Iterator<Item = String> {
    let more = (lines.len() > LONGEST_RUN).then_some("…");
    lines.iter().map(String::as_str).take(LONGEST_RUN).chain(more).map(move |line| format!("{sign}{line}"))
}
