//! What an earlier batch into the same folder found.

use std::collections::HashMap;

use anyhow::Context;

use super::reports::LARGEST_RESULTS;
use super::{Caller, read};
use crate::outcome::SubmissionResult;
use crate::report::json::{self, Unreadable};
use crate::session::attempts::Marks;
use crate::session::{Store, identity};

/// The newest result of each submission, from the last finished batch or from one that was cut short.
#[derive(Default)]
pub struct Earlier(HashMap<[String; 3], SubmissionResult>);

impl Earlier {
    /// The results, of which `rerun` keeps none, and the marks that the last finished batch reported.
    pub fn load(store: &Store, rerun: bool, caller: &Caller) -> anyhow::Result<(Earlier, Marks)> {
        let saved = saved(store, caller)?;
        let marks = Marks::of(&saved);
        if rerun {
            return Ok((Earlier::default(), marks));
        }
        let journalled = store.journalled().context("cannot read the journal of the last batch")?;
        let results = saved.into_iter().chain(journalled).map(|result| (identity(&result), result));
        Ok((Earlier(results.collect()), marks))
    }

    pub fn result(&self, candidate: &str, problem: &str, file: &str) -> Option<&SubmissionResult> {
        self.0.get(&[candidate, problem, file].map(str::to_owned))
    }
}

fn saved(store: &Store, caller: &Caller) -> anyhow::Result<Vec<SubmissionResult>> {
    let Some(path) = store.saved_results() else { return Ok(Vec::new()) };
    match json::parse(&read(&path, LARGEST_RESULTS)?) {
        Ok(results) => Ok(results.submissions),
        Err(newer @ Unreadable::Newer(_)) => Err(newer).with_context(|| path.display().to_string()),
        Err(damage) => {
            caller.note(&format!("warning: {}: {damage}; everything is graded again", path.display()));
            Ok(Vec::new())
        }
    }
}
