//! Schedules, runs, compares and scores. It emits events and never prints.

pub mod mistake;
