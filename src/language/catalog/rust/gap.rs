//! Tells when rustc refused a file only for lack of one of LeetCode's crates or of a newer Rust.

use super::syntax::SYNTAX;
use crate::language::catalog::shared::Code;
use crate::language::catalog::shared::age::Sign::Says;
use crate::language::catalog::shared::age::{self, Age, Error, Form, Need};
use crate::language::in_word;

/// The crates that LeetCode has.
pub const CRATES: [&str; 3] = ["rand", "regex", "itertools"];

const FORMS: [Form; 7] = [
    Form("`impl Trait` as the result of a trait's method", "1.75", Says("return types, not in trait method return")),
    Form("a `const` block", "1.79", Says("inline-const is experimental")),
    Form("an exclusive range in a pattern", "1.80", Says("exclusive range pattern syntax is experimental")),
    Form("a chain of `let` and `&&`", "1.88", Says("`let` expressions in this position are unstable")),
    Form("a chain of `let` and `&&`", "1.88", Says("edition 2024 is unstable")),
    Form("a chain of `let` and `&&`", "1.88", Says("requires edition 2024")),
    Form("`if let` as a guard", "1.95", Says("`if let` guards are experimental")),
];

/// How the errors about an unknown or unstable name start.
const ABOUT_NAMES: [&str; 6] = ["E0412", "E0425", "E0432", "E0433", "E0599", "E0658"];

/// `version` is like `rustc 1.75.0 (…)`.
pub fn find(complaint: &str, version: &str) -> Option<String> {
    let (age, code) = (Age::of("Rust", include_str!("newer.txt"), version)?, Code::new("", &SYNTAX));
    let complaint = format!("\n{complaint}");
    let errors = complaint.split("\nerror").skip(1).filter(|error| !error.starts_with(": aborting"));
    let read = |error: &str| {
        let message = error.lines().next().unwrap_or_default();
        Error { line: 0, unknown: None, need: age.form(&FORMS, message, &code, 0..0).or_else(|| need(&age, error)) }
    };
    age::gap(errors.map(read).collect(), &code, "")
}

fn need(age: &Age<'_>, error: &str) -> Option<Need> {
    let message = error.lines().next()?;
    if let Some(name) = CRATES.iter().find(|name| message.ends_with(&format!("can't find crate for `{name}`"))) {
        return Some(Need::library(format!(
            "the crate `{name}`, which LeetCode has, is not installed; docs/reference/languages.md says how to add it"
        )));
    }
    let feature = message.split_once("unstable library feature ").and_then(|(_, rest)| rest.split(['`', '\'']).nth(1));
    // A bare name is the file's own, unless it is unstable.
    let is_of_library = feature.is_some() || !message.ends_with("in this scope");
    let name = underlined(error).filter(|_| is_of_library && ABOUT_NAMES.iter().any(|code| message.contains(code)));
    // A feature may be renamed when it becomes stable, and a name may be stable on another type already.
    name.and_then(|name| age.name(name))
        .or_else(|| age.name_that(name.or(feature)?, |listed| feature.is_some() && listed.strip_prefix('#') == feature))
}

/// The last name in what an error's excerpt underlines, before any type arguments.
fn underlined(error: &str) -> Option<&str> {
    let mut pairs = error.lines().zip(error.lines().skip(1));
    let (excerpt, marks) = pairs.find(|(_, marks)| marks.trim_start().starts_with('|') && marks.contains('^'))?;
    let marked = excerpt.get(marks.find('^')?..=marks.rfind('^')?)?;
    marked.split('<').next()?.rsplit(|c| !in_word(c)).find(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn only_what_a_newer_rust_mends_is_a_gap() {
        let unstable = |feature: &str| format!("error[E0658]: use of unstable library feature '{feature}'\n");
        assert!(find(&unstable("isqrt"), "rustc 1.75.0").unwrap().contains("needs Rust 1.84"));
        assert_eq!(find(&unstable("isqrt"), "rustc 1.84.0"), None);
        assert_eq!(find(&unstable("test"), "rustc 1.75.0"), None);
        assert_eq!(find(&(unstable("isqrt") + "error[E0308]: mismatched types\n"), "rustc 1.75.0"), None);
    }
}
