//! The built-in languages, one folder each.

use super::Adapter;

/// Each language's id, the text of its `language.toml`, and its adapter.
pub const CATALOG: &[(&str, &str, &dyn Adapter)] = &[];
