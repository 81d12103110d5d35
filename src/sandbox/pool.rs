//! Sharing the cores among all who run processes, and calling work off.

use std::fs::{File, TryLockError};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The time between two looks at a run, or at whether to go on waiting.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// Calls off the work that was given a clone of it, within a tick.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Calls the work off.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// An error once the work has been called off.
    pub fn check(&self) -> io::Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(io::Error::other("the work was cancelled")) } else { Ok(()) }
    }

    /// Waits for the lock on `file`, unless the work is called off first.
    pub fn lock(&self, file: &File) -> io::Result<()> {
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => self.check()?,
                other => return Ok(other?),
            }
            std::thread::sleep(TICK);
        }
    }
}

/// A fixed number of seats, one for each process at work. They go to those who asked first, so a
/// job with slow cases cannot starve the others.
pub struct Pool {
    pub size: usize,
    state: Mutex<Seating>,
    changed: Condvar,
}

#[derive(Default)]
struct Seating {
    taken: usize,
    tickets: u64,
    waiting: Vec<u64>,
}

/// Seats that are given back when this is dropped.
pub struct Seats<'a>(&'a Pool, usize);

impl Pool {
    pub fn new(size: usize) -> Pool {
        Pool { size, state: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits for `count` seats.
    pub fn take(&self, count: usize, cancel: &Cancel) -> io::Result<Seats<'_>> {
        let mut state = self.state();
        state.tickets += 1;
        let ticket = state.tickets;
        state.waiting.push(ticket);
        while cancel.check().is_ok() && (state.waiting[0] != ticket || state.taken + count > self.size) {
            state = self.changed.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
        }
        state.waiting.retain(|other| *other != ticket);
        self.wake(&state);
        cancel.check()?;
        state.taken += count;
        Ok(Seats(self, count))
    }

    fn state(&self) -> MutexGuard<'_, Seating> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, state: &Seating) {
        if !state.waiting.is_empty() {
            self.changed.notify_all();
        }
    }
}

impl Drop for Seats<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.taken -= self.1;
        self.0.wake(&state);
    }
}
