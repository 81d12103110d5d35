//! `deskjudge report`

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::out;
use super::render::print_results;
use super::{Exit, Shared, output};
use crate::outcome::Results;
use crate::report::json;
use crate::session::{Merged, merge};
use crate::text::read_limited;

/// The most that one `results.json` may hold.
pub const LARGEST_RESULTS: u64 = 4 << 30;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The results.json of each part, or the folder that holds it
    #[arg(required = true, value_name = "RESULTS")]
    parts: Vec<PathBuf>,
    /// Also write every report into this folder
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let parts = arguments.parts.iter().map(|path| read(path)).collect::<anyhow::Result<_>>()?;
    let Merged { results, warnings } = merge(parts).map_err(anyhow::Error::msg)?;
    print_results(&results, shared.format)?;
    for warning in warnings {
        output::note(&format!("warning: {warning}"));
    }
    if let Some(folder) = &arguments.out {
        out::publish(&out::open(folder)?, folder, &results)?;
    }
    Ok(Exit::Success)
}

fn read(path: &Path) -> anyhow::Result<(String, Results)> {
    let path = if path.is_dir() { path.join("results.json") } else { path.to_owned() };
    let name = path.display().to_string();
    let bytes = read_limited(&path, LARGEST_RESULTS).with_context(|| format!("cannot read {name}"))?;
    let results = json::parse(&bytes).with_context(|| name.clone())?;
    Ok((name, results))
}
