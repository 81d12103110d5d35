//! Go. One driver package, built once, is handed the function and finds its types by reflection.

mod imports;

use heck::ToUpperCamelCase;

use super::shared::{
    Call, Code, Dialect, NODES, commas, manifest, node_comment, same_name, staged, trace, undefined, unreserved,
};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "solution.go";
const KEYWORDS: &str = "case chan const default defer else for func go if import map package range return select struct \
    switch type var";
const TREE: &str = "type TreeNode struct {\n    Val   int\n    Left  *TreeNode\n    Right *TreeNode\n}\n";
const LIST: &str = "type ListNode struct {\n    Val  int\n    Next *ListNode\n}\n";

/// The adapter for Go.
pub struct Go;

impl Adapter for Go {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let code = Code::new(source.text, Dialect::Go);
        Shape {
            defines_signature: entry(&code, signature).is_some(),
            has_entry_point: find_main(&code).is_some(),
            reads_input: false,
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Go);
        let entry = entry(&code, signature).ok_or_else(|| undefined(signature))?;
        let mut edits = code.edit();
        if let Some(main) = find_main(&code) {
            edits.remove(main, code.statement_end(main));
        }
        let text = imports::complete(&Code::new(&edits.apply(), Dialect::Go));
        let completed = Code::new(&text, Dialect::Go);
        let lacking = NODES.into_iter().zip([TREE, LIST]).filter(|(name, _)| !imports::declares(&completed, name));
        let nodes: String = lacking.map(|(_, definition)| definition).collect();
        let manifest = manifest(signature, &[]);
        let driver = format!(
            "package main\nimport \"deskjudge\"\n{nodes}func main() {{ deskjudge.Serve(`{manifest}`, {entry}) }}\n"
        );
        Ok(vec![staged(SOURCE, text), staged("driver.go", driver)])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(vec![staged(SOURCE, imports::complete(&Code::new(source.text, Dialect::Go)))])
    }

    fn stage_support(&self) -> Vec<Staged> {
        vec![
            staged("prepare.sh", include_str!("prepare.sh")),
            staged("packages.txt", imports::prepared()),
            staged("driver.go", include_str!("driver.go")),
            staged("values.go", include_str!("values.go")),
        ]
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "package main\n\nimport \"fmt\"\n\nfunc main() {\n\n\tfmt.Println()\n}\n".to_owned();
        };
        let body = match signature {
            Signature::Function(function) => stub(Call::function(function), &function.name, None),
            Signature::Class(class) => {
                let head = |method: Call<'_>| format!("(this *{}) {}", class.name, method.name.to_upper_camel_case());
                let methods: String =
                    Call::methods(class).map(|method| format!("\n{}", stub(method, &head(method), None))).collect();
                let constructor = stub(Call::constructor(class), "Constructor", Some(&class.name));
                format!("type {} struct {{\n\n}}\n\n{constructor}{methods}", class.name)
            }
        };
        node_comment(signature, TREE, LIST) + &body
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let tidy = |line: &str| match line.split_once(": ") {
            Some((place, error)) if place.contains("driver.go:") => format!("error: {error}\n"),
            _ => format!("{}\n", line.trim_start_matches("./")),
        };
        output.lines().map(tidy).collect()
    }

    fn split_trace(&self, stderr: &str, _symbolized: &str) -> (String, String) {
        let (_, overflow) = trace::split_at_last(stderr, |line| line.starts_with("runtime: goroutine stack exceeds"));
        let (debug, report) =
            trace::split_at_last(stderr, |line| line.starts_with("panic: ") || line.starts_with("fatal error: "));
        let debug = &debug[..debug.len().min(stderr.len() - overflow.len())];
        let lines: Vec<&str> = report.lines().collect();
        // A frame is a line with the function, and an indented one with the place.
        let frames = lines.windows(2).filter(|pair| pair[1].starts_with('\t')).filter_map(|pair| {
            let function = pair[0].rsplit_once('(').map_or(pair[0], |(function, _)| function);
            Some(trace::frame(function.trim_start_matches("main."), &trace::place_in(pair[1], SOURCE)?))
        });
        (debug.to_owned(), trace::render(lines.first().unwrap_or(&""), frames))
    }
}

fn find_main(code: &Code<'_>) -> Option<usize> {
    code.top_level().find(|token| code.reads(*token, &["func", "main", "("]))
}

/// An expression for the function, or for the class's constructor.
fn entry(code: &Code<'_>, signature: &Signature) -> Option<String> {
    let is_defined = |token: &usize| {
        code.at(token + 1) == "(" && code.before(*token) == "func"
            || code.before(*token) == "var" && (code.at(token + 1) == "func" || code.reads(token + 1, &["=", "func"]))
    };
    let named = |name: &str| {
        let found = code.top_level().filter(|token| same_name(code.at(*token), name)).filter(is_defined);
        found.map(|token| code.at(token)).min_by_key(|found| *found != name).map(str::to_owned)
    };
    match signature {
        Signature::Function(function) => named(&function.name).or_else(|| {
            let is_method = |token: &usize| code.before(*token) == ")" && code.at(token + 1) == "(";
            let method = code.top_level().filter(is_method).find(|token| same_name(code.at(*token), &function.name))?;
            Some(format!("new({}).{}", code.before(method - 1), code.at(method)))
        }),
        Signature::Class(class) if imports::declares(code, &class.name) => {
            named("Constructor").or_else(|| named(&format!("New{}", class.name)))
        }
        Signature::Class(_) => None,
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Long => "int64".to_owned(),
        Type::Double => "float64".to_owned(),
        Type::Char => "byte".to_owned(),
        Type::Tree | Type::List => format!("*{ty}"),
        Type::Array(element) => format!("[]{}", spell(element)),
        Type::Int | Type::Bool | Type::String => ty.to_string(),
    }
}

fn stub(call: Call<'_>, head: &str, result: Option<&str>) -> String {
    let params = call.params.iter().map(|param| format!("{} {}", unreserved(&param.name, KEYWORDS), spell(&param.ty)));
    let result = result.map(str::to_owned).or(call.returns().map(spell)).map_or(String::new(), |ty| ty + " ");
    format!("func {head}({}) {result}{{\n\n}}\n", commas(params))
}
