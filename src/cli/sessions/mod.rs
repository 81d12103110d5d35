//! Commands about sessions, and about problems that come from elsewhere.

mod batch;
mod import;
mod out;
mod regrade;
mod report;

use super::{Exit, Shared};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Grade a whole mock-interview session, and write its reports
    Batch(batch::Arguments),
    /// Render saved results again, merging several
    Report(report::Arguments),
    /// Make a problem from an ICPC package, a folder of cases, Competitive Companion's JSON or a saved page
    Import(import::Arguments),
}

impl Command {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        match self {
            Command::Batch(arguments) => batch::run(&arguments, shared),
            Command::Report(arguments) => report::run(&arguments, shared),
            Command::Import(arguments) => import::run(&arguments, shared),
        }
    }
}
