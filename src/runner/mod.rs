//! Builds a file once, then turns inputs into outputs.
