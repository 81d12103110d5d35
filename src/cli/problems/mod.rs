//! Commands about problems.

mod add;
mod answers;
mod completions;
mod init;
mod list;
mod new;
mod schema;
mod show;
mod solve;
mod start;

use super::{Exit, Shared};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List the problems
    List,
    /// Print a problem's statement and samples
    Show(show::Show),
    /// Print the reference answer to an input
    Solve(solve::Solve),
    /// Print a starter file, or a blank answer sheet
    Start(start::Start),
    /// Make a workspace with the two games and a folder for a session
    Init(init::Init),
    /// Make a new problem
    New(new::New),
    /// Add a case to a problem
    Add(add::Add),
    /// Print the JSON Schema of a kind of file, for editors
    Schema(schema::Schema),
    /// Print completions for a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        match self {
            Command::List => list::run(shared),
            Command::Show(command) => command.run(shared),
            Command::Solve(command) => command.run(shared),
            Command::Start(command) => command.run(shared),
            Command::Init(command) => command.run(shared),
            Command::New(command) => command.run(shared),
            Command::Add(command) => command.run(shared),
            Command::Schema(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
