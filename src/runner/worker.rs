//! Running one program on one input after another, in one cell.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::program::Protocol;
use super::reading::request;
use super::{Engine, Program, Run, Unbuilt};
use crate::language::{Isolation, Language};
use crate::sandbox::{Breach, Cell, Feed, Finished, ForkServer, Launch, Limits, Profile, SharedServer, Usage};
use crate::value::{Answer, Blob, Input};

/// Bytes of debug output that are harmless, on each stream that does not carry the answer.
const DEBUG_OUTPUT: u64 = 64 << 20;
const SCRATCH: u64 = 64 << 20;
const PLUGIN_PROCESSES: u64 = 16;
const THREADS: u64 = 256;

/// What one case may use, as a problem states it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowance {
    /// CPU time, before the language's factor and `--time-factor`.
    pub time: Duration,
    /// Bytes.
    pub memory: u64,
    /// Bytes.
    pub output: u64,
}

impl Allowance {
    /// For an author's checker, validator or generator.
    pub const TOOL: Allowance = Allowance { time: Duration::from_secs(10), memory: 2 << 30, output: 256 << 20 };
}

enum Server {
    Fork(ForkServer),
    Shared(Box<SharedServer>),
}

/// A program, ready to run on this thread.
pub struct Worker<'e> {
    pub(super) program: Arc<Program<'e>>,
    /// The limits as the candidate is told them.
    pub(super) limits: Limits,
    cell: Cell,
    pub(super) launch: Launch,
    arguments: Vec<String>,
    server: Option<Server>,
}

impl Program<'_> {
    /// The limit on CPU time after all factors.
    pub fn time_limit(&self, allowance: Allowance) -> Duration {
        allowance.time.mul_f64(
            self.language.map_or(1.0, |language| language.declaration.time_factor) * self.engine.settings.time_factor,
        )
    }

    fn memory_slack_mib(&self) -> u64 {
        self.language.map_or(0, |language| language.declaration.memory_slack_mib)
    }
}

impl Engine {
    /// Builds and runs a language's self-test, and returns the least that it used in `runs` runs.
    pub fn self_test(&self, language: &Language, runs: usize) -> Result<Usage, Unbuilt> {
        let program = Program { slow_start: false, ..self.build_self_test(language)? };
        let mut worker = Worker::new(Arc::new(program), Allowance { memory: 256 << 20, ..Allowance::TOOL }, &[])?;
        let mut least = Usage { cpu: Duration::MAX, wall: Duration::MAX, memory: u64::MAX };
        for _ in 0..runs {
            let run = worker.run(&Input::Text(String::new().into()), None)?;
            let printed = run.answer.map_err(|failure| Unbuilt::Judge(failure.message))?.preview(100);
            if printed.trim() != "ok" {
                return Err(Unbuilt::Judge(format!("the self-test printed {printed:?}, not \"ok\"")));
            }
            least = Usage {
                cpu: least.cpu.min(run.usage.cpu),
                wall: least.wall.min(run.usage.wall),
                memory: least.memory.min(run.usage.memory),
            };
        }
        Ok(least)
    }

    fn baseline(&self, language: &Language) -> io::Result<Usage> {
        let mut known = self.baselines.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(baseline) = known.get(&language.id) {
            return Ok(*baseline);
        }
        let measured = self.self_test(language, 3).map_err(io::Error::other)?;
        Ok(*known.entry(language.id.clone()).or_insert(Usage { wall: Duration::ZERO, ..measured }))
    }
}

