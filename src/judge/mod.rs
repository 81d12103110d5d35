//! Schedules, runs, compares and scores. It emits events and never prints.

mod checker;
mod describe;
mod entry;
mod examiner;
mod identify;
mod marker;
pub mod mistake;
mod reference;
mod schedule;
mod score;
mod suite;
mod tally;
mod tools;

pub use describe::{describe, record};
pub use entry::Job;
pub use examiner::{Contestant, Examiner};
pub use identify::identify;
pub use reference::{complete, replace_reference};
pub use schedule::grade;
pub use score::{missing, restrict, scored};
pub use tools::solution;

use crate::outcome::SubmissionResult;
use crate::runner::Unbuilt;

/// Choices that apply to every job.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Run every case, even after three time-outs in its group.
    pub all: bool,
}

/// Progress, for whoever shows or saves it. Events come from several threads.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// This many more cases are to be decided.
    Planned { cases: usize },
    /// This many more have been.
    Advanced { cases: usize },
    /// The job with this index is over.
    Finished { job: usize, result: &'a SubmissionResult },
}

/// What is no candidate's fault.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// A mistake in a problem or on the command line.
    #[error("{0}")]
    Author(String),
    /// The judge's own failure.
    #[error("{0}")]
    Judge(String),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::Judge(error.to_string())
    }
}

impl From<Unbuilt> for Error {
    fn from(unbuilt: Unbuilt) -> Error {
        match unbuilt {
            Unbuilt::Compile(output) => Error::Author(output),
            Unbuilt::Toolchain(why) | Unbuilt::Judge(why) => Error::Judge(why),
        }
    }
}
