//! Mock-interview sessions: who handed in what, which attempt counts, and where results are kept.

mod assessment;
pub mod attempts;
mod downloads;
mod editing;
mod entry;
mod intake;
mod kinship;
mod layout;
mod merge;
mod names;
mod opening;
mod order;
mod owners;
mod people;
mod roles;
mod roster;
mod settings;
mod shard;
mod store;
mod strays;
mod tables;

use std::collections::BTreeMap;

pub use editing::SettingsEdit;
pub use kinship::{Kinship, Traits};
pub use layout::can_be_a_home;
pub use merge::merge;
pub use names::{candidate_order, key, squashed};
pub use opening::{Place, look, open};
pub use roles::is_named_as_attempt;
pub use settings::Settings;
pub use shard::Shard;
pub use store::Store;

use crate::files::Submission;
use crate::outcome::{AssignedFile, CandidateRecord, Doubt, Plan, SessionRecord, SubmissionResult, UngradedFile};

/// What was handed in.
#[derive(Default)]
pub struct Session {
    /// The ids of the problems, in report order.
    pub problems: Vec<String>,
    /// In report order.
    pub candidates: Vec<Candidate>,
    pub ungraded: Vec<UngradedFile>,
    assigned: Vec<AssignedFile>,
    doubts: Vec<Doubt>,
    handed_in: BTreeMap<String, String>,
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
    /// Whether its settings ask for complexity to be measured.
    pub fn wants_complexity(&self) -> bool {
        self.settings.complexity
    }

    /// What saved results say about it.
    pub fn record(&self) -> SessionRecord {
        SessionRecord {
            title: self.settings.title.clone().unwrap_or_default(),
            date: self.settings.date.clone(),
            rubric: self.settings.rubric.clone(),
            weights: self.settings.weights.clone(),
            counting: self.settings.counting,
            candidates: self.candidates.iter().map(|candidate| candidate.record.clone()).collect(),
            ungraded: self.ungraded.clone(),
            assigned: self.assigned.clone(),
            doubts: self.doubts.clone(),
            handed_in: self.handed_in.clone(),
            shard: self.shard.map(|shard| [shard.index, shard.count]),
        }
    }

    /// Whether it holds `file`, and `[files]` says nothing about that.
    pub fn has_guessed_about(&self, file: &str) -> bool {
        let is_held = self.assigned.iter().any(|it| it.file == file) || self.ungraded.iter().any(|it| it.file == file);
        is_held && self.settings.assignment(file).is_none()
    }

    /// What would be graded.
    pub fn plan(&self) -> Plan {
        let mut session = self.record();
        let mut by_file: BTreeMap<_, _> = session.assigned.drain(..).map(|it| (it.file.clone(), it)).collect();
        for candidate in &self.candidates {
            for attempt in self.problems.iter().filter_map(|id| candidate.attempts.get(id)).flatten() {
                session.assigned.extend(by_file.remove(&attempt.name));
            }
        }
        Plan { problems: self.problems.clone(), session }
    }

    /// Keeps one shard's candidates. Files that are nobody's go with the first shard.
    pub fn keep(&mut self, shard: Shard) {
        self.shard = Some(shard);
        let candidates = std::mem::take(&mut self.candidates).into_iter().enumerate();
        self.candidates = candidates.filter_map(|(place, candidate)| shard.holds(place).then_some(candidate)).collect();
        let is_kept = |id: &String| self.candidates.iter().any(|candidate| candidate.record.id == *id);
        self.ungraded.retain(|file| file.candidate.as_ref().map_or(shard.index == 1, is_kept));
        self.assigned.retain(|file| is_kept(&file.candidate));
        self.doubts.retain(|doubt| is_kept(&doubt.candidate));
    }
}

/// What makes two results, from different runs, those of the same submission.
pub fn identity(result: &SubmissionResult) -> [String; 3] {
    [&result.candidate, &result.problem, &result.file].map(String::clone)
}
