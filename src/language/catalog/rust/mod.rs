//! Rust, with LeetCode's snake case, `Rc<RefCell<TreeNode>>` and `impl Solution`.
//!
//! The candidate's file is the crate's root and the driver is included at its end, so private
//! methods can be called and traits can be implemented for the supplied types.

mod calls;
mod crate_root;
mod gap;
mod scaffolding;

use heck::ToSnakeCase;

use self::crate_root::{DRIVER, ROOT_PREFIX};
use super::native;
use super::shared::{
    Call, Code, Definition, Dialect, Yield, commas, indent, node_comment, undefined, unreserved, uses,
};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "solution.rs";
/// Compiled with each submission. rustc makes a library by moving it between folders, which the
/// sandbox cannot allow on older kernels.
const RUNTIME: &str = include_str!("runtime.rs.txt");
const KEYWORDS: &str = "as box const do else enum final fn for gen if impl in let loop match mod move mut pub ref return \
    static struct trait try type use where while yield";
const TREE: &str = "\
#[derive(Debug, PartialEq, Eq)]
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}
impl TreeNode {
    pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } }
}
";
const LIST: &str = "\
#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}
impl ListNode {
    pub fn new(val: i32) -> Self { ListNode { val, next: None } }
}
";
const TREE_ACCESS: &str = "\
impl crate::deskjudge_runtime::TreeLike for crate::TreeNode {
    fn make(value: i32) -> Self { Self { val: value as _, left: None, right: None } }
    fn value(&self) -> i64 { self.val as i64 }
    fn children(&self) -> [crate::deskjudge_runtime::Link<Self>; 2] { [self.left.clone(), self.right.clone()] }
    fn attach(&mut self, right: bool, child: crate::deskjudge_runtime::Link<Self>) {
        *(if right { &mut self.right } else { &mut self.left }) = child;
    }
}
";
const LIST_ACCESS: &str = "\
impl crate::deskjudge_runtime::ListLike for crate::ListNode {
    fn make(value: i32, next: Option<Box<Self>>) -> Self { Self { val: value as _, next } }
    fn parts(&self) -> (i64, &Option<Box<Self>>) { (self.val as i64, &self.next) }
}
";

/// The adapter for Rust.
pub struct Rust;

impl Adapter for Rust {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let code = Code::new(source.text, Dialect::Rust);
        let has_entry_point = code.top_level().any(|token| code.reads(token, &["fn", "main", "("]));
        let reads_input = crate_root::any(source, reads_input);
        Shape { defines_signature: entry(&code, signature).is_some(), has_entry_point, reads_input }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Rust);
        let entry = entry(&code, signature).ok_or_else(|| undefined(signature))?;
        let body = match signature {
            Signature::Function(function) => calls::function(Call::function(function), &callee(&code, &entry)),
            Signature::Class(class) => calls::class(&code, class, entry.name),
        };
        let access = uses(signature).into_iter().zip([TREE_ACCESS, LIST_ACCESS]).filter(|(used, _)| *used);
        let access: String = access.map(|(_, text)| text).collect();
        // What a glob import brings in gives way to the candidate's own definitions and imports.
        let driver = format!(
            "use deskjudge_supplied::*;\n\
             mod deskjudge_supplied {{\n\
             pub use std::{{cell::RefCell, collections::*, rc::Rc}};\n\
             pub struct Solution;\n{TREE}{LIST}}}\n\
             mod deskjudge_runtime {{\n{RUNTIME}}}\n\
             mod deskjudge_driver {{\n{access}\
             pub fn run(channel: &mut crate::deskjudge_runtime::Channel) {{\n{body}}}\n}}\n\
             fn main() {{ crate::deskjudge_runtime::serve(deskjudge_driver::run) }}\n"
        );
        let text = scaffolding::remove(source, Some(&entry), &mut Vec::new());
        Ok(crate_root::stage(source, &text, Some(driver)))
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(crate_root::stage(source, &scaffolding::remove(source, None, &mut Vec::new()), None))
    }

    fn stage_support(&self) -> Vec<Staged> {
        native::linking_support()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "fn main() {\n    let input = std::io::read_to_string(std::io::stdin()).unwrap();\n\n}\n"
                .to_owned();
        };
        let mut text = node_comment(signature, TREE, LIST);
        if uses(signature)[0] {
            text += "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";
        }
        let (owner, members) = match signature {
            Signature::Function(function) => ("Solution", stub(Call::function(function), &[], "")),
            Signature::Class(class) => {
                text += &format!("struct {} {{\n\n}}\n\n", class.name);
                let new = stub(Call { name: "new", ..Call::constructor(class) }, &[], " -> Self");
                let methods = Call::methods(class).map(|method| format!("\n{}", stub(method, &["&mut self"], "")));
                (&*class.name, new + &methods.collect::<String>())
            }
        };
        format!("{text}impl {owner} {{\n{}}}\n", indent(&members, "    "))
    }

    fn notes(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        let code = Code::new(source.text, Dialect::Rust);
        let mut notes = Vec::new();
        scaffolding::remove(source, signature.and_then(|signature| entry(&code, signature)).as_ref(), &mut notes);
        notes
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_none() && crate_root::any(source, writes_a_file) {
            return vec!["The program writes to a file, but only standard output is graded; use `println!`.".into()];
        }
        Vec::new()
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        let code = Code::new(source.text, Dialect::Rust);
        let is_defined = |token: &usize| matches!(code.before(*token), "fn" | "struct") && code.is_word(*token);
        code.tokens().filter(is_defined).map(|token| code.at(token).to_owned()).collect()
    }

    fn gap(&self, _source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gap::find(complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let is_shown = |block: &&str| !block.starts_with("error: aborting") && !block.contains("rustc --explain");
        let blocks: Vec<String> = output.split("\n\n").filter(is_shown).map(without_driver).collect();
        blocks
            .join("\n\n")
            .replace("deskjudge_supplied::", "")
            .replace("deskjudge_runtime::", "")
            .replace(ROOT_PREFIX, "")
    }

    fn crash_addresses(&self, stderr: &str) -> Vec<String> {
        native::crash_addresses(stderr)
    }

    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String) {
        let (debug, trace) = native::split_trace(stderr, symbolized, SOURCE);
        let trace = trace.replace(ROOT_PREFIX, "");
        let lines = trace.lines().filter(|line| !line.starts_with("note: run with")).map(|line| {
            // The thread's number differs from run to run, and a place in the library helps nobody.
            match line.split_once(" panicked at ") {
                Some((_, place))
                    if !place.starts_with('/') && !place.starts_with("library/") && !place.contains(DRIVER) =>
                {
                    format!("panicked at {place}")
                }
                Some(_) => "panicked:".to_owned(),
                None => line.to_owned(),
            }
        });
        (debug.strip_suffix('\n').unwrap_or(&debug).to_owned(), lines.collect::<Vec<_>>().join("\n"))
    }
}

