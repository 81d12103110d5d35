//! The `scaffold` step.
