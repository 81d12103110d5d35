//! How strong a suite is, from its cases and from how its solutions fared.

use std::collections::HashMap;

use serde::Serialize;

use crate::author::suite::EditsCaught;
use crate::judge::mistake::stored::mark;
use crate::outcome::{ConstantAnswer, SubmissionResult, Verdict};
use crate::problem::{Case, Prepared, Solution, Toolbox};
use crate::runner::Engine;
use crate::text::shorten;
use crate::value::{Answer, Input, Signature};

/// The slowest case of any accepted solution, relative to its language's limit.
#[derive(Debug, Serialize)]
pub struct Margin {
    pub file: String,
    pub case: String,
    pub cpu_ms: f64,
    pub limit_ms: f64,
}

impl Margin {
    /// Below this factor a slower machine may turn an accepted solution into a time-out.
    pub const SAFE: f64 = 2.0;

    /// How many times the case would fit into the limit.
    pub fn factor(&self) -> f64 {
        self.limit_ms / self.cpu_ms.max(0.01)
    }
}

/// The tightest margin among the solutions that are meant to be accepted, and were.
pub fn margin(graded: &[(&Solution, Option<&SubmissionResult>)]) -> Option<Margin> {
    let slowest = graded.iter().filter_map(|(solution, result)| {
        let result =
            result.filter(|result| result.verdict == Verdict::Accepted && solution.verdicts == [Verdict::Accepted])?;
        let case = result.cases.iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))?;
        Some(Margin {
            file: solution.file.clone(),
            case: case.id.clone(),
            cpu_ms: case.cpu_ms,
            limit_ms: result.time_limit_ms?,
        })
    });
    slowest.min_by(|a, b| a.factor().total_cmp(&b.factor()))
}

/// A warning if one answer passes every case. With a checker, a tolerance or a free order, the expected ones may differ.
pub fn constancy(engine: &Engine, problem: &Prepared, commonest: Option<&ConstantAnswer>) -> Option<String> {
    let (mut toolbox, first) = (Toolbox::new(engine, problem), &problem.cases.first()?.expected);
    let mut passes = |case: &Case| matches!(toolbox.agrees(&case.input, &case.expected, first), Ok(None));
    let answer = match commonest.filter(|constant| constant.passed == problem.cases.len()) {
        Some(constant) => shorten(&constant.answer, 60).into_owned(),
        None => problem.cases.iter().all(&mut passes).then(|| first.preview(60))?,
    };
    Some(format!(
        "code that always answers {} passes every case; add one with another answer, or run `deskjudge gen {}`",
        answer.trim_end().replace('\n', " "),
        problem.id
    ))
}

/// A warning for each of the first few edits of the reference that pass although they are known to be wrong.
pub fn survivors(problem: &Prepared, edits: &EditsCaught) -> Vec<String> {
    const NAMED: usize = 3;
    let wrong: Vec<_> = edits.survivors.iter().filter_map(|it| Some((&it.edit, it.counterexample.as_ref()?))).collect();
    let warning = |(edit, input): &(&String, &String)| {
        let remedy = format!("add that case, or run `deskjudge gen {}`", problem.id);
        format!("a wrong edit of the reference passes every case ({edit}); it fails on {input}; {remedy}")
    };
    let more = (wrong.len() > NAMED).then(|| format!("so do {} more; `--format json` lists them", wrong.len() - NAMED));
    wrong.iter().take(NAMED).map(warning).chain(more).collect()
}

/// A warning if code that does nothing would pass all of `cases`.
pub fn idleness(signature: Option<&Signature>, cases: &[(&Input, &Answer)]) -> Option<String> {
    let (function, mut solved) = (signature?.function()?, Vec::new());
    for (input, answer) in cases {
        let answer = answer.value()?;
        solved.push((input.arguments(), answer));
    }
    let param = function.echoed(&solved)?;
    let copy = if param.ty.node().is_some() { ", or set `returns_as = \"copy\"` for a deep copy" } else { "" };
    Some(format!(
        "every answer is just `{}` again, so code that does nothing passes; add a case where they differ{copy}",
        param.name
    ))
}

/// The ids of cases that share an input, in case order.
pub fn duplicates(problem: &Prepared) -> Vec<Vec<String>> {
    let mut by_input: HashMap<&str, Vec<String>> = HashMap::new();
    for case in &problem.cases {
        by_input.entry(&case.hash).or_default().push(case.id.clone());
    }
    problem.cases.iter().filter_map(|case| by_input.remove(case.hash.as_str())).filter(|ids| ids.len() > 1).collect()
}

/// Warnings on mistakes that have different names but the same answers, so neither is ever named.
pub fn twins(graded: &[(&Solution, Option<&SubmissionResult>)]) -> Vec<String> {
    let wrong = |result: &&SubmissionResult| result.cases.iter().any(|case| case.verdict == Verdict::WrongAnswer);
    let named: Vec<_> = graded
        .iter()
        .filter(|(solution, _)| solution.name.is_some())
        .filter_map(|(solution, result)| Some((solution, result.filter(wrong)?)))
        .collect();
    let mut warnings = Vec::new();
    for (index, (first, result)) in named.iter().enumerate() {
        for (second, other) in &named[index + 1..] {
            if first.name != second.name
                && result.cases.iter().map(|case| mark(case)).eq(other.cases.iter().map(|case| mark(case)))
            {
                let (first, second) = (&first.file, &second.file);
                warnings.push(format!("{first} and {second} answer alike, so neither mistake can be named; add a case that tells them apart"));
            }
        }
    }
    warnings
}
