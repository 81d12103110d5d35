//! The programs that come with a problem: its reference, checker, validators and generator.

mod checker;
mod fault;
mod findings;
mod memo;
mod probes;
mod programs;
mod recipes;
mod reference;

use checker::RunningChecker;
pub use fault::Fault;
pub(super) use findings::{find_answers, find_refusals};
use reference::Oracle;

use super::{Convention, Definition, Reference};
use crate::compare::Difference;
use crate::runner::{Engine, Worker};
use crate::sandbox::Ending;
use crate::value::{Answer, Input};

/// A problem's programs, for one thread. Each is built when first needed.
pub struct Toolbox<'e> {
    engine: &'e Engine,
    problem: &'e Definition,
    checker: Option<Result<RunningChecker<'e>, Fault>>,
    reference: Option<Oracle<'e>>,
    validators: Vec<Worker<'e>>,
    generator: Option<Worker<'e>>,
}

impl<'e> Toolbox<'e> {
    pub fn new(engine: &'e Engine, problem: &'e Definition) -> Toolbox<'e> {
        Toolbox { engine, problem, checker: None, reference: None, validators: Vec::new(), generator: None }
    }

    /// The reference's answer.
    pub fn expected(&mut self, input: &Input) -> Result<Answer, Fault> {
        let problem = self.problem;
        let oracle = match (&problem.reference, &mut self.reference) {
            (None, _) => {
                let remedy = "set `reference` in its problem.toml";
                return Err(Fault::Author(format!("{} has no reference to give the answer; {remedy}", problem.id)));
            }
            (Some(Reference::Builtin(game)), _) => {
                return game.solve(input.arguments()).map(Answer::Value).map_err(Fault::Author);
            }
            (_, Some(running)) => running,
            (Some(Reference::File(file)), slot) => {
                slot.insert(Oracle::start(self.engine, problem, &problem.open(file)?)?)
            }
        };
        oracle.answer(input, || format!("on `{}`", input.preview(problem.signature.as_ref(), 200).trim()))
    }

    /// Holds `input` against the constraints and the validator programs. The inner error says why it is invalid.
    pub fn validate(&mut self, input: &Input) -> Result<Result<(), String>, Fault> {
        if let Err(why) = self.problem.validate(input) {
            return Ok(Err(why));
        }
        for (index, validator) in self.problem.validators.iter().enumerate() {
            if index == self.validators.len() {
                self.validators.push(self.problem.start_tool(self.engine, &validator.tool.path, &[])?);
            }
            let (worker, path) = (&mut self.validators[index], &validator.tool.path);
            let finished = worker.call(&validator.tool.args, Some(&input.to_stdin()))?;
            if finished.breach.is_some() {
                return Err(Fault::Author(format!("the validator {path} {}", worker.mishap(&finished)?)));
            }
            if finished.ending != Ending::Exited(if validator.convention == Convention::Icpc { 42 } else { 0 }) {
                let said = format!("{}\n{}", worker.mishap(&finished)?, finished.stdout.preview(500));
                return Ok(Err(format!("the validator {path} refuses it: {}", said.trim())));
            }
        }
        Ok(Ok(()))
    }

    /// One input from the problem's generator program.
    pub fn generate(&mut self, seed: u64, size: u64) -> Result<Input, Fault> {
        let tool = self
            .problem
            .generator
            .as_ref()
            .ok_or_else(|| Fault::Author(format!("{} has no generator", self.problem.id)))?;
        let worker = match &mut self.generator {
            Some(worker) => worker,
            slot => slot.insert(self.problem.start_tool(self.engine, &tool.path, &[])?),
        };
        let failed = |why: String| Fault::Author(recipes::blame(tool, seed, size, &why));
        let output = recipes::run_generator(worker, tool, seed, size)?.map_err(failed)?;
        self.problem.read_generated(output)?.map_err(failed)
    }

    /// The problem's signature, if it has one.
    pub fn signature(&self) -> Option<&crate::value::Signature> {
        self.problem.signature.as_ref()
    }

    /// `None` if `actual` is right, by the problem's checker or else by its rules.
    pub fn agrees(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Option<Difference>, Fault> {
        let Some(checker) = &self.problem.checker else {
            return Ok(self.problem.rules.compare(expected, actual, self.problem.signature.as_ref())?);
        };
        let running = self.checker.get_or_insert_with(|| RunningChecker::start(self.engine, self.problem, checker));
        running.as_mut().map_err(|fault| fault.clone())?.check(input, expected, actual)
    }
}
