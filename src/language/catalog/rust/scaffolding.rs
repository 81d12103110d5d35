//! Takes out of a Rust file what tied it to its author's own crate.

use crate::language::catalog::shared::{Code, Definition, Dialect, NODES};

/// The file without its `main`, its tests, the modules around `entry`, and the imports that the
/// judge supplies or that nothing needs any more.
pub fn remove(code: &Code<'_>, entry: &Definition<'_>) -> String {
    let mut edits = code.edit();
    for token in code.tokens() {
        let is_test =
            code.reads(token, &["#", "[", "cfg", "(", "test", ")"]) || code.reads(token, &["#", "[", "test", "]"]);
        let is_file_module = code.at(token) == "mod" && code.at(token + 2) == ";";
        if is_test {
            edits.remove(token, code.statement_end(token));
        } else if is_file_module || code.reads(token, &["fn", "main", "("]) && code.parent(token).is_none() {
            edits.remove(item_start(code, token), code.statement_end(token));
        }
    }
    for module in entry.scopes.iter().filter(|scope| scope.keyword == "mod") {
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
    let declares = |name: &str| ["mod", "enum"].iter().any(|keyword| code.find(&[keyword, name]).is_some());
    for start in code.top_level().filter(|token| code.at(*token) == "use") {
        let Some(end) = code.next_of(start, &[";"]) else { continue };
        let mut words = (start + 1..end).filter(|token| code.is_word(*token)).map(|token| code.at(token));
        let root = words.find(|word| !matches!(*word, "crate" | "self" | "super")).unwrap_or_default();
        let mut leaves = (start + 1..end).filter(|t| code.is_word(*t) && matches!(code.at(t + 1), "," | "}" | ";"));
        let is_needed = |leaf: usize| {
            let name = code.at(leaf);
            let is_supplied = NODES.contains(&name) || matches!(name, "Solution" | "Rc" | "RefCell");
            !is_supplied && code.tokens().any(|token| !(start..end).contains(&token) && code.at(token) == name)
        };
        // A trait of another crate is used without being named, so such an import has to stay.
        let is_own =
            matches!(code.at(start + 1), "crate" | "super") || (start..end).any(|t| NODES.contains(&code.at(t)));
        let is_glob = code.before(end) == "*";
        if !matches!(root, "std" | "core") && !declares(root) && (is_own || is_glob) && !leaves.any(is_needed) {
            edits.remove(item_start(&code, start), end);
        }
    }
    edits.apply()
}
