//! Saved results, and the folder that reports are written to.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{Caller, JudgeFault, Service, read};
use crate::outcome::Results;
use crate::report;
use crate::session::{Store, merge};

/// The most that one `results.json` may hold.
pub const LARGEST_RESULTS: u64 = 4 << 30;

impl Service {
    /// Reads saved results and joins them. Each path is a `results.json`, or the folder that holds one.
    pub fn merge(&self, paths: &[PathBuf], caller: &Caller) -> anyhow::Result<Results> {
        let mut parts = Vec::new();
        for path in paths {
            let path = if path.is_dir() { path.join("results.json") } else { path.clone() };
            let name = path.display().to_string();
            parts.push((name.clone(), report::json::parse(&read(&path, LARGEST_RESULTS)?).context(name)?));
        }
        let merged = merge(parts).map_err(anyhow::Error::msg)?;
        caller.warn(merged.warnings);
        Ok(merged.results)
    }

    /// Writes every report into `folder`.
    pub fn publish(&self, results: &Results, folder: &Path, caller: &Caller) -> anyhow::Result<()> {
        publish(&open_store(folder, caller)?, folder, results)
    }
}

/// Takes the folder, once no other command is writing to it.
pub fn open_store(folder: &Path, caller: &Caller) -> anyhow::Result<Store> {
    let waiting = || caller.note(&format!("waiting for another deskjudge to finish with {}", folder.display()));
    Store::open(folder, &caller.cancel, waiting)
        .with_context(|| format!("cannot write reports to {}", folder.display()))
}

pub fn publish(store: &Store, folder: &Path, results: &Results) -> anyhow::Result<()> {
    let published = store.publish(&report::files(results));
    published.with_context(|| format!("cannot write reports to {}", folder.display())).context(JudgeFault)
}
