//! The command line: one file per command.

mod doctor;
mod exit;
mod grade;
mod output;
mod problems;
mod progress;
mod render;
mod sessions;
mod shared;
mod suite;
mod watch;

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
    /// Grade submissions: answer files, functions, programs or plugins
    Grade(grade::Arguments),
    #[command(flatten)]
    Sessions(sessions::Command),
    #[command(flatten)]
    Problems(problems::Command),
    #[command(flatten)]
    Suite(suite::Command),
    /// Show what works on this machine, and how to mend the rest
    Doctor,
}

/// Runs the `deskjudge` command with this process's arguments, and returns its exit code.
pub fn run_command_line() -> ExitCode {
    let Arguments { command, shared } = Arguments::parse();
    let ended = match command {
        Command::Grade(arguments) => grade::run(arguments, &shared),
        Command::Doctor => doctor::run(&shared),
        Command::Sessions(command) => command.run(&shared),
        Command::Problems(command) => command.run(&shared),
        Command::Suite(command) => command.run(&shared),
    };
    let exit = ended.unwrap_or_else(|error| exit::complain(&error));
    ExitCode::from(exit as u8)
}