/// One of the compiler's messages; only its headline, if it points into the driver.
fn without_driver(message: &str) -> String {
    let mut lines = message.lines();
    match (lines.next(), lines.next()) {
        (Some(headline), Some(place)) if place.contains(DRIVER) => {
            format!("{headline}\n  = note: it cannot be called as the problem declares it")
        }
        _ => message.lines().take_while(|line| !line.contains(DRIVER)).collect::<Vec<_>>().join("\n"),
    }
}

fn entry<'a>(code: &Code<'a>, signature: &Signature) -> Option<Definition<'a>> {
    match signature {
        Signature::Function(function) => code.find_definition(&function.name.to_snake_case(), |token| {
            let is_test = code.reads(token.wrapping_sub(3), &["test", "]"]);
            code.before(token) == "fn" && !is_test
        }),
        Signature::Class(class) => code.find_definition(&class.name, |token| code.before(token) == "struct"),
    }
}

fn callee(code: &Code<'_>, function: &Definition<'_>) -> String {
    let params = code.next_of(function.token, &["("]).unwrap_or_default();
    let takes_self = (params..code.end(params)).any(|token| code.at(token) == "self");
    match function.owner() {
        Some(owner) if takes_self && code.find(&["fn", "new", "(", ")"]).is_some() => {
            format!("crate::{owner}::new().{}", function.name)
        }
        Some(owner) if takes_self => format!("(crate::{owner} {{}}).{}", function.name),
        Some(owner) => format!("crate::{owner}::{}", function.name),
        None => format!("crate::{}", function.name),
    }
}

fn spell(ty: &Type) -> String {
    let name = match ty {
        Type::Int => "i32",
        Type::Long => "i64",
        Type::Double => "f64",
        Type::Bool => "bool",
        Type::Char => "char",
        Type::String => "String",
        Type::Tree => "Option<Rc<RefCell<TreeNode>>>",
        Type::List | Type::Node(_) => "Option<Box<ListNode>>",
        Type::Array(element) => return format!("Vec<{}>", spell(element)),
    };
    name.to_owned()
}

fn reads_input(code: &Code<'_>) -> bool {
    code.mentions("stdin") || code.mentions("\"/dev/stdin\"") || code.find(&["from_raw_fd", "(", "0"]).is_some()
}

fn writes_a_file(code: &Code<'_>) -> bool {
    [["File", "::", "create"], ["fs", "::", "write"], ["write", "(", "true"]].iter().any(|way| code.find(way).is_some())
}

fn stub(call: Call<'_>, receiver: &[&str], otherwise: &str) -> String {
    let name = |name: &str| unreserved(&name.to_snake_case(), KEYWORDS);
    let params = call.params.iter().enumerate().map(|(index, param)| {
        let lent = if call.yields == Yield::Argument(index) { "&mut " } else { "" };
        format!("{}: {lent}{}", name(&param.name), spell(&param.ty))
    });
    let params = commas(receiver.iter().map(|name| name.to_string()).chain(params));
    let result = call.returns().map_or(otherwise.to_owned(), |ty| format!(" -> {}", spell(ty)));
    format!("pub fn {}({params}){result} {{\n\n}}\n", name(call.name))
}
