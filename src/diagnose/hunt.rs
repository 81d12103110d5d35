//! Finding one submission's counterexamples in few runs.
//!
//! It starts from the smallest case that failed, or from a small drawn input if that case is not small, and shrinks it.
//! Suites hold most tiny inputs, so that often ends at a hidden case. The candidate then needs another failing input
//! that is none, which is looked for among those met on the way, the neighbours of that case, and the drawn ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::search::{Allowance, Answers, Failure, Search};
use crate::inputs::Random;
use crate::judge::{describe_alone, is_tiny};
use crate::outcome::{CaseResult, Counterexample, SubmissionResult, Verdict};
use crate::problem::{Case, Fault, InputStream, Prepared, Toolbox};
use crate::value::Input;

/// The runs for the smallest failure, and those for one that is no hidden case.
pub const RUNS: [u64; 2] = [120, 60];
/// How many inputs are drawn at most, and how many of each size.
const DRAWS: usize = 48;
const DRAWS_OF_A_SIZE: usize = 4;
/// From a failure of this size, shrinking is quicker than drawing.
const SMALL: u64 = 24;
/// How many neighbours of a hidden case are tried.
const NEIGHBOURS: usize = 12;
/// The most bytes of an input that a candidate is shown. More would not help, and may be much of a hidden case.
const LONGEST_OPEN: u64 = 400;
/// The most bytes of any counterexample.
const LONGEST: u64 = 10_000;

/// What all hunts on one problem share. Nothing in it depends on which of them asks first.
pub struct Ground<'a> {
    pub problem: &'a Prepared,
    pub answers: Answers,
    by_hash: HashMap<&'a str, &'a Case>,
    /// The stream, unless there is none or it has failed, and what it has given.
    drawn: Mutex<(Option<InputStream<'a>>, Vec<Option<Input>>)>,
}

