//! C++, with the standard library and `using namespace std` supplied as LeetCode does.

use super::native::{self, directive, find_main};
use super::shared::{
    Call, Code, Definition, Dialect, Edits, NODES, Yield, class_members, commas, indent, node_comment, staged,
    undefined, unreserved, uses,
};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Signature, Type};

const SOURCE: &str = "solution.cpp";
const HEADER: &str = "#include \"deskjudge.hpp\"";
const TREE: &str = "\
struct TreeNode {
    int val;
    TreeNode *left;
    TreeNode *right;
    TreeNode(int x = 0, TreeNode *left = nullptr, TreeNode *right = nullptr) : val(x), left(left), right(right) {}
};
";
const LIST: &str = "\
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int x = 0, ListNode *next = nullptr) : val(x), next(next) {}
};
";

/// Names of the standard library that people also give to their own globals.
const STANDARD_NAMES: &str = "array begin byte copy count data distance end find hash index left list map max min move \
    next pair prev queue rank right search set size stack time visit y0 y1";

/// How the names start that only the rarely used headers define, which `deskjudge.hpp` leaves out.
const RARE_NAMES: &str = "async barrier binary_semaphore codecvt condition_variable coroutine counting_semaphore execution \
    expected filesystem flat_ format future generator jthread latch locale mdspan osyncstream packaged_task pmr print \
    promise regex scoped_allocator shared_lock shared_mutex smatch source_location sregex stop_ this_thread thread \
    valarray wregex wstring_convert";

/// The adapter for C++.
pub struct Cpp;

impl Adapter for Cpp {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let code = Code::new(source.text, Dialect::C);
        Shape {
            defines_signature: entry(&code, signature).is_some(),
            has_entry_point: find_main(&code).is_some(),
            reads_input: false,
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::C);
        let entry = entry(&code, signature).ok_or_else(|| undefined(signature))?;
        let mut driver = format!("{HEADER}\nusing namespace std;\n");
        if needs_rare_headers(&code) {
            driver += "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#endif\n";
        }
        for ((name, definition), used) in NODES.into_iter().zip([TREE, LIST]).zip(uses(signature)) {
            if code.class(name).is_none() && (used || code.mentions(name)) {
                driver += definition;
            }
        }
        let enclosed = shadows_standard_name(&code);
        if enclosed {
            let headers = code.tokens().filter_map(|token| directive(code.at(token), "include"));
            let system = headers.filter(|header| header.starts_with('<'));
            driver.extend(system.map(|header| format!("#if __has_include({header})\n#include {header}\n#endif\n")));
            driver += "namespace deskjudge_candidate {\n";
        }
        driver += &native::include_candidate(source.text, SOURCE);
        let body = indent(&Generator { code: &code }.body(signature, &entry), "    ");
        driver += &format!(
            "extern \"C\" void deskjudge_run() {{\n{body}    std::cout.flush();\n    std::clog.flush();\n}}\n"
        );
        driver += if enclosed { "}\n" } else { "" };
        let mut edits = native::remove_scaffolding(&code);
        replace_umbrella_header(&code, &mut edits, "");
        Ok(vec![staged(SOURCE, edits.apply()), staged("driver.cpp", driver)])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        let code = Code::new(source.text, Dialect::C);
        let mut edits = code.edit();
        if !needs_rare_headers(&code) {
            replace_umbrella_header(&code, &mut edits, HEADER);
        }
        Ok(vec![staged(SOURCE, edits.apply())])
    }

    fn stage_support(&self) -> Vec<Staged> {
        native::support().into_iter().chain([staged("deskjudge.hpp", include_str!("deskjudge.hpp"))]).collect()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {\n\n    return 0;\n}\n".to_owned();
        };
        let (class, members) = class_members(signature, stub);
        format!("{}class {class} {{\npublic:\n{members}}};\n", node_comment(signature, TREE, LIST))
    }

    fn tidy_build_output(&self, output: &str) -> String {
        native::tidy(output).replace("deskjudge_candidate::", "")
    }

    fn crash_addresses(&self, stderr: &str) -> Vec<String> {
        native::crash_addresses(stderr)
    }

    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String) {
        native::split_trace(stderr, symbolized, SOURCE)
    }
}

fn entry<'a>(code: &Code<'a>, signature: &Signature) -> Option<Definition<'a>> {
    match signature {
        Signature::Function(function) => code.typed_function(&function.name),
        Signature::Class(class) => code.class(&class.name),
    }
}

fn needs_rare_headers(code: &Code<'_>) -> bool {
    // A macro's body is one token, so it is split here.
    let texts = code.tokens().map(|token| code.at(token)).filter(|text| !text.starts_with('"'));
    let mut words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.any(|word| word != "printf" && RARE_NAMES.split(' ').any(|name| word.starts_with(name)))
}

