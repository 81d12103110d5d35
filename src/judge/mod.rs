//! Schedules, runs, compares and scores. It emits events and never prints.

mod best_form;
mod calls;
mod cause;
mod choice;
mod describe;
mod dispatch;
mod figures;
mod grading;
mod job;
mod marking;
pub mod mistake;
mod partial;
mod patience;
mod schedule;
mod score;
mod sheet;
mod stages;
mod starter;
mod tally;

pub use best_form::{best_form, graded_form};
pub use cause::is_tiny;
pub use describe::{describe, describe_alone, results, sandbox_in_words};
pub use job::Job;
pub use marking::{mark, run_case};
pub use schedule::grade;
pub use score::{Score, missing, scored};
pub use starter::measures_from_starter;
pub use tally::GiveUp;

use crate::outcome::{CaseResult, SubmissionResult};
use crate::problem::Prepared;

/// Progress, for whoever shows or saves it. Events come from several threads. They are no part of the saved format.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// This many more cases are to be decided.
    Planned { cases: usize },
    /// This many more have been, by running them or without.
    Advanced { cases: usize },
    /// A case of the submission `file` has run. It may yet be run again, or be skipped.
    Ran { file: &'a str, case: &'a CaseResult },
    /// A submission has failed its first case, and others are still to run. `so_far` holds only that case.
    Failed { problem: &'a Prepared, so_far: &'a SubmissionResult },
    /// The job with this index is over.
    Finished { job: usize, result: &'a SubmissionResult },
    /// Something that the user should be told, though the work goes on.
    Note(&'a str),
}

/// Whoever follows the events.
pub type Listener<'a> = dyn Fn(Event<'_>) + Sync + 'a;
