//! Java, Go and Rust.
