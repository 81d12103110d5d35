//! What an earlier batch into the same folder found.

use std::collections::HashMap;

use anyhow::Context;

use super::output;
use super::report::LARGEST_RESULTS;
use crate::outcome::SubmissionResult;
use crate::report::json::{self, Unreadable};
use crate::session::attempts::Marks;
use crate::session::{Store, identity};
use crate::text::read_limited;

#[derive(Default)]
pub struct Earlier {
    /// As the last finished batch reported them.
    pub marks: Marks,
    /// The newest result of each submission, from that batch or from one that was cut short.
    results: HashMap<[String; 3], SubmissionResult>,
}

impl Earlier {
    /// With `rerun`, only the marks are kept.
    pub fn load(store: &Store, rerun: bool) -> anyhow::Result<Earlier> {
        let saved = saved(store)?;
        let marks = Marks::of(&saved);
        if rerun {
            return Ok(Earlier { marks, results: HashMap::new() });
        }
        let journalled = store.journalled().context("cannot read the journal of the last batch")?;
        let results = saved.into_iter().chain(journalled).map(|result| (identity(&result), result)).collect();
        Ok(Earlier { marks, results })
    }

    pub fn result(&self, candidate: &str, problem: &str, file: &str) -> Option<&SubmissionResult> {
        self.results.get(&[candidate, problem, file].map(str::to_owned))
    }

    /// Lets go of the results, which are as large as the new ones.
    pub fn into_marks(self) -> Marks {
        self.marks
    }
}

fn saved(store: &Store) -> anyhow::Result<Vec<SubmissionResult>> {
    let Some(path) = store.saved_results() else { return Ok(Vec::new()) };
    let bytes = read_limited(&path, LARGEST_RESULTS).with_context(|| format!("cannot read {}", path.display()))?;
    match json::parse(&bytes) {
        Ok(results) => Ok(results.submissions),
        Err(newer @ Unreadable::Newer(_)) => Err(newer).with_context(|| path.display().to_string()),
        Err(damage) => {
            output::note(&format!("warning: {}: {damage}; everything is graded again", path.display()));
            Ok(Vec::new())
        }
    }
}
