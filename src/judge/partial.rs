//! Correctness and speed, of which a `partial` score is made.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::time::Duration;

use super::patience::Patience;
use crate::outcome::{Breakdown, CaseResult, Verdict};
use crate::problem::{Case, Prepared};
use crate::value::{Function, Returns, Signature, Value};

/// An answer longer than this is nobody's constant.
const MAX_CONSTANT: usize = 200;
/// Unless every speed case stays within the limits, the share that does is divided by this.
const SLOW_DIVISOR: f64 = 3.0;

/// A case as the score sees it.
struct Marked<'a> {
    case: &'a Case,
    result: &'a CaseResult,
    /// Whether candidates can know its input, as that of a visible case.
    is_known: bool,
    is_speed: bool,
    /// Whether it missed the shorter time that follows time-outs.
    is_late: bool,
}

impl Marked<'_> {
    fn passes(&self) -> bool {
        self.result.verdict == Verdict::Accepted && !self.is_late
    }

    fn is_over_limits(&self) -> bool {
        self.is_late || matches!(self.result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// Whether it says something of speed alone.
    fn is_only_slow(&self) -> bool {
        self.is_speed && self.is_over_limits()
    }
}

/// What the results of all of `problem`'s cases amount to in the part with this index.
pub fn breakdown(problem: &Prepared, part: usize, results: &[CaseResult], time_limit: Duration) -> Breakdown {
    let known = known_inputs(problem);
    let mut patience = Patience::new(problem, time_limit);
    let marked = problem.cases.iter().zip(results).enumerate().map(|(index, (case, result))| Marked {
        case,
        result,
        is_known: known.contains(case.hash.as_str()),
        is_speed: problem.groups[case.group].speed,
        is_late: patience.follow(index, Some(result)).is_some(),
    });
    let parts: Vec<_> = problem.groups.iter().map(|group| problem.part_of(group)).collect();
    let marked: Vec<_> = marked.filter(|it| parts[it.case.group] == part).collect();
    let for_speed = marked.iter().filter(|it| it.is_speed);
    let speed_cases = for_speed.clone().count();
    let within_limits = for_speed.filter(|it| !it.is_over_limits() && it.result.verdict != Verdict::Skipped).count();
    let correctness = correctness(problem, &marked);
    let speed = if within_limits == speed_cases { 1.0 } else { share(within_limits, speed_cases) / SLOW_DIVISOR };
    let gave_up = gives_up(problem, &marked);
    Breakdown {
        correctness: if marked.iter().all(Marked::passes) { 1.0 } else { correctness.correctness },
        speed: if gave_up { 0.0 } else { speed },
        gave_up,
        speed_cases,
        within_limits,
        passed_late: marked.iter().filter(|it| it.is_late && it.result.verdict == Verdict::Accepted).count(),
        ..correctness
    }
}

/// Whether the speed cases were quick only because they were not solved. Otherwise slow code would gain by returning a
/// guess, or by crashing, wherever the input is large.
fn gives_up(problem: &Prepared, marked: &[Marked]) -> bool {
    let answered =
        || marked.iter().filter(|it| !it.is_known && !it.is_only_slow() && it.result.verdict != Verdict::Missing);
    let quick = measure(problem, answered().filter(|it| it.is_speed));
    if quick.passed == quick.counted {
        return false;
    }
    let others = measure(problem, answered().filter(|it| !it.is_speed));
    let is_right_elsewhere = others.counted > 0 && others.passed == others.counted;
    // A single failure beside a success is an edge that was missed.
    let is_guessed = quick.passed == 0 || quick.counted - quick.passed >= quick.passed.max(2);
    (is_right_elsewhere && is_guessed) || quick.passed + others.passed == 0
}

/// The hashes of the visible cases' inputs. Knowing their answers by heart must earn nothing, even on a hidden copy.
fn known_inputs(problem: &Prepared) -> HashSet<&str> {
    let visible = problem.cases.iter().filter(|case| problem.groups[case.group].visible);
    visible.map(|case| case.hash.as_str()).collect()
}

/// Measured on the hidden cases, unless passing them all takes no more than a constant answer.
fn correctness(problem: &Prepared, marked: &[Marked]) -> Breakdown {
    let counted = || marked.iter().filter(|it| !it.is_only_slow());
    let hidden = measure(problem, counted().filter(|it| !it.is_known));
    let tells_nothing = hidden.passed == hidden.counted && hidden.constant_passed == hidden.counted;
    if !tells_nothing || (hidden.counted == 0 && has_small_hidden_case(problem, marked)) {
        return hidden;
    }
    Breakdown { counts_visible: true, ..measure(problem, counted()) }
}

/// Whether a hidden input is about as small as a visible one. Code that finishes no such case is not merely slow.
fn has_small_hidden_case(problem: &Prepared, marked: &[Marked]) -> bool {
    let sizes =
        |is_known| marked.iter().filter(move |it| it.is_known == is_known).map(|it| problem.size_of(&it.case.input));
    sizes(false).min().zip(sizes(true).max()).is_some_and(|(hidden, visible)| hidden <= visible.saturating_mul(2))
}

/// Rises evenly from as many cases as a constant answer passes to all.
/// A blank on an answer sheet is no wrong guess, so it costs its share and no more.
fn measure<'a>(problem: &Prepared, cases: impl Iterator<Item = &'a Marked<'a>> + Clone) -> Breakdown {
    let counted = cases.clone().count();
    let cases = cases.filter(|it| it.result.verdict != Verdict::Missing);
    let passing = cases.clone().filter(|it| it.passes());
    let (answered, passed) = (cases.clone().count(), passing.clone().count());
    let by_expected = commonest(cases.filter_map(|it| as_constant(problem, it.case))).map_or(0, |(_, count)| count);
    // With a checker, a tolerance or a free order, one answer can be right where the expected ones differ.
    let given = passing.filter(|it| !it.result.shortened && !it.result.actual.is_null());
    let by_given = commonest(given.map(|it| it.result.actual.to_string())).map_or(0, |(_, count)| count);
    let constant_passed = by_expected.max(by_given);
    let of_answered = share(passed.saturating_sub(constant_passed), answered - constant_passed);
    let (correctness, unanswered) = (of_answered * share(answered, counted), counted - answered);
    Breakdown { correctness, counted, unanswered, passed, constant_passed, ..Breakdown::default() }
}

/// What code must always return to pass this case, if that is short enough to be somebody's constant.
pub fn as_constant(problem: &Prepared, case: &Case) -> Option<String> {
    let items = || case.expected.value()?.as_array();
    match &problem.signature {
        Some(Signature::Function(Function { returns: Returns::Length(index), .. })) if let Some(kept) = items() => {
            let untouched = case.input.arguments().get(*index)?.as_array()?;
            return untouched.starts_with(kept).then(|| kept.len().to_string());
        }
        Some(Signature::Class(_)) if let Some(results) = items() => {
            let mut returned = results.iter().filter(|result| **result != Value::Null);
            if let Some(only) = returned.next().filter(|first| returned.all(|other| other == *first)) {
                return Some(only.to_json().to_string());
            }
        }
        _ => {}
    }
    Some(case.expected.preview(MAX_CONSTANT)).filter(|answer| answer.chars().count() <= MAX_CONSTANT)
}

/// The answer that occurs most often, and how often that is.
pub fn commonest<T: Ord + Hash>(answers: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = HashMap::new();
    for answer in answers {
        *counts.entry(answer).or_insert(0) += 1;
    }
    counts.into_iter().max_by(|(a, a_count), (b, b_count)| (a_count, a).cmp(&(b_count, b)))
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
