//! Single runs of one program on the inputs of its problem's families.
//!
//! Every limit is on CPU time, so a busy machine takes longer but measures the same sizes.

use std::time::Duration;

use super::inputs::{Inputs, Probe};
use crate::outcome::Verdict;
use crate::problem::Fault;
use crate::runner::{Aim, CaseLimits, Engine, Program, Worker};

/// A run is stopped after this long.
const PATIENCE: Duration = Duration::from_millis(500);
/// The same while memory is watched, which slows a call down.
const PATIENCE_WHILE_WEIGHING: Duration = Duration::from_secs(2);

/// What one run cost.
#[derive(Clone, Copy)]
pub struct Trial {
    pub cpu_ms: f64,
    /// What the call held, or for a program, the peak of its process.
    pub memory_bytes: Option<u64>,
    /// Whether it was stopped for its time, which is then a lower bound.
    pub timed_out: bool,
}

/// A program, ready for runs.
pub struct Trials<'a, 'e> {
    pub inputs: &'a mut Inputs<'e>,
    pub worker: Worker<'e>,
    /// The CPU time of all runs so far.
    pub spent_ms: f64,
}

impl<'a, 'e> Trials<'a, 'e> {
    pub fn new(engine: &'e Engine, inputs: &'a mut Inputs<'e>, program: Program<'e>, aim: Aim) -> Result<Self, Fault> {
        let time = if aim == Aim::Time { PATIENCE } else { PATIENCE_WHILE_WEIGHING };
        let limits = CaseLimits { time, is_time_exact: true, ..inputs.problem.limits };
        let worker = inputs.problem.worker(engine, program.probed(aim).into(), limits)?;
        Ok(Trials { inputs, worker, spent_ms: 0.0 })
    }

    /// Runs it once. The inner error is the verdict of a run that failed other than by being slow.
    pub fn run(&mut self, probe: &Probe, checks_answer: bool) -> Result<Result<Trial, Verdict>, Fault> {
        let (run, _) = self.worker.run(&probe.input, probe.expected.as_ref(), |run| run, |_| None)?;
        let failure = match (&run.answer, &probe.expected) {
            (Err(failure), _) => Some(failure.verdict),
            (Ok(answer), Some(expected)) if checks_answer => {
                self.inputs.toolbox.agrees(&probe.input, expected, answer)?.map(|_| Verdict::WrongAnswer)
            }
            (Ok(_), _) => None,
        };
        let cpu = run.call.map_or(run.usage.cpu, |call| call.cpu);
        let cpu_ms = cpu.as_micros() as f64 / 1000.0;
        self.spent_ms += cpu_ms;
        // A run that was stopped for waiting has no time to show.
        let timed_out = failure == Some(Verdict::TimeLimit) && cpu >= PATIENCE / 2;
        if let Some(verdict) = failure.filter(|_| !timed_out) {
            return Ok(Err(verdict));
        }
        let program = &self.worker.program;
        let peak = (!program.is_function() && !program.keeps_garbage()).then_some(run.usage.memory);
        let memory_bytes = run.call.map_or(peak, |call| call.held).filter(|_| !timed_out);
        Ok(Ok(Trial { cpu_ms, memory_bytes, timed_out }))
    }
}
