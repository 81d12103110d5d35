//! Running one program on one input after another, in one cell.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::program::Protocol;
use super::reading::request;
use super::self_test::{baseline, self_test};
use super::{CaseLimits, Engine, Program, Recognised, Run, Unbuilt};
use crate::files::Submission;
use crate::language::{Isolation, shows_shortage};
use crate::outcome::Verdict;
use crate::sandbox::{
    Breach, Cell, Ending, Feed, Finished, ForkServer, Launch, Limits, Profile, SharedServer, Usage, signal_in_words,
};
use crate::value::{Answer, Blob, Input, Signature};

/// Bytes of debug output that are harmless, on each stream that does not carry the answer.
const DEBUG_OUTPUT: u64 = 64 << 20;
const SCRATCH: u64 = 64 << 20;
const PLUGIN_PROCESSES: u64 = 16;
const THREADS: u64 = 256;
/// A heap grows for the driver's sake in steps of this many MiB, since each step costs a restart.
const HEAP_STEP_MIB: u64 = 16;
/// How many times as much time and memory a run with checks for undefined behaviour may use.
const CHECKED_FACTOR: u32 = 5;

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
    pub program: Arc<Program<'e>>,
    /// The limits as the candidate is told them.
    pub(super) limits: Limits,
    stated: CaseLimits,
    cell: Cell,
    pub(super) launch: Launch,
    /// The further arguments and the further MiB of heap that `launch` was made for.
    launched_with: (Vec<String>, u64),
    server: Option<Server>,
    /// The worker of the program's checked build, once that has been needed.
    checked: Option<Box<Worker<'e>>>,
}

