//! From a run to a case's result: the one place where `AC` is given.

use super::Error;
use super::checker::RunningChecker;
use crate::compare::Difference;
use crate::outcome::{CaseResult, Verdict};
use crate::problem::{Case, Problem};
use crate::runner::{Engine, Run, Worker};
use crate::value::{Answer, Input};

/// The most characters of an answer that a result keeps.
const MAX_SHOWN: usize = 1000;

/// Compares answers to one problem, on one thread.
pub struct Marker<'e> {
    engine: &'e Engine,
    problem: &'e Problem,
    checker: Option<Result<RunningChecker<'e>, Error>>,
}

impl<'e> Marker<'e> {
    pub fn new(engine: &'e Engine, problem: &'e Problem) -> Marker<'e> {
        Marker { engine, problem, checker: None }
    }

    /// `None` if `actual` is right, by the problem's checker or else by its rules.
    pub fn agrees(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Option<Difference>, Error> {
        let Some(checker) = &self.problem.checker else {
            return Ok(self.problem.rules.compare(expected, actual, self.problem.signature.as_ref())?);
        };
        let running = self.checker.get_or_insert_with(|| RunningChecker::start(self.engine, self.problem, checker));
        running.as_mut().map_err(|error| error.clone())?.check(input, expected, actual)
    }

    /// Runs `case` and marks it.
    pub fn run(&mut self, worker: &mut Worker<'_>, case: &Case) -> CaseResult {
        match worker.run(&case.input, case.expected.as_ref()) {
            Ok(run) => self.mark(case, run),
            Err(error) => unanswered(case, Verdict::JudgeError, Some(error.to_string())),
        }
    }

    pub fn mark(&mut self, case: &Case, run: Run) -> CaseResult {
        let (verdict, message, diff, actual) = match (run.answer, &case.expected) {
            (Err(failure), _) => (failure.verdict, Some(failure.message), None, failure.actual),
            (Ok(actual), None) => {
                (Verdict::JudgeError, Some("the case has no expected answer".to_owned()), None, Some(actual))
            }
            (Ok(actual), Some(expected)) => match self.agrees(&case.input, expected, &actual) {
                Ok(None) => (Verdict::Accepted, None, None, Some(actual)),
                Ok(Some(Difference { message, diff })) => (Verdict::WrongAnswer, Some(message), diff, Some(actual)),
                Err(error) => (Verdict::JudgeError, Some(error.to_string()), None, Some(actual)),
            },
        };
        let milliseconds = |time: std::time::Duration| (time.as_micros() / 10) as f64 / 100.0;
        CaseResult {
            cpu_ms: milliseconds(run.usage.cpu),
            wall_ms: milliseconds(run.usage.wall),
            memory_kib: run.usage.memory >> 10,
            diff,
            printed: Some(run.printed).filter(|printed| !printed.is_empty()),
            answer_hash: actual
                .as_ref()
                .filter(|_| verdict == Verdict::WrongAnswer)
                .and_then(|answer| answer.fingerprint().ok()),
            ..shown(case, verdict, message, actual.as_ref())
        }
    }
}

/// The result of a case to which nothing gave an answer.
pub fn unanswered(case: &Case, verdict: Verdict, message: Option<String>) -> CaseResult {
    shown(case, verdict, message, None)
}

fn shown(case: &Case, verdict: Verdict, message: Option<String>, actual: Option<&Answer>) -> CaseResult {
    let answers =
        [case.expected.as_ref(), actual].map(|answer| answer.map(|answer| (answer, answer.preview(MAX_SHOWN))));
    let is_cut = |preview: &str| preview.chars().nth(MAX_SHOWN).is_some();
    // Text where a value should be cannot be told from a string, unless both are shown as text.
    let mixed = matches!((&case.expected, actual), (Some(Answer::Value(_)), Some(Answer::Text(_))));
    let shortened = mixed || answers.iter().flatten().any(|(_, preview)| is_cut(preview));
    let [expected, actual] = answers.map(|answer| match answer {
        Some((Answer::Value(value), _)) if !shortened => value.to_json(),
        Some((_, preview)) => preview.into(),
        None => serde_json::Value::Null,
    });
    CaseResult { id: case.id.clone(), verdict, expected, actual, shortened, message, ..CaseResult::default() }
}