impl<'e> Worker<'e> {
    /// `also_readable` is for the files that a checker is given.
    pub fn new(program: Arc<Program<'e>>, allowance: Allowance, also_readable: &[PathBuf]) -> io::Result<Worker<'e>> {
        let is_plugin = program.language.is_none();
        let profile = if is_plugin || program.isolation == Isolation::Fork { Profile::Family } else { Profile::Alone };
        let cell = program.engine.builder()?.sandbox.cell(profile, &[&program.readable, also_readable].concat())?;
        let words = program.words.clone().with_memory(allowance.memory, program.memory_slack_mib());
        let mut launch = words
            .launch(&program.run, cell.scratch().path())
            .ok_or_else(|| io::Error::other("the run command needs a missing tool"))?;
        launch.folder = is_plugin.then(|| program.folder.clone());
        let baseline = match program
            .language
            .filter(|language| program.slow_start && !language.declaration.self_test.is_empty())
        {
            Some(language) => program.engine.baseline(language)?,
            None => Usage::default(),
        };
        let cpu = program.time_limit(allowance);
        let mut output = [DEBUG_OUTPUT; 3];
        output[if program.protocol == Protocol::Driver { 2 } else { 0 }] = allowance.output;
        let limits = Limits {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory: allowance.memory,
            stack: allowance.memory,
            output,
            scratch: SCRATCH,
            processes: if is_plugin { PLUGIN_PROCESSES } else { 1 },
            threads: THREADS,
            baseline,
        };
        Ok(Worker { program, limits, cell, launch, arguments: Vec::new(), server: None })
    }

    /// The folder that the program may write. It is wiped before each run.
    pub fn scratch(&self) -> PathBuf {
        self.cell.scratch().path().to_owned()
    }

    /// Whether the next case would share its process with an earlier one.
    pub fn is_warm(&self) -> bool {
        matches!(self.server, Some(Server::Shared(_)))
    }

    /// Makes the next case run in a fresh process.
    pub fn restart(&mut self) {
        self.server = None;
    }

    /// Runs one case. An error is the judge's own failure. `expected` only spares storing a long
    /// output that repeats it.
    pub fn run(&mut self, input: &Input, expected: Option<&Answer>) -> io::Result<Run> {
        let was_warm = self.is_warm();
        let (stdin, request) = request(&self.program, input)?;
        let likely_stdout = if let Some(Answer::Text(text)) = expected { text.path() } else { None };
        let finished = self.execute(Feed { stdin: Some(&stdin), request: request.as_ref(), likely_stdout })?;
        let (run, spoiled) = self.read(input, finished)?;
        // Garbage that one case leaves must not bring the next near the limit.
        let bloated = run.usage.memory > self.limits.memory / 4;
        if self.program.isolation == Isolation::Shared && (run.answer.is_err() || spoiled || bloated) {
            self.restart();
        }
        if was_warm && run.answer.is_err() { self.run(input, expected) } else { Ok(run) }
    }

    /// Runs it as a tool, with these arguments.
    pub fn call(&mut self, arguments: &[String], stdin: Option<&Blob>) -> io::Result<Finished> {
        if arguments != self.arguments {
            self.restart();
            self.launch.argv.truncate(self.launch.argv.len() - self.arguments.len());
            self.launch.argv.extend(arguments.iter().map(Into::into));
            self.arguments = arguments.to_vec();
        }
        self.execute(Feed { stdin, ..Feed::default() })
    }

    fn execute(&mut self, feed: Feed<'_>) -> io::Result<Finished> {
        let turn = &self.program.engine.turn;
        let limits = Limits { memory: self.limits.memory + (self.program.memory_slack_mib() << 20), ..self.limits };
        let beside_others = turn.read().unwrap_or_else(PoisonError::into_inner);
        let finished = self.execute_once(feed, &limits)?;
        drop(beside_others);
        if finished.breach != Some(Breach::Wall { starved: true }) {
            return Ok(finished);
        }
        // Other programs may keep the machine busy, so it gets more wall time as well as our cores.
        let _alone = turn.write().unwrap_or_else(PoisonError::into_inner);
        let mut patient = limits;
        for _ in 0..2 {
            patient.wall *= 4;
            let finished = self.execute_once(feed, &patient)?;
            if finished.breach != Some(Breach::Wall { starved: true }) {
                return Ok(finished);
            }
        }
        Err(io::Error::other("the machine is too busy to time this case; grade again when it is quieter"))
    }

    fn execute_once(&mut self, feed: Feed<'_>, limits: &Limits) -> io::Result<Finished> {
        let Worker { cell, launch, .. } = self;
        if self.server.is_none() {
            cell.stop()?;
        }
        cell.scratch().wipe()?;
        let server = match (self.server.take(), self.program.isolation) {
            (Some(server), _) => server,
            (None, Isolation::Process) => return cell.run(launch, feed, limits),
            (None, Isolation::Fork) => Server::Fork(ForkServer::start(cell, launch, limits)?),
            (None, Isolation::Shared) => Server::Shared(Box::new(SharedServer::start(cell, launch, limits)?)),
        };
        let finished;
        (finished, self.server) = match server {
            Server::Fork(server) => {
                server.run(cell, feed, limits).map(|(finished, server)| (finished, server.map(Server::Fork)))?
            }
            Server::Shared(server) => {
                let request = feed.request.map(Blob::to_text).transpose()?.unwrap_or_default();
                server
                    .run(cell, request.as_bytes(), limits)
                    .map(|(finished, server)| (finished, server.map(Box::new).map(Server::Shared)))?
            }
        };
        Ok(finished)
    }
}
