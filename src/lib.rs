//! An offline, sandboxed judge for coding interviews.

mod author;
mod cli;
mod compare;
mod games;
mod judge;
mod language;
mod outcome;
mod problem;
mod report;
mod runner;
mod sandbox;
mod session;
mod text;
mod value;

pub use cli::run_command_line;
pub use outcome::Verdict;
pub use value::Value;
