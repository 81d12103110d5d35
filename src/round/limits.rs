//! What a round accepts and keeps. `docs/reference/room.md` states each of these.

/// Bytes of one piece of code, of a candidate's own input, and of a note.
pub const TEXT: usize = 64 << 10;
/// Submissions of one candidate to one problem.
pub const ATTEMPTS: usize = 100;
/// Runs that wait or are under way.
pub const QUEUE: usize = 200;
/// The most that the timer can be started with, or extended by at once.
pub const MINUTES: f64 = 7.0 * 24.0 * 60.0;
