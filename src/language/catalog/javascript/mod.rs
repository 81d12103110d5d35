//! JavaScript, run by Node.

pub(super) mod script;

use super::shared::{Call, Code, Dialect, MAX_SEARCHES, commas, indent, node_comment, staged, unreserved};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "solution.js";
const TREE: &str = "function TreeNode(val = 0, left = null, right = null), with those three fields";
const LIST: &str = "function ListNode(val = 0, next = null), with those two fields";

/// The adapter for JavaScript.
pub struct JavaScript;

impl Adapter for JavaScript {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        script::inspect(source, signature)
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Script);
        let manifest = script::stage_manifest(&code, signature)?;
        Ok(vec![staged(SOURCE, without_module_syntax(&code)), manifest, script::package("commonjs")])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Script);
        let is_module = module_keywords(&code).next().is_some();
        Ok(vec![staged(SOURCE, source.text), script::package(if is_module { "module" } else { "commonjs" })])
    }

    fn stage_support(&self) -> Vec<Staged> {
        script::support()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "const lines = require('fs').readFileSync(0, 'utf8').split('\\n');\n\nconsole.log();\n".to_owned();
        };
        let body = match signature {
            Signature::Function(function) => {
                stub(Call::function(function), &format!("var {} = function", function.name)) + ";"
            }
            Signature::Class(class) => {
                let methods = Call::methods(class).map(|method| format!("\n\n{}", stub(method, method.name)));
                let members = stub(Call::constructor(class), "constructor") + &methods.collect::<String>();
                format!("class {} {{\n{}}}", class.name, indent(&members, "    "))
            }
        };
        format!("{}{body}\n", node_comment(signature, TREE, LIST))
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let start = output.find(&format!("{SOURCE}:")).unwrap_or(0);
        let own = output[start..].lines().take_while(|line| !line.starts_with("    at "));
        own.map(|line| format!("{line}\n")).collect()
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        script::split_trace(stderr, SOURCE)
    }
}

/// Each `import` and `export` that starts a statement.
fn module_keywords<'a>(code: &'a Code<'_>) -> impl Iterator<Item = usize> + 'a {
    code.top_level().filter(|token| {
        matches!(code.at(*token), "import" | "export")
            && code.before(*token) != "."
            && !matches!(code.at(token + 1), "(" | ".")
    })
}

/// An ES module as a plain script, which unlike a module can be run again and again.
fn without_module_syntax(code: &Code<'_>) -> String {
    let mut edits = code.edit();
    for token in module_keywords(code).take(MAX_SEARCHES) {
        match (code.at(token), code.at(token + 1)) {
            ("export", "{") => edits.remove(token, code.end(token + 1)),
            ("export", "default") if !code.is_word(token + 3) || code.at(token + 3) == "extends" => {
                edits.replace(token, token + 1, "module.exports =");
            }
            ("export", "default") => edits.remove(token, token + 1),
            ("export", _) => edits.remove(token, token),
            _ => {
                let Some(path) = (token..code.tokens().end).find(|at| code.at(*at).starts_with(['"', '\''])) else {
                    continue;
                };
                edits.replace(token, path, requires(code, token + 1..path - 1, code.at(path)));
            }
        }
    }
    edits.apply()
}

/// The declarations that bind what an import's clause does.
fn requires(code: &Code<'_>, clause: std::ops::Range<usize>, path: &str) -> String {
    let bind = |token: usize| match code.at(token) {
        "{" if code.parent(token).is_none() => {
            let names = (token..=code.end(token)).map(|name| if code.at(name) == "as" { ":" } else { code.at(name) });
            Some(names.collect::<String>())
        }
        name if name != "as" && code.is_word(token) && code.parent(token).is_none() => Some(name.to_owned()),
        _ => None,
    };
    clause.filter_map(bind).map(|pattern| format!("const {pattern} = require({path});")).collect()
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Long | Type::Double => "number".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Char => "character".to_owned(),
        Type::Array(element) => spell(element) + "[]",
        Type::String | Type::Tree | Type::List => ty.to_string(),
    }
}

fn stub(call: Call<'_>, head: &str) -> String {
    let names = || call.params.iter().map(|param| unreserved(&param.name, script::KEYWORDS));
    let params =
        call.params.iter().zip(names()).map(|(param, name)| format!(" * @param {{{}}} {name}\n", spell(&param.ty)));
    let result = call.returns().map_or("void".to_owned(), spell);
    format!("/**\n{} * @return {{{result}}}\n */\n{head}({}) {{\n\n}}", params.collect::<String>(), commas(names()))
}
