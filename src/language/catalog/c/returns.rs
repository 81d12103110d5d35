//! Finding a missing `return`, for which C has no sanitizer. In C it is an error only if the value is
//! used, so only a function whose every call uses it is marked.

use crate::language::catalog::native::{MUST_RETURN, declares_function, words};
use crate::language::catalog::shared::{Code, Edits, MAX_SEARCHES, same_name};

/// What may stand before a call whose value is certainly used.
const USERS: [&str; 14] = ["return", "=", "+", "-", "*", "/", "%", "<", ">", "!", "[", "^", "(", ","];

/// Marks the end of each function that must return a value. The driver does not use those of `unused`.
pub fn mark(code: &Code<'_>, edits: &mut Edits<'_>, unused: &[String]) {
    for token in code.top_level().filter(|token| declares_function(code, *token)).take(MAX_SEARCHES) {
        let (name, body) = (code.at(token), code.end(token + 1) + 1);
        let is_exempt = name == "main" || unused.iter().any(|other| same_name(other, name));
        if code.at(body) == "{" && !is_exempt && has_value(code, token) && is_always_used(code, name) {
            edits.insert(code.end(body), MUST_RETURN);
        }
    }
}

/// Whether the result's type is plainly not `void`, which a name of the author's own might be.
fn has_value(code: &Code<'_>, name: usize) -> bool {
    matches!(code.before(name), "*" | "int" | "long" | "bool" | "char" | "double" | "float" | "unsigned" | "short")
}

fn is_always_used(code: &Code<'_>, name: &str) -> bool {
    for token in code.tokens() {
        let text = code.at(token);
        if text.starts_with('#') && words(text).any(|word| word == name) {
            return false;
        }
        if text != name || code.parent(token).is_none() {
            continue;
        }
        // Outside a list of arguments, a comma throws a value away. So may `for (`.
        let list = code.parent(token).filter(|open| code.at(*open) == "(" && code.before(*open) != "for");
        let may_discard = matches!(code.before(token), "(" | ",") && list.is_none();
        if code.at(token + 1) != "(" || !USERS.contains(&code.before(token)) || may_discard {
            return false;
        }
    }
    true
}
