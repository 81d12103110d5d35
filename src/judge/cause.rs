//! Telling the plain cause of a failed case. No verdict depends on it.

use crate::compare::{Order, Rules};
use crate::outcome::{CaseResult, Cause, Verdict};
use crate::problem::Case;
use crate::value::{Answer, Blob, Input, Signature, Value};

/// No cause is looked for in a program's output of more bytes.
const LONGEST_OUTPUT: u64 = 1 << 16;

/// The most elements, characters, nodes or calls of a tiny input. Even trying every order of so few is quick.
const TINY_COUNT: usize = 9;
/// The largest of its elements.
const TINY_ELEMENT: u64 = 1000;
/// The largest number beside them, such as a target, on which the work may depend exponentially.
const TINY_NUMBER: u64 = 20;
/// The largest number that is the whole input, such as the order of a tree that grows exponentially itself.
const TINY_SIZE: u64 = 5;

/// What is known of a failed run besides its result.
pub struct Evidence<'a> {
    pub signature: Option<&'a Signature>,
    pub case: &'a Case,
    pub actual: Option<&'a Answer>,
    /// A program's standard output.
    pub output: Option<&'a Blob>,
    pub was_busy: bool,
}

/// The cause of `result`, which may already hold one from the runner.
pub fn of(result: &CaseResult, evidence: &Evidence) -> Option<Cause> {
    let expected = || short_text(&evidence.case.expected.to_stdout());
    let is_tiny = || is_tiny(&evidence.case.input, evidence.signature);
    let output = evidence.output.and_then(short_text);
    let has_extra_text = output.as_ref().and_then(|output| around_answer(&expected()?, output));
    match (result.verdict, has_extra_text) {
        (Verdict::WrongAnswer, Some(true)) => Some(Cause::Prompt),
        (Verdict::WrongAnswer, _) if returned_nothing(result, evidence) => {
            let printed = result.printed.as_deref().and_then(|printed| printed.lines().next_back()?.parse().ok());
            let is_answer = printed.is_some_and(|printed| evidence.case.expected.value() == Some(&printed));
            Some(if is_answer { Cause::PrintsAnswer } else { Cause::NoReturn })
        }
        // A checker's refusal has no mismatch, and may be of anything.
        (Verdict::WrongAnswer, _) if result.mismatch.is_some() => is_reordered(evidence).then_some(Cause::OtherOrder),
        (Verdict::RuntimeError | Verdict::TimeLimit, Some(_)) => Some(Cause::AfterAnswer),
        (Verdict::MemoryLimit, _) if is_tiny() => Some(Cause::EndlessGrowth),
        _ if evidence.was_busy && is_tiny() => Some(Cause::EndlessLoop),
        _ => result.cause,
    }
}

fn short_text(text: &Blob) -> Option<String> {
    (text.size() <= LONGEST_OUTPUT).then(|| text.to_text().ok())?
}

fn returned_nothing(result: &CaseResult, evidence: &Evidence) -> bool {
    let Some(actual) = evidence.actual.and_then(Answer::value) else { return result.cause == Some(Cause::NoReturn) };
    // A null that is of the answer's type has been compared, and is just a wrong answer.
    let is_ill_typed = result.mismatch.is_none() && evidence.output.is_none();
    match evidence.signature {
        Some(Signature::Class(_)) => {
            let returned = result.failed_call.as_ref().and_then(|failed| actual.as_array()?.get(failed.call.index));
            is_ill_typed && returned == Some(&Value::Null)
        }
        _ => is_ill_typed && *actual == Value::Null,
    }
}

