//! Judging one input at a time, for the commands that make inputs up.

use super::marker::Marker;
use super::reference::Oracle;
use super::{Error, tools};
use crate::compare::Difference;
use crate::outcome::{CaseResult, Verdict};
use crate::problem::{Case, Convention, Problem, Reference};
use crate::runner::{Engine, Run, Submission, Worker};
use crate::sandbox::Ending;
use crate::value::{Answer, Input};

/// A problem's reference, checker, validators and generator, each built when first needed.
pub struct Examiner<'e> {
    engine: &'e Engine,
    problem: &'e Problem,
    marker: Marker<'e>,
    reference: Option<(Oracle<'e>, Worker<'e>)>,
    validators: Vec<Worker<'e>>,
    generator: Option<Worker<'e>>,
}

/// A built submission under examination.
pub struct Contestant<'e>(Worker<'e>);

impl<'e> Examiner<'e> {
    pub fn new(engine: &'e Engine, problem: &'e Problem) -> Examiner<'e> {
        let marker = Marker::new(engine, problem);
        Examiner { engine, problem, marker, reference: None, validators: Vec::new(), generator: None }
    }

    /// The reference's answer.
    pub fn expected(&mut self, input: &Input) -> Result<Answer, Error> {
        let problem = self.problem;
        let (oracle, worker) = match (&problem.reference, &mut self.reference) {
            (None, _) => {
                return Err(Error::Author(format!(
                    "{} has no reference to give the answer; set `reference` in its problem.toml",
                    problem.id
                )));
            }
            (Some(Reference::Builtin(game)), _) => {
                return game.solve(input.arguments()).map(Answer::Value).map_err(Error::Author);
            }
            (_, Some(running)) => running,
            (Some(Reference::File(file)), slot) => {
                let oracle = Oracle::build(self.engine, problem, &tools::solution(problem, file)?)?;
                let worker = oracle.worker()?;
                slot.insert((oracle, worker))
            }
        };
        oracle.answer(worker, input, || format!("on `{}`", input.preview(problem.signature.as_ref(), 200).trim()))
    }

    /// Holds `input` against the constraints and the validator programs. The inner error says why it is invalid.
    pub fn validate(&mut self, input: &Input) -> Result<Result<(), String>, Error> {
        if let Err(why) = self.problem.validate(input) {
            return Ok(Err(why));
        }
        for (index, validator) in self.problem.validators.iter().enumerate() {
            if index == self.validators.len() {
                self.validators.push(tools::start(self.engine, self.problem, &validator.tool.path, &[])?);
            }
            let (worker, path) = (&mut self.validators[index], &validator.tool.path);
            let finished = worker.call(&validator.tool.args, Some(&input.to_stdin()))?;
            if finished.breach.is_some() {
                return Err(Error::Author(format!("the validator {path} {}", worker.mishap(&finished)?)));
            }
            if finished.ending != Ending::Exited(if validator.convention == Convention::Icpc { 42 } else { 0 }) {
                let said = format!("{}\n{}", worker.mishap(&finished)?, finished.stdout.preview(500));
                return Ok(Err(format!("the validator {path} refuses it: {}", said.trim())));
            }
        }
        Ok(Ok(()))
    }

    /// One input from the problem's generator program.
    pub fn generate(&mut self, seed: u64, size: u64) -> Result<Input, Error> {
        let tool = self
            .problem
            .generator
            .as_ref()
            .ok_or_else(|| Error::Author(format!("{} has no generator", self.problem.id)))?;
        let worker = match &mut self.generator {
            Some(worker) => worker,
            slot => slot.insert(tools::start(self.engine, self.problem, &tool.path, &[])?),
        };
        let failed =
            |why| Error::Author(format!("the generator {} with seed {seed} and size {size}: {why}", tool.path));
        let finished = worker.call(&[&[seed.to_string(), size.to_string()], &tool.args[..]].concat(), None)?;
        if !finished.succeeded() {
            return Err(failed(worker.mishap(&finished)?));
        }
        match self.problem.signature {
            None => Ok(Input::Text(finished.stdout)),
            Some(_) => self.problem.read_input(&finished.stdout.to_text()?).map(|(input, _)| input).map_err(failed),
        }
    }

    /// `None` if `actual` is right.
    pub fn agrees(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Option<Difference>, Error> {
        self.marker.agrees(input, expected, actual)
    }

    /// Builds a submission. A compile error is an [`Error::Author`].
    pub fn enter(&self, submission: &Submission) -> Result<Contestant<'e>, Error> {
        let program = tools::build(self.engine, submission, self.problem.signature.as_ref())?;
        Ok(Contestant(Worker::new(program, tools::allowance(self.problem), &[])?))
    }

    /// Runs and marks one case. A wrong answer from a shared process is confirmed in a fresh one.
    pub fn examine(&mut self, contestant: &mut Contestant<'_>, case: &Case) -> CaseResult {
        let was_warm = contestant.0.is_warm();
        let result = self.marker.run(&mut contestant.0, case);
        if !was_warm || result.verdict != Verdict::WrongAnswer {
            return result;
        }
        contestant.0.restart();
        self.marker.run(&mut contestant.0, case)
    }

    /// Marks a run that happened elsewhere.
    pub fn mark(&mut self, case: &Case, run: Run) -> CaseResult {
        self.marker.mark(case, run)
    }
}
