//! Compilers that are kept running, so that a build is a fork and not the start of a runtime.
//!
//! Such a build command is a fork server if it finds a socket on descriptor 3. Each fork builds the files in the
//! folder `build` below the server's working folder. No submission is ever read in the server itself.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::sandbox::{Cell, ForkServer};

/// A server takes longer to start than a build, so a run that needs no more builds than this starts none.
const COLD_BUILDS: usize = 2;

/// The compilers that no thread is using.
#[derive(Default)]
pub struct WarmCompilers {
    idle: Mutex<Vec<WarmCompiler>>,
    builds: AtomicUsize,
}

/// A running compiler, and the place that it runs in.
pub(super) struct WarmCompiler {
    /// A hash of its command, its environment and what it may read.
    pub key: String,
    pub server: ForkServer,
    pub cell: Cell,
}

impl WarmCompilers {
    /// Counts a build, and says whether there have been enough for a server to pay.
    pub(super) fn is_worth_using(&self) -> bool {
        self.builds.fetch_add(1, Ordering::Relaxed) >= COLD_BUILDS
    }

    pub(super) fn take(&self, key: &str) -> Option<WarmCompiler> {
        let mut idle = self.idle();
        idle.iter().position(|compiler| compiler.key == key).map(|index| idle.swap_remove(index))
    }

    pub(super) fn put_back(&self, compiler: WarmCompiler) {
        self.idle().push(compiler);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<WarmCompiler>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
