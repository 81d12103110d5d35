//! The folder that `--out` names.

use std::path::Path;

use anyhow::Context;

use super::{JudgeFault, output};
use crate::outcome::Results;
use crate::report;
use crate::session::Store;

/// Takes the folder, once no other command is writing to it.
pub fn open(folder: &Path) -> anyhow::Result<Store> {
    let waiting = || output::note(&format!("waiting for another deskjudge to finish with {}", folder.display()));
    Store::open(folder, waiting).with_context(|| format!("cannot write reports to {}", folder.display()))
}

/// Writes every report, and says where to start reading.
pub fn publish(store: &Store, folder: &Path, results: &Results) -> anyhow::Result<()> {
    let published = store.publish(&report::files(results));
    published.with_context(|| format!("cannot write reports to {}", folder.display())).context(JudgeFault)?;
    output::note(&format!("report: {}", folder.join("index.html").display()));
    Ok(())
}
