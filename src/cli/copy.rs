//! `deskjudge copy`

use super::progress::follow;
use super::{Exit, Shared, output};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The built-in problem's id, alias or title
    problem: String,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let (id, folder) = follow("copying", |caller| shared.service().copy_built_in(&self.problem, caller))?;
        let folder = folder.display().to_string();
        if json {
            output::print_json(&serde_json::json!({ "problem": id, "folder": folder }))?;
        } else {
            output::print(&format!("made {folder}, which takes the place of the built-in {id}\n"))?;
        }
        Ok(Exit::Success)
    }
}
