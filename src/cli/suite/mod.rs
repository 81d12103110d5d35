//! Commands about suite.

use super::{Exit, Shared};

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _shared: &Shared) -> anyhow::Result<Exit> {
        match self {}
    }
}
