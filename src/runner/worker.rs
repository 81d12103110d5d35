//! Starting one program again and again in one cell, and keeping the machine's faults out of its runs. A
//! language's self-test tells whose fault a failure is, and what its runtime needs to start.

use std::io;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::code_build::{build_code, self_test_code};
use super::launch::{launch, memory_slack_mib};
use super::program::Protocol;
use super::supplier::{self, Conversation};
use super::{CaseLimits, Engine, Program, Unbuilt};
use crate::language::{Isolation, Language, Toolchain, shows_shortage};
use crate::sandbox::{
    Breach, Cell, Ending, Feed, Finished, ForkServer, Launch, Leash, Limits, Profile, Server, SharedServer, Usage,
    signal_in_words,
};
use crate::value::{Blob, Function, Signature};

/// Bytes of debug output that are harmless, on each stream that does not carry the answer.
const DEBUG_OUTPUT: u64 = 64 << 20;
const SCRATCH: u64 = 64 << 20;
const PLUGIN_PROCESSES: u64 = 16;
const THREADS: u64 = 256;

/// The problem's program, and the case that it serves.
pub(super) struct Supplier<'e> {
    pub worker: Worker<'e>,
    /// All of the case's arguments, one a line.
    pub case: Blob,
    pub last: Conversation,
    /// Both ends of the socket that a shared runtime was started with.
    sockets: Option<(UnixStream, UnixStream)>,
}

