//! The command line: one file per command.

mod exit;
mod output;
mod problems;
mod render;
mod sessions;
mod shared;
mod suite;

use std::process::ExitCode;

use clap::Parser;

use exit::{Exit, JudgeFault};
use shared::{Format, Shared};

/// An offline, sandboxed judge for coding interviews
#[derive(Debug, Parser)]
#[command(name = "deskjudge", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Sessions(sessions::Command),
    #[command(flatten)]
    Problems(problems::Command),
    #[command(flatten)]
    Suite(suite::Command),
}

/// Runs the `deskjudge` command with this process's arguments, and returns its exit code.
pub fn run_command_line() -> ExitCode {
    let Arguments { command, shared } = Arguments::parse();
    let ended = match command {
        Command::Sessions(command) => command.run(&shared),
        Command::Problems(command) => command.run(&shared),
        Command::Suite(command) => command.run(&shared),
    };
    let exit = ended.unwrap_or_else(|error| {
        output::note(&format!("error: {error:#}"));
        if error.is::<JudgeFault>() { Exit::JudgeFailed } else { Exit::Usage }
    });
    ExitCode::from(exit as u8)
}
