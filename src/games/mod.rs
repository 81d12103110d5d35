//! The two built-in games: solving, explaining, validating, generating and shrinking positions.

/// A game that a problem names with `reference = "builtin:NAME"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Coloring,
    Fibonacci,
}
