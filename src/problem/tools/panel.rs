//! Whether an input that no person has looked at is fit to be a case, by all of a problem's right solutions.

use std::sync::Arc;
use std::time::Duration;

use super::{Fault, Toolbox};
use crate::outcome::Verdict;
use crate::problem::{Definition, Reference};
use crate::runner::{CaseLimits, Engine, NoAnswer, Program, Recognised, Run, Standing, Unbuilt, Worker};
use crate::value::{Answer, Input};

/// Right solutions in one language differ by up to about this factor, so the reference must fit its limit as often.
const TIME_MARGIN: f64 = 8.0;
const MEMORY_MARGIN: u64 = 5;
/// A further right solution must fit its limit this often.
const PEER_MARGIN: u32 = 3;
/// What an exchange with a running process, a fork, a validator and the start of a slow runtime count as. They are
/// counted and not measured, so that a search ends at the same input on every machine.
const EXCHANGE: Duration = Duration::from_micros(200);
const FORK: Duration = Duration::from_millis(2);
const VALIDATION: Duration = Duration::from_millis(3);
const SLOW_START: Duration = Duration::from_millis(200);
/// Python starts anew for each input where there is no sandbox, but in a tenth of the time that Java takes.
const UNCONFINED_START: Duration = Duration::from_millis(15);
/// Less CPU time than this is mostly noise, and is not counted.
const NOTICEABLE: Duration = Duration::from_millis(5);

/// Why an input makes no case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Refused,
    Throws,
    BadResult,
    Disagreement,
    TooHeavy,
}

/// A [`Ground`], with its details.
pub struct Objection {
    pub ground: Ground,
    pub why: String,
    /// The call of a design class at which it came.
    pub call: Option<usize>,
}

fn objection<T>(ground: Ground, why: impl Into<String>) -> Result<T, Objection> {
    Err(Objection { ground, why: why.into(), call: None })
}

/// The reference's answer, and what it took.
pub struct Heard {
    pub answer: Answer,
    /// CPU time, as a share of the most that leaves room for all other right solutions.
    pub time: f64,
    /// The same for memory.
    pub memory: f64,
}

/// The validators, the reference and the solutions that are declared `AC`.
pub struct Panel<'e> {
    problem: &'e Definition,
    pub toolbox: Toolbox<'e>,
    /// On a short leash. `None` for a game.
    reference: Option<Worker<'e>>,
    /// The reference once more, in a process of its own, and then the others.
    peers: Vec<(&'e str, Worker<'e>)>,
    /// What the reference takes on any input, as for a table that it fills first.
    base: Duration,
    allowance: Duration,
    /// About how long all runs so far have taken.
    pub effort: Duration,
}