/// Swaps `bits/stdc++.h`, which is slow and which only GCC has, for `replacement`.
fn replace_umbrella_header(code: &Code<'_>, edits: &mut Edits<'_>, replacement: &str) {
    let is_umbrella = |token: &usize| directive(code.at(*token), "include") == Some("<bits/stdc++.h>");
    for token in code.tokens().filter(is_umbrella) {
        edits.replace(token, token, replacement);
    }
}

/// Whether a global would be ambiguous beside the supplied library. In a namespace of its own it
/// hides the library's name instead, but there the file could not add to `std`.
fn shadows_standard_name(code: &Code<'_>) -> bool {
    let declared = |token: usize| {
        let after_type = code.is_word(token.wrapping_sub(1)) || matches!(code.before(token), "*" | ">" | ",");
        after_type
            && matches!(code.at(token + 1), "=" | ";" | "," | "[" | "{")
            && STANDARD_NAMES.split(' ').any(|name| name == code.at(token))
    };
    let extends_std = code.find(&["namespace", "std", "{"]).or(code.find(&["struct", "std", "::"])).is_some();
    code.top_level().any(declared) && !extends_std
}

/// A type's spelling, with `std` before the library's names and `node` giving the nodes' names.
fn spell(ty: &Type, std: &str, node: &dyn Fn(&str) -> String) -> String {
    match ty {
        Type::Long => "long long".to_owned(),
        Type::String => format!("{std}string"),
        Type::Tree | Type::List | Type::Node(_) => node(&ty.to_string()) + "*",
        Type::Array(element) => format!("{std}vector<{}>", spell(element, std, node)),
        Type::Int | Type::Double | Type::Bool | Type::Char => ty.to_string(),
    }
}

fn stub(call: Call<'_>) -> String {
    let plain = |ty| spell(ty, "", &str::to_owned);
    let params = call.params.iter().enumerate().map(|(index, param)| {
        let changed = call.yields == Yield::Argument(index) && !matches!(param.ty, Type::Tree | Type::List);
        let reference = if changed || matches!(param.ty, Type::Array(_)) { "&" } else { "" };
        format!("{}{reference} {}", plain(&param.ty), unreserved(&param.name, native::KEYWORDS))
    });
    format!("{} {}({}) {{\n\n}}\n", call.returns().map_or("void".to_owned(), plain), call.name, commas(params))
}

/// Writes the driver's statements in the names that the candidate used.
struct Generator<'a> {
    code: &'a Code<'a>,
}

impl Generator<'_> {
    fn body(&self, signature: &Signature, entry: &Definition<'_>) -> String {
        let class = match (signature, entry.owner()) {
            (Signature::Class(class), _) => class,
            (Signature::Function(function), None) => {
                return self.invoke(Call::function(function), &entry.qualified("::"));
            }
            (Signature::Function(function), Some(_)) => {
                let callee = format!("(new {}())->{}", entry.path().join("::"), entry.name);
                return self.invoke(Call::function(function), &callee);
            }
        };
        let (reads, arguments) = self.read_arguments(Call::constructor(class));
        let construct = format!("{reads}auto* deskjudge_object = new {}({arguments});\n", entry.qualified("::"));
        native::dispatch(class, &construct, |method| {
            let found = self.code.typed_function(method.name).filter(|found| found.owner() == Some(entry.name));
            self.invoke(method, &format!("deskjudge_object->{}", found.map_or(method.name, |found| found.name)))
        })
    }

    fn spell(&self, ty: &Type) -> String {
        spell(ty, "std::", &|name| self.code.class(name).map_or(name.to_owned(), |found| found.qualified("::")))
    }

    fn read_arguments(&self, call: Call<'_>) -> (String, String) {
        let names = || (1..=call.params.len()).map(|number| format!("deskjudge_argument{number}"));
        let types = call.params.iter().map(|param| self.spell(&param.ty));
        let reads = types.zip(names()).map(|(ty, name)| format!("{ty} {name};\n::deskjudge::read({name});\n"));
        (reads.collect(), commas(names()))
    }

    fn invoke(&self, call: Call<'_>, callee: &str) -> String {
        let (reads, arguments) = self.read_arguments(call);
        let write = |ty, value: String| format!("::deskjudge::write<{}>({value});\n", self.spell(ty));
        let called = format!("{callee}({arguments})");
        let rest = match call.yields {
            Yield::Value(ty) => write(ty, called),
            Yield::Argument(index) => {
                format!("{called};\n{}", write(&call.params[index].ty, format!("deskjudge_argument{}", index + 1)))
            }
            Yield::Nothing => format!("{called};\ndeskjudge_write_null();\n"),
        };
        reads + &rest
    }
}
