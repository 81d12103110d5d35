//! The built-in languages, one folder each. `shared` and `native` hold what several have in common.
//!
//! # Adding a language
//!
//! Outside its folder only this file changes: it declares the module, and [`CATALOG`] gains a line. `java/` is a short
//! example.
//!
//! | file | holds |
//! |---|---|
//! | `language.toml` | names, endings, tools, readable paths and commands; the fields are in `../declaration.rs` |
//! | `mod.rs` | the [`Adapter`] |
//! | `syntax.rs` | the `Syntax`: comments, quotes, keywords and operators |
//! | `newer.txt` | the names that each release brought, which `.ci/newer/derive.py` makes |
//! | others | the driver, which speaks the protocol at the top of `../adapter.rs` |
//!
//! Three of the adapter's optional methods tie the language to the rest of the judge. Without `links` a file has no
//! helpers, without `likeness` a form's cell needs a fence or a `Language` column, and without `declarations`
//! `--signature` does not read the language. `shared` has what they are written with: `Code` finds patterns among
//! tokens, `Signs` counts those that give a language away, and `typed::declarations` reads what is declared as in Java.
//!
//! Add the language to the lists in `tests/languages/main.rs` and `tests/shapes/main.rs`, with its samples in
//! `tests/languages/samples/` and its solutions in `tests/shapes/solutions/`. They then send every type and every shape
//! through it. Give it a section in `docs/reference/languages.md`, and have `.ci/run` install its toolchain.

mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod native;
mod python;
mod rust;
mod shared;
mod typescript;

pub use self::shared::Code as Tokens;
use super::{Adapter, has_ending};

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
    ("csharp", include_str!("csharp/language.toml"), &csharp::CSharp),
];

/// Whether a file of this name is only ever included in others.
pub fn is_header(name: &str) -> bool {
    CATALOG.iter().any(|(.., adapter)| has_ending(name, adapter.header_endings()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::CATALOG;
    use crate::language::{Source, TokenKind};
    use crate::value::{Function, Returns, Signature, Type};

    const PIECES: &str = "f f main ( ( ) ) { { } } [ ] ; , . = :: < > * \" ' ` \\ / // /* */ # #if #define r# R\" é \n \n \
        class struct impl mod fn func function void String import export default use package type TreeNode at";

    /// The tokens of `text`, each after the first letter of its kind.
    fn read(language: &str, text: &str) -> String {
        let (.., adapter) = CATALOG.iter().find(|(id, ..)| *id == language).unwrap();
        let letter = |kind| match kind {
            TokenKind::Number => '#',
            TokenKind::Comment => '/',
            kind => format!("{kind:?}").chars().next().unwrap(),
        };
        let tokens = adapter.syntax().unwrap().tokens(text).into_iter();
        tokens.map(|token| format!("{}:{}", letter(token.kind), token.text(text))).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn tokens_have_kinds_and_literals_hide_what_they_hold() {
        for (language, text, tokens) in [
            ("c", "#define A \\\n 1'000 /* { */", "D:# D:define N:A M:\\ #:1'000 /:/* { */"),
            ("cpp", "R\"x(\")x\" a<b<c>> d>>=1e-9", "S:R\"x(\")x\" N:a M:< N:b M:< N:c M:> M:> N:d M:>>= #:1e-9"),
            ("rust", "&'a b'{' /* /* */ } */ r#\"\"\"#", "M:& M:' N:a S:b'{' /:/* /* */ } */ S:r#\"\"\"#"),
            ("rust", "r#move 0..=1.5 t.0.1 2usize-1", "N:r#move #:0 M:..= #:1.5 N:t M:. #:0 M:. #:1 #:2usize M:- #:1"),
            ("javascript", "a / .5 === /[/{]/ `${`}`}`", "N:a M:/ #:.5 M:=== S:/[/{]/ S:`${`}`}`"),
            ("java", "\"\"\"\n\"{\n\"\"\" é null// }", "S:\"\"\"\n\"{\n\"\"\" N:é C:null /:// }"),
            ("go", "`\\` x:=0xe+1", "S:`\\` N:x M::= #:0xe M:+ #:1"),
            ("python", "if f\"{d[\"#\"]}{{\"//2: # '", "K:if S:f\"{d[\"#\"]}{{\" M:// #:2 M:: /:# '"),
        ] {
            assert_eq!(read(language, text), tokens);
        }
    }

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
                let tokens = adapter.syntax().unwrap().tokens(&text);
                let visible = |text: &str| text.split_whitespace().collect::<String>();
                let joined: String = tokens.iter().map(|token| token.text(&text)).collect();
                prop_assert_eq!(visible(&joined), visible(&text), "{}", id);
                adapter.links("a", &text, &text);
                adapter.likeness(&text);
                adapter.declarations(&text);
                let shape = adapter.inspect(source, &signature);
                prop_assert!(adapter.stage_function(source, &signature).is_ok() || !shape.defines_signature, "{id}");
                prop_assert!(adapter.stage_program(source).is_ok() || !shape.has_entry_point, "{id}");
                prop_assert!(text.contains(&adapter.split_trace(&text, &text).0), "{id}");
            }
        }
    }
}
