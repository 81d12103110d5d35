//! The command line: one file per command.

mod add;
mod answers;
mod batch;
mod check;
mod completions;
mod copy;
mod doctor;
mod exit;
mod generate;
mod grade;
mod handout;
mod history;
mod import;
mod init;
mod list;
mod making;
mod new;
mod output;
mod progress;
mod render;
mod report;
mod schema;
mod serve;
mod shared;
mod show;
mod solve;
mod start;
mod stress;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use exit::Exit;
use shared::{Format, Shared};

/// An offline, sandboxed judge for coding interviews
#[derive(Debug, Parser)]
#[command(name = "deskjudge", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the problems
    List(list::Arguments),
    /// Print a problem's statement and samples
    Show(show::Arguments),
    /// Print the reference answer to an input
    Solve(solve::Arguments),
    /// Print a starter file, or a blank answer sheet
    Start(start::Arguments),
    /// Write what a candidate may have: the statement as a page, starters, and a workspace with the samples
    Handout(handout::Arguments),
    /// Grade submissions: answer files, functions, programs or plugins
    Grade(grade::Arguments),
    /// Grade a whole mock-interview session, and write its reports
    Batch(batch::Arguments),
    /// Hold a live interview in the browser: an editor for each candidate, and a page for the interviewer
    Serve(serve::Arguments),
    /// Render saved results again, merging several
    Report(report::Arguments),
    /// Show each candidate across several sessions: scores, marks, tags, mistakes and the problems that they have had
    History(history::Arguments),
    /// Make a workspace with the two games and a folder for a session
    Init(init::Arguments),
    /// Copy a built-in problem into the workspace, to edit it
    Copy(copy::Arguments),
    /// Make a new problem
    New(new::Arguments),
    /// Make a problem from an ICPC package, a folder of cases, Competitive Companion's JSON or a saved page
    Import(import::Arguments),
    /// Add a case to a problem
    Add(add::Arguments),
    /// Generate a whole suite of cases, or add some to one group
    Gen(generate::Arguments),
    /// Verify problems, their cases and their solutions, and show how strong each suite is
    Check(check::Arguments),
    /// Search for the smallest input on which a submission fails
    Stress(stress::Arguments),
    /// Show what works on this machine, and how to mend the rest
    Doctor,
    /// Print the JSON Schema of a kind of file, for editors
    Schema(schema::Arguments),
    /// Print completions for a shell
    Completions(completions::Arguments),
}

/// Runs the `deskjudge` command with this process's arguments, and returns its exit code.
pub fn run_command_line() -> ExitCode {
    crate::sandbox::return_large_blocks();
    let CommandLine { command, shared } = CommandLine::parse();
    let ended = match command {
        Command::List(arguments) => list::run(&arguments, &shared),
        Command::Copy(arguments) => arguments.run(&shared),
        Command::Show(arguments) => arguments.run(&shared),
        Command::Solve(arguments) => arguments.run(&shared),
        Command::Start(arguments) => arguments.run(&shared),
        Command::Handout(arguments) => handout::run(arguments, &shared),
        Command::Grade(arguments) => grade::run(&arguments, &shared),
        Command::Batch(arguments) => batch::run(arguments, &shared),
        Command::Serve(arguments) => arguments.run(&shared),
        Command::Report(arguments) => report::run(&arguments, &shared),
        Command::History(arguments) => history::run(&arguments, &shared),
        Command::Init(arguments) => arguments.run(&shared),
        Command::New(arguments) => arguments.run(&shared),
        Command::Import(arguments) => import::run(&arguments, &shared),
        Command::Add(arguments) => arguments.run(&shared),
        Command::Gen(arguments) => generate::run(&arguments, &shared),
        Command::Check(arguments) => check::run(&arguments, &shared),
        Command::Stress(arguments) => stress::run(&arguments, &shared),
        Command::Doctor => doctor::run(&shared),
        Command::Schema(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(),
    };
    let exit = ended.unwrap_or_else(|error| exit::complain(&error));
    ExitCode::from(exit as u8)
}
