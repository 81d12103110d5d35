//! The `check` step.