fn is_reordered(evidence: &Evidence) -> bool {
    match (&evidence.case.expected, evidence.actual) {
        (expected @ Answer::Value(_), Some(actual @ Answer::Value(_))) => {
            let any_order = Rules { order: Order::AnyDeep, ..Rules::default() };
            matches!(any_order.compare(expected, actual, evidence.signature), Ok(None))
        }
        (Answer::Text(expected), Some(Answer::Text(actual))) => {
            let (Some(expected), Some(actual)) = (short_text(expected), short_text(actual)) else { return false };
            let [mut wanted, mut got] = [&expected, &actual].map(|text| Vec::from_iter(text.split_whitespace()));
            let is_other_order = wanted != got;
            wanted.sort_unstable();
            got.sort_unstable();
            is_other_order && wanted == got
        }
        _ => false,
    }
}

/// If `output` is the lines of `expected` with nothing but prompts and labels around them: whether there are any.
fn around_answer(expected: &str, output: &str) -> Option<bool> {
    let lines = |text| str::lines(text).map(str::trim).filter(|line| !line.is_empty());
    let (mut wanted, mut has_extra_text) = (lines(expected).peekable(), false);
    wanted.peek()?;
    for line in lines(output) {
        let lead = wanted.peek().and_then(|answer| line.strip_suffix(answer));
        let is_apart =
            |lead: &&str| lead.is_empty() || (is_prompt(lead) && lead.ends_with([' ', '\t', ':', '?', '=', '>']));
        let extra = lead.filter(is_apart).inspect(|_| _ = wanted.next()).unwrap_or(line);
        if !extra.is_empty() && !is_prompt(extra) {
            return None;
        }
        has_extra_text |= !extra.is_empty();
    }
    wanted.next().is_none().then_some(has_extra_text)
}

/// Whether `text` addresses a person. One bare word may be part of an answer, as `not` is in `not possible`.
fn is_prompt(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
    text.trim_end().ends_with([':', '?', '=', '>']) || words.count() > 1
}

/// Whether `input` is so small that running out of time on it cannot be a matter of speed.
pub fn is_tiny(input: &Input, signature: Option<&Signature>) -> bool {
    match (input, signature) {
        (Input::Arguments(arguments), Some(Signature::Class(_))) => {
            input.size(signature) <= TINY_COUNT as u64
                && arguments[1..].iter().all(|lists| count(lists, TINY_ELEMENT).is_some_and(|it| it <= 4 * TINY_COUNT))
        }
        (Input::Arguments(arguments), _) => {
            let is_container = |value: &Value| matches!(value, Value::Array(_) | Value::Str(_) | Value::Map(_));
            let largest = if arguments.iter().any(is_container) { TINY_NUMBER } else { TINY_SIZE };
            let counts = arguments.iter().map(|value| match is_container(value) {
                true => count(value, TINY_ELEMENT),
                false => count(value, largest).map(|_| 0),
            });
            counts.sum::<Option<usize>>().is_some_and(|count| count <= TINY_COUNT)
        }
        (Input::Text(text), _) => {
            let Some(text) = short_text(text) else { return false };
            let largest = if text.split_whitespace().nth(1).is_some() { TINY_NUMBER } else { TINY_SIZE };
            let counts = text.split_whitespace().map(|word| match word.parse::<f64>() {
                Ok(number) => (number.abs() <= largest as f64).then_some(1),
                Err(_) => Some(word.chars().count()),
            });
            counts.sum::<Option<usize>>().is_some_and(|count| count <= TINY_COUNT)
        }
    }
}

/// The elements and characters in `value`, unless a number in it is beyond `largest`.
fn count(value: &Value, largest: u64) -> Option<usize> {
    match value {
        Value::Null => Some(0),
        Value::Int(number) => (number.unsigned_abs() <= largest).then_some(1),
        Value::Float(number) => (number.abs() <= largest as f64).then_some(1),
        Value::Str(text) => Some(text.chars().count()),
        Value::Array(items) => items.iter().map(|item| count(item, largest)).sum::<Option<usize>>().map(|it| it.max(1)),
        Value::Map(entries) => entries.iter().map(|(_, value)| count(value, largest).map(|it| it.max(1))).sum(),
        _ => Some(1),
    }
}
