//! Problems: from a folder of TOML files to a validated [`Problem`].

mod cases;
pub mod clash;
mod constraints;
mod diagnostic;
mod document;
mod folder;
mod inputs;
mod library;
pub mod limits;
mod load;
mod manifest;
mod model;
mod naming;
pub mod schema;
pub mod sheet;
mod spelling;

pub use cases::{check_name, short_name};
pub use diagnostic::{Diagnostic, Diagnostics};
pub use document::{Document, Source};
pub use inputs::read_example;
pub use library::{Header, Library};
pub use model::*;
pub use naming::natural_order;
