//! Running one program on one input after another, in one cell.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::program::{Protocol, build_self_test};
use super::reading::request;
use super::{Engine, Program, Recognised, Run, Unbuilt};
use crate::files::Submission;
use crate::language::{Isolation, Language};
use crate::outcome::Verdict;
use crate::sandbox::{Breach, Cell, Feed, Finished, ForkServer, Launch, Limits, Profile, SharedServer, Usage};
use crate::value::{Answer, Blob, Input, Signature};

/// Bytes of debug output that are harmless, on each stream that does not carry the answer.
const DEBUG_OUTPUT: u64 = 64 << 20;
const SCRATCH: u64 = 64 << 20;
const PLUGIN_PROCESSES: u64 = 16;
const THREADS: u64 = 256;

/// What one case may use, as a problem states it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaseLimits {
    /// CPU time, before the language's factor and `--time-factor`.
    pub time: Duration,
    /// Whether `time` holds for every language alike, without their factors.
    pub is_time_exact: bool,
    /// Bytes.
    pub memory: u64,
    /// Bytes.
    pub output: u64,
}

impl CaseLimits {
    /// For an author's checker, validator or generator.
    pub const TOOL: CaseLimits =
        CaseLimits { time: Duration::from_secs(10), is_time_exact: false, memory: 2 << 30, output: 256 << 20 };
}

impl Default for CaseLimits {
    fn default() -> CaseLimits {
        CaseLimits { time: Duration::from_secs(1), is_time_exact: false, memory: 256 << 20, output: 64 << 20 }
    }
}

/// Whether other cases can have had a part in a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It came from a process that had served no other case.
    Alone,
    /// It came from a process that had served others.
    Shared,
    /// It came from a fresh process, after a shared one had given another.
    Corrected,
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
    pub fn time_limit(&self, stated: CaseLimits) -> Duration {
        let language = self.language.filter(|_| !stated.is_time_exact);
        stated.time.mul_f64(language.map_or(1.0, |it| it.declaration.time_factor) * self.engine.options.time_factor)
    }

    fn memory_slack_mib(&self) -> u64 {
        self.language.map_or(0, |language| language.declaration.memory_slack_mib)
    }
}

