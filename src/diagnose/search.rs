//! Trying a submission on inputs that are no cases, and making a failing one as simple as it can be.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::inputs::Trial;
use crate::judge::{is_tiny, run_case};
use crate::outcome::{CaseResult, Counterexample, Verdict};
use crate::problem::{Case, Definition, Fault, Toolbox, Validity};
use crate::runner::{Standing, Worker};
use crate::sandbox::Leash;
use crate::value::{Answer, Input};

// What trying an input costs, in runs of a small one. No cost is measured, so a search ends alike on every machine.
/// One more run for this many bytes of input.
const BYTES_PER_RUN: u64 = 4096;
/// A runtime that serves many cases has to start again after a crash.
const RESTART: u64 = 12;
/// A run that goes on until it is stopped.
const STOPPED: u64 = 40;

/// An input on which the submission fails.
#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub result: CaseResult,
    /// Whether the result is that of a process of its own, with the whole time limit.
    pub is_confirmed: bool,
}

/// How long a search may go on.
pub enum Allowance {
    Time { since: Instant, patience: Duration },
    Runs(u64),
}

/// By the hash of an input, the reference's answer; `None` if the input is not legal. Searches on one problem share it.
#[derive(Default)]
pub struct Answers(Mutex<HashMap<String, Option<Answer>>>);

/// What makes a search cheap: its runs share a process and are stopped early, so a failure has to be confirmed.
pub struct Thrift {
    /// It holds the worker.
    pub leash: Leash,
    pub leash_length: Duration,
    /// Whether being stopped on a tiny input is a failure.
    pub seeks_endless_loop: bool,
}

/// One submission on trial.
pub struct Search<'a, 'e, 'w> {
    pub problem: &'a Definition,
    pub toolbox: &'a mut Toolbox<'e>,
    pub worker: &'a mut Worker<'w>,
    pub answers: &'a Answers,
    pub allowance: Allowance,
    pub thrift: Option<Thrift>,
    /// The index of the last part of the problem whose methods an input may call.
    pub last_part: usize,
    /// By its hash, each input whose outcome is known, with its failure if it has one.
    pub met: HashMap<String, Option<Arc<Failure>>>,
}

/// Whether every legal input can be told from every other. A generator alone makes legal ones, but judges none.
pub fn can_shrink(problem: &Definition) -> bool {
    let has_rules = problem.signature.is_some() && problem.stated_rules.is_some();
    has_rules || problem.game().is_some() || !problem.validators.is_empty()
}

