//! `deskjudge completions`

use clap::CommandFactory;

use crate::cli::{Arguments, Exit, output};

#[derive(Debug, clap::Args)]
pub struct Completions {
    /// The shell that will load them
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Exit> {
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "deskjudge", &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Exit::Success)
    }
}
