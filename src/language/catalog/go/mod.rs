//! Go. One driver package, built once, is handed the function and finds its types by reflection.

mod gap;
mod imports;
mod package;

use heck::ToUpperCamelCase;

use self::package::{DRIVER, Package};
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
            reads_input: Package::of(source).any(reads_input),
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::Go);
        let entry = entry(&code, signature).ok_or_else(|| undefined(signature))?;
        let files = Package::of(source).complete(true, &mut Vec::new());
        let completed: Vec<_> = files.iter().map(|text| Code::new(text, Dialect::Go)).collect();
        let is_declared = |name: &str| completed.iter().any(|code| imports::declares(code, name));
        let lacking = NODES.into_iter().zip([TREE, LIST]).filter(|(name, _)| !is_declared(name));
        let nodes: String = lacking.map(|(_, definition)| definition).collect();
        let manifest = manifest(signature, &[]);
        let driver = format!(
            "package main\nimport \"deskjudge\"\n{nodes}func main() {{ deskjudge.Serve(`{manifest}`, {entry}) }}\n"
        );
        Ok(package::stage(source, files, Some(driver)))
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(package::stage(source, Package::of(source).complete(false, &mut Vec::new()), None))
    }

    fn stage_support(&self) -> Vec<Staged> {
        vec![
            staged("prepare.sh", include_str!("prepare.sh")),
            staged("packages.txt", imports::prepared()),
            staged("driver.go", include_str!("driver.go")),
            staged("meter.go", include_str!("meter.go")),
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

    fn notes(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        let mut notes = Vec::new();
        Package::of(source).complete(signature.is_some(), &mut notes);
        notes
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_none() && Package::of(source).any(writes_a_file) {
            return vec![
                "The program writes to a file, but only standard output is graded; print to `os.Stdout`.".into(),
            ];
        }
        Vec::new()
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        let code = Code::new(source.text, Dialect::Go);
        let is_defined = |token: &usize| match code.before(*token) {
            "func" | "type" => code.is_word(*token),
            ")" => code.is_word(*token) && code.at(token + 1) == "(" && code.at(*token) != "func",
            _ => false,
        };
        code.top_level().filter(is_defined).map(|token| code.at(token).to_owned()).collect()
    }

    fn gap(&self, _source: Source<'_>, complaint: &str, version: &str) -> Option<String> {
        gap::find(complaint, version)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        let tidy = |line: &str| match line.split_once(": ") {
            Some((place, error)) if place.contains(DRIVER) => format!("error: {error}\n"),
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
            let file = pair[1].rsplit_once(':')?.0.trim().rsplit('/').next()?;
            let function = function.strip_prefix("created by ").unwrap_or(function).strip_prefix("main.")?;
            Some(trace::frame(
                function,
                &trace::place_in(pair[1], file).filter(|_| file.ends_with(".go") && file != DRIVER)?,
            ))
        });
        (debug.to_owned(), trace::render(lines.first().unwrap_or(&""), frames))
    }
}

fn find_main(code: &Code<'_>) -> Option<usize> {
    code.top_level().find(|token| code.reads(*token, &["func", "main", "("]))
}

fn reads_input(code: &Code<'_>) -> bool {
    code.tokens().any(|token| matches!(code.at(token), "Stdin" | "Scan" | "Scanf" | "Scanln" | "\"/dev/stdin\""))
}

fn writes_a_file(code: &Code<'_>) -> bool {
    code.find(&["os", ".", "Create"]).is_some() || ["WriteFile", "O_WRONLY"].iter().any(|word| code.mentions(word))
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
        Type::Tree | Type::List | Type::Node(_) => format!("*{ty}"),
        Type::Array(element) => format!("[]{}", spell(element)),
        Type::Int | Type::Bool | Type::String => ty.to_string(),
    }
}

fn stub(call: Call<'_>, head: &str, result: Option<&str>) -> String {
    let params = call.params.iter().map(|param| format!("{} {}", unreserved(&param.name, KEYWORDS), spell(&param.ty)));
    let result = result.map(str::to_owned).or(call.returns().map(spell)).map_or(String::new(), |ty| ty + " ");
    format!("func {head}({}) {result}{{\n\n}}\n", commas(params))
}
