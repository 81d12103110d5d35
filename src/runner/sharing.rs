//! Which cases may share a fork, if the runtime says that the code allows it, or go on sharing a runtime.
//!
//! A shared fork saves about two milliseconds, so it is tried only for cases that look as if they take no longer than
//! a few. Its result counts only if it is an answer, given far below every limit. Any other case gets a fork of its
//! own, and so do the cases after it until one is light again.
//!
//! A shared runtime's heap is set when it starts, and a large case is due a larger one than a small case. So that it
//! need not start again for each, it gets a roomy one. A result counts there only if it took far less memory than the
//! limit. After the first that did not, each case gets just the heap that it is due.

use std::time::Duration;

use super::{Run, Worker};
use crate::outcome::Verdict;
use crate::sandbox::Usage;

/// The most bytes of arguments and expected answer in a case that may share.
const LARGEST_CASE: u64 = 16 << 10;
/// The most that a light case uses. A trivial one reads about half of this memory, in the runtime's own pages.
const LIGHT: Usage = Usage { cpu: Duration::from_millis(10), wall: Duration::MAX, memory: 8 << 20 };
/// Nor does it use more than its limits divided by this. A case in a shared fork is stopped at this many times the time.
const MARGIN: u32 = 3;
/// The MiB that a roomy heap has beyond the limit.
const ROOM_MIB: u64 = 512;

impl Worker<'_> {
    /// The further MiB of heap that serve nearly every case, if it may have them.
    pub(super) fn roomy_heap_mib(&self) -> Option<u64> {
        let program = &self.program;
        let stays = program.shares_a_runtime() && !program.must_be_alone();
        (stays && program.mode.guards_a_score() && !self.needs_exact_heap).then_some(ROOM_MIB)
    }

    /// Whether `run` took so little memory that the size of the heap cannot have mattered.
    pub(super) fn is_frugal(&self, run: &Run) -> bool {
        run.usage.memory <= self.limits.memory / 4
            && !run.answer.as_ref().is_err_and(|it| it.verdict == Verdict::MemoryLimit)
    }

    /// Whether what `run` has left in a shared runtime could bring the next case near the limit, or hide what that takes.
    pub(super) fn is_bloated(&self, run: &Run) -> bool {
        let may_be = run.usage.memory + self.limits.overhead.memory > self.limits.memory / 4;
        // With a quarter for the next case, that is still short of the limit.
        may_be && (self.roomy_heap_mib().is_none() || self.shared_growth().is_none_or(|it| it > self.limits.memory / 2))
    }

    /// For how much CPU time to try a shared fork, if at all, on a case whose arguments and answer have this many bytes.
    pub(super) fn may_share_a_fork(&self, bytes: u64) -> Option<Duration> {
        let is_plain =
            self.supplier.is_none() && !self.program.mode.runs_all_sizes_alike() && !self.program.must_be_alone();
        let may = is_plain && self.was_light && bytes <= LARGEST_CASE;
        may.then_some(self.limits.cpu.min(LIGHT.cpu * MARGIN))
    }

    /// Whether `run` is an answer that took so little that the state of its process cannot have mattered.
    pub(super) fn is_light(&self, run: &Run) -> bool {
        run.answer.is_ok()
            && !run.is_spoiled
            && run.usage.cpu <= LIGHT.cpu.min(self.limits.cpu / MARGIN)
            && run.usage.memory <= LIGHT.memory.min(self.limits.memory / u64::from(MARGIN))
    }
}
