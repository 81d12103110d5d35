//! The programs that come with a problem: its reference, checker, validators and generator.

mod approvals;
mod checker;
mod fault;
mod findings;
mod memo;
mod panel;
mod pantry;
mod probes;
mod programs;
mod recipes;
mod reference;
mod validators;

use approvals::Approvals;
use checker::RunningChecker;
pub use fault::Fault;
use fault::Mishap;
pub(super) use findings::{find_answers, find_refusals, validators_obstacle};
pub use panel::{Ground, Heard, Objection, Panel};
use reference::Oracle;
use validators::RunningValidator;
pub use validators::Validity;

use super::{Definition, Prepared, Reference};
use crate::compare::Difference;
use crate::files::Submission;
use crate::runner::{CaseLimits, Engine, Worker};
use crate::text::Fingerprint;
use crate::value::{Answer, Input};

/// A problem's programs, for one thread. Each is built when first needed.
pub struct Toolbox<'e> {
    engine: &'e Engine,
    problem: &'e Definition,
    checker: Option<Result<RunningChecker<'e>, Fault>>,
    approvals: Option<Approvals>,
    /// The solution that answers in place of the problem's reference.
    replacement: Option<&'e Submission>,
    reference: Option<Oracle<'e>>,
    validators: Vec<RunningValidator<'e>>,
    generator: Option<Worker<'e>>,
}

impl<'e> Toolbox<'e> {
    pub fn new(engine: &'e Engine, problem: &'e Definition) -> Toolbox<'e> {
        Toolbox {
            engine,
            problem,
            checker: None,
            approvals: None,
            replacement: None,
            reference: None,
            validators: Vec::new(),
            generator: None,
        }
    }

    /// One whose answers come from where those of the problem's cases do.
    pub fn for_prepared(engine: &'e Engine, problem: &'e Prepared) -> Toolbox<'e> {
        Toolbox { replacement: problem.replaced_by.as_ref(), ..Toolbox::new(engine, problem) }
    }

    /// A hash of all that decides which new inputs are drawn, which are legal, and what their answers are.
    pub fn new_cases_identity(&self) -> Result<Fingerprint, Fault> {
        let problem = self.problem;
        let mut hash = self.probes_identity()?.with_json(&problem.stated_rules);
        for validator in &problem.validators {
            hash = problem.with_tool(hash, &validator.tool, validator.convention);
        }
        Ok(hash.with(self.replacement.map(Submission::bytes).unwrap_or_default()))
    }

    /// The reference's answer, or `None` if it crashes on `input`. A time-out is a fault, since the next would cost as much.
    pub fn expected_if_any(&mut self, input: &Input) -> Result<Option<Answer>, Fault> {
        match self.ask_reference(input)? {
            Err(mishap) if mishap.is_time_out => Err(mishap.into()),
            answer => Ok(answer.ok()),
        }
    }

    /// The reference's answer.
    pub fn expected(&mut self, input: &Input) -> Result<Answer, Fault> {
        Ok(self.ask_reference(input)??)
    }

    fn ask_reference(&mut self, input: &Input) -> Result<Result<Answer, Mishap>, Fault> {
        let problem = self.problem;
        let oracle = match (&problem.reference, &mut self.reference) {
            (_, Some(running)) => running,
            (_, slot) if let Some(solution) = self.replacement => {
                slot.insert(Oracle::start(self.engine, problem, solution)?)
            }
            (None, _) => {
                let remedy = "set `reference` in its problem.toml";
                return Err(Fault::Author(format!("{} has no reference to give the answer; {remedy}", problem.id)));
            }
            (Some(Reference::Builtin(game)), _) => {
                return game.solve(input.arguments()).map(|value| Ok(Answer::of(value))).map_err(Fault::Author);
            }
            (Some(Reference::File(file)), slot) => {
                slot.insert(Oracle::start(self.engine, problem, &problem.open(file)?)?)
            }
        };
        oracle.answer(input, || on_input(problem, input))
    }

    /// Holds `input` against the constraints and the validator programs.
    pub fn examine(&mut self, input: &Input) -> Result<Validity, Fault> {
        if let Err(why) = self.problem.validate(input) {
            return Ok(Validity::Refused { open: why.clone(), why });
        }
        for (index, validator) in self.problem.validators.iter().enumerate() {
            if index == self.validators.len() {
                self.validators.push(RunningValidator::start(self.engine, self.problem, validator)?);
            }
            match self.validators[index].examine(input)? {
                Validity::Valid => {}
                other => return Ok(other),
            }
        }
        Ok(Validity::Valid)
    }

    /// Like [`Toolbox::examine`], but a validator's crash is a fault. The inner error says why the input is invalid.
    pub fn validate(&mut self, input: &Input) -> Result<Result<(), String>, Fault> {
        self.examine(input)?.or_fault(|| on_input(self.problem, input))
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
            slot => slot.insert(self.problem.start_tool(self.engine, &tool.path, CaseLimits::TOOL, &[])?),
        };
        let failed = |why: String| Fault::Author(recipes::blame(tool, seed, size, &why));
        let output = recipes::run_generator(worker, tool, seed, size)?.map_err(|mishap| failed(mishap.why))?;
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
        let mut check = || {
            let running = self.checker.get_or_insert_with(|| RunningChecker::start(self.engine, self.problem, checker));
            running.as_mut().map_err(|fault| fault.clone())?.check(input, expected, actual)
        };
        if self.approvals.is_none() {
            self.approvals = Approvals::open(self.engine, self.problem, checker);
        }
        match &mut self.approvals {
            Some(approvals) => approvals.recall_or(input, expected, actual, check),
            None => check(),
        }
    }
}

/// Names an input that is in no file, to begin a message.
fn on_input(problem: &Definition, input: &Input) -> String {
    format!("on `{}`", input.preview(problem.signature.as_ref(), 200).trim())
}
