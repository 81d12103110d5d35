//! Figures and phrases that read the same in every report.

use std::collections::{BTreeMap, BTreeSet};

use crate::outcome::{
    Bounds, CaseResult, Doubt, JudgeRecord, Kind, ProblemRecord, Results, SessionRecord, SubmissionResult, Suspect,
    Verdict,
};
use crate::text::{byte_size, printable};

/// Stands for a figure that does not exist, such as the score after a judge error.
pub const NONE: &str = "–";

/// A figure from 0 to 100 with at most one decimal. Rounding never makes it all or nothing.
pub fn score(value: f64) -> String {
    let value = if value > 1e-6 && value < 100.0 - 1e-6 { value.clamp(0.1, 99.9) } else { value };
    // Adding zero turns the negative zero of an empty sum into a plain one.
    ((value * 10.0).round() / 10.0 + 0.0).to_string()
}

/// A figure with at most two decimals, such as a mark.
pub fn decimal(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A mark that may not have been given.
pub fn mark(value: Option<f64>) -> String {
    value.map_or_else(|| NONE.to_owned(), decimal)
}

/// Such as `c01, c02 and 40 more`.
pub fn first_few(names: &[&str]) -> String {
    const NAMED: usize = 8;
    match names.split_at_checked(NAMED) {
        Some((named, rest)) if !rest.is_empty() => format!("{} and {} more", named.join(", "), rest.len()),
        _ if names.is_empty() => NONE.to_owned(),
        _ => names.join(", "),
    }
}

/// A score that may be null.
pub fn maybe_score(value: Option<f64>) -> String {
    value.map_or_else(|| NONE.to_owned(), score)
}

/// A score such as `50`, or `50–100` if it is incomplete.
pub fn bounds(value: Option<Bounds>) -> String {
    let Some(Bounds { min, max }) = value else { return NONE.to_owned() };
    if min == max { score(min) } else { format!("{}–{}", score(min), score(max)) }
}

/// From one score to another, such as `+40`.
pub fn change(from: f64, to: f64) -> String {
    let sign = if to > from {
        "+"
    } else if to < from {
        "−"
    } else {
        ""
    };
    format!("{sign}{}", score((to - from).abs()))
}

/// A rate from 0 to 100 that may not be known, such as `83.3%`.
pub fn rate(value: Option<f64>) -> String {
    value.map_or_else(|| NONE.to_owned(), |value| score(value) + "%")
}

/// `passed` out of `total`, such as `83.3%`.
pub fn percent(passed: usize, total: usize) -> String {
    rate((total > 0).then(|| 100.0 * passed as f64 / total as f64))
}

/// Such as `1 case` or `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A time in the unit that suits it.
pub fn duration(ms: f64) -> String {
    match ms {
        1000.0.. => format!("{} s", (ms / 10.0).round() / 100.0),
        10.0.. => format!("{} ms", ms.round()),
        _ => format!("{} ms", (ms * 100.0).round() / 100.0),
    }
}

/// A problem's limits and its target of complexity, as a candidate is told them. `memory` is in bytes.
pub fn limits(time_ms: f64, memory: u64, target: Option<&str>) -> String {
    let (time, memory) = (duration(time_ms), byte_size(memory));
    let aim = target.map(|target| format!(" Aim for {target}.")).unwrap_or_default();
    format!("Each case may take {time} and {memory}. Slower languages may get more time.{aim}")
}

/// An amount of memory in the unit that suits it.
pub fn memory(kib: u64) -> String {
    if kib == 0 { "0 KiB".to_owned() } else { byte_size(kib.saturating_mul(1024)) }
}

/// A user's text as one printable line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t', '\u{2028}', '\u{2029}'], " ")
}

/// The session's title, or a stand-in.
pub fn title(results: &Results) -> &str {
    match &results.session {
        Some(session) if !session.title.is_empty() => &session.title,
        _ => "Results",
    }
}

/// Such as `python function` or `answer file`.
pub fn kind(submission: &SubmissionResult) -> String {
    let kind = match submission.kind {
        Some(Kind::Outputs) => "answer file".to_owned(),
        Some(Kind::Function) => format!("{} function", submission.language),
        Some(Kind::Program) => format!("{} program", submission.language),
        Some(Kind::Plugin) | None => submission.language.clone(),
    };
    if submission.at_deadline { format!("{kind}, the draft at the deadline") } else { kind }
}

/// Such as `fib.py · python function · 50 of 100 cases passed (50%)`.
pub fn about(submission: &SubmissionResult) -> String {
    let rate = super::details::was_examined(submission).then(|| pass_rate(submission.passed, submission.total));
    let parts = [submission.file.clone(), kind(submission), rate.unwrap_or_default()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

/// A submission's verdict in words. An answer file with gaps is `MISSING` too, though it was submitted.
pub fn verdict(submission: &SubmissionResult) -> &'static str {
    let has_gaps = submission.verdict == Verdict::Missing && !submission.file.is_empty();
    if has_gaps { "answers left out" } else { submission.verdict.words() }
}

/// Such as `50 of 100 cases passed (50%)`.
pub fn pass_rate(passed: usize, total: usize) -> String {
    format!("{passed} of {} passed ({})", count(total, "case"), percent(passed, total))
}

/// How often each verdict occurs.
pub fn occurrences(verdicts: &[Verdict]) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for verdict in verdicts {
        *counts.entry(*verdict).or_default() += 1;
    }
    counts
}

