//! Watching a run from outside: draining its pipes and holding it to its limits.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{Pid, kill_process};

use super::marks::Marks;
use super::measure::Sample;
use super::pool::TICK;
use super::streams::Outputs;
use super::wire::Report;
use super::{Breach, Cell, Ending, Finished, Limits, Usage, platform};

/// Most cases end within this time, with all their output still in the pipes. Listening to those
/// any sooner would wake the judge twice.
const GRACE: Duration = Duration::from_millis(2);

/// The most that an interrupted run may use in order to report. It takes a few milliseconds, unless the machine is
/// busy or the code ignores the signal.
const LAST_WORDS: Usage = Usage { cpu: Duration::from_millis(250), wall: Duration::from_secs(2), memory: 32 << 20 };
/// The bytes that it may print meanwhile.
const LAST_OUTPUT: u64 = 1 << 20;

/// Why watching ended.
pub enum Stop {
    Ended(Ending),
    /// The process is still running, and the caller must kill it.
    Breached(Breach),
}

/// The watch over one run.
pub struct Watch<'a> {
    pub limits: &'a Limits,
    cell: &'a Cell,
    pub outputs: &'a mut Outputs,
    /// Known once it has been reported.
    pub pid: Option<i32>,
    /// Whether the process may have started others, which then count with it.
    pub whole_group: bool,
    /// Whether the cell's leash holds it. A runtime's start is no case, and is never cut short.
    pub is_leashed: bool,
    /// Whether it is known to write no file after its reply.
    pub keeps_off_files: bool,
    /// A pipe, and what is still to be written into it.
    request: Option<(&'a OwnedFd, &'a [u8])>,
    /// The highest figures so far, with the baseline still in them.
    seen: Usage,
    /// What it had used when it was interrupted. Nothing after that counts.
    at_interrupt: Option<Usage>,
    marks: Marks,
    /// The time for which it was seen runnable, or may have been waiting for a judge that was late.
    wanted_to_run: Duration,
    began: Instant,
}

