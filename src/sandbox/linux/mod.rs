//! Linux: Landlock, seccomp and `/proc`.

mod confiner;
mod covers;
mod paths;
mod probe;
mod syscalls;

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, SealFlags};
use serde::{Deserialize, Serialize};

pub use confiner::Confiner;
pub use covers::cover;
pub use paths::SYSTEM_PATHS;
pub use probe::{cpu_time, group_members, sample, unlinked_bytes, waited_for_a_core};

use crate::value::Blob;

/// The bytes in one unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = 1024;

/// The confinement that this kernel offers.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Protection {
    landlock_abi: i32,
}

impl Protection {
    /// Asks the kernel. `DESKJUDGE_LANDLOCK_ABI` caps the answer, to test what older kernels do.
    pub fn detect() -> Result<Protection, String> {
        const ASK_VERSION: libc::c_long = 1;
        // SAFETY: with this flag the call reads no memory, and only returns a number.
        let offered = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) } as i32;
        let cap = std::env::var("DESKJUDGE_LANDLOCK_ABI").ok().and_then(|cap| cap.parse().ok());
        let landlock_abi = offered.min(cap.unwrap_or(i32::MAX));
        if landlock_abi < 1 {
            return Err(
                "this kernel offers no Landlock; it needs Linux 5.13 or later with `landlock` among its `lsm=` modules"
                    .to_owned(),
            );
        }
        if rustix::thread::secure_computing_mode().is_err() || syscalls::architecture().is_err() {
            return Err("this kernel or processor offers no seccomp filters".to_owned());
        }
        Ok(Protection { landlock_abi })
    }

    /// The protections in force, in a line.
    pub fn summary(self) -> String {
        format!("Landlock ABI {}, seccomp allow list, no capabilities, resource limits", self.landlock_abi)
    }

    /// What this kernel does less well than a newer one.
    pub fn gaps(self) -> Vec<&'static str> {
        let known = [
            (self.landlock_abi < 2, "files cannot be moved between scratch folders; Linux 5.19 mends that"),
            (
                !self.scopes_signals(),
                "a plugin's own children cannot be signalled, and each case starts more slowly; Linux 6.12 mends that",
            ),
        ];
        known.into_iter().filter_map(|(applies, gap)| applies.then_some(gap)).collect()
    }

    fn scopes_signals(self) -> bool {
        self.landlock_abi >= 6
    }

    pub(super) fn ruleset(self, readable: &[PathBuf], scratch: &Path) -> io::Result<OwnedFd> {
        paths::ruleset(self.landlock_abi.into(), readable, scratch).map_err(io::Error::other)
    }

    /// The filter that a fork server gives each fork, as bytes.
    pub(super) fn fork_filter(self) -> io::Result<Vec<u8>> {
        let program = syscalls::case_filter(true, !self.scopes_signals()).map_err(io::Error::other)?;
        Ok(program
            .iter()
            .flat_map(|i| [&i.code.to_ne_bytes()[..], &[i.jt, i.jf], &i.k.to_ne_bytes()].concat())
            .collect())
    }
}

/// This program, even if its file has been replaced since it started.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

/// A read-only copy of `content`. It is a file, since fast readers map their input, and a copy, so
/// that it tells nothing about where the cases are.
pub fn input_file(content: Option<&Blob>) -> io::Result<OwnedFd> {
    let mut file = File::from(rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    if let Some(content) = content {
        content.copy_to(&mut file)?;
        file.rewind()?;
    }
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file.into())
}

/// Lets a pipe that carries a lot do so in fewer turns.
pub fn widen_pipe(pipe: &OwnedFd) {
    // A pipe that stays narrow is only slower.
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}
