//! The built-in languages, one folder each. `shared` and `native` hold what several have in common.

mod c;
mod cpp;
mod go;
mod java;
mod javascript;
mod native;
mod python;
mod rust;
mod shared;
mod typescript;

use super::Adapter;

/// Each language's id, the text of its `language.toml`, and its adapter.
pub const CATALOG: &[(&str, &str, &dyn Adapter)] = &[
    ("python", include_str!("python/language.toml"), &python::Python),
    ("cpp", include_str!("cpp/language.toml"), &cpp::Cpp),
    ("java", include_str!("java/language.toml"), &java::Java),
    ("javascript", include_str!("javascript/language.toml"), &javascript::JavaScript),
    ("typescript", include_str!("typescript/language.toml"), &typescript::TypeScript),
    ("rust", include_str!("rust/language.toml"), &rust::Rust),
    ("c", include_str!("c/language.toml"), &c::C),
    ("go", include_str!("go/language.toml"), &go::Go),
];
