//! The `import` step.