impl<'a> Watch<'a> {
    pub fn begin(limits: &'a Limits, cell: &'a Cell, outputs: &'a mut Outputs) -> Watch<'a> {
        cell.is_tidy.set(false);
        Watch {
            limits,
            cell,
            outputs,
            pid: None,
            whole_group: cell.may_have_children(),
            is_leashed: true,
            keeps_off_files: false,
            request: None,
            seen: Usage::default(),
            at_interrupt: None,
            marks: Marks::default(),
            wanted_to_run: Duration::ZERO,
            began: Instant::now(),
        }
    }

    /// Writes what fits of `request` into `pipe`, and the rest while it watches.
    pub fn send(&mut self, pipe: &'a OwnedFd, request: &'a [u8]) {
        self.request = match rustix::io::write(pipe, request) {
            Ok(written) if written < request.len() => Some((pipe, &request[written..])),
            Err(Errno::AGAIN | Errno::INTR) => Some((pipe, request)),
            // A closed pipe means that the process is ending, which the channel will tell.
            _ => None,
        };
    }

    /// Watches until `channel` reports the end, a limit is passed, or, with `until_reply`, a reply has come.
    pub fn until_stop(&mut self, channel: &UnixStream, until_reply: bool) -> io::Result<Stop> {
        let mut next_sample = self.began + TICK;
        loop {
            self.cell.cancel.check()?;
            if self.exchange(channel, next_sample.saturating_duration_since(Instant::now()))? {
                match self.read_report(channel)? {
                    Some(ending) => return Ok(Stop::Ended(ending)),
                    None => continue,
                }
            }
            let reply = self.outputs.reply();
            if until_reply && self.pid.is_some() && reply.ends_a_line() && !self.marks.cover(reply.total) {
                self.sample();
                return Ok(Stop::Ended(Ending::Replied));
            }
            if let Some(breach) = self.outputs.breach(self.limits.output) {
                return self.stop_for(breach, channel);
            }
            if let Some(late) = Instant::now().checked_duration_since(next_sample) {
                if let Some(breach) = self.inspect(late) {
                    return self.stop_for(breach, channel);
                }
                next_sample = Instant::now() + TICK;
            }
        }
    }

    /// Lets a run that has gone on for too long say where it is. Its end is left on `channel`, for the caller who kills it.
    fn stop_for(&mut self, breach: Breach, channel: &UnixStream) -> io::Result<Stop> {
        let is_endless =
            matches!(breach, Breach::Cpu | Breach::Wall { starved: false } | Breach::Output { .. } | Breach::Memory);
        let interrupt = self.limits.interrupt.filter(|_| is_endless && !self.cell.leash.has_stopped_a_run());
        let (Some(interrupt), Some(pid)) = (interrupt, self.pid.and_then(Pid::from_raw)) else {
            return Ok(Stop::Breached(breach));
        };
        self.sample();
        self.at_interrupt = Some(self.usage());
        let (before, output) = (self.whole_usage(), self.limits.output.map(|limit| limit.saturating_add(LAST_OUTPUT)));
        // Once it has ended, its number may be another's.
        let mut is_over = self.exchange(channel, Duration::ZERO)? || kill_process(pid, interrupt.signal()).is_err();
        while !is_over {
            self.cell.cancel.check()?;
            let has_ended = self.exchange(channel, TICK)?;
            let ((members, _), now) = (self.sample(), self.whole_usage());
            is_over = has_ended
                || now.cpu > before.cpu + LAST_WORDS.cpu
                || now.wall > before.wall + LAST_WORDS.wall
                || now.memory > before.memory + LAST_WORDS.memory
                || members.len() as u64 > self.limits.processes
                || self.stored() > self.limits.scratch
                || self.outputs.breach(output).is_some();
        }
        Ok(Stop::Breached(breach))
    }

    /// Watches until `channel` reports the end, or a limit is passed.
    pub fn until_end(&mut self, channel: &UnixStream) -> io::Result<Stop> {
        while wait(&mut [PollFd::new(channel, PollFlags::IN)], GRACE)? > 0 {
            if let Some(ending) = self.read_report(channel)? {
                return Ok(Stop::Ended(ending));
            }
        }
        self.until_stop(channel, false)
    }

    /// Takes in one report, and returns the ending if it is the last.
    pub fn read_report(&mut self, channel: &UnixStream) -> io::Result<Option<Ending>> {
        match Report::receive(channel)? {
            Report::Started { pid } | Report::ReadyToShare { pid } => self.pid = Some(pid),
            Report::Failed { errno } => return Ok(Some(Ending::NotStarted(errno))),
            Report::Ended { status, cpu, peak } => {
                self.seen.cpu = self.seen.cpu.max(cpu);
                self.seen.memory = self.seen.memory.max(peak * platform::PEAK_UNIT);
                return Ok(Some(Ending::from_status(status)));
            }
        }
        Ok(None)
    }

    /// Moves bytes through whichever pipes are ready. Returns whether `channel` has a report.
    fn exchange(&mut self, channel: &UnixStream, patience: Duration) -> io::Result<bool> {
        let mut sources = vec![PollFd::new(channel, PollFlags::IN)];
        sources
            .extend(self.outputs.0.iter().filter_map(|drain| Some(PollFd::new(drain.pipe.as_ref()?, PollFlags::IN))));
        sources.extend(self.request.map(|(pipe, _)| PollFd::new(pipe, PollFlags::OUT)));
        wait(&mut sources, patience)?;
        let ready: Vec<bool> = sources.iter().map(|source| !source.revents().is_empty()).collect();
        for (drain, ready) in self.outputs.0.iter_mut().filter(|drain| drain.pipe.is_some()).zip(&ready[1..]) {
            if *ready {
                drain.pull()?;
            }
        }
        self.read_marks();
        if let Some((pipe, rest)) = self.request {
            self.send(pipe, rest);
        }
        Ok(ready[0])
    }

    fn read_marks(&mut self) {
        let so_far = || {
            let now = self.pid.and_then(|pid| platform::sample(pid, false));
            let cpu = now.as_ref().map_or(self.seen.cpu, |now| now.cpu).saturating_sub(self.limits.baseline.cpu);
            // Of a process that has ended, it is not known how much it held then.
            let memory = now.map(|now| now.peak.max(now.resident)).filter(|held| *held > 0).unwrap_or(u64::MAX);
            Usage { cpu, memory, ..Usage::default() }
        };
        if let Some(reply) = self.outputs.reply().whole() {
            self.marks.update(reply, so_far);
        }
    }

    /// Reads the live processes, and returns their ids and their sum.
    fn sample(&mut self) -> (Vec<i32>, Sample) {
        let members = match self.pid {
            Some(pid) if self.whole_group => platform::group_members(pid),
            pid => pid.into_iter().collect(),
        };
        let mut sum = Sample::default();
        for sample in members.iter().filter_map(|pid| platform::sample(*pid, self.whole_group)) {
            sum.cpu += sample.cpu;
            sum.resident += sample.resident;
            sum.peak = sum.peak.max(sample.peak);
            sum.threads += sample.threads;
            sum.runnable |= sample.runnable;
        }
        self.seen.cpu = self.seen.cpu.max(sum.cpu);
        self.seen.memory = self.seen.memory.max(sum.resident).max(sum.peak);
        (members, sum)
    }

    fn inspect(&mut self, late: Duration) -> Option<Breach> {
        let (members, sum) = self.sample();
        // Every timer is a little late; only more than that shows a judge that was held up.
        self.wanted_to_run += if sum.runnable { TICK + late } else { late.saturating_sub(TICK) };
        let limits = self.limits;
        if members.len() as u64 > limits.processes {
            return Some(Breach::Processes(members.len() as u64));
        }
        if sum.threads > limits.threads {
            return Some(Breach::Threads(sum.threads));
        }
        if self.is_leashed && self.cell.leash.stops(self.usage().cpu) {
            return Some(Breach::Cpu);
        }
        let unlinked: u64 = members.iter().map(|pid| platform::unlinked_bytes(*pid, self.cell.scratch().path())).sum();
        let Usage { cpu, wall, .. } = self.whole_usage();
        let out_of_time = || {
            // The kernel's count misses what has exited, and the samples see only main threads.
            let counted: Duration = members.iter().copied().map(platform::waited_for_a_core).sum();
            Breach::Wall { starved: counted.max(self.wanted_to_run.saturating_sub(cpu)) > wall / 5 }
        };
        self.confirmed_breach(self.stored() + unlinked)
            .or_else(|| (wall > limits.wall + limits.overhead.cpu * 2).then(out_of_time))
    }

    /// The bytes in the scratch folder.
    fn stored(&self) -> u64 {
        self.cell.scratch().size(self.limits.scratch)
    }

    /// The breaches that can be told after the end too, most telling first.
    fn confirmed_breach(&self, stored: u64) -> Option<Breach> {
        let (usage, limits) = (self.usage(), self.limits);
        ((usage.memory > limits.memory).then_some(Breach::Memory))
            .or(self.outputs.breach(limits.output))
            .or((stored > limits.scratch).then_some(Breach::Scratch(stored)))
            .or((usage.cpu > limits.cpu).then_some(Breach::Cpu))
    }

    fn usage(&self) -> Usage {
        self.marks.charge(self.whole_usage(), self.limits.overhead)
    }

    fn whole_usage(&self) -> Usage {
        let baseline = self.limits.baseline;
        Usage {
            cpu: self.seen.cpu.saturating_sub(baseline.cpu),
            wall: self.began.elapsed().saturating_sub(baseline.wall),
            memory: self.seen.memory.saturating_sub(baseline.memory),
        }
    }

    /// Collects the rest of the output, once the process has ended, replied or been killed.
    pub fn finish(mut self, stop: Stop) -> io::Result<Finished> {
        self.outputs.pull_rest(self.limits.output)?;
        self.read_marks();
        let (ending, breach) = match stop {
            Stop::Ended(ending) => {
                let stored = self.stored();
                self.cell.is_tidy.set(stored == 0 && (ending != Ending::Replied || self.keeps_off_files));
                (ending, self.confirmed_breach(stored))
            }
            Stop::Breached(breach) => (Ending::Signalled(libc::SIGKILL), Some(breach)),
        };
        let usage = self.at_interrupt.unwrap_or_else(|| self.usage());
        let [stdout, stderr, reply] = &mut self.outputs.0;
        Ok(Finished {
            ending,
            breach,
            usage,
            stdout: stdout.take()?,
            stderr: stderr.take()?.to_text()?,
            reply: reply.take()?,
            is_from_shared_fork: false,
        })
    }
}

/// Returns how many of `sources` are ready, after at most `patience`, which is under a second.
fn wait(sources: &mut [PollFd<'_>], patience: Duration) -> io::Result<usize> {
    let timeout = Timespec { tv_sec: 0, tv_nsec: patience.subsec_nanos().into() };
    Ok(retry_on_intr(|| rustix::event::poll(sources, Some(&timeout)))?)
}
