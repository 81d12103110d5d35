//! Recognises a file's kind and language, builds it once, then turns inputs into outputs. It serves
//! submissions, references, checkers, validators and generators alike.

mod engine;
mod fence;
mod plugin;
mod plugin_build;
mod program;
mod reading;
mod recognise;
mod submission;
mod worker;

pub use engine::{Engine, Settings};
pub use plugin::plugin_files;
pub use program::{Program, Unbuilt};
pub use reading::{Failure, Run, conform};
pub use recognise::Recognised;
pub use submission::Submission;
pub use worker::{Allowance, Worker};
