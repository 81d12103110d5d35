//! A drawing of a case, as data, so that a report can draw it without knowing the game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A binary tree with coloured nodes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Figure {
    /// One sentence on what is drawn.
    pub caption: String,
    /// The nodes. The root is first, and every child comes after its parent.
    pub nodes: Vec<FigureNode>,
    /// What each colour stands for.
    pub legend: Vec<(Role, String)>,
}

/// A node of a [`Figure`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FigureNode {
    /// The text inside the node.
    pub label: String,
    /// The index of the left child.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<usize>,
    /// The index of the right child.
    #[serde(skip_serializing_if = "is_default")]
    pub right: Option<usize>,
    /// Its colour.
    #[serde(skip_serializing_if = "is_default")]
    pub role: Role,
}

/// The part that a node plays, which gives it its colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Nothing special.
    #[default]
    Plain,
    /// The opponent's node.
    Opponent,
    /// The winning move.
    Move,
    /// The region on the left of the opponent's node.
    LeftRegion,
    /// The region on its right.
    RightRegion,
    /// The region on its parent's side.
    ParentRegion,
    /// Taken away by the winning move.
    Removed,
}
