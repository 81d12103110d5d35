//! The files beside a solution that it uses.
