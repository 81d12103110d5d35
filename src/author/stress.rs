//! The `stress` step.
