//! Confines, runs and measures a process. It knows no verdicts, and holds all of the crate's `unsafe`.
//!
//! # Theory of operation
//!
//! The judge never starts a stranger's code itself. It asks a *spawner*: a second, single-threaded
//! copy of this program that holds no problem data. A spawner drops its capabilities and installs a
//! seccomp allow list once, since that is the costly step. For each run it starts a child, which
//! takes its own process group, resource limits and a Landlock domain before it executes anything.
//! The spawner is outside that domain, so the child can neither signal it nor reach its channel.
//! When the child ends, or the judge's end of the channel closes, the spawner kills the whole group.
//!
//! Landlock does not guard `stat`. So where the system allows it, a spawner first takes a mount
//! namespace of its own, and covers the secret folder there. That too is done once, and not per run.
//!
//! Meanwhile the judge's thread *watches*: it drains the pipes, and samples time, memory, processes
//! and scratch space from outside. The kernel's figures at the end confirm the samples. A run
//! that is out of time gets an [`Interrupt`] and a moment to say where it was; its figures are final by then.
//!
//! A [`Cell`] is a spawner, a scratch folder and a set of paths. It runs one process after another,
//! or hosts a warm runtime as a [`ForkServer`] or a [`SharedServer`].

#![allow(unsafe_code, reason = "system calls that have no safe wrapper")]

mod allocator;
mod cell;
mod fork_server;
mod leash;
mod marks;
mod measure;
mod pool;
mod scratch;
mod secrets;
mod shared_server;
mod single_run;
mod spawner;
mod spawners;
mod spill;
mod streams;
mod watch;
mod wire;

// The one seam between systems. Both modules have the same items.
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub use allocator::return_large_blocks;
pub use cell::{Cell, Feed, Launch};
pub use fork_server::ForkServer;
pub use leash::Leash;
pub use measure::{Breach, Ending, Finished, Interrupt, Limits, Usage, signal_in_words};
pub use platform::Protection;
pub use pool::{Cancel, Pool};
pub use scratch::{Scratch, remove_folder};
pub use shared_server::SharedServer;
pub use wire::Profile;

use scratch::ScratchRoot;
use secrets::Secrets;
use spawners::Spawners;
use wire::Setup;

/// A runtime that is kept running, in either way.
pub enum Server {
    Fork(ForkServer),
    Shared(Box<SharedServer>),
}

/// The source of [`Cell`]s. It keeps idle spawners for the next cell.
pub struct Sandbox {
    protection: Option<Protection>,
    scratch: ScratchRoot,
    secrets: Option<Secrets>,
    spawners: Arc<Spawners>,
}

impl Sandbox {
    /// A sandbox whose scratch folders lie under `folder`. Without `protection` only limits apply.
    /// With it, processes cannot even look for files in the folder `secret`, if [`Sandbox::can_cover`].
    pub fn new(protection: Option<Protection>, folder: &Path, secret: Option<&Path>) -> io::Result<Sandbox> {
        let secrets = secret.filter(|_| protection.is_some()).map(Secrets::new);
        Ok(Sandbox { protection, scratch: ScratchRoot::claim(folder)?, secrets, spawners: Arc::default() })
    }

    /// Whether this system lets a folder be covered, which it finds out by trying.
    pub fn can_cover(&self) -> io::Result<bool> {
        let folder = self.scratch()?;
        let setup = Setup { profile: Profile::Alone, protection: self.protection, covered: vec![folder.path().into()] };
        Ok(!self.spawners.launch(setup)?.setup.covered.is_empty())
    }

    /// A place for processes that may read and execute under `readable`, and write only their
    /// scratch folder. Paths that do not exist are passed over.
    pub fn cell(&self, profile: Profile, readable: &[PathBuf], cancel: &Cancel) -> io::Result<Cell> {
        Cell::new(self, profile, readable, cancel)
    }

    /// An empty folder that goes away when it is dropped.
    pub fn scratch(&self) -> io::Result<Scratch> {
        self.scratch.folder()
    }

    /// Whether processes are confined, and not only limited.
    pub fn confines(&self) -> bool {
        self.protection.is_some()
    }
}

/// What every confined process may read: shared libraries and what the C library needs to start.
pub fn system_paths() -> impl Iterator<Item = PathBuf> {
    platform::SYSTEM_PATHS.iter().map(PathBuf::from)
}

/// The stack that a run gets when it asks for `wanted` bytes. macOS allows about 64 MiB.
pub fn largest_stack(wanted: u64) -> u64 {
    wanted.min(getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX))
}

/// How many cells can work at once without running out of descriptors, once this process has taken
/// all that it may have.
pub fn most_cells() -> usize {
    /// macOS refuses more, whatever its hard limit says.
    const ENOUGH: u64 = 10_240;
    /// A case and its checker, with their channels, rulesets and pipes.
    const PER_CELL: u64 = 32;
    let limit = getrlimit(Resource::Nofile);
    let wanted = Some(limit.maximum.map_or(ENOUGH, |hard| hard.min(ENOUGH)));
    let raised = limit.current.is_some()
        && limit.current < wanted
        && setrlimit(Resource::Nofile, Rlimit { current: wanted, ..limit }).is_ok();
    ((if raised { wanted } else { limit.current }).unwrap_or(ENOUGH).min(ENOUGH) / PER_CELL).saturating_sub(1).max(1)
        as usize
}
