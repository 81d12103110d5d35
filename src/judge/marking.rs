//! Running a case, and marking the run: the one place where a case is given `AC`.

use super::cause::{self, Evidence};
use super::{calls, figures};
use crate::compare::Difference;
use crate::outcome::{CaseResult, StandardError, Verdict};
use crate::problem::{Case, Toolbox};
use crate::runner::{NoAnswer, Run, Standing, Worker};
use crate::value::{Answer, Signature};

/// The most characters of an answer that a result keeps.
const MAX_SHOWN: usize = 1000;

/// Runs `case` and marks it. A failure in a process that has served other cases is confirmed in a
/// fresh one; a wrong answer, or an everyday exception in a file that leaves nothing behind, only with `doubt_wrong`.
pub fn run_case(worker: &mut Worker, toolbox: &mut Toolbox, case: &Case, doubt_wrong: bool) -> (CaseResult, Standing) {
    let is_vetted = worker.leaves_nothing_behind;
    let is_ordinary = |result: &CaseResult| is_vetted && result.error.as_ref().is_some_and(|it| it.kind.is_ordinary());
    let doubt = |result: &CaseResult| match result.verdict {
        Verdict::Accepted => None,
        Verdict::WrongAnswer if !doubt_wrong => None,
        Verdict::RuntimeError if !doubt_wrong && is_ordinary(result) => None,
        failure => Some(failure),
    };
    let ran = worker.run(&case.input, Some(&case.expected), |run| mark(toolbox, case, run), doubt);
    let checked = ran.and_then(|(mut result, standing)| {
        if worker.program.is_function() {
            check(worker, case, &mut result)?;
        }
        Ok((result, standing))
    });
    checked.unwrap_or_else(|error| (unanswered(case, Verdict::JudgeError, Some(error.to_string())), Standing::Alone))
}

/// Looks for undefined behaviour in a case that has run. It fails a function, as on LeetCode; a program gets a note.
pub fn check(worker: &mut Worker, case: &Case, result: &mut CaseResult) -> std::io::Result<()> {
    let has_hit_a_limit = match result.verdict {
        Verdict::Accepted | Verdict::WrongAnswer | Verdict::RuntimeError => false,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => true,
        _ => return Ok(()),
    };
    let Some((found, during)) = worker.undefined_behaviour(&case.input, has_hit_a_limit)? else { return Ok(()) };
    if worker.program.is_function() {
        let (cpu_ms, wall_ms, memory_kib, printed) =
            (result.cpu_ms, result.wall_ms, result.memory_kib, result.printed.take());
        *result = CaseResult { cpu_ms, wall_ms, memory_kib, printed, ..failed(case, &found) };
        result.failed_call =
            during.and_then(|index| calls::failed_at(index, case.input.arguments(), None)).map(Box::new);
    } else {
        result.note = Some(format!("It has undefined behaviour, which may fail elsewhere: {}", found.message));
    }
    Ok(())
}

/// The result of `run`.
pub fn mark(toolbox: &mut Toolbox, case: &Case, run: Run) -> CaseResult {
    let (marked, difference, actual) = match run.answer {
        Err(failure) => {
            let copying = toolbox.signature().and_then(Signature::function).zip(failure.shared.as_deref());
            let figure = copying.and_then(|(it, shared)| figures::of_shared(it, case.input.arguments(), shared));
            (CaseResult { figures: Vec::from_iter(figure), ..failed(case, &failure) }, None, failure.actual)
        }
        Ok(actual) => {
            let (verdict, difference) = match toolbox.agrees(&case.input, &case.expected, &actual) {
                Ok(None) => (Verdict::Accepted, None),
                Ok(difference) => (Verdict::WrongAnswer, difference),
                Err(fault) => (Verdict::JudgeError, Some(fault.to_string().into())),
            };
            (shown(case, verdict, None, Some(&actual)), difference, Some(actual))
        }
    };
    let verdict = marked.verdict;
    let milliseconds = |time: std::time::Duration| (time.as_micros() / 10) as f64 / 100.0;
    let mut result = CaseResult {
        cpu_ms: milliseconds(run.usage.cpu),
        wall_ms: milliseconds(run.usage.wall),
        memory_kib: run.usage.memory >> 10,
        printed: Some(run.printed).filter(|printed| !printed.is_empty()),
        note: run.note,
        calls: run.calls,
        ..marked
    };
    if let Some(Difference { message, private_message, diff, mismatch }) = difference {
        result.private_message = private_message;
        (result.message, result.diff, result.mismatch) = (Some(message), diff, mismatch.map(Box::new));
    }
    if let Some(signature) = toolbox.signature().filter(|_| verdict != Verdict::Accepted) {
        locate(&mut result, signature, case, actual.as_ref(), run.during);
    }
    if verdict != Verdict::Accepted {
        let (signature, output) = (toolbox.signature(), run.output.as_ref());
        let evidence = Evidence { signature, case, actual: actual.as_ref(), output, was_busy: run.was_busy };
        result.cause = cause::of(&result, &evidence);
    }
    if verdict == Verdict::WrongAnswer {
        result.answer_hash = actual.and_then(|answer| answer.fingerprint().ok());
    }
    result
}

/// Adds to a failure the call at which it happened, and drawings of the answers.
fn locate(result: &mut CaseResult, signature: &Signature, case: &Case, actual: Option<&Answer>, during: Option<usize>) {
    let (arguments, mismatch) = (case.input.arguments(), result.mismatch.as_deref());
    let actual = actual.and_then(Answer::value);
    if let Signature::Class(class) = signature {
        let differs_at = mismatch.and_then(|mismatch| mismatch.path.first().copied());
        let index = during.or(differs_at).or_else(|| calls::first_ill_typed(class, arguments, actual?));
        result.failed_call = index.and_then(|index| calls::failed_at(index, arguments, actual)).map(Box::new);
    }
    if let (Answer::Value(expected), Some(actual)) = (&case.expected, actual) {
        result.figures = figures::of_answers(signature, arguments, [expected, actual], mismatch);
    }
}

fn failed(case: &Case, failure: &NoAnswer) -> CaseResult {
    CaseResult {
        cause: failure.cause,
        error: failure.error.map(|(_, name, kind)| Box::new(StandardError { name: (*name).to_owned(), kind: *kind })),
        line: failure.line,
        ..shown(case, failure.verdict, Some(failure.message.clone()), failure.actual.as_ref())
    }
}

/// The result of a case to which nothing gave an answer.
pub fn unanswered(case: &Case, verdict: Verdict, message: Option<String>) -> CaseResult {
    shown(case, verdict, message, None)
}

fn shown(case: &Case, verdict: Verdict, message: Option<String>, actual: Option<&Answer>) -> CaseResult {
    let answers = [Some(&case.expected), actual].map(|answer| answer.map(|answer| (answer, answer.preview(MAX_SHOWN))));
    let is_cut = |preview: &str| preview.chars().nth(MAX_SHOWN).is_some();
    // Text where a value should be cannot be told from a string, unless both are shown as text.
    let mixed = matches!((&case.expected, actual), (Answer::Value(_), Some(Answer::Text(_))));
    let shortened = mixed || answers.iter().flatten().any(|(_, preview)| is_cut(preview));
    let [expected, actual] = answers.map(|answer| match answer {
        Some((Answer::Value(value), _)) if !shortened => value.to_json(),
        Some((_, preview)) => preview.into(),
        None => serde_json::Value::Null,
    });
    CaseResult { id: case.id.clone(), verdict, expected, actual, shortened, message, ..CaseResult::default() }
}
