//! Finding what is to be called in a file's text.

use crate::language::catalog::shared::script::{supplied_calls, supplying_class};
use crate::language::catalog::shared::{Code, MAX_SEARCHES, same_name};
use crate::value::{Plan, Target};

/// Where a file defines what a plan calls.
pub struct Found<'a> {
    /// The name in the definition of the function or class, and in that of a round trip's second function.
    pub tokens: Vec<usize>,
    /// The class or object that holds the first, or nothing.
    pub owner: &'a str,
    /// Whether it is `solution`, which takes the supplied functions and returns the real one.
    pub is_wrapped: bool,
}

pub fn find<'a>(code: &Code<'a>, text: &str, plan: &Plan) -> Option<Found<'a>> {
    let calls = plan.calls();
    // `const lruCache = new LRUCache()` is an object of the class, not another spelling of it.
    let named = definition(code, &calls[0].name, matches!(plan.target, Target::Class { .. }));
    let named = named.map(|(token, owner)| Found { tokens: vec![token], owner, is_wrapped: false });
    if let Target::RoundTrip { back, .. } = &plan.target {
        let mut found = named?;
        found.tokens.extend(definition(code, &back.name, false).map(|(token, _)| token));
        return Some(found);
    }
    let supplied = supplied_calls(plan);
    // Many files have a `solution`. One for this problem names the supplied function, if only in a comment.
    let Some(first) = supplied.first().filter(|it| supplying_class(plan).is_none() && text.contains(&it.name)) else {
        return named;
    };
    let Some((token, "")) = definition(code, "solution", true) else { return named };
    // As far as `solution = function (isBadVersion`.
    let takes_it = (token..=token + 4).any(|next| code.at(next) == first.name);
    if named.is_some() && !takes_it {
        return named;
    }
    Some(Found { tokens: vec![token], owner: "", is_wrapped: true })
}

/// The token that defines `wanted`, and its holder.
fn definition<'a>(code: &Code<'a>, wanted: &str, is_exact: bool) -> Option<(usize, &'a str)> {
    let named = code.tokens().filter(|t| if is_exact { code.at(*t) == wanted } else { same_name(code.at(*t), wanted) });
    let found = named.take(MAX_SEARCHES).filter_map(|token| Some((token, holder(code, token)?)));
    found.min_by_key(|(token, holder)| (code.at(*token) != wanted, !holder.is_empty()))
}

/// If `token` is the name in a definition, what it is a member of: nothing for a variable or an export.
pub fn holder<'a>(code: &Code<'a>, token: usize) -> Option<&'a str> {
    let back = |steps: usize| code.at(token.wrapping_sub(steps));
    let is_assigned = code.at(token + 1) == "=" && code.at(token + 2) != "=";
    // A program may well keep its table or its result in a variable called as the function is.
    let value = code.at(token + 2);
    let is_data = value.starts_with(|c: char| c.is_ascii_digit() || "[{-'\"`".contains(c))
        || matches!(value, "new" | "null" | "true" | "false" | "Array");
    if is_assigned && is_data || code.at(token + 1) == ";" {
        return None;
    }
    let Some(open) = code.parent(token) else {
        return match (back(2), back(1)) {
            (_, "function" | "class" | "var" | "let" | "const") => Some(""),
            ("exports", ".") if is_assigned => Some(""),
            ("prototype", ".") if is_assigned => Some(back(4)),
            (object, ".") if is_assigned => Some(object),
            _ => is_assigned.then_some(""),
        };
    };
    let is_member = code.at(open) == "{" && code.parent(open).is_none() && back(1) != ".";
    if !is_member || !matches!(code.at(token + 1), "(" | ":" | "=" | "<") {
        return None;
    }
    match (code.at(open.wrapping_sub(2)), code.before(open)) {
        ("exports", "=") | ("export", "default") => Some(""),
        (object, "=") => Some(object),
        _ => code.definition(token)?.owner().filter(|name| !name.is_empty()),
    }
}
