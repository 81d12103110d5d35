//! How a submission's time and memory grow with the size of its input.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A rate of growth. Rates that measurements cannot tell apart share a band.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Band {
    /// 1 or log n.
    Sublinear,
    /// n or n log n.
    Linear,
    /// n².
    Quadratic,
    /// n³.
    Cubic,
    /// Much faster than n⁴, from small sizes on.
    Exponential,
    /// The measurements do not settle it.
    #[default]
    Unclear,
}

impl Band {
    /// The band as it is saved.
    pub fn name(self) -> &'static str {
        match self {
            Band::Sublinear => "sublinear",
            Band::Linear => "linear",
            Band::Quadratic => "quadratic",
            Band::Cubic => "cubic",
            Band::Exponential => "exponential",
            Band::Unclear => "unclear",
        }
    }
}

/// The measured growth of one submission, with its evidence. It changes no verdict and no score.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Complexity {
    /// How its CPU time grows.
    pub time: Band,
    /// How its memory beyond the input grows.
    pub space: Band,
    /// The problem's `complexity`.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// What n is, in words, such as "the size of nums".
    #[serde(skip_serializing_if = "is_default")]
    pub grows: Option<String>,
    /// The slowest family of inputs, if it stood out.
    #[serde(skip_serializing_if = "is_default")]
    pub worst: Option<String>,
    /// Why nothing was measured, or why the measuring ended early.
    #[serde(skip_serializing_if = "is_default")]
    pub note: Option<String>,
    /// What the figures include.
    pub meter: Meter,
    /// The measurements, in order of size.
    pub points: Vec<Point>,
    /// For exponential work, runs on larger inputs that were stopped early, with the peak memory of their process.
    #[serde(skip_serializing_if = "is_default")]
    pub cut_short: Vec<Point>,
    /// The `points` of the problem's own solution; only after `batch`.
    #[serde(skip_serializing_if = "is_default")]
    pub reference: Vec<Point>,
    /// A hash of all that the measurements depend on. A regrade reuses them if it is unchanged.
    #[serde(skip_serializing_if = "is_default")]
    pub key: String,
}

/// What a submission's figures include besides its own work, and how exact they are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Meter {
    /// Whether they are those of a whole process, which also starts and reads its input, and not of one call.
    pub whole_process: bool,
    /// Whether its memory includes the answers to the calls of a class, which the driver keeps.
    pub keeps_answers: bool,
    /// How much the time of the smallest input varied.
    pub time_noise_ms: f64,
    /// How far the memory of a call may be off.
    pub memory_noise_bytes: u64,
    /// The size from which an integer or a stack frame for each element would show in that memory.
    pub memory_shows_from: u64,
}

/// The most that any family of inputs cost at one size.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Point {
    /// n.
    pub size: u64,
    /// CPU time.
    pub cpu_ms: f64,
    /// The most memory that the call held, with its stack and its result. Not every size has it.
    #[serde(skip_serializing_if = "is_default")]
    pub memory_bytes: Option<u64>,
    /// The slowest family.
    pub family: String,
    /// Whether the run was stopped, so that `cpu_ms` is only a lower bound.
    #[serde(skip_serializing_if = "is_default")]
    pub timed_out: bool,
}
