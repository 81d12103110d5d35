//! The call at which a design class went wrong.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// The first call that crashed or gave a wrong result, and what led up to it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FailedCall {
    /// The call.
    pub call: CallRecord,
    /// In order: the constructor, the last few calls with the same first argument, and the calls just before it.
    pub earlier: Vec<CallRecord>,
}

/// One call of a design class.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CallRecord {
    /// Its place among the case's calls. The constructor is 0.
    pub index: usize,
    /// The method's name, or the class's.
    pub method: String,
    /// Its arguments in their notation, cut if they are long.
    pub arguments: String,
    /// What it returned, cut if that is long. Absent for `void`, and where the run gave no answer.
    #[serde(skip_serializing_if = "is_default")]
    pub returned: Option<String>,
}
