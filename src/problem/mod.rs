//! Problems: from a folder of TOML files to a validated [`Problem`].

mod model;

pub use model::*;
