//! A run's output pipes, read in bounded memory.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::buffer::spare_capacity;
use rustix::io::Errno;

use super::spill::Spill;
use super::{Breach, platform};
use crate::value::Blob;

/// Output beyond this goes to a file.
const IN_MEMORY: usize = 1 << 20;
/// How much of the start, and of the end, of standard error is kept.
const EDGE: usize = 32 << 10;

/// A pipe whose read end never blocks.
pub fn pipe_to_poll() -> io::Result<(OwnedFd, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&reader, true)?;
    Ok((reader.into(), writer.into()))
}

/// The read end of one output pipe, and what has come through it.
pub struct Drain {
    /// `None` once every writer has closed it.
    pub pipe: Option<OwnedFd>,
    /// How many bytes have come.
    pub total: u64,
    held: Vec<u8>,
    /// Where output goes that does not fit in memory. Without it, the middle is dropped.
    spill: Option<Spill>,
}

impl Drain {
    /// Reads what is there, up to one buffer. Returns whether there may be more.
    pub fn pull(&mut self) -> io::Result<bool> {
        let Some(pipe) = &self.pipe else { return Ok(false) };
        self.held.reserve(if self.total < 1024 { 1024 } else { 1 << 16 });
        match rustix::io::read(pipe, spare_capacity(&mut self.held)) {
            Ok(0) => self.pipe = None,
            Ok(count) => {
                self.total += count as u64;
                self.make_room()?;
                return Ok(true);
            }
            Err(Errno::INTR) => return Ok(true),
            Err(Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(false)
    }

    fn make_room(&mut self) -> io::Result<()> {
        match &mut self.spill {
            None if self.held.len() > 2 * EDGE => {
                self.held.drain(EDGE..self.held.len() - EDGE);
            }
            Some(spill) if self.held.len() > IN_MEMORY => {
                if spill.is_empty()
                    && let Some(pipe) = &self.pipe
                {
                    platform::widen_pipe(pipe);
                }
                // The last byte stays, for `ends_a_line`.
                let written = self.held.len() - 1;
                spill.append(&self.held[..written])?;
                self.held.drain(..written);
            }
            _ => {}
        }
        Ok(())
    }

    /// What has come, if it is short enough to be all in memory.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.held.len() as u64 == self.total).then_some(&self.held)
    }

    /// Whether the last byte so far is a line break.
    pub fn ends_a_line(&self) -> bool {
        self.held.ends_with(b"\n")
    }

    /// Takes what has come, and starts counting anew.
    pub fn take(&mut self) -> io::Result<Blob> {
        let mut held = std::mem::take(&mut self.held);
        let total = std::mem::take(&mut self.total);
        match &mut self.spill {
            Some(spill) if !spill.is_empty() => return spill.append(&held).and_then(|()| spill.take()),
            None if total > held.len() as u64 => {
                held.splice(EDGE..EDGE, "\n…\n".bytes());
            }
            _ => {}
        }
        Ok(Blob::Memory(held.into()))
    }
}

/// Standard output, standard error and the reply pipe, in the order of their descriptors.
pub struct Outputs(pub [Drain; 3]);

impl Outputs {
    /// New pipes, and their write ends. Long output spills into `folder`, which the run cannot reach.
    pub fn open(folder: &Path, with_reply: bool, likely_stdout: Option<&Path>) -> io::Result<(Outputs, Vec<OwnedFd>)> {
        let spills = [Some(Spill::new(folder, likely_stdout)), None, Some(Spill::new(folder, None))];
        let mut drains = spills.map(|spill| Drain { pipe: None, total: 0, held: Vec::new(), spill });
        let mut writers = Vec::new();
        for drain in &mut drains[..2 + usize::from(with_reply)] {
            let (reader, writer) = pipe_to_poll()?;
            drain.pipe = Some(reader);
            writers.push(writer);
        }
        Ok((Outputs(drains), writers))
    }

    /// The first stream that has carried more than its limit.
    pub fn breach(&self, limits: [u64; 3]) -> Option<Breach> {
        let (drain, limit) = self.0.iter().zip(limits).find(|(drain, limit)| drain.total > *limit)?;
        Some(Breach::Output { bytes: drain.total, limit })
    }

    pub fn reply(&self) -> &Drain {
        &self.0[2]
    }

    /// Empties the pipes. A limit ends it if a writer is still at work.
    pub fn pull_rest(&mut self, limits: [u64; 3]) -> io::Result<()> {
        for (drain, limit) in self.0.iter_mut().zip(limits) {
            while drain.total <= limit && drain.pull()? {}
        }
        Ok(())
    }
}
