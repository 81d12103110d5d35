//! One submission, as `grade` prints it.

use anstyle::Style;

use super::{BAD, BOLD, DIM, GOOD, PLAIN, WARNING, colour, paint, table};
use crate::outcome::{ProblemRecord, SubmissionResult, Verdict};
use crate::report::details::{self, Case, Fact};
use crate::report::summary::{Cell, Table};
use crate::report::words::{self, one_line};

/// How many lines of an input or answer are shown where a diff follows.
const LINES_BESIDE_DIFF: usize = 6;
/// After the first failure, a longer explanation loses its drawing, so that the verdict stays on the screen.
const LINES_OF_LATER_EXPLANATIONS: usize = 12;

pub fn describe(problem: &ProblemRecord, submission: &SubmissionResult) -> String {
    let mut blocks = vec![heading(problem, submission)];
    if let Some(message) = &submission.message {
        blocks.push(message.trim_end().lines().map(|line| format!("  {}\n", code_line(PLAIN, line))).collect());
    }
    if details::was_examined(submission) && !submission.groups.is_empty() && submission.total > 1 {
        blocks.push(groups(problem, submission));
    }
    let remarks = remarks(submission);
    if !remarks.is_empty() {
        blocks.push(remarks);
    }
    blocks.extend(cases(problem, submission));
    blocks.join("\n")
}

fn heading(problem: &ProblemRecord, submission: &SubmissionResult) -> String {
    let verdict = submission.verdict;
    let file = if submission.file.is_empty() { &submission.candidate } else { &submission.file };
    let kind = words::kind(submission);
    let about = one_line(&format!("{}{}{kind}", problem.title, if kind.is_empty() { "" } else { ", " }));
    let outcome = match submission.score {
        Some(score) => {
            format!("score {}, {}", words::score(score), words::pass_rate(submission.passed, submission.total))
        }
        None => "no score".to_owned(),
    };
    let verdict = paint(colour(verdict).bold(), &format!("{verdict} {}", words::verdict(submission)));
    let usage = words::usage(problem, submission).map(|usage| paint(DIM, &usage) + "\n");
    format!("{}: {about}\n{verdict}: {outcome}\n{}", paint(BOLD, file), usage.unwrap_or_default())
}

fn groups(problem: &ProblemRecord, submission: &SubmissionResult) -> String {
    let mut rows: Table = vec![["group", "passed", "rate", "points", "failed"].map(Cell::from).into()];
    for group in &submission.groups {
        let verdicts = details::failing_verdicts(problem, submission, group);
        let verdict = verdicts.first().copied().or(Some(Verdict::Accepted));
        rows.push(vec![
            Cell::from(&group.name),
            Cell { text: format!("{}/{}", group.passed, group.total), verdict },
            words::percent(group.passed, group.total).into(),
            format!("{}/{}", words::score(group.points), words::score(group.max_points)).into(),
            words::tally(&verdicts).into(),
        ]);
    }
    if submission.passed == submission.total {
        for row in &mut rows {
            row.pop();
        }
    }
    table(&rows, "  ")
}

fn remarks(submission: &SubmissionResult) -> String {
    let line = |label: &str, text: &str| format!("{} {}\n", paint(WARNING.bold(), label), one_line(text.trim()));
    let mut text = String::new();
    let mut skipped = submission.cases.iter().filter(|case| case.verdict == Verdict::Skipped);
    if details::was_examined(submission)
        && let Some(why) = skipped.find_map(|case| case.message.as_ref())
    {
        text += &line("Skipped:", why);
    }
    if let Some(mistake) = &submission.mistake {
        text += &line("Mistake:", &mistake.summary);
        if let Some(hint) = &mistake.hint {
            text += &line("Hint:", hint);
        }
    }
    for note in &submission.notes {
        text += &line("Note:", note);
    }
    text
}

/// The smallest failures; or the only case, since whoever runs one case wants to see its answer.
fn cases(problem: &ProblemRecord, submission: &SubmissionResult) -> Vec<String> {
    let failures = details::failures(problem, submission);
    if let ([], [only]) = (&failures[..], &submission.cases[..]) {
        let record = problem.cases.iter().find(|record| record.id == only.id && only.verdict == Verdict::Accepted);
        return record.map_or(Vec::new(), |record| vec![case(problem, (record, only), None)]);
    }
    let (shown, rest) = failures.split_at(failures.len().min(ProblemRecord::FAILURES_SHOWN));
    let earlier = std::iter::once(None).chain(shown.iter().copied().map(Some));
    let mut blocks: Vec<_> = shown.iter().zip(earlier).map(|(now, earlier)| case(problem, *now, earlier)).collect();
    if let Some((next, _)) = rest.first() {
        let more = words::count(rest.len(), "more failure");
        blocks.push(paint(DIM, &format!("{more}; `--case {}` shows the next.", next.id)) + "\n");
    }
    blocks
}

fn case(problem: &ProblemRecord, (record, result): Case, earlier: Option<Case>) -> String {
    let verdict = paint(colour(result.verdict).bold(), result.verdict.code());
    let mut text = format!("{verdict} {}\n", paint(BOLD, &record.id));
    let said = earlier.map(|earlier| details::facts(problem, earlier)).unwrap_or_default();
    for Fact { label, text: content } in details::private_facts(problem, (record, result)) {
        let is_tall =
            label == details::WHY && earlier.is_some() && content.lines().count() > LINES_OF_LATER_EXPLANATIONS;
        let shown = if is_tall { details::prose(&content) } else { &content };
        let mut lines: Vec<_> = shown.trim_end_matches('\n').lines().collect();
        if lines.len() > 2 && said.iter().any(|fact| fact.label == label && fact.text == content) {
            lines = vec!["(as above)"];
        } else if result.diff.is_some() && matches!(label, "expected" | "actual") && lines.len() > LINES_BESIDE_DIFF {
            lines.splice(LINES_BESIDE_DIFF - 1.., ["…"]);
        }
        for (index, line) in lines.into_iter().enumerate() {
            let style = match (label, line.as_bytes().first()) {
                (details::DIFF, Some(b'+')) => BAD,
                (details::DIFF, Some(b'-')) => GOOD,
                _ => PLAIN,
            };
            let label = if index == 0 { paint(DIM, &format!("{label:<9}")) } else { " ".repeat(9) };
            text += format!("  {label} {}", code_line(style, line)).trim_end();
            text.push('\n');
        }
    }
    text
}

/// A line whose tabs stay, so that a compiler's marks still point at the right column.
fn code_line(style: Style, line: &str) -> String {
    format!("{style}{}{style:#}", crate::text::printable(line))
}
