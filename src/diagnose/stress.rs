//! A long search for an input on which a submission fails, on drawn inputs of rising size.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::search::{Allowance, Answers, Failure, Search, can_shrink};
use crate::inputs::Domain;
use crate::problem::{Definition, Fault, InputStream, Toolbox, size_at};
use crate::runner::Worker;
use crate::value::{Answer, Input};

/// The size that the search works up to unless told otherwise. Wrong answers seldom need more.
const USUAL_SIZE: usize = 1000;

/// How to search.
pub struct Plan {
    pub seed: u64,
    /// Inputs drawn. One that repeats an earlier one is not run again.
    pub runs: usize,
    pub max_size: Option<usize>,
    /// How long a failure may be shrunk.
    pub patience: Duration,
}

/// What a search found.
pub struct Outcome {
    /// The distinct inputs run before and including the first failure.
    pub tried: usize,
    /// The size of the largest of them.
    pub largest: u64,
    pub found: Option<Found>,
}

/// A failure, and how it was come by.
pub struct Found {
    pub failure: Arc<Failure>,
    /// The size of the input on which the submission first failed.
    pub first_size: u64,
    pub shrinking: Shrinking,
}

/// How shrinking ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shrinking {
    /// No simpler valid input fails.
    Minimal,
    OutOfTime,
    /// Nothing can tell whether a simpler input is still valid.
    NoValidator,
}

/// Runs `worker` on generated inputs, small ones first. `advance` is called for each draw.
pub fn stress(
    problem: &Definition,
    toolbox: &mut Toolbox,
    worker: &mut Worker,
    plan: &Plan,
    advance: impl Fn(),
) -> Result<Outcome, Fault> {
    let mut inputs = InputStream::new(problem, plan.seed)?;
    let usual =
        || if inputs.sizes_are_numbers() { inputs.largest_size() } else { inputs.largest_size().min(USUAL_SIZE) };
    let largest = plan.max_size.unwrap_or_else(usual);
    let (answers, allowance) = (&Answers::default(), Allowance::Runs(u64::MAX));
    let mut search = Search {
        problem,
        toolbox,
        worker,
        answers,
        allowance,
        thrift: None,
        last_part: usize::MAX,
        met: HashMap::new(),
    };
    let mut outcome = Outcome { tried: 0, largest: 0, found: None };
    let mut least_size = 1;
    for run in 0..plan.runs {
        advance();
        // The last tenth of the runs is at full size.
        let size = size_at(run, plan.runs - plan.runs / 10, largest).max(least_size);
        let Some(input) = inputs.next(search.toolbox, size)? else {
            if size >= largest && outcome.tried == 0 {
                break;
            } else if outcome.tried == 0 {
                least_size = largest.min(size.saturating_add(1 + size / 2));
            }
            continue;
        };
        let hash = input.fingerprint()?;
        if search.met.contains_key(&hash) {
            continue;
        }
        let Some(expected) = answer(problem, search.toolbox, &input)? else { continue };
        outcome.tried += 1;
        outcome.largest = outcome.largest.max(problem.size_of(&input));
        if let Some(failure) = search.run(hash, input, expected)? {
            outcome.found = Some(shrunk(&mut search, failure, plan.patience)?);
            break;
        }
    }
    if outcome.tried == 0 { Err(inputs.barren()) } else { Ok(outcome) }
}

fn shrunk(search: &mut Search, failure: Arc<Failure>, patience: Duration) -> Result<Found, Fault> {
    let first_size = search.problem.size_of(&failure.case.input);
    if !can_shrink(search.problem) {
        return Ok(Found { failure, first_size, shrinking: Shrinking::NoValidator });
    }
    search.allowance = Allowance::Time { since: Instant::now(), patience };
    let (failure, is_minimal) = search.shrink(failure, |_| true)?;
    Ok(Found { failure, first_size, shrinking: if is_minimal { Shrinking::Minimal } else { Shrinking::OutOfTime } })
}

/// The reference's answer to a drawn input, unless the rules exclude it. If the reference fails, the likely cause is named.
fn answer(problem: &Definition, toolbox: &mut Toolbox, input: &Input) -> Result<Option<Answer>, Fault> {
    // Only the reference can tell a call that must not be made, by failing on it.
    let answer = match problem.domain.as_ref().is_some_and(Domain::has_call_preconditions) {
        true => toolbox.expected_if_any(input),
        false => toolbox.expected(input).map(Some),
    };
    answer.map(|answer| answer.filter(|answer| problem.validate_answer(input, answer).is_ok())).map_err(|fault| match fault {
        Fault::Author(why) => Fault::Author(format!(
            "{why}\nThe generated input was: {}\nIf it should not be allowed, add a rule or a validator to problem.toml.",
            input.preview(problem.signature.as_ref(), 300).trim_end()
        )),
        other => other,
    })
}
