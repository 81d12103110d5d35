//! Recognises a known mistake from the answers that it gives.
