//! Recognises a file's kind and language, builds it once, then turns inputs into outputs. It serves
//! submissions, references, checkers, validators and generators alike.

mod case;
mod code;
mod code_build;
mod engine;
mod fence;
pub mod helpers;
mod pasted;
mod plugin;
mod plugin_build;
mod probing;
mod program;
mod reading;
mod recognise;
mod self_test;
mod sharing;
mod supplier;
mod unbuilt;
mod worker;

pub use case::Standing;
pub use code_build::look_for_checks;
pub use engine::{Engine, EngineOptions};
pub use plugin::{plugin_files, plugin_paths};
pub use probing::{Aim, Call};
pub use program::{CaseLimits, Program};
pub use reading::{NoAnswer, Run, conform};
pub use recognise::{Form, Recognised, can_grade, forms};
pub use self_test::self_test;
pub use unbuilt::Unbuilt;
pub use worker::Worker;
