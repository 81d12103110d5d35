//! The `add` step.
