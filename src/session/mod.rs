//! Mock-interview sessions: who handed in what, which attempt counts, and where results are kept.

pub mod attempts;
mod intake;
mod layout;
mod merge;
mod names;
mod opening;
mod roster;
mod settings;
mod shard;
mod store;

use std::collections::BTreeMap;

pub use merge::merge;
pub use opening::{Place, open};
pub use settings::Settings;
pub use shard::Shard;
pub use store::Store;

use crate::files::Submission;
use crate::outcome::{CandidateRecord, SessionRecord, SubmissionResult, UngradedFile};

/// What was handed in.
#[derive(Default)]
pub struct Session {
    /// The ids of the problems, in report order.
    pub problems: Vec<String>,
    /// In report order.
    pub candidates: Vec<Candidate>,
    pub ungraded: Vec<UngradedFile>,
    /// What whoever grades it should be told.
    pub warnings: Vec<String>,
    settings: Settings,
    shard: Option<Shard>,
}

/// A candidate and their work.
pub struct Candidate {
    pub record: CandidateRecord,
    /// By problem, from the first attempt to the last.
    pub attempts: BTreeMap<String, Vec<Submission>>,
}

impl Session {
    /// What saved results say about it.
    pub fn record(&self) -> SessionRecord {
        SessionRecord {
            title: self.settings.title.clone().unwrap_or_default(),
            weights: self.settings.weights.clone(),
            counting: self.settings.counting,
            candidates: self.candidates.iter().map(|candidate| candidate.record.clone()).collect(),
            ungraded: self.ungraded.clone(),
            shard: self.shard.map(|shard| [shard.index, shard.count]),
        }
    }
    /// Keeps one shard's candidates. Files that are nobody's go with the first shard.
    pub fn keep(&mut self, shard: Shard) {
        self.shard = Some(shard);
        let candidates = std::mem::take(&mut self.candidates).into_iter().enumerate();
        self.candidates = candidates.filter_map(|(place, candidate)| shard.holds(place).then_some(candidate)).collect();
        let is_kept = |id: &String| self.candidates.iter().any(|candidate| candidate.record.id == *id);
        self.ungraded.retain(|file| file.candidate.as_ref().map_or(shard.index == 1, is_kept));
    }
}

/// What makes two results, from different runs, those of the same submission.
pub fn identity(result: &SubmissionResult) -> [String; 3] {
    [&result.candidate, &result.problem, &result.file].map(String::clone)
}