impl<'e> Worker<'e> {
    /// `also_readable` is for the files that a checker is given.
    pub fn new(program: Arc<Program<'e>>, stated: CaseLimits, also_readable: &[PathBuf]) -> io::Result<Worker<'e>> {
        let is_plugin = program.code.is_none();
        let profile = if is_plugin || program.isolation == Isolation::Fork { Profile::Family } else { Profile::Alone };
        let readable = [&program.readable, also_readable].concat();
        let cell = program.engine.builder()?.sandbox.cell(profile, &readable, &program.engine.cancel)?;
        let baseline = match program.language() {
            Some(language) if program.slow_start && !language.declaration.self_test.is_empty() => {
                baseline(program.engine, language)?
            }
            _ => Usage::default(),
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
            overhead: Usage::default(),
        };
        let launch = launch(&program, &cell, stated, &[], 0)?;
        Ok(Worker {
            program,
            limits,
            stated,
            cell,
            launch,
            launched_with: Default::default(),
            server: None,
            checked: None,
        })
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
    /// An error is the judge's own failure. `expected` never reaches the program: it sets the driver's
    /// overhead, and spares storing a long output that repeats it.
    pub fn run<T>(
        &mut self,
        input: &Input,
        expected: Option<&Answer>,
        mut mark: impl FnMut(Run) -> T,
        doubt: impl Fn(&T) -> Option<Verdict>,
    ) -> io::Result<(T, Standing)> {
        let (run, was_shared) = self.run_once(input, expected)?;
        let first = mark(run);
        if !was_shared {
            return Ok((first, Standing::Alone));
        }
        let Some(doubted) = doubt(&first) else { return Ok((first, Standing::Shared)) };
        self.server = None;
        let fresh = mark(self.run_once(input, expected)?.0);
        let standing = if doubt(&fresh) == Some(doubted) { Standing::Alone } else { Standing::Corrected };
        Ok((fresh, standing))
    }

    /// Runs a case again with checks, and says what undefined behaviour they find. A case that has
    /// hit a limit gets only a short look.
    pub fn undefined_behaviour(&mut self, input: &Input, has_hit_a_limit: bool) -> io::Result<Option<String>> {
        let Some(Ok(program)) = &self.program.checked else { return Ok(None) };
        let (time, memory) = (self.stated.time * CHECKED_FACTOR, self.stated.memory * u64::from(CHECKED_FACTOR));
        let generous = CaseLimits { time, memory: memory + (256 << 20), ..self.stated };
        let checked = match &mut self.checked {
            Some(checked) => checked,
            slot => slot.insert(Box::new(Worker::new(program.clone(), generous, &[])?)),
        };
        checked.limits.cpu = if has_hit_a_limit { self.limits.cpu / 10 } else { program.time_limit(generous) };
        let (finished, _) = checked.run_case(input, None)?;
        if finished.succeeded() { Ok(None) } else { program.undefined_behaviour(&finished.stderr) }
    }

    /// Runs it as a tool, with these arguments.
    pub fn call(&mut self, arguments: &[String], stdin: Option<&Blob>) -> io::Result<Finished> {
        self.launch_with(arguments, 0)?;
        self.execute(Feed { stdin, ..Feed::default() })
    }

    /// Also returns whether the process had served other cases.
    fn run_once(&mut self, input: &Input, expected: Option<&Answer>) -> io::Result<(Run, bool)> {
        let (finished, was_shared) = self.run_case(input, expected)?;
        let (run, spoiled) = self.read(input, finished)?;
        // Garbage that one case leaves must not bring the next near the limit.
        let bloated = run.usage.memory + self.limits.overhead.memory > self.limits.memory / 4;
        if self.program.isolation == Isolation::Shared && (run.answer.is_err() || spoiled || bloated) {
            self.server = None;
        }
        Ok((run, was_shared))
    }

    fn run_case(&mut self, input: &Input, expected: Option<&Answer>) -> io::Result<(Finished, bool)> {
        let (stdin, request) = request(&self.program, input)?;
        if let Some(request) = &request {
            let bytes = request.size() + expected.map_or(request.size(), |answer| answer.to_stdout().size());
            let (each, factor) = (self.program.overhead, self.program.engine.options.time_factor);
            let cpu = Duration::from_nanos(bytes.saturating_mul(each.nanoseconds)).mul_f64(factor.max(1.0));
            self.limits.overhead =
                Usage { cpu, memory: bytes.saturating_mul(each.bytes).min(1 << 40), ..Usage::default() };
            self.launch_with(&[], (self.limits.overhead.memory >> 20) / HEAP_STEP_MIB * HEAP_STEP_MIB)?;
        }
        let was_shared = matches!(self.server, Some(Server::Shared(_)));
        let likely_stdout = if let Some(Answer::Text(text)) = expected { text.path() } else { None };
        let feed = Feed { stdin: Some(&stdin), request: request.as_ref(), likely_stdout };
        let mut finished = self.execute(feed)?;
        // Code can print the signs of a shortage too, so the language's self-test decides.
        let is_short = |finished: &Finished| {
            finished.breach.is_none()
                && !matches!(finished.ending, Ending::Exited(0) | Ending::Replied)
                && (shows_shortage(&finished.stderr) || shows_shortage(&finished.stdout.preview(1000)))
        };
        if is_short(&finished) {
            finished = self.execute(feed)?;
            if let Some(language) = self.program.language().filter(|it| !it.declaration.self_test.is_empty())
                && is_short(&finished)
            {
                let control = self_test(self.program.engine, language, 1);
                control.map_err(|why| io::Error::other(format!("this machine does not let programs run: {why}")))?;
            }
        }
        Ok((finished, was_shared))
    }

    /// Restarts the program if these choices change its command.
    fn launch_with(&mut self, arguments: &[String], heap_mib: u64) -> io::Result<()> {
        if self.launched_with.0 != arguments || self.launched_with.1 != heap_mib {
            let launch = launch(&self.program, &self.cell, self.stated, arguments, heap_mib)?;
            if launch.argv != self.launch.argv {
                self.server = None;
            }
            (self.launch, self.launched_with) = (launch, (arguments.to_vec(), heap_mib));
        }
        Ok(())
    }

    /// Runs it, and once more if the judge's own processes failed or it was killed from outside.
    fn execute(&mut self, feed: Feed<'_>) -> io::Result<Finished> {
        let killed_by = |finished: &Finished| match (finished.breach, finished.ending) {
            (None, Ending::Signalled(signal @ (libc::SIGKILL | libc::SIGTERM))) => Some(signal),
            _ => None,
        };
        match self.execute_in_turn(feed) {
            Ok(finished) if killed_by(&finished).is_none() && finished.ending != Ending::NotStarted(libc::EAGAIN) => {
                return Ok(finished);
            }
            Ok(_) => {}
            Err(_) => {
                self.cell.cancel.check()?;
                self.cell.renew()?;
            }
        }
        let finished = self.execute_in_turn(feed)?;
        match killed_by(&finished) {
            Some(signal) if !self.program.may_signal_itself() => {
                Err(io::Error::other(format!("it was ended from outside by {}, twice", signal_in_words(signal))))
            }
            _ => Ok(finished),
        }
    }

    fn execute_in_turn(&mut self, feed: Feed<'_>) -> io::Result<Finished> {
        let pool = self.program.engine.pool();
        let limits = Limits { memory: self.limits.memory + (memory_slack_mib(&self.program) << 20), ..self.limits };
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

fn memory_slack_mib(program: &Program) -> u64 {
    program.language().map_or(0, |language| language.declaration.memory_slack_mib)
}

fn launch(
    program: &Program,
    cell: &Cell,
    stated: CaseLimits,
    arguments: &[String],
    heap_mib: u64,
) -> io::Result<Launch> {
    let words = program.words.clone().with_memory(stated.memory, memory_slack_mib(program), heap_mib);
    let launch = words.launch(&program.run, cell.scratch().path());
    let mut launch = launch.ok_or_else(|| io::Error::other("the run command needs a missing tool"))?;
    launch.argv.extend(arguments.iter().map(Into::into));
    launch.folder = program.code.is_none().then(|| program.folder.clone());
    Ok(launch)
}
