//! The `generate` step.
