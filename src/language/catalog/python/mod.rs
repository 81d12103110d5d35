//! Python. The driver is the same for every problem, and reads the signature as data.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::json;

use super::shared::{Call, Yield, same_name, staged, unreserved};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Param, Signature, Type};

/// The adapter for Python.
pub struct Python;

const KEYWORDS: &str =
    "and as class def del else for from global if import in is lambda not or pass return try with yield";

/// Matches a comment or a string, or else captures a name that is being defined.
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"#[^\n]*|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let defined = r"(?m:^)[ \t]*(?:(?:def|class)[ \t]+([A-Za-z0-9_]+)|([A-Za-z0-9_]+)[ \t]*=[ \t]*lambda)";
    Regex::new(&format!("{skipped}|{defined}")).expect("the pattern is valid")
});

fn describe(call: Call<'_>) -> serde_json::Value {
    let params: Vec<_> = call.params.iter().map(|param| param.ty.to_string()).collect();
    let in_place = if let Yield::Argument(index) = call.yields { Some(index) } else { None };
    let answer = in_place.map(|index| &call.params[index].ty).or(call.returns());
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

fn stub(call: Call<'_>) -> String {
    let param = |param: &Param| format!(", {}: {}", unreserved(&param.name, KEYWORDS), annotation(&param.ty));
    let params: String = call.params.iter().map(param).collect();
    let result = call.returns().map_or("None".to_owned(), annotation);
    format!("    def {}(self{params}) -> {result}:\n        pass\n", call.name)
}

impl Adapter for Python {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let mut names = DEFINITION.captures_iter(source.text).filter_map(|found| found.get(1).or(found.get(2)));
        Shape {
            defines_signature: names.any(|name| same_name(name.as_str(), signature.name())),
            has_entry_point: true,
            reads_input: false,
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let mut description = match signature {
            Signature::Function(function) => describe(Call::function(function)),
            Signature::Class(class) => {
                let mut description = describe(Call::constructor(class));
                description["methods"] = Call::methods(class).map(|method| (method.name, describe(method))).collect();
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
        vec![
            staged("deskjudge_compile.py", include_str!("deskjudge_compile.py")),
            staged("deskjudge_function.py", include_str!("deskjudge_function.py")),
            staged("deskjudge_program.py", include_str!("deskjudge_program.py")),
            staged("deskjudge_server.py", include_str!("deskjudge_server.py")),
            staged("deskjudge_sorted.py", include_str!("deskjudge_sorted.py")),
            staged("deskjudge_values.py", include_str!("deskjudge_values.py")),
        ]
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "import sys\n\n\ndef main() -> None:\n    data = sys.stdin.read().split()\n\n\nmain()\n".to_owned();
        };
        let body = match signature {
            Signature::Function(function) => format!("class Solution:\n{}", stub(Call::function(function))),
            Signature::Class(class) => {
                let constructor = stub(Call { name: "__init__", ..Call::constructor(class) });
                let methods: String = Call::methods(class).map(|method| format!("\n{}", stub(method))).collect();
                format!("class {}:\n{constructor}{methods}", class.name)
            }
        };
        let mut comment = String::new();
        for (name, fields) in [("TreeNode", "val, left and right"), ("ListNode", "val and next")] {
            if body.contains(name) {
                comment += &format!("# {name} is supplied, with the fields {fields}.\n");
            }
        }
        comment + &body
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (printed, trace) =
            stderr.split_at(stderr.rfind("Traceback (most recent call last):").unwrap_or(stderr.len()));
        (printed.trim_end().to_owned(), trace.to_owned())
    }
}
