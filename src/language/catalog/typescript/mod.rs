//! TypeScript. esbuild takes the types off without checking them, and JavaScript's driver does the rest.

use super::javascript::{gaps, modules, script};
use super::shared::{Call, Code, Dialect, commas, indent, node_comment, staged, unreserved};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "solution.ts";
const TREE: &str = "class TreeNode { constructor(public val = 0, public left: TreeNode | null = null, \
    public right: TreeNode | null = null) {} }";
const LIST: &str = "class ListNode { constructor(public val = 0, public next: ListNode | null = null) {} }";

/// The adapter for TypeScript.
pub struct TypeScript;

impl Adapter for TypeScript {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        script::inspect(source, signature)
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let manifest = script::stage_manifest(&Code::new(source.text, Dialect::Script), signature)?;
        let mut files = self.stage_program(source)?;
        files.extend([manifest, staged("deskjudge/function.txt", script::guard_scaffolding(source, signature))]);
        Ok(files)
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        // As `tsc` does by default, a field without a value does not undo what a constructor set.
        let options = "{\"compilerOptions\": {\"useDefineForClassFields\": false}}\n";
        let is_taken = source.helpers.iter().any(|helper| helper.name == SOURCE || helper.name == "solution.js");
        let name = if is_taken { format!("{}.ts", script::SPARE_STEM) } else { SOURCE.to_owned() };
        let mut files = vec![
            staged(&name, source.text),
            staged("deskjudge/tsconfig.json", options),
            script::package("deskjudge/", "commonjs"),
        ];
        files.extend(modules::stage_helpers(source));
        Ok(files)
    }

    fn stage_support(&self) -> Vec<Staged> {
        script::support()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            let read = "const lines: string[] = readFileSync(0, 'utf8').split('\\n');";
            return format!("import {{ readFileSync }} from 'fs';\n\n{read}\n\nconsole.log();\n");
        };
        let body = match signature {
            Signature::Function(function) => format!("function {}", stub(Call::function(function))),
            Signature::Class(class) => {
                let constructor = format!("constructor({}) {{\n\n}}\n", params(Call::constructor(class)));
                let methods: String = Call::methods(class).map(|method| format!("\n{}", stub(method))).collect();
                format!("class {} {{\n{}}}\n", class.name, indent(&(constructor + &methods), "    "))
            }
        };
        node_comment(signature, TREE, LIST) + &body
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        script::hints(source, signature)
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        script::defined_names(source)
    }

    fn gap(&self, source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gaps::find(source.text, complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        output.replace(script::SPARE_STEM, "solution")
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        script::split_trace(stderr, SOURCE)
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Long | Type::Double => "number".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Char | Type::String => "string".to_owned(),
        Type::Tree | Type::List | Type::Node(_) => format!("{ty} | null"),
        Type::Array(element) if matches!(**element, Type::Tree | Type::List) => format!("Array<{}>", spell(element)),
        Type::Array(element) => spell(element) + "[]",
    }
}

fn params(call: Call<'_>) -> String {
    commas(
        call.params.iter().map(|param| format!("{}: {}", unreserved(&param.name, script::KEYWORDS), spell(&param.ty))),
    )
}

fn stub(call: Call<'_>) -> String {
    format!("{}({}): {} {{\n\n}}\n", call.name, params(call), call.returns().map_or("void".to_owned(), spell))
}