impl<'a> Ground<'a> {
    pub fn new(problem: &'a Prepared) -> Ground<'a> {
        let mut cases: Vec<_> = problem.cases.iter().collect();
        // An input that is in two groups is hidden only if both are.
        cases.sort_by_key(|case| problem.groups[case.group].visible);
        Ground {
            problem,
            answers: Answers::default(),
            by_hash: cases.into_iter().map(|case| (case.hash.as_str(), case)).collect(),
            drawn: Mutex::new((InputStream::new(problem, 1).ok(), Vec::new())),
        }
    }

    /// The drawn input with this index. Their sizes rise.
    fn drawn(&self, index: usize, toolbox: &mut Toolbox) -> Option<Input> {
        let (stream, inputs) = &mut *self.drawn.lock().unwrap_or_else(PoisonError::into_inner);
        while inputs.len() <= index {
            let of_a_size = if stream.as_ref()?.sizes_are_numbers() { 1 } else { DRAWS_OF_A_SIZE };
            match stream.as_mut()?.next(toolbox, 1 + inputs.len() / of_a_size) {
                Ok(input) => inputs.push(input),
                // A broken generator is for `check` to report. Shrinking can do without it.
                Err(_) => *stream = None,
            }
        }
        inputs[index].clone()
    }

    fn is_hidden(&self, hash: &str) -> bool {
        self.by_hash.get(hash).is_some_and(|case| !self.problem.groups[case.group].visible)
    }

    fn is_open(&self, case: &Case) -> bool {
        !self.is_hidden(&case.hash) && case.input.to_stdin().size() <= LONGEST_OPEN
    }

    fn is_tiny(&self, input: &Input) -> bool {
        is_tiny(input, self.problem.signature.as_ref())
    }

    /// By hash, what grading has found. A time-out on an input that is not tiny is no failure to shrink: it would take
    /// a time-out for each step, only to end wherever this machine is just too slow.
    pub fn known(&self, graded: &SubmissionResult) -> HashMap<String, Option<Arc<Failure>>> {
        let cases = self.problem.cases.iter().zip(&graded.cases);
        let ran = cases.filter(|(_, result)| !matches!(result.verdict, Verdict::Skipped | Verdict::CompileError));
        let outcome = |(case, result): (&Case, &Arc<CaseResult>)| {
            let counts = match result.verdict {
                Verdict::Accepted => false,
                verdict => !verdict.is_over_a_limit() || self.is_tiny(&case.input),
            };
            let failure = || Arc::new(Failure { case: case.clone(), result: (**result).clone(), is_confirmed: true });
            (case.hash.clone(), counts.then(failure))
        };
        ran.map(outcome).collect()
    }

    /// The smallest failure among those `met` that is `wanted`.
    pub fn smallest<'m>(
        &self,
        met: &'m HashMap<String, Option<Arc<Failure>>>,
        wanted: impl Fn(&Case) -> bool,
    ) -> Option<&'m Arc<Failure>> {
        let failures = met.values().flatten().filter(|failure| wanted(&failure.case));
        let size = |failure: &Failure| self.problem.size_of(&failure.case.input);
        let least = failures.clone().map(|failure| size(failure)).min()?;
        failures.filter(|it| size(it) == least).min_by_key(|it| (it.case.input.to_stdin().size(), &it.case.hash))
    }

    /// The smallest failure, and one that is open if that is not.
    pub fn hunt(&self, search: &mut Search) -> Result<[Option<Box<Counterexample>>; 2], Fault> {
        let graded = self.smallest(&search.met, |_| true).cloned();
        let size = graded.as_ref().map(|failure| self.problem.size_of(&failure.case.input));
        let drawn = match size {
            Some(size) if size <= SMALL => None,
            Some(size) => self.first_drawn(search, |input| self.problem.size_of(input) < size)?,
            None => self.first_drawn(search, |input| self.is_tiny(input))?,
        };
        let Some(start) = drawn.or(graded.clone()) else { return Ok([None, None]) };
        let (shrunk, _) = search.shrink(start, |_| true)?;
        let Some(smallest) = search.confirm(shrunk)?.or(graded) else { return Ok([None, None]) };
        search.allowance = Allowance::Runs(RUNS[1]);
        let open = if self.is_open(&smallest.case) { None } else { self.open_one(search, &smallest)? };
        Ok([Some(smallest), open].map(|failure| self.record(&*failure?)))
    }

    fn first_drawn(&self, search: &mut Search, wanted: impl Fn(&Input) -> bool) -> Result<Option<Arc<Failure>>, Fault> {
        for index in 0..DRAWS {
            if search.is_spent() {
                break;
            } else if let Some(input) = self.drawn(index, search.toolbox).filter(&wanted)
                && let Some(failure) = search.attempt(&input)?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn open_one(&self, search: &mut Search, hidden: &Failure) -> Result<Option<Arc<Failure>>, Fault> {
        let is_limited = hidden.result.verdict.is_over_a_limit();
        let admits = |input: &Input| {
            (!is_limited || self.is_tiny(input)) && input.fingerprint().is_ok_and(|hash| !self.is_hidden(&hash))
        };
        let mut start = self.smallest(&search.met, |case| self.is_open(case)).cloned();
        if start.is_none() && !self.is_hidden(&hidden.case.hash) {
            // It is too long, and no shorter one has failed.
            return Ok(None);
        }
        let mut random = Random::new(1);
        for _ in 0..NEIGHBOURS {
            if start.is_none()
                && !search.is_spent()
                && let Some(domain) = &self.problem.domain
                && let Some(input) = domain.vary(&mut random, hidden.case.input.arguments()).map(Input::of)
                && admits(&input)
            {
                start = search.attempt(&input)?;
            }
        }
        if start.is_none() {
            start = self.first_drawn(search, admits)?;
        }
        // A larger hidden case has simpler forms that are none.
        let larger = search.met.values().flatten().filter(|it| it.case.input.to_stdin().size() <= LONGEST_OPEN);
        let largest = || larger.max_by_key(|it| (it.case.input.to_stdin().size(), &it.case.hash)).cloned();
        let Some(start) = start.or_else(largest) else { return Ok(None) };
        let (shrunk, _) = search.shrink(start, admits)?;
        if self.is_open(&shrunk.case) { search.confirm(shrunk) } else { Ok(None) }
    }

    fn record(&self, failure: &Failure) -> Option<Box<Counterexample>> {
        let (problem, input) = (self.problem, &failure.case.input);
        if input.to_stdin().size() > LONGEST {
            return None;
        }
        let (id, group) = match self.by_hash.get(failure.case.hash.as_str()) {
            Some(case) => (case.id.as_str(), problem.groups[case.group].name.as_str()),
            None => (Counterexample::ID, ""),
        };
        Some(Box::new(Counterexample {
            input: input.preview(problem.signature.as_ref(), usize::MAX),
            result: CaseResult { id: id.to_owned(), ..failure.result.clone() },
            hidden: !self.is_open(&failure.case),
            case: describe_alone(problem, id, group, input),
        }))
    }
}
