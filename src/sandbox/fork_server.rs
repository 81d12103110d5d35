//! A warm runtime that has run no submitted code, and forks once per case.
//!
//! The server finds a socket on descriptor 3 and, under protection, its Landlock ruleset on
//! descriptor 4. It speaks the protocol of [`wire`](super::wire). The first request is the seccomp
//! filter for its forks, or empty without protection; it answers with its own pid. Each later request
//! is empty and carries a case's descriptors. The fork enters the ruleset again, which puts it in a
//! domain below the server's, and installs the filter with its pid written in, before any of the
//! submission runs.

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use super::streams::Outputs;
use super::watch::{Stop, Watch};
use super::wire::{Report, send_request};
use super::{Cell, Ending, Feed, Finished, Launch, Limits, Usage, platform};

/// How long a runtime may take to start, however busy the machine.
pub(super) const START_PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);

/// A running fork server.
pub struct ForkServer {
    control: UnixStream,
    /// What a fork holds before it does anything.
    baseline: Usage,
}

impl ForkServer {
    /// Starts the server in `cell`, which must allow it other processes.
    pub fn start(cell: &mut Cell, launch: &Launch, limits: &Limits) -> io::Result<ForkServer> {
        let (control, far_end) = UnixStream::pair()?;
        let (mut outputs, standard) = Feed::default().open(cell)?;
        let mut descriptors: Vec<_> = standard.iter().map(AsFd::as_fd).collect();
        descriptors.push(far_end.as_fd());
        descriptors.extend(cell.ruleset.as_ref().map(AsFd::as_fd));
        let mut start = cell.request(launch, limits)?;
        start.forks_cases = true;
        send_request(
            &control,
            &cell.protection.map(|protection| protection.fork_filter()).transpose()?.unwrap_or_default(),
            &[],
        )?;
        cell.start(&start, &descriptors)?;
        drop(far_end);
        control.set_read_timeout(Some(START_PATIENCE))?;
        let Ok(Report::Started { pid }) = Report::receive(&control) else {
            cell.stop()?;
            return Err(failed_start(&mut outputs, limits));
        };
        let memory = platform::sample(pid, false).map_or(0, |sample| sample.anonymous);
        Ok(ForkServer { control, baseline: Usage { memory, ..Usage::default() } })
    }

    /// Runs one case. A breach kills the server with the case, so only a sound one comes back.
    pub fn run(self, cell: &mut Cell, feed: Feed<'_>, limits: &Limits) -> io::Result<(Finished, Option<ForkServer>)> {
        let limits = Limits { baseline: self.baseline, ..*limits };
        let (mut outputs, descriptors) = feed.open(cell)?;
        let mut watch = Watch::begin(&limits, cell, &mut outputs);
        watch.whole_group = false;
        send_request(&self.control, &[], &descriptors.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
        let stop = watch.until_end(&self.control)?;
        let sound = matches!(stop, Stop::Ended(Ending::Exited(_) | Ending::Signalled(_)));
        if !sound {
            cell.stop()?;
        }
        Ok((watch.finish(stop)?, sound.then_some(self)))
    }
}

fn failed_start(outputs: &mut Outputs, limits: &Limits) -> io::Error {
    let said = outputs.pull_rest(limits.output).and_then(|()| outputs.0[1].take());
    io::Error::other(format!(
        "the runtime did not start: {}",
        said.map(|text| text.preview(2000)).unwrap_or_default().trim()
    ))
}
