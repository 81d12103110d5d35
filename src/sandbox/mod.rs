//! Confines, runs and measures a process.
