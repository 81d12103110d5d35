//! One case, told in full: the same facts in the same order in every format.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::Value;

use crate::outcome::{CaseRecord, CaseResult, GroupResult, ProblemRecord, SubmissionResult, Verdict};

/// A case, and what one submission made of it.
pub type Case<'a> = (&'a CaseRecord, &'a CaseResult);

/// One labelled fact about a case.
pub struct Fact<'a> {
    pub label: &'static str,
    pub text: Cow<'a, str>,
}

/// The label of the fact that holds a unified diff.
pub const DIFF: &str = "diff";
/// The label of the fact that explains the expected answer.
pub const WHY: &str = "why";

/// Whether any case was tried. If none was, all carry one verdict and the submission's message says why.
pub fn was_examined(submission: &SubmissionResult) -> bool {
    let untried = match submission.verdict {
        Verdict::CompileError | Verdict::Skipped => true,
        Verdict::Missing | Verdict::JudgeError => submission.message.is_some() || submission.file.is_empty(),
        _ => false,
    };
    !(untried && submission.cases.iter().all(|case| case.verdict == submission.verdict))
}

/// Whether a case with this verdict was tried and failed.
pub fn is_failure(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Accepted | Verdict::Skipped | Verdict::CompileError)
}

/// The cases that were tried and failed, smallest first.
pub fn failures<'a>(problem: &'a ProblemRecord, submission: &'a SubmissionResult) -> Vec<Case<'a>> {
    let any = submission.verdict != Verdict::Accepted && was_examined(submission);
    if any { problem.failures(submission) } else { Vec::new() }
}

/// The submission's result for each of the problem's cases, in case order.
pub fn by_case<'a>(problem: &ProblemRecord, submission: &'a SubmissionResult) -> Vec<Option<&'a CaseResult>> {
    if problem.cases.iter().map(|record| &record.id).eq(submission.cases.iter().map(|case| &case.id)) {
        return submission.cases.iter().map(Some).collect();
    }
    let by_id: HashMap<_, _> = submission.cases.iter().map(|case| (&case.id, case)).collect();
    problem.cases.iter().map(|record| by_id.get(&record.id).copied()).collect()
}

/// The verdicts of a group's cases that did not pass, in case order.
pub fn failing_verdicts(problem: &ProblemRecord, submission: &SubmissionResult, group: &GroupResult) -> Vec<Verdict> {
    if group.passed == group.total {
        return Vec::new();
    }
    let cases = problem.cases.iter().zip(by_case(problem, submission)).filter(|(record, _)| record.group == group.name);
    cases.filter_map(|(_, case)| Some(case?.verdict)).filter(|verdict| *verdict != Verdict::Accepted).collect()
}

/// An answer as a user would type it; nothing if there was none.
pub fn answer<'a>(problem: &ProblemRecord, case: &CaseResult, value: &'a Value) -> Option<Cow<'a, str>> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(truth) => Cow::Borrowed(if *truth { "true" } else { "false" }),
        Value::String(text) if problem.standard_input || case.shortened => {
            Cow::Borrowed(if text.trim().is_empty() { "(no text)" } else { text })
        }
        other => Cow::Owned(other.to_string()),
    })
}

/// A case's message, unless it only repeats the two answers that are shown beside it.
pub fn message(case: &CaseResult) -> Option<&str> {
    case.message.as_deref().filter(|_| !case.mismatch.as_ref().is_some_and(|mismatch| mismatch.whole))
}

/// An explanation without the drawing in text that it opens with: the lines before the first word.
pub fn prose(explanation: &str) -> &str {
    let has_word = |line: &str| line.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
    let drawing = explanation.split_inclusive('\n').take_while(|line| !has_word(line));
    &explanation[drawing.map(str::len).sum()..]
}

/// All that a candidate may know about a visible case.
pub fn facts<'a>(problem: &ProblemRecord, (record, case): Case<'a>) -> Vec<Fact<'a>> {
    let optional = |text: &'a Option<String>| text.as_deref().map(Cow::Borrowed);
    let facts = [
        ("input", Some(Cow::Borrowed(record.input.as_str()))),
        ("expected", answer(problem, case, &case.expected)),
        ("actual", answer(problem, case, &case.actual)),
        (DIFF, optional(&case.diff)),
        ("message", message(case).map(Cow::Borrowed)),
        ("printed", optional(&case.printed)),
        (WHY, optional(&record.explanation)),
    ];
    facts.into_iter().filter_map(|(label, text)| Some(Fact { label, text: text.filter(|t| !t.is_empty())? })).collect()
}

/// The facts, and then what a checker said for the interviewer alone.
pub fn private_facts<'a>(problem: &ProblemRecord, (record, case): Case<'a>) -> Vec<Fact<'a>> {
    let mut facts = facts(problem, (record, case));
    if let Some(text) = &case.private_message {
        facts.push(Fact { label: "checker", text: Cow::Borrowed(text) });
    }
    facts
}

/// A case as unstyled lines: its id and verdict, then its facts.
pub fn plain(problem: &ProblemRecord, (record, case): Case<'_>) -> String {
    let mut text = format!("{}: {}\n", record.id, case.verdict.words());
    for fact in facts(problem, (record, case)) {
        for (index, line) in fact.text.trim_end().lines().enumerate() {
            text += &format!("  {:<9} {line}\n", if index == 0 { fact.label } else { "" });
        }
    }
    text
}
