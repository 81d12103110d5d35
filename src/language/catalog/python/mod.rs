//! Python. The driver is the same for every problem, and reads the signature as data.

mod gaps;
mod outline;

use serde_json::json;

use self::outline::Outline;
use super::shared::{Call, Yield, same_name, staged, unreserved};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Param, Signature, Type};

/// The adapter for Python.
pub struct Python;

const KEYWORDS: &str =
    "and as class def del else for from global if import in is lambda not or pass return try with yield";

const SOURCE: &str = "solution.py";
/// What the main file is staged as when a helper has its usual name.
const SPARE_NAME: &str = "deskjudge-main.py";

fn stage_main(source: Source<'_>) -> Staged {
    let is_taken = source.helpers.iter().any(|helper| helper.name == SOURCE);
    staged(if is_taken { SPARE_NAME } else { SOURCE }, source.text)
}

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
        Type::Tree | Type::List | Type::Node(_) => format!("Optional[{ty}]"),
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
        let outline = Outline::of(source.text);
        Shape {
            defines_signature: outline.defined_names().iter().any(|name| same_name(name, signature.name())),
            has_entry_point: true,
            reads_input: outline.reads_input(),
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
        Ok(vec![stage_main(source), staged("deskjudge-signature.json", description.to_string())])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(vec![stage_main(source)])
    }

    fn stage_support(&self) -> Vec<Staged> {
        vec![
            staged("deskjudge_compile.py", include_str!("deskjudge_compile.py")),
            staged("deskjudge_function.py", include_str!("deskjudge_function.py")),
            staged("deskjudge_loader.py", include_str!("deskjudge_loader.py")),
            staged("deskjudge_prelude.py", include_str!("deskjudge_prelude.py")),
            staged("deskjudge_recursion.py", include_str!("deskjudge_recursion.py")),
            staged("deskjudge_steps.py", include_str!("deskjudge_steps.py")),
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

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_none() && Outline::of(source.text).writes_a_file() {
            return vec!["It writes to a file, but only standard output is judged; print the answer.".to_owned()];
        }
        Vec::new()
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        Outline::of(source.text).defined_names()
    }

    fn gap(&self, source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gaps::find(source.text, complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        output.replace(SPARE_NAME, SOURCE)
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (printed, trace) =
            stderr.split_at(stderr.rfind("Traceback (most recent call last):").unwrap_or(stderr.len()));
        (printed.trim_end().to_owned(), trace.to_owned())
    }
}
