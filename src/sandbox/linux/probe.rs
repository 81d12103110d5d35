//! Reading live processes from outside. A process may end at any moment, so nothing here fails.

use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::sandbox::measure::Sample;

/// The CPU time of all of a process's threads.
pub fn cpu_time(pid: i32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both pointers are to live locals.
    let read = unsafe {
        libc::clock_getcpuclockid(pid, &raw mut clock) == 0 && libc::clock_gettime(clock, &raw mut time) == 0
    };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Reads one process, and if asked the children that it has waited for.
pub fn sample(pid: i32, with_children: bool) -> Option<Sample> {
    // A main thread that has exited shows no memory, while the others may go on.
    let with_memory = |task: PathBuf| {
        // The file does not tell its size, and would be read in eight ever larger pieces. `take` spares asking for it.
        let mut bytes = Vec::with_capacity(4096);
        fs::File::open(task.join("status")).ok()?.take(u64::MAX).read_to_end(&mut bytes).ok()?;
        after(&bytes, "\nVmRSS:").is_some().then_some(bytes)
    };
    let status = with_memory(format!("/proc/{pid}").into())
        .or_else(|| entries(format!("/proc/{pid}/task")).find_map(with_memory));
    let status = status.unwrap_or_default();
    let field = |name: &str| after(&status, name).and_then(|word| word.parse::<u64>().ok()).unwrap_or(0);
    let children = if with_children { children_cpu_time(pid).unwrap_or_default() } else { Duration::ZERO };
    Some(Sample {
        cpu: cpu_time(pid)? + children,
        resident: field("\nVmRSS:") << 10,
        peak: field("\nVmHWM:") << 10,
        anonymous: field("\nRssAnon:") << 10,
        threads: field("\nThreads:"),
        runnable: after(&status, "\nState:") == Some("R"),
    })
}

/// The word that follows `label`. The kernel escapes line breaks in a process's name, so that cannot hold a label.
fn after<'a>(status: &'a [u8], label: &str) -> Option<&'a str> {
    let start = memchr::memmem::find(status, label.as_bytes())? + label.len();
    std::str::from_utf8(status[start..].trim_ascii_start().split(u8::is_ascii_whitespace).next()?).ok()
}

fn children_cpu_time(pid: i32) -> Option<Duration> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The process chooses its name, which may hold anything, so count from after it.
    let fields = std::str::from_utf8(stat.rsplit(|byte| *byte == b')').next()?).ok()?;
    let ticks: u64 = fields.split_whitespace().skip(13).take(2).filter_map(|field| field.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// The processes in a group.
pub fn group_members(group: i32) -> Vec<i32> {
    let pids = entries("/proc".to_owned()).filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    // SAFETY: an integer argument only. Kernel threads have group 0, which `Pid` cannot hold.
    pids.filter(|pid| unsafe { libc::getpgid(*pid) } == group).collect()
}

/// The size of the files that a process has deleted from `folder` but still holds open.
pub fn unlinked_bytes(pid: i32, folder: &Path) -> u64 {
    let inside = entries(format!("/proc/{pid}/fd"))
        .filter(|link| fs::read_link(link).is_ok_and(|target| target.starts_with(folder)));
    inside.filter_map(|link| fs::metadata(link).ok()).filter(|file| file.nlink() == 0).map(|file| file.size()).sum()
}

/// How long the live threads of a process have been ready to run but without a core, if the kernel says.
pub fn waited_for_a_core(pid: i32) -> Duration {
    let waited =
        |task: PathBuf| fs::read_to_string(task.join("schedstat")).ok()?.split(' ').nth(1)?.parse::<u64>().ok();
    Duration::from_nanos(entries(format!("/proc/{pid}/task")).filter_map(waited).sum())
}
