//! Commands that test and strengthen a problem's suite.

mod check;
mod generate;
mod stress;

use super::{Exit, Shared};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Verify problems, their cases and their solutions, and show how strong each suite is
    Check(check::Arguments),
    /// Generate a group of cases, spread over sizes and balanced over answers
    Gen(generate::Arguments),
    /// Search for the smallest input on which a submission fails
    Stress(stress::Arguments),
}

impl Command {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        match self {
            Command::Check(arguments) => check::run(&arguments, shared),
            Command::Gen(arguments) => generate::run(&arguments, shared),
            Command::Stress(arguments) => stress::run(&arguments, shared),
        }
    }
}
