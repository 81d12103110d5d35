//! A runtime that cannot fork, serving case after case in one process: a request line on
//! descriptor 4, and a reply line on descriptor 3.

use std::io;
use std::os::fd::{AsFd, OwnedFd};

use std::os::unix::net::UnixStream;

use super::fork_server::START_PATIENCE;
use super::streams::Outputs;
use super::watch::{Stop, Watch};
use super::{Cell, Ending, Finished, Launch, Limits, Usage, platform};

/// A running shared server.
pub struct SharedServer {
    outputs: Outputs,
    requests: OwnedFd,
    pub pid: Option<i32>,
    /// What the runtime held when it was ready.
    ready_memory: u64,
}

impl SharedServer {
    /// The line before a reply with which a server asks not to be used again.
    pub const SPOILED: &str = "spoiled";

    /// Starts the server in `cell`, and waits for its first line. `socket` becomes its descriptor 5.
    pub fn start(
        cell: &mut Cell,
        launch: &Launch,
        socket: Option<&UnixStream>,
        limits: &Limits,
    ) -> io::Result<SharedServer> {
        let (outputs, writers) = Outputs::open(&cell.spill_folder, true, None)?;
        let (stdin, (incoming, requests)) = (platform::input_file(None)?, io::pipe()?);
        rustix::io::ioctl_fionbio(&requests, true)?;
        let descriptors: Vec<_> = [stdin.as_fd()]
            .into_iter()
            .chain(writers.iter().map(AsFd::as_fd))
            .chain([incoming.as_fd()])
            .chain(socket.map(AsFd::as_fd))
            .collect();
        cell.start(&cell.request(launch, limits)?, &descriptors)?;
        let mut server = SharedServer { outputs, requests: requests.into(), pid: None, ready_memory: 0 };
        let patient = Limits {
            cpu: START_PATIENCE,
            wall: START_PATIENCE,
            memory: u64::MAX,
            overhead: Usage::default(),
            ..*limits
        };
        let started = server.exchange(cell, &[], &patient)?;
        if started.ending != Ending::Replied {
            let said = format!("{}{}", started.stdout.preview(1000), started.stderr);
            return Err(io::Error::other(format!("the runtime did not start: {}", said.trim())));
        }
        server.ready_memory = started.usage.memory;
        Ok(server)
    }

    /// Serves one case. The server comes back only if it replied within the limits.
    pub fn run(
        mut self,
        cell: &mut Cell,
        request: &[u8],
        limits: &Limits,
    ) -> io::Result<(Finished, Option<SharedServer>)> {
        let cpu = self.pid.and_then(platform::cpu_time).unwrap_or_default();
        let baseline = Usage { cpu, memory: self.ready_memory, ..Usage::default() };
        let finished = self.exchange(cell, request, &Limits { baseline, ..*limits })?;
        let sound = finished.ending == Ending::Replied && finished.breach.is_none();
        Ok((finished, sound.then_some(self)))
    }

    /// By how many bytes it has grown at most since it was ready.
    pub fn growth(&self) -> Option<u64> {
        let now = platform::sample(self.pid?, false)?;
        Some(now.peak.max(now.resident).saturating_sub(self.ready_memory))
    }

    fn exchange(&mut self, cell: &Cell, request: &[u8], limits: &Limits) -> io::Result<Finished> {
        let mut watch = Watch::begin(limits, cell, &mut self.outputs);
        watch.pid = self.pid;
        watch.is_leashed = !request.is_empty();
        watch.send(&self.requests, request);
        let stop = watch.until_stop(cell.channel(), true)?;
        match stop {
            Stop::Ended(Ending::Replied) => {}
            Stop::Ended(_) => cell.busy.set(false),
            Stop::Breached(_) => cell.stop()?,
        }
        self.pid = watch.pid;
        watch.finish(stop)
    }
}