impl Search<'_, '_, '_> {
    /// Whether the allowance is used up.
    pub fn is_spent(&self) -> bool {
        match self.allowance {
            Allowance::Time { since, patience } => since.elapsed() >= patience,
            Allowance::Runs(left) => left == 0,
        }
    }

    fn spend(&mut self, runs: u64) {
        if let Allowance::Runs(left) = &mut self.allowance {
            *left = left.saturating_sub(runs);
        }
    }

    /// The failure on `input`, if that is legal and there is one. What is known already costs nothing.
    pub fn attempt(&mut self, input: &Input) -> Result<Option<Arc<Failure>>, Fault> {
        if self.problem.part_called(input) > self.last_part {
            return Ok(None);
        }
        let hash = input.fingerprint()?;
        if let Some(known) = self.met.get(&hash) {
            return Ok(known.clone());
        }
        self.spend(1 + input.to_stdin().size() / BYTES_PER_RUN);
        match self.answer(&hash, input)? {
            Some(expected) => self.run(hash, input.clone(), expected),
            None => Ok(None),
        }
    }

    fn answer(&mut self, hash: &str, input: &Input) -> Result<Option<Answer>, Fault> {
        let shared = self.answers;
        let answers = || shared.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = answers().get(hash) {
            return Ok(known.clone());
        }
        // A cut text may be so malformed that a validator crashes on it. Passing that over loses nothing.
        let is_valid = matches!(self.toolbox.examine(input)?, Validity::Valid);
        let answer = if is_valid { self.toolbox.expected_if_any(input)? } else { None };
        let answer = answer.filter(|answer| self.problem.validate_answer(input, answer).is_ok());
        if input.to_stdin().size() < BYTES_PER_RUN {
            answers().insert(hash.to_owned(), answer.clone());
        }
        Ok(answer)
    }

    /// The failure on a legal input with this hash and this answer, if there is one.
    pub fn run(&mut self, hash: String, input: Input, expected: Answer) -> Result<Option<Arc<Failure>>, Fault> {
        let case = Case::alone(Counterexample::ID, input, hash.clone(), expected);
        if let Some(thrift) = &self.thrift {
            thrift.leash.reset();
            thrift.leash.set(Some(thrift.leash_length));
        }
        let (mut result, standing) = run_case(self.worker, self.toolbox, &case, self.thrift.is_none());
        let was_stopped = self.thrift.as_ref().is_some_and(|thrift| thrift.leash.has_stopped_a_run());
        if was_stopped {
            result.verdict = Verdict::TimeLimit;
        }
        let mut counts = has_failed(&result)?;
        if result.verdict.is_over_a_limit() {
            self.spend(STOPPED);
            let is_tiny = || is_tiny(&case.input, self.problem.signature.as_ref());
            counts = self.thrift.as_ref().is_none_or(|thrift| thrift.seeks_endless_loop && is_tiny());
        } else if counts && result.actual.is_null() && self.worker.program.shares_a_runtime() {
            self.spend(RESTART);
        }
        let is_confirmed = !was_stopped && standing != Standing::Shared;
        let failure = counts.then(|| Arc::new(Failure { case, result, is_confirmed }));
        self.met.insert(hash, failure.clone());
        Ok(failure)
    }

    /// The simplest failure that `failure` leads to through inputs that `admits` lets pass, and whether nothing
    /// simpler fails. Otherwise the allowance has ended it, or the reference has run out of time.
    pub fn shrink(
        &mut self,
        mut failure: Arc<Failure>,
        admits: impl Fn(&Input) -> bool,
    ) -> Result<(Arc<Failure>, bool), Fault> {
        let (problem, mut input) = (self.problem, failure.case.input.clone());
        let is_minimal = problem.shrink(&mut input, |simpler| {
            if self.is_spent() {
                return Ok(Trial::Stop);
            } else if !admits(simpler) {
                return Ok(Trial::Useless);
            }
            match self.attempt(simpler) {
                Ok(Some(smaller)) => failure = smaller,
                Ok(None) => return Ok(Trial::Useless),
                Err(Fault::Author(_)) => return Ok(Trial::Stop),
                Err(fault) => return Err(fault),
            }
            Ok(Trial::Fails)
        })?;
        Ok((failure, is_minimal))
    }

    /// `failure` as grading would find it, unless it was an earlier run's doing, or the leash's.
    pub fn confirm(&mut self, failure: Arc<Failure>) -> Result<Option<Arc<Failure>>, Fault> {
        if failure.is_confirmed {
            return Ok(Some(failure));
        }
        if let Some(thrift) = &self.thrift {
            thrift.leash.reset();
        }
        self.worker.restart();
        let (case, (result, _)) = (failure.case.clone(), run_case(self.worker, self.toolbox, &failure.case, true));
        let confirmed = has_failed(&result)?.then(|| Arc::new(Failure { case, result, is_confirmed: true }));
        self.met.insert(failure.case.hash.clone(), confirmed.clone());
        Ok(confirmed)
    }
}

fn has_failed(result: &CaseResult) -> Result<bool, Fault> {
    let why = || result.message.clone().unwrap_or_else(|| result.verdict.words().to_owned());
    match result.verdict {
        Verdict::Accepted => Ok(false),
        Verdict::JudgeError | Verdict::Skipped => Err(Fault::Judge(why())),
        Verdict::CompileError | Verdict::Missing => Err(Fault::Author(why())),
        _ => Ok(true),
    }
}
