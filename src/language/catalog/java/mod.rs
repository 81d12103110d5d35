//! Java. One driver, built once, finds the submission's method and its types by reflection.

use super::shared::{
    Call, Code, Dialect, MAX_SEARCHES, NODES, class_members, commas, manifest, node_comment, staged, trace, undefined,
    unreserved,
};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "Solution.java";
const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.regex.*; import java.math.*; ";
const KEYWORDS: &str = "boolean byte case char class default do double else enum final float for int long native new \
    package private public return short static switch this throw void";
const MAX_MAINS: usize = 16;
const TREE: &str = include_str!("TreeNode.java");
const LIST: &str = include_str!("ListNode.java");

/// The adapter for Java.
pub struct Java;

impl Adapter for Java {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let code = Code::new(source.text, Dialect::Java);
        Shape {
            defines_signature: owner(&code, signature).is_some(),
            has_entry_point: main_class(&code).is_some(),
            reads_input: false,
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Java);
        let owner = owner(&code, signature).ok_or_else(|| undefined(signature))?;
        let (owner, text) = match &*owner {
            "" => ("Solution", standalone(&code, true, "class Solution { ") + "\n}\n"),
            owner => (owner, standalone(&code, true, "")),
        };
        Ok(vec![staged(SOURCE, text), staged("manifest.txt", manifest(signature, &[owner]))])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Java);
        let main = main_class(&code).ok_or("no class has a `public static void main(String[] args)`")?;
        Ok(vec![staged(SOURCE, standalone(&code, false, "")), staged("manifest.txt", main)])
    }

    fn stage_support(&self) -> Vec<Staged> {
        vec![
            staged("Arguments.java", include_str!("Arguments.java")),
            staged("Caller.java", include_str!("Caller.java")),
            staged("Driver.java", include_str!("Driver.java")),
            staged("Launcher.java", include_str!("Launcher.java")),
            staged("Parser.java", include_str!("Parser.java")),
            staged("Printer.java", include_str!("Printer.java")),
            staged("Pair.java", include_str!("Pair.java")),
            staged("ListNode.java", LIST),
            staged("TreeNode.java", TREE),
        ]
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            let main = "    public static void main(String[] args) throws IOException {\n\n    }\n";
            return format!("import java.io.*;\nimport java.util.*;\n\npublic class Main {{\n{main}}}\n");
        };
        let (class, members) = class_members(signature, stub);
        format!("{}class {class} {{\n{members}}}\n", node_comment(signature, TREE, LIST))
    }

    fn tidy_build_output(&self, output: &str) -> String {
        // The caret under the first line is as far to the right as the imports are long.
        let output = output.replace(IMPORTS, "").replace(&" ".repeat(IMPORTS.len()), "");
        output.lines().filter(|line| !line.starts_with("Note: ")).map(|line| format!("{line}\n")).collect()
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (debug, report) = stderr.rsplit_once(trace::CRASH_MARK).unwrap_or((stderr, ""));
        (debug.to_owned(), trace::keep_frames(report, |frame| Some(frame.to_owned())))
    }
}

/// The binary name of the class to call; empty for a method that stands in no class.
fn owner(code: &Code<'_>, signature: &Signature) -> Option<String> {
    match signature {
        Signature::Function(function) => code.typed_function(&function.name).map(|method| method.path().join("$")),
        Signature::Class(class) => code.class(&class.name).map(|class| class.qualified("$")),
    }
}

fn mains<'a>(code: &'a Code<'_>) -> impl Iterator<Item = usize> + 'a {
    let named = code.tokens().filter(|token| code.reads(*token, &["void", "main", "("])).map(|void| void + 1);
    named.take(MAX_MAINS).filter(|main| (*main..code.end(main + 1)).any(|param| code.at(param) == "String"))
}

fn main_class(code: &Code<'_>) -> Option<String> {
    let is_public = |open: usize| (code.statement_start(open)..open).any(|token| code.at(token) == "public");
    let owned = mains(code).filter_map(|main| code.definition(main)).filter(|main| main.owner().is_some());
    let best = owned.min_by_key(|main| (main.owner() != Some("Main"), !is_public(main.scopes[0].open)))?;
    Some(best.path().join("$"))
}

/// The file as one that compiles alone under any name, with LeetCode's imports on its first line and
/// `opening` after its own. A function's file loses the body of `main`, with the imports only that needed.
fn standalone(code: &Code<'_>, is_function: bool, opening: &str) -> String {
    let mut edits = code.edit();
    let mut bodies = Vec::new();
    for main in mains(code) {
        if is_function && let Some(open) = code.next_of(main, &["{"]) {
            edits.replace(open, code.end(open), "{}");
            bodies.push(open..=code.end(open));
        }
    }
    let mut first_declaration = 0;
    let keywords = code.top_level().filter(|token| matches!(code.at(*token), "public" | "package" | "import"));
    for token in keywords.take(MAX_SEARCHES) {
        if code.at(token) == "public" && opening.is_empty() {
            edits.remove(token, token);
        } else if matches!(code.at(token), "package" | "import") {
            let end = code.next_of(token, &[";"]).unwrap_or(token);
            let is_live = |other: usize| other > end && !bodies.iter().any(|body| body.contains(&other));
            let is_used = |name: &str| code.tokens().any(|other| code.at(other) == name && is_live(other));
            if code.at(token) == "package" || is_dispensable(code, token, end, is_used) {
                edits.remove(token, end);
            }
            first_declaration = end + 1;
        }
    }
    edits.insert(first_declaration, opening);
    IMPORTS.to_owned() + &edits.apply()
}

/// Whether an import is of the author's own classes, and brings only what is supplied or unused.
fn is_dispensable(code: &Code<'_>, import: usize, end: usize, is_used: impl Fn(&str) -> bool) -> bool {
    let root = code.at(import + if code.at(import + 1) == "static" { 2 } else { 1 });
    let is_foreign = !matches!(root, "java" | "javax");
    is_foreign
        && match code.before(end) {
            "*" => NODES.into_iter().any(is_used),
            name => NODES.contains(&name) || root == "javafx" && name == "Pair" || !is_used(name),
        }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean".to_owned(),
        Type::String => "String".to_owned(),
        Type::Array(element) => spell(element) + "[]",
        _ => ty.to_string(),
    }
}

fn stub(call: Call<'_>) -> String {
    let params = call.params.iter().map(|param| format!("{} {}", spell(&param.ty), unreserved(&param.name, KEYWORDS)));
    format!("public {} {}({}) {{\n\n}}\n", call.returns().map_or("void".to_owned(), spell), call.name, commas(params))
}
