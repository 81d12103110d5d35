//! Finds candidates and their files.
