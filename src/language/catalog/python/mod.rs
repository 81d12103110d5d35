//! Python. The driver is the same for every problem, and reads the signature as data.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;

use super::shared::{same_name, staged, unreserved};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Param, Returns, Signature, Type};

/// The adapter for Python.
pub struct Python;

const KEYWORDS: &str =
    "and as class def del else for from global if import in is lambda not or pass return try with yield";

const SUPPORT: [(&str, &str); 6] = [
    ("deskjudge_compile.py", include_str!("deskjudge_compile.py")),
    ("deskjudge_function.py", include_str!("deskjudge_function.py")),
    ("deskjudge_program.py", include_str!("deskjudge_program.py")),
    ("deskjudge_server.py", include_str!("deskjudge_server.py")),
    ("deskjudge_sorted.py", include_str!("deskjudge_sorted.py")),
    ("deskjudge_values.py", include_str!("deskjudge_values.py")),
];

/// Matches a comment or a string, or else captures a name that is being defined.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"#[^\n]*|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let defined = r"(?m:^)[ \t]*(?:(?:def|class)[ \t]+([A-Za-z0-9_]+)|([A-Za-z0-9_]+)[ \t]*=[ \t]*lambda)";
    Regex::new(&format!("{skipped}|{defined}")).expect("the pattern is valid")
});

fn describe(params: &[Param], answer: Option<&Type>, in_place: Option<usize>) -> serde_json::Value {
    let params: Vec<_> = params.iter().map(|param| param.ty.to_string()).collect();
    json!({ "params": params, "answer": answer.map(Type::to_string), "in_place": in_place })
}

fn annotation(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Long => "int".to_owned(),
        Type::Double => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char | Type::String => "str".to_owned(),
        Type::Tree | Type::List => format!("Optional[{ty}]"),
        Type::Array(element) => format!("List[{}]", annotation(element)),
    }
}

fn method(name: &str, params: &[Param], returns: Option<&Type>) -> String {
    let params: String = params
        .iter()
        .map(|param| format!(", {}: {}", unreserved(&param.name, KEYWORDS), annotation(&param.ty)))
        .collect();
    format!("    def {name}(self{params}) -> {}:\n        pass\n", returns.map_or("None".to_owned(), annotation))
}

impl Adapter for Python {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let mut names = DEFINITION.captures_iter(source.text).filter_map(|found| found.get(1).or(found.get(2)));
        Shape { defines_signature: names.any(|name| same_name(name.as_str(), signature.name())), has_entry_point: true }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let mut description = match signature {
            Signature::Function(function) => {
                let in_place = if let Returns::InPlace(index) = function.returns { Some(index) } else { None };
                describe(&function.params, Some(function.answer_type()), in_place)
            }
            Signature::Class(class) => {
                let mut description = describe(&class.constructor, None, None);
                let methods =
                    class.methods.iter().map(|m| (m.name.clone(), describe(&m.params, m.returns.as_ref(), None)));
                description["methods"] = methods.collect();
                description
            }
        };
        description["name"] = signature.name().into();
        Ok(vec![staged("solution.py", source.text), staged("signature.json", description.to_string())])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(vec![staged("solution.py", source.text)])
    }

    fn stage_support(&self) -> Vec<Staged> {
        SUPPORT.iter().map(|(name, text)| staged(name, *text)).collect()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let body = match signature {
            None => {
                return "import sys\n\n\ndef main() -> None:\n    data = sys.stdin.read().split()\n\n\nmain()\n"
                    .to_owned();
            }
            Some(Signature::Function(function)) => {
                let returns = if let Returns::Value(ty) = &function.returns { Some(ty) } else { None };
                format!("class Solution:\n{}", method(&function.name, &function.params, returns))
            }
            Some(Signature::Class(class)) => {
                let methods: String = class
                    .methods
                    .iter()
                    .map(|m| format!("\n{}", method(&m.name, &m.params, m.returns.as_ref())))
                    .collect();
                format!("class {}:\n{}{methods}", class.name, method("__init__", &class.constructor, None))
            }
        };
        let nodes = [("TreeNode", "val, left and right"), ("ListNode", "val and next")]
            .into_iter()
            .filter(|(name, _)| body.contains(name));
        nodes
            .map(|(name, fields)| format!("# {name} is supplied, with the fields {fields}.\n"))
            .chain([body.clone()])
            .collect()
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (printed, trace) =
            stderr.split_at(stderr.rfind("Traceback (most recent call last):").unwrap_or(stderr.len()));
        (printed.trim_end().to_owned(), trace.to_owned())
    }
}
