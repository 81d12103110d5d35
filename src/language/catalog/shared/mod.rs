//! What the adapters have in common.

mod call;
mod code;
mod lexer;
mod provided;
mod reflection;
pub mod script;
pub mod trace;

pub use call::{Call, Yield, manifest, uses};
pub use code::{Code, Definition, Edits, MAX_SEARCHES, same_name};
pub use lexer::{Dialect, all_tokens};
pub use provided::{available_records, definitions_comment, supplied_calls, supplied_objects};
pub use reflection::{describe_plan, kind};

use crate::language::Staged;
use crate::value::Signature;

/// The types that LeetCode defines for a candidate.
pub const NODES: [&str; 2] = ["TreeNode", "ListNode"];

/// A file to stage.
pub fn staged(name: &str, text: impl Into<String>) -> Staged {
    Staged { name: name.to_owned(), text: text.into() }
}

/// The compile error for a file that lacks what the problem asks for.
pub fn undefined(signature: &Signature) -> String {
    let kind = if matches!(signature, Signature::Class(_)) { "class" } else { "function" };
    format!("the {kind} `{}` is not defined; `deskjudge start` prints the form that is expected", signature.name())
}

/// The parts, with commas between them.
pub fn commas(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

/// `text` with `prefix` before each line that is not empty.
pub fn indent(text: &str, prefix: &str) -> String {
    text.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{prefix}{line}\n") }).collect()
}

/// The comment with which a starter shows the node types that `signature` uses.
pub fn node_comment(signature: &Signature, tree: &str, list: &str) -> String {
    let mut comment = String::new();
    for (used, definition) in uses(signature).into_iter().zip([tree, list]) {
        if used {
            comment += &format!("// The judge defines:\n{}\n", indent(definition, "// "));
        }
    }
    comment
}

/// The class and its members for a starter in C++ or Java, where a constructor is a method without a result.
pub fn class_members(signature: &Signature, stub: fn(Call<'_>) -> String) -> (&str, String) {
    let mut members: Vec<_> = Call::all(signature).into_iter().map(stub).collect();
    let mut name = "Solution";
    if let Signature::Class(class) = signature {
        name = &class.name;
        members[0] = members[0].replacen("void ", "", 1);
    }
    (name, indent(&members.join("\n"), "    "))
}

/// A parameter's name, changed if it is one of the space-separated `keywords`.
pub fn unreserved(name: &str, keywords: &str) -> String {
    if keywords.split(' ').any(|keyword| keyword == name) { format!("{name}_") } else { name.to_owned() }
}
