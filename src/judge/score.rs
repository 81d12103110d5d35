//! From the results of cases to a submission's verdict and score.

use std::sync::Arc;

use super::marking::unanswered;
use crate::outcome::{CaseResult, GroupResult, Scoring, SubmissionResult, Verdict};
use crate::problem::Prepared;

/// Each group's share, given whether each case passed, in case order.
pub fn groups(problem: &Prepared, passes: impl Iterator<Item = bool>) -> Vec<GroupResult> {
    let mut results: Vec<_> =
        problem.groups.iter().map(|group| GroupResult { name: group.name.clone(), ..GroupResult::default() }).collect();
    for (case, passed) in problem.cases.iter().zip(passes) {
        results[case.group].total += 1;
        results[case.group].passed += usize::from(passed);
    }
    // A selection may hold only groups that weigh nothing; they then weigh the same.
    let weightless = problem.groups.iter().all(|group| group.weight == 0.0);
    let weights: Vec<_> = problem.groups.iter().map(|group| if weightless { 1.0 } else { group.weight }).collect();
    let whole: f64 = weights.iter().sum();
    for ((result, group), weight) in results.iter_mut().zip(&problem.groups).zip(weights) {
        result.max_points = 100.0 * weight / whole;
        result.points = match group.scoring {
            _ if result.passed == result.total && result.total > 0 => result.max_points,
            Scoring::Each => result.max_points * result.passed as f64 / result.total.max(1) as f64,
            Scoring::All => 0.0,
        };
    }
    results
}

/// The sum, to two decimals. Rounding never makes 100 of less.
pub fn total(groups: &[GroupResult]) -> f64 {
    let rounded = (groups.iter().map(|group| group.points).sum::<f64>() * 100.0).round() / 100.0;
    if groups.iter().all(|group| group.points == group.max_points) { rounded } else { rounded.min(99.99) }
}

/// `heading` with the results of all of `problem`'s cases, and what follows from them.
pub fn scored(heading: SubmissionResult, problem: &Prepared, cases: Vec<CaseResult>) -> SubmissionResult {
    let groups = groups(problem, cases.iter().map(|case| case.verdict == Verdict::Accepted));
    let fault = cases.iter().find(|case| case.verdict == Verdict::JudgeError);
    let deciding = fault.or_else(|| cases.iter().find(|case| case.verdict != Verdict::Accepted));
    let verdict =
        deciding.map_or(if cases.is_empty() { Verdict::JudgeError } else { Verdict::Accepted }, |case| case.verdict);
    let concerns_all = matches!(verdict, Verdict::JudgeError | Verdict::CompileError);
    SubmissionResult {
        problem: problem.id.clone(),
        verdict,
        score: (!matches!(verdict, Verdict::JudgeError | Verdict::Skipped)).then(|| total(&groups)),
        passed: groups.iter().map(|group| group.passed).sum(),
        total: cases.len(),
        message: heading.message.or_else(|| deciding.filter(|_| concerns_all)?.message.clone()),
        groups,
        cases: cases.into_iter().map(Arc::new).collect(),
        ..heading
    }
}

/// The result of a submission of which no case ran.
pub fn not_run(heading: SubmissionResult, problem: &Prepared, verdict: Verdict, message: String) -> SubmissionResult {
    let cases = problem.cases.iter().map(|case| unanswered(case, verdict, None)).collect();
    scored(SubmissionResult { message: Some(message), ..heading }, problem, cases)
}

/// The result of a candidate who handed in nothing for `problem`.
pub fn missing(candidate: &str, problem: &Prepared) -> SubmissionResult {
    let heading = SubmissionResult { candidate: candidate.to_owned(), ..SubmissionResult::default() };
    not_run(heading, problem, Verdict::Missing, "no file was handed in for this problem".to_owned())
}
