//! Built-in problems that nobody set. Every problem of a session counts in everybody's total, so one
//! candidate's practice file must not add one.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Context, Entry};
use crate::problem::Evidence;

/// Leaves ungraded the files for a built-in that fewer than half of the candidates handed in,
/// unless the session has set its problems, or holds no work on any but built-in ones.
pub fn set_aside(entries: &mut [Entry], context: Context) {
    let mut takers: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for entry in entries.iter() {
        if let (Some(header), Some(owner)) = (entry.header(), entry.owner) {
            takers.entry(header.id.clone()).or_default().insert(owner);
        }
    }
    if !context.set.is_empty() || !takers.keys().any(|id| context.library.owns(id)) {
        return;
    }
    let candidates = takers.values().flatten().collect::<BTreeSet<_>>().len();
    for entry in entries {
        let Ok((header, evidence)) = entry.problem else { continue };
        let is_rare = takers.get(&header.id).is_none_or(|takers| 2 * takers.len() < candidates);
        if is_rare && evidence != Evidence::Stated && !context.library.owns(&header.id) {
            let remedy = "to grade that, list it under `problems` in session.toml";
            // It stays, as it may be a helper.
            entry.is_gradable = false;
            entry.problem = Err(format!("it looks like an answer to {}, which few handed in; {remedy}", header.id));
        }
    }
}
