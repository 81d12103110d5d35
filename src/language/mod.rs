//! Languages: a declaration and an adapter each, their toolchains, and the build cache.

mod adapter;
mod catalog;
mod declaration;

pub use adapter::{Adapter, Shape, Source, Staged};
pub use declaration::{Declaration, Isolation, Recipe};
