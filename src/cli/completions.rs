//! `deskjudge completions`

use clap::CommandFactory;

use super::{CommandLine, Exit, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The shell that will load them
    shell: clap_complete::Shell,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Exit> {
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "deskjudge", &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Exit::Success)
    }
}