impl<'e> Panel<'e> {
    /// `sample` is a small input that the reference can answer.
    pub fn new(engine: &'e Engine, problem: &'e Definition, sample: Option<&Input>) -> Result<Panel<'e>, Fault> {
        let (base, allowance, effort) = (Duration::ZERO, problem.limits.time, Duration::ZERO);
        let toolbox = Toolbox::new(engine, problem);
        let mut panel = Panel { problem, toolbox, reference: None, peers: Vec::new(), base, allowance, effort };
        let reference = if let Some(Reference::File(file)) = &problem.reference { Some(file) } else { None };
        if let Some(file) = reference {
            let program = build(engine, problem, file, problem.sanitize)?.map_err(|why| Fault::unbuilt(file, why))?;
            let mut patient = problem.worker(engine, program.clone(), problem.limits)?;
            // The first run also pays for warming up.
            for sample in [sample; 2].into_iter().flatten() {
                panel.base = run(&mut patient, sample)?.0.usage.cpu;
            }
            panel.allowance = allowance_of(engine, &program, problem.limits);
            let least = if program.starts_slowly() { SLOW_START * 2 } else { NOTICEABLE * 10 };
            let time = (panel.allowance * 3 / 2 + panel.base * 2).max(least).div_f64(engine.options.time_factor);
            let leash = CaseLimits { time, is_time_exact: true, ..problem.limits };
            panel.reference = Some(problem.worker(engine, program, leash)?);
            panel.peers.push((file, patient));
        }
        let right = problem.solutions.iter().filter(|it| it.verdicts == [Verdict::Accepted]);
        for file in right.map(|it| &it.file).filter(|file| Some(*file) != reference) {
            match build(engine, problem, file, problem.sanitize)? {
                Ok(program) => panel.peers.push((file, problem.worker(engine, program, problem.limits)?)),
                // `check` tells of one that this machine cannot run.
                Err(Unbuilt::Toolchain(_)) => {}
                Err(why) => return Err(Fault::unbuilt(file, why)),
            }
        }
        Ok(panel)
    }

    /// Asks the rules, the validators and the reference.
    pub fn hear(&mut self, input: &Input) -> Result<Result<Heard, Objection>, Fault> {
        self.effort += VALIDATION * self.problem.validators.len() as u32;
        if let Err(why) = self.toolbox.validate(input)? {
            return Ok(objection(Ground::Refused, why));
        }
        self.hear_valid(input)
    }

    /// Asks only the reference.
    pub fn hear_valid(&mut self, input: &Input) -> Result<Result<Heard, Objection>, Fault> {
        let Some(worker) = &mut self.reference else {
            return Ok(Ok(Heard { answer: self.toolbox.expected(input)?, time: 0.0, memory: 0.0 }));
        };
        let (Run { answer, usage, during, .. }, standing) = run(worker, input)?;
        self.effort += Some(usage.cpu).filter(|cpu| *cpu > NOTICEABLE).unwrap_or_default();
        self.effort += match standing {
            Standing::Shared => EXCHANGE,
            _ if worker.program.would_fork_if_confined() => UNCONFINED_START,
            _ if worker.program.starts_slowly() => SLOW_START,
            _ => FORK,
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(NoAnswer { verdict, message, .. }) => {
                let ground = match verdict {
                    Verdict::RuntimeError => Ground::Throws,
                    Verdict::WrongAnswer => Ground::BadResult,
                    Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => Ground::TooHeavy,
                    _ => return Err(Fault::Author(format!("the reference cannot be run: {message}"))),
                };
                return Ok(Err(Objection { ground, why: message, call: during }));
            }
        };
        if let Err(why) = self.problem.validate_answer(input, &answer) {
            return Ok(objection(Ground::BadResult, why));
        }
        // Much of a slow runtime's memory is garbage that it has had no reason to collect.
        let margin = if worker.program.starts_slowly() { 2 } else { MEMORY_MARGIN };
        let memory = usage.memory as f64 / (self.problem.limits.memory / margin) as f64;
        Ok(Ok(Heard {
            answer,
            time: usage.cpu.saturating_sub(self.base * 3 / 2).div_duration_f64(self.allowance),
            memory,
        }))
    }

    /// Asks the other right solutions, and the checks for undefined behaviour. With `again` the reference must repeat
    /// its answer too, which one that picks at random does not.
    pub fn confirm(&mut self, input: &Input, answer: &Answer, again: bool) -> Result<Result<(), Objection>, Fault> {
        let has_reference = self.reference.is_some();
        for (index, (name, worker)) in self.peers.iter_mut().enumerate() {
            let is_reference = has_reference && index == 0;
            if again || !is_reference {
                let (Run { answer: given, usage, .. }, _) = run(worker, input)?;
                let limit = worker.program.time_limit(self.problem.limits);
                let given = match given {
                    Ok(given) if is_reference || usage.cpu * PEER_MARGIN <= limit => given,
                    Ok(_) | Err(NoAnswer { verdict: Verdict::TimeLimit | Verdict::MemoryLimit, .. }) => {
                        return Ok(objection(Ground::TooHeavy, format!("{name} comes too near its limits")));
                    }
                    Err(failure) => return Ok(objection(Ground::Disagreement, format!("{name}: {}", failure.message))),
                };
                if let Some(difference) = self.toolbox.agrees(input, answer, &given)? {
                    return Ok(objection(Ground::Disagreement, format!("{name}: {}", difference.message)));
                }
            }
            // It is how C and C++ throw.
            if worker.program.is_function()
                && let Some((NoAnswer { message: why, .. }, call)) = worker.undefined_behaviour(input, false)?
            {
                let ground = if is_reference { Ground::Throws } else { Ground::Disagreement };
                return Ok(Err(Objection { ground, why, call }));
            }
        }
        Ok(Ok(()))
    }
}

/// A failure is not tried again in a fresh process, since dropping an input loses nothing.
fn run(worker: &mut Worker, input: &Input) -> std::io::Result<(Run, Standing)> {
    worker.run(input, None, |run| run, |_| None)
}

fn build<'e>(
    engine: &'e Engine,
    problem: &Definition,
    file: &str,
    with_checks: bool,
) -> Result<Result<Arc<Program<'e>>, Unbuilt>, Fault> {
    let (solution, signature) = (problem.open(file)?, problem.signature.as_ref());
    if solution.is_sheet() {
        return Ok(Err(Unbuilt::Toolchain("an answer sheet answers no new input".to_owned())));
    }
    let build = if with_checks { Recognised::build_with_checks } else { Recognised::build };
    let built =
        Recognised::of(engine, &solution, signature).and_then(|it| build(&it, engine, signature, solution.origin()));
    Ok(built.map(Arc::new))
}

/// The CPU time that a reference may take. Languages differ by far more than their time factors do, so the faster
/// its own is, the more room it must leave.
fn allowance_of(engine: &Engine, reference: &Program, limits: CaseLimits) -> Duration {
    let second = CaseLimits { time: Duration::from_secs(1), is_time_exact: false, ..limits };
    let own = reference.time_limit(second).as_secs_f64() / engine.options.time_factor;
    let slowest = engine.languages().iter().map(|language| language.declaration.time_factor).fold(own, f64::max);
    let lead = slowest / own;
    reference.time_limit(limits).div_f64(TIME_MARGIN * lead * lead.sqrt()).max(Duration::from_millis(1))
}
