//! What a report needs to know about a mock-interview session.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A session's settings and people.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SessionRecord {
    /// Its title.
    pub title: String,
    /// The weight of each problem in a candidate's total, by id. A problem not named weighs 1.
    pub weights: BTreeMap<String, f64>,
    /// Which of several attempts counts.
    pub counting: Counting,
    /// The candidates, in report order.
    pub candidates: Vec<CandidateRecord>,
    /// Files that were found but not graded.
    pub ungraded: Vec<UngradedFile>,
    /// `[I, N]` if these results are part I of N of the session.
    #[serde(skip_serializing_if = "is_default")]
    pub shard: Option<[u32; 2]>,
}

/// Which of a candidate's attempts at a problem counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Counting {
    /// The one with the highest score.
    #[default]
    Best,
    /// The last one.
    Last,
}

/// A candidate.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CandidateRecord {
    /// The id that submissions carry.
    pub id: String,
    /// A name to show beside the id.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The interviewer's notes, which the candidate's feedback page shows too.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Option<String>,
    /// The interviewer's total score, shown as such beside the measured one.
    #[serde(skip_serializing_if = "is_default")]
    pub score_override: Option<f64>,
    /// Whether the feedback page shows the smallest failing case even if it is hidden.
    #[serde(skip_serializing_if = "is_default")]
    pub reveal: bool,
}

/// A file that was not graded.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct UngradedFile {
    /// The file, relative to the session's folder.
    pub file: String,
    /// Whose it is, if that is known.
    #[serde(skip_serializing_if = "is_default")]
    pub candidate: Option<String>,
    /// Why it was not graded.
    pub reason: String,
}
