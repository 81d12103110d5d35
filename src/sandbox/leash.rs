//! Stopping one run early, from another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A bound on a run's CPU time below its limit, which may change while it runs. Clones share it.
#[derive(Debug, Clone, Default)]
pub struct Leash(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    length: Option<Duration>,
    has_stopped_a_run: bool,
}

impl Leash {
    /// Has a run stopped once it has used `length`. Zero stops it within a tick, even if it sleeps.
    pub fn set(&self, length: Option<Duration>) {
        self.state().length = length;
    }

    /// Whether it has stopped a run since the last [`Leash::reset`]. Such a run says nothing about its case.
    pub fn has_stopped_a_run(&self) -> bool {
        self.state().has_stopped_a_run
    }

    /// Makes it ready for the next case.
    pub fn reset(&self) {
        *self.state() = State::default();
    }

    /// Whether a run that has used `cpu` must stop, which is then remembered.
    pub(super) fn stops(&self, cpu: Duration) -> bool {
        let mut state = self.state();
        state.has_stopped_a_run |= state.length.is_some_and(|length| cpu >= length);
        state.has_stopped_a_run
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