/// Builds and runs a language's self-test, and returns the least that it used in `runs` runs.
pub fn self_test(engine: &Engine, language: &Language, runs: usize) -> Result<Usage, Unbuilt> {
    let program = Program { slow_start: false, ..build_self_test(engine, language)? };
    let mut worker = Worker::new(Arc::new(program), CaseLimits { memory: 256 << 20, ..CaseLimits::TOOL }, &[])?;
    let mut least = Usage { cpu: Duration::MAX, wall: Duration::MAX, memory: u64::MAX };
    for _ in 0..runs {
        let run = worker.run_once(&Input::Text(String::new().into()), None)?;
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

fn baseline(engine: &Engine, language: &Language) -> io::Result<Usage> {
    let mut known = engine.baselines().lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(baseline) = known.get(&language.id) {
        return Ok(*baseline);
    }
    let measured = self_test(engine, language, 3).map_err(io::Error::other)?;
    Ok(*known.entry(language.id.clone()).or_insert(Usage { wall: Duration::ZERO, ..measured }))
}

impl<'e> Worker<'e> {
    /// `also_readable` is for the files that a checker is given.
    pub fn new(program: Arc<Program<'e>>, stated: CaseLimits, also_readable: &[PathBuf]) -> io::Result<Worker<'e>> {
        let is_plugin = program.language.is_none();
        let profile = if is_plugin || program.isolation == Isolation::Fork { Profile::Family } else { Profile::Alone };
        let readable = [&program.readable, also_readable].concat();
        let cell = program.engine.builder()?.sandbox.cell(profile, &readable, &program.engine.cancel)?;
        let words = program.words.clone().with_memory(stated.memory, program.memory_slack_mib());
        let mut launch = words
            .launch(&program.run, cell.scratch().path())
            .ok_or_else(|| io::Error::other("the run command needs a missing tool"))?;
        launch.folder = is_plugin.then(|| program.folder.clone());
        let baseline = match program
            .language
            .filter(|language| program.slow_start && !language.declaration.self_test.is_empty())
        {
            Some(language) => baseline(program.engine, language)?,
            None => Usage::default(),
        };
        let cpu = program.time_limit(stated);
        let mut output = [DEBUG_OUTPUT; 3];
        output[if program.protocol == Protocol::Driver { 2 } else { 0 }] = stated.output;
        let limits = Limits {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory: stated.memory,
            stack: stated.memory,
            output,
            scratch: SCRATCH,
            processes: if is_plugin { PLUGIN_PROCESSES } else { 1 },
            threads: THREADS,
            baseline,
        };
        Ok(Worker { program, limits, cell, launch, arguments: Vec::new(), server: None })
    }

    /// Builds `submission` for a problem with this signature, and gives it a worker.
    pub fn for_submission(
        engine: &'e Engine,
        submission: &Submission,
        signature: Option<&Signature>,
        stated: CaseLimits,
    ) -> Result<Worker<'e>, Unbuilt> {
        let program = Recognised::of(engine, submission, signature)?.build(engine, signature, submission.origin())?;
        Ok(Worker::new(Arc::new(program), stated, &[])?)
    }

    /// The folder that the program may write. It is wiped before each run.
    pub fn scratch(&self) -> PathBuf {
        self.cell.scratch().path().to_owned()
    }

    /// Runs one case and marks it. A failure in a process that has served other cases may be their
    /// doing, so where `doubt` names one, the case is run again in a fresh process, and that counts.
    ///
    /// An error is the judge's own failure. `expected` only spares storing a long output that repeats it.
    pub fn run<T>(
        &mut self,
        input: &Input,
        expected: Option<&Answer>,
        mut mark: impl FnMut(Run) -> T,
        doubt: impl Fn(&T) -> Option<Verdict>,
    ) -> io::Result<(T, Standing)> {
        let is_shared = matches!(self.server, Some(Server::Shared(_)));
        let first = mark(self.run_once(input, expected)?);
        if !is_shared {
            return Ok((first, Standing::Alone));
        }
        let Some(doubted) = doubt(&first) else { return Ok((first, Standing::Shared)) };
        self.restart();
        let fresh = mark(self.run_once(input, expected)?);
        let standing = if doubt(&fresh) == Some(doubted) { Standing::Alone } else { Standing::Corrected };
        Ok((fresh, standing))
    }

    fn restart(&mut self) {
        self.server = None;
    }

    fn run_once(&mut self, input: &Input, expected: Option<&Answer>) -> io::Result<Run> {
        let (stdin, request) = request(&self.program, input)?;
        let likely_stdout = if let Some(Answer::Text(text)) = expected { text.path() } else { None };
        let finished = self.execute(Feed { stdin: Some(&stdin), request: request.as_ref(), likely_stdout })?;
        let (run, spoiled) = self.read(input, finished)?;
        // Garbage that one case leaves must not bring the next near the limit.
        let bloated = run.usage.memory > self.limits.memory / 4;
        if self.program.isolation == Isolation::Shared && (run.answer.is_err() || spoiled || bloated) {
            self.restart();
        }
        Ok(run)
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
        let pool = self.program.engine.pool();
        let limits = Limits { memory: self.limits.memory + (self.program.memory_slack_mib() << 20), ..self.limits };
        let beside_others = pool.take(1, &self.cell.cancel)?;
        let finished = self.execute_once(feed, &limits)?;
        drop(beside_others);
        if finished.breach != Some(Breach::Wall { starved: true }) {
            return Ok(finished);
        }
        // Other programs may keep the machine busy, so it gets more wall time as well as our cores.
        let _alone = pool.take(pool.size, &self.cell.cancel)?;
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
