//! `deskjudge report`

use std::path::PathBuf;

use super::progress::follow;
use super::render::{note_report, print_results};
use super::{Exit, Shared};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The results.json of each part, or the folder that holds it
    #[arg(required = true, value_name = "RESULTS")]
    parts: Vec<PathBuf>,
    /// Also write every report into this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Merge the parts even if they seem to be of different sessions
    #[arg(long)]
    as_one: bool,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let service = shared.service();
    let merged = follow("reading", |caller| service.merge(&arguments.parts, arguments.as_one, caller))?;
    print_results(&merged.results, shared.format)?;
    if let Some(folder) = &arguments.out {
        follow("writing", |caller| service.publish(&merged, folder, caller))?;
        note_report(folder);
    }
    Ok(Exit::Success)
}
