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

use std::ops::Range;

use shared::Dialect;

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

/// Where a source file's tokens are: its words, whole literals and other marks, but no comments.
/// `None` for a language that a user has declared.
pub fn tokens_of(language: &str, text: &str) -> Option<Vec<Range<usize>>> {
    let dialect = match language {
        "c" | "cpp" => Dialect::C,
        "go" => Dialect::Go,
        "java" => Dialect::Java,
        "javascript" | "typescript" => Dialect::Script,
        "python" => Dialect::Python,
        "rust" => Dialect::Rust,
        _ => return None,
    };
    Some(shared::all_tokens(text, dialect))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::CATALOG;
    use crate::language::Source;
    use crate::value::{Function, Returns, Signature, Type};

    const PIECES: &str = "f f main ( ( ) ) { { } } [ ] ; , . = :: < > * \" ' ` \\ / // /* */ # #if #define r# R\" é \n \n \
        class struct impl mod fn func function void String import export default use package type TreeNode at";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_is_detected_in_any_text_can_be_staged(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), 0..24),
            gap in " ?",
        ) {
            let function = Function::new("f", Vec::new(), Returns::Value(Type::Tree));
            let (signature, text) = (Signature::Function(function), pieces.join(&gap));
            let source = Source { text: &text, stem: "any", helpers: &[] };
            for (id, _, adapter) in CATALOG {
                let shape = adapter.inspect(source, &signature);
                prop_assert!(adapter.stage_function(source, &signature).is_ok() || !shape.defines_signature, "{id}");
                prop_assert!(adapter.stage_program(source).is_ok() || !shape.has_entry_point, "{id}");
                prop_assert!(text.contains(&adapter.split_trace(&text, &text).0), "{id}");
            }
        }
    }
}
