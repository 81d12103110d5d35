//! Recognises a file's kind and language, builds it once, then turns inputs into outputs. It serves
//! submissions, references, checkers, validators and generators alike.

mod engine;
mod fence;
pub mod helpers;
mod plugin;
mod plugin_build;
mod program;
mod reading;
mod recognise;
mod unbuilt;
mod worker;

pub use engine::{Engine, EngineOptions};
pub use plugin::{plugin_files, plugin_paths};
pub use program::Program;
pub use reading::{NoAnswer, Run, conform};
pub use recognise::{Recognised, can_grade};
pub use unbuilt::Unbuilt;
pub use worker::{CaseLimits, Standing, Worker, self_test};