/// A program, ready to run on this thread.
pub struct Worker<'e> {
    pub program: Arc<Program<'e>>,
    /// The limits as the candidate is told them.
    pub(super) limits: Limits,
    pub(super) stated: CaseLimits,
    cell: Cell,
    pub(super) launch: Launch,
    /// The further arguments and the further MiB of heap that `launch` was made for.
    launched_with: (Vec<String>, u64),
    server: Option<Server>,
    /// Whether the last case took so little that the next may share a fork.
    pub(super) was_light: bool,
    /// [`Program::leaves_nothing_behind`].
    pub leaves_nothing_behind: bool,
    /// Whether a case has taken too much memory to count in a roomy heap.
    pub(super) needs_exact_heap: bool,
    /// The worker of the program's checked build, once that has been needed.
    pub(super) checked: Option<Box<Worker<'e>>>,
    pub(super) supplier: Option<Box<Supplier<'e>>>,
    /// The worker for the second halves of round trips, once a shared runtime has needed one.
    way_back: Option<Box<Worker<'e>>>,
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
                baseline(program.engine, language, &program.toolchain)?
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
            interrupt: program
                .language()
                .and_then(|it| it.declaration.interrupt)
                .filter(|_| program.mode.explains_time_outs()),
        };
        let launch = launch(&program, &cell, stated, &[], 0)?;
        Ok(Worker {
            leaves_nothing_behind: program.leaves_nothing_behind(),
            program,
            limits,
            stated,
            cell,
            launch,
            launched_with: Default::default(),
            server: None,
            was_light: true,
            needs_exact_heap: false,
            checked: None,
            supplier: None,
            way_back: None,
        })
    }

    /// Has `program` answer the calls to supplied functions.
    pub fn supplied_by(mut self, program: Option<&Arc<Program<'e>>>) -> io::Result<Worker<'e>> {
        if let Some(program) = program {
            // It waits for the solution, for however long that may take.
            let mut worker = Worker::new(program.clone(), CaseLimits::TOOL, &[])?;
            worker.limits.wall += self.limits.wall * 16;
            self.supplier = Some(Box::new(Supplier {
                worker,
                case: String::new().into(),
                last: Conversation::default(),
                sockets: None,
            }));
        }
        Ok(self)
    }

    /// Lets `leash` stop its cases early.
    pub fn held_by(mut self, leash: &Leash) -> Worker<'e> {
        self.cell.leash = leash.clone();
        self
    }

    /// The folder that the program may write. It is wiped before each run.
    pub fn scratch(&self) -> PathBuf {
        self.cell.scratch().path().to_owned()
    }

    /// Whether the next case would share its process with an earlier one.
    pub(super) fn is_shared(&self) -> bool {
        matches!(self.server, Some(Server::Shared(_)))
    }

    /// The process that cases share, if there is one.
    pub(super) fn shared_pid(&self) -> Option<i32> {
        if let Some(Server::Shared(server)) = &self.server { server.pid } else { None }
    }

    /// By how many bytes that process has grown at most since it was ready.
    pub(super) fn shared_growth(&self) -> Option<u64> {
        if let Some(Server::Shared(server)) = &self.server { server.growth() } else { None }
    }

    /// Makes the next case run in a fresh process.
    pub fn restart(&mut self) {
        self.was_light = false;
        if self.is_shared() {
            self.server = None;
        }
        if let Some(way_back) = &mut self.way_back {
            way_back.restart();
        }
    }

    /// A worker whose next process has seen no first half of a round trip. A shared runtime is slow to start, so one
    /// serves all first halves and another all second ones.
    pub(super) fn for_the_way_back(&mut self) -> io::Result<&mut Worker<'e>> {
        if !self.program.shares_a_runtime() || self.supplier.is_some() {
            self.restart();
            return Ok(self);
        }
        let way_back = match &mut self.way_back {
            Some(way_back) => way_back,
            slot => slot.insert(Box::new(Worker::new(self.program.clone(), self.stated, &[])?)),
        };
        (way_back.limits, way_back.cell.leash) = (self.limits, self.cell.leash.clone());
        Ok(way_back)
    }

    /// Runs it with `socket` as its standard input and output. It takes no seat in the pool, since it
    /// and the process at the other end wait for each other.
    fn talk(&mut self, socket: &UnixStream) -> io::Result<Finished> {
        let limits = self.limits;
        self.execute_once(Feed { socket: Some(socket), ..Feed::default() }, &limits)
    }

    /// Runs it as a tool, with these arguments and with its assertions on.
    pub fn call(&mut self, arguments: &[String], stdin: Option<&Blob>) -> io::Result<Finished> {
        self.launch_with(arguments, 0)?;
        let assertions = ("DESKJUDGE_ASSERTIONS".into(), "1".into());
        if !self.launch.env.contains(&assertions) {
            self.launch.env.push(assertions);
        }
        self.execute(Feed { stdin, ..Feed::default() })
    }

    /// Runs a case. One that this machine denies what it needs to run is an error.
    pub(super) fn execute_soundly(&mut self, feed: Feed<'_>) -> io::Result<Finished> {
        let mut finished = self.execute(feed)?;
        if self.cell.leash.has_stopped_a_run() {
            return Err(io::Error::other("the case was stopped early"));
        }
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
                let control = self_test(self.program.engine, language, &self.program.toolchain, 1);
                control.map_err(|why| io::Error::other(format!("this machine does not let programs run: {why}")))?;
            }
        }
        Ok(finished)
    }

    /// Restarts the program if these choices change its command.
    pub(super) fn launch_with(&mut self, arguments: &[String], heap_mib: u64) -> io::Result<()> {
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
                // A server lives in the cell, and ends with it.
                self.server = None;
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

    fn execute_with(
        &mut self,
        supplier: &mut Supplier<'_>,
        function: &Function,
        feed: Feed<'_>,
        limits: &Limits,
    ) -> io::Result<Finished> {
        let sockets = match supplier.sockets.take() {
            Some(sockets) if self.is_shared() => sockets,
            _ => {
                self.restart();
                UnixStream::pair()?
            }
        };
        let solution = |socket: &UnixStream| self.execute_once(Feed { socket: Some(socket), ..feed }, limits);
        let served =
            supplier::serve(function, &supplier.case, &sockets, solution, |socket| supplier.worker.talk(socket))?;
        match served.conversation {
            Ok(conversation) => {
                supplier.sockets = Some(sockets).filter(|_| conversation.refusal.is_none());
                supplier.last = conversation;
            }
            Err(why) => {
                let mishap = supplier.worker.mishap(&served.program)?;
                return Err(io::Error::other(format!("the program behind the supplied functions {why}\n{mishap}")));
            }
        }
        served.solution
    }

    fn execute_once(&mut self, feed: Feed<'_>, limits: &Limits) -> io::Result<Finished> {
        let program = self.program.clone();
        if let Some(function) = program.signature.as_ref().and_then(Signature::function)
            && let Some(mut supplier) = self.supplier.take()
        {
            let finished = self.execute_with(&mut supplier, function, feed, limits);
            self.supplier = Some(supplier);
            return finished;
        }
        let Worker { cell, launch, .. } = self;
        if self.server.is_none() {
            cell.stop()?;
        }
        cell.tidy_up()?;
        let server = match (self.server.take(), self.program.isolation) {
            (Some(server), _) => server,
            (None, Isolation::Process) => return cell.run(launch, feed, limits),
            (None, Isolation::Fork) => Server::Fork(ForkServer::start(cell, launch, limits)?),
            (None, Isolation::Shared) => {
                Server::Shared(Box::new(SharedServer::start(cell, launch, feed.socket, limits)?))
            }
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

/// Builds and runs a language's self-test, and returns the least that it used in `runs` runs.
pub fn self_test(
    engine: &Engine,
    language: &Language,
    toolchain: &Arc<Toolchain>,
    runs: usize,
) -> Result<Usage, Unbuilt> {
    let program =
        Program { slow_start: false, ..build_code(engine, &self_test_code(language), toolchain, None, None)? };
    let mut worker = Worker::new(Arc::new(program), CaseLimits { memory: 256 << 20, ..CaseLimits::TOOL }, &[])?;
    let mut least = Usage { cpu: Duration::MAX, wall: Duration::ZERO, memory: u64::MAX };
    for _ in 0..runs {
        let finished = worker.call(&[], None)?;
        if !finished.succeeded() {
            return Err(Unbuilt::Judge(worker.mishap(&finished)?));
        }
        let printed = finished.stdout.preview(100);
        if printed.trim() != "ok" {
            return Err(Unbuilt::Judge(format!("the self-test printed {printed:?}, not \"ok\"")));
        }
        (least.cpu, least.memory) = (least.cpu.min(finished.usage.cpu), least.memory.min(finished.usage.memory));
    }
    Ok(least)
}

/// What a language's runtime needs to start. It is measured once.
fn baseline(engine: &Engine, language: &Language, toolchain: &Arc<Toolchain>) -> io::Result<Usage> {
    let mut known = engine.baselines().lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(baseline) = known.get(&toolchain.identity) {
        return Ok(*baseline);
    }
    let measured = self_test(engine, language, toolchain, 3).map_err(io::Error::other)?;
    known.insert(toolchain.identity.clone(), measured);
    Ok(measured)
}
