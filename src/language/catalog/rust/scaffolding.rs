//! Takes out of a Rust file what tied it to its author's own crate.

use std::collections::{HashMap, HashSet};

use crate::language::catalog::shared::{Code, Definition, Dialect, MAX_SEARCHES, NODES};

/// The file without its `main`, its tests, the modules around `entry`, and the imports that the
/// judge supplies or that nothing needs any more.
pub fn remove(code: &Code<'_>, entry: &Definition<'_>) -> String {
    let mut edits = code.edit();
    let is_test = |token: usize| {
        code.reads(token, &["#", "[", "cfg", "(", "test", ")"]) || code.reads(token, &["#", "[", "test", "]"])
    };
    let is_file_module = |token: usize| code.at(token) == "mod" && code.at(token + 2) == ";";
    let is_main = |token: usize| code.reads(token, &["fn", "main", "("]) && code.parent(token).is_none();
    let items = code.tokens().filter(|token| is_test(*token) || is_file_module(*token) || is_main(*token));
    for token in items.take(MAX_SEARCHES) {
        edits.remove(item_start(code, token), code.statement_end(token));
    }
    for module in entry.scopes.iter().filter(|scope| scope.keyword == "mod").take(MAX_SEARCHES) {
        edits.remove(item_start(code, module.open), module.open);
        edits.remove(code.end(module.open), code.end(module.open));
    }
    remove_private_imports(&edits.apply())
}

/// The start of an item with its attributes, but after those of the whole file.
fn item_start(code: &Code<'_>, token: usize) -> usize {
    let mut start = code.statement_start(token);
    while code.reads(start, &["#", "!", "["]) {
        start = code.end(start + 2) + 1;
    }
    start
}

fn remove_private_imports(text: &str) -> String {
    let code = Code::new(text, Dialect::Rust);
    let mut edits = code.edit();
    let declared = code.tokens().filter(|token| matches!(code.before(*token), "mod" | "enum"));
    let declared: HashSet<_> = declared.map(|token| code.at(token)).collect();
    let mut counts = HashMap::new();
    for token in code.tokens() {
        *counts.entry(code.at(token)).or_insert(0) += 1;
    }
    let is_repeated = |name: &str| counts.get(name).is_some_and(|count| *count > 1);
    for start in code.top_level().filter(|token| code.at(*token) == "use").take(MAX_SEARCHES) {
        let Some(end) = code.next_of(start, &[";"]) else { continue };
        let mut words = (start + 1..end).filter(|token| code.is_word(*token)).map(|token| code.at(token));
        let root = words.find(|word| !matches!(*word, "crate" | "self" | "super")).unwrap_or_default();
        let mut leaves = (start + 1..end).filter(|t| code.is_word(*t) && matches!(code.at(t + 1), "," | "}" | ";"));
        let is_needed = |leaf: usize| {
            let name = code.at(leaf);
            let is_supplied = NODES.contains(&name) || matches!(name, "Solution" | "Rc" | "RefCell");
            !is_supplied && is_repeated(name)
        };
        // A trait of another crate is used without being named, so such an import has to stay.
        let is_own =
            matches!(code.at(start + 1), "crate" | "super") || (start..end).any(|t| NODES.contains(&code.at(t)));
        let may_bring_nodes =
            code.before(end) == "*" && !is_repeated(root) && NODES.iter().any(|node| counts.contains_key(node));
        if !matches!(root, "std" | "core")
            && !declared.contains(root)
            && (is_own || may_bring_nodes)
            && !leaves.any(is_needed)
        {
            edits.remove(item_start(&code, start), end);
        }
    }
    edits.apply()
}
