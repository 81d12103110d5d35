//! Tells when the compiler refused a file only for lack of the gods library or of a newer Go.

use super::imports::is_in_gods;
use super::syntax::SYNTAX;
use crate::language::catalog::shared::Code;
use crate::language::catalog::shared::age::{self, Age, Error, Need};

/// `version` is like `go version go1.21.3 linux/amd64`.
pub fn find(text: &str, complaint: &str, version: &str) -> Option<String> {
    let (age, code) = (Age::of("Go", include_str!("newer.txt"), version)?, Code::new(text, &SYNTAX));
    let is_error =
        |line: &&str| !line.trim().is_empty() && !line.starts_with('\t') && !line.ends_with("too many errors");
    let read = |error: &str| {
        let (_, line, message) = age::place(error).unwrap_or_default();
        let makes_new = || age::tokens_on(&code, text, line).any(|token| code.matches(token, "new ("));
        let need = if message.ends_with(" is not a type") && makes_new() {
            age.need("`new` with a value", "1.26")
        } else {
            need(&age, message)
        };
        Error { line, unknown: None, need }
    };
    age::gap(complaint.lines().filter(is_error).map(read).collect(), &code, text)
}

fn need(age: &Age<'_>, message: &str) -> Option<Need> {
    if let Some(rest) = message.strip_prefix("could not import ") {
        let path = rest.split(' ').next()?;
        if !is_in_gods(path) {
            return age.name(&format!("\"{path}\""));
        }
        return Some(Need::library(format!(
            "`{path}`, which LeetCode has, is not installed; `apt install golang-github-emirpasic-gods-dev` brings \
             version 1, and docs/reference/languages.md says how to add another"
        )));
    }
    if let Some(name) = message.strip_prefix("undefined: ") {
        return age.name(name);
    }
    if let Some((_, rest)) = message.split_once(" undefined (type ") {
        let (owner, member) = rest.trim_start_matches('*').split_once(" has no field or method ")?;
        return age.name(&format!("{owner}.{}", member.split([')', ',']).next()?));
    }
    if message.contains("generic type cannot be alias") || message.contains("generic type alias requires") {
        return age.need("a generic alias", "1.24");
    }
    let ranged = message.strip_prefix("cannot range over ")?;
    let kind = ranged.split_once(" of type ").map_or("", |(_, kind)| kind);
    if ["int", "uint", "byte", "rune"].iter().any(|it| kind.starts_with(it)) || ranged.contains("untyped int constant")
    {
        return age.need("`range` over an integer", "1.22").filter(|_| !kind.starts_with("interface"));
    }
    age.need("`range` over a function", "1.23")
        .filter(|_| kind.starts_with("func(") && kind.matches("func(").count() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_newer_go_mends_is_a_gap() {
        let range = "a.go:2:17: cannot range over n (variable of type int)\n";
        assert!(find("", range, "go version go1.21.3 linux/amd64").unwrap().contains("needs Go 1.22"));
        assert_eq!(find("", range, "go version go1.22.0 linux/amd64"), None);
        assert_eq!(find("", &format!("{range}a.go:3:1: undefined: x\n"), "go version go1.21.3 linux/amd64"), None);
    }

    #[test]
    fn a_misspelt_package_is_no_gap() {
        let missing = |path: &str| find("", &format!("a.go:1:8: could not import {path} (file not found)"), "go1.22");
        assert!(missing("github.com/emirpasic/gods/v2/maps/treemap").is_some());
        assert_eq!(missing("github.com/emirpasic/gods/maps/treemop"), None);
    }
}
