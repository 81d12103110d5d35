//! macOS: limits and measurement, but no confinement.

use std::convert::Infallible;
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;
use serde::{Deserialize, Serialize};

use super::measure::Sample;
use super::wire::{Setup, Start};
use crate::value::Blob;

/// The bytes in one unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = 1;
pub const SYSTEM_PATHS: &[&str] = &[];

/// There is none to be had here.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Protection {}

impl Protection {
    pub fn detect() -> Result<Protection, String> {
        Err("deskjudge confines code only on Linux".to_owned())
    }

    pub fn summary(self) -> String {
        match self {}
    }

    pub fn gaps(self) -> Vec<&'static str> {
        match self {}
    }

    pub(super) fn ruleset(self, _readable: &[PathBuf], _scratch: &Path) -> io::Result<OwnedFd> {
        match self {}
    }

    pub(super) fn fork_filter(self) -> io::Result<Vec<u8>> {
        match self {}
    }
}

/// A spawner's means to start children.
pub struct Confiner;

impl Confiner {
    pub fn enter(_setup: &Setup) -> io::Result<Confiner> {
        Ok(Confiner)
    }

    /// Starts a child in a group of its own, which calls `execute`, and `fail` if anything goes wrong.
    pub fn start_child(
        &mut self,
        _ruleset: Option<&OwnedFd>,
        _start: &Start,
        execute: &dyn Fn() -> io::Result<Infallible>,
        fail: &dyn Fn(io::Error),
    ) -> io::Result<Pid> {
        // SAFETY: a spawner has one thread, so its copy may go on as it likes.
        let pid = unsafe { libc::fork() };
        if pid == 0 {
            let Err(error) = rustix::process::setpgid(None, None).map_err(io::Error::from).and_then(|()| execute());
            fail(error);
            // SAFETY: ends the copy without returning into the spawner's loop.
            unsafe { libc::_exit(1) }
        }
        Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
    }
}

pub fn cover(_folders: &[std::ffi::OsString]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// A copy of `content` in a file without a name.
pub fn input_file(content: Option<&Blob>) -> io::Result<OwnedFd> {
    let mut file = tempfile::tempfile()?;
    if let Some(content) = content {
        content.copy_to(&mut file)?;
        file.rewind()?;
    }
    Ok(file.into())
}

/// Pipes grow by themselves here.
pub fn widen_pipe(_pipe: &OwnedFd) {}

pub fn cpu_time(pid: i32) -> Option<Duration> {
    sample(pid, false).map(|sample| sample.cpu)
}

/// Reads one process. The time of children that it has waited for shows only at its end.
pub fn sample(pid: i32, _with_children: bool) -> Option<Sample> {
    unsafe extern "C" {
        fn mach_timebase_info(ratio: *mut [u32; 2]) -> i32;
    }
    let size = size_of::<libc::proc_taskinfo>() as i32;
    let mut ratio = [1, 1];
    // SAFETY: `proc_taskinfo` is plain integers, and each call gets a live local of the size it expects.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        mach_timebase_info(&raw mut ratio);
        (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) == size).then_some(task)?
    };
    let cpu = Duration::from_nanos(task.pti_total_user + task.pti_total_system) * ratio[0] / ratio[1];
    let resident = task.pti_resident_size;
    Some(Sample {
        cpu,
        resident,
        peak: resident,
        anonymous: 0,
        threads: task.pti_threadnum as u64,
        runnable: task.pti_numrunning > 0,
    })
}

/// The processes in a group.
pub fn group_members(group: i32) -> Vec<i32> {
    let mut pids = vec![0; 1024];
    // SAFETY: the buffer is as large as the call is told.
    unsafe { libc::proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids[..]) as i32) };
    pids.retain(|pid| *pid > 0);
    pids
}

/// Not measured here; the limit on a file's size still holds.
pub fn unlinked_bytes(_pid: i32, _folder: &Path) -> u64 {
    0
}

/// The kernel does not say; the samples have to tell.
pub fn waited_for_a_core(_pid: i32) -> Duration {
    Duration::ZERO
}