/// The same in words, such as `3 TLE, 24 SKIP`.
pub fn tally(verdicts: &[Verdict]) -> String {
    occurrences(verdicts).iter().map(|(verdict, number)| format!("{number} {verdict}")).collect::<Vec<_>>().join(", ")
}

/// The most CPU time and memory that any case took, beside the limits; nothing if no code ran. Not for candidates.
pub fn usage(problem: &ProblemRecord, submission: &SubmissionResult) -> Option<String> {
    usage_on(problem, submission, submission.cases.iter().map(|case| &**case))
}

/// The same for some of its cases.
pub fn usage_on<'a>(
    problem: &ProblemRecord,
    submission: &SubmissionResult,
    cases: impl Iterator<Item = &'a CaseResult> + Clone,
) -> Option<String> {
    let limit = submission.time_limit_ms.filter(|_| super::details::was_examined(submission))?;
    let cpu = cases.clone().map(|case| case.cpu_ms);
    let peak = cases.map(|case| case.memory_kib).max()?;
    Some(format!(
        "CPU time {} at most (limit {}), {} in all; memory {} (limit {})",
        duration(cpu.clone().fold(0.0, f64::max)),
        duration(limit),
        duration(cpu.sum()),
        memory(peak),
        memory(problem.memory_limit_kib),
    ))
}

/// What a reader must know before trusting these results.
pub fn notices(results: &Results) -> Vec<String> {
    let mut notices = judge_notices(&results.judge);
    for problem in &results.problems {
        if let Some(file) = &problem.reference_override {
            notices
                .push(format!("{}: expected answers come from {file} (--reference), not the stored ones.", problem.id));
        }
        for warning in &problem.warnings {
            notices.push(format!("{}: {}", problem.id, warning.lines().next().unwrap_or_default()));
        }
        notices.extend(problem.suspects.iter().map(|it| suspect(problem, it)));
    }
    notices.extend(credit_notice(results));
    if let Some([part, parts]) = results.session.as_ref().and_then(|session| session.shard) {
        notices.push(format!("This is part {part} of {parts} of the session; `deskjudge report` merges the parts."));
    }
    notices
}

/// Says that some of these scores are credited, if they are.
fn credit_notice(results: &Results) -> Option<String> {
    let credits = || results.submissions.iter().filter_map(SubmissionResult::fix_credit);
    let percents: BTreeSet<String> = credits().map(|credit| format!("{}%", decimal(credit.percent))).collect();
    (!percents.is_empty()).then(|| {
        format!(
            "fix_credit has raised {} to {} of what the code scores after a small edit.",
            count(credits().count(), "score"),
            Vec::from_iter(percents).join(" or ")
        )
    })
}

fn suspect(problem: &ProblemRecord, Suspect { case, failed, of, others }: &Suspect) -> String {
    let (id, more) = (&problem.id, if *others > 0 { format!(" and {others} more") } else { String::new() });
    format!(
        "{id}: {failed} of the {of} submissions that pass everything else fail the generated case {case}{more}. \
         If its input is illegal, add the rule that it breaks and run `deskjudge gen {id}`."
    )
}

/// The heading of a session's doubts.
pub const DOUBTS: &str = "Doubtful assignments";

/// One doubt, with its file and its candidate.
pub fn doubt(doubt: &Doubt) -> String {
    format!("{} ({}): {}", doubt.file, doubt.candidate, doubt.doubt)
}

/// The line of `session.toml` that would state how the flat names were read.
pub fn inferred_pattern(session: &SessionRecord) -> Option<String> {
    let quoted = |pattern: &String| serde_json::Value::from(pattern.as_str());
    session.pattern.as_ref().map(|it| format!("The names were read as if session.toml said: pattern = {}", quoted(it)))
}

/// How to settle a session's doubts, if it has any.
pub fn doubts_notice(session: &SessionRecord) -> Option<String> {
    let remedy = "`roster`, `pattern` or `[files]` in session.toml can settle them";
    (!session.doubts.is_empty()).then(|| format!("{}: {}; {remedy}.", DOUBTS, session.doubts.len()))
}

/// The notices on how code was run.
pub fn judge_notices(judge: &JudgeRecord) -> Vec<String> {
    let mut notices = Vec::new();
    if judge.unconfined {
        notices.push("Code ran unconfined (--no-sandbox).".to_owned());
    }
    if judge.time_factor > 0.0 && judge.time_factor != 1.0 {
        notices.push(format!("Time limits were multiplied by {} (--time-factor).", judge.time_factor));
    }
    notices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_hides_the_one_case_that_differs() {
        assert_eq!(percent(99_999, 100_000), "99.9%");
        assert_eq!(percent(1, 100_000), "0.1%");
        assert_eq!([percent(3, 3), percent(0, 3), percent(1, 3), percent(0, 0)], ["100%", "0%", "33.3%", NONE]);
        assert_eq!([score(100.0 - 1e-12), score(-0.0)], ["100", "0"]);
    }

    #[test]
    fn times_take_the_unit_that_suits_them() {
        assert_eq!([0.412, 12.6, 1000.0, 2504.0].map(duration), ["0.41 ms", "13 ms", "1 s", "2.5 s"]);
    }
}
