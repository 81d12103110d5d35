//! `deskjudge init`

use std::path::PathBuf;

use super::{Exit, Shared, output};
use crate::service::workspace::FIRST_SESSION;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Where to make it [default: here]. Nothing that exists is changed
    dir: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let done = shared.service().init(&self.dir.unwrap_or_default())?;
        if json {
            output::print_json(&done)?;
        } else {
            let made = done.made.iter().map(|path| format!("made {path}\n"));
            let kept = done.kept.iter().map(|path| format!("kept {path}, which exists\n"));
            output::print(&made.chain(kept).collect::<String>())?;
            output::note(&format!(
                "In the workspace, put each candidate's files in {FIRST_SESSION}/NAME/, then run `deskjudge batch {FIRST_SESSION}`."
            ));
        }
        Ok(Exit::Success)
    }
}
