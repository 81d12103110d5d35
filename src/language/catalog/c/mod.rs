//! C, with LeetCode's size arguments and its `thingCreate`, `thingMethod`, `thingFree` classes.

mod returns;

use super::native::driver::{self, Spelling, argument};
use super::native::{self, advice, find_main, findings, sources};
use super::shared::{Call, Code, Dialect, Yield, commas, indent, node_comment, staged, undefined, unreserved, uses};
use crate::language::{Adapter, Shape, Source, Staged};
use crate::value::{Class, Signature, Type};

const SOURCE: &str = "solution.c";
const TREE: &str = "struct TreeNode {\n    int val;\n    struct TreeNode *left;\n    struct TreeNode *right;\n};\n";
const LIST: &str = "struct ListNode {\n    int val;\n    struct ListNode *next;\n};\n";

/// The adapter for C.
pub struct C;

impl Adapter for C {
    fn inspect(&self, source: Source<'_>, signature: &Signature) -> Shape {
        let text = sources::with_included(source);
        let code = Code::new(&text, Dialect::C);
        Shape {
            defines_signature: entry(&code, signature).is_some(),
            has_entry_point: find_main(&code).is_some(),
            reads_input: advice::reads_input(source),
        }
    }

    fn stage_function(&self, source: Source<'_>, signature: &Signature) -> Result<Vec<Staged>, String> {
        let text = sources::with_included(source);
        let code = Code::new(&text, Dialect::C);
        let entry = entry(&code, signature).ok_or_else(|| undefined(signature))?;
        let (mut before, mut after, mut body) = (String::new(), String::new(), String::new());
        let nodes = [("TreeNode", TREE, "tree", "left, right"), ("ListNode", LIST, "list", "next, next")];
        for ((name, definition, kind, links), used) in nodes.into_iter().zip(uses(signature)) {
            let (ty, supplied) = node_type(&code, name, definition, used);
            before += &supplied;
            if used {
                after += &format!("DESKJUDGE_NODES(deskjudge_{kind}, {ty}, {links})\n");
                body += &format!("deskjudge_{kind} = deskjudge_{kind}_nodes;\n");
            }
        }
        if let Signature::Class(class) = signature {
            check_methods(&code, class)?;
        }
        body += &driver::body(signature, &Generator { code: &code, signature, entry });
        let candidate = sources::include_candidate(source, &code, SOURCE);
        let body = indent(&body, "    ");
        let driver =
            format!("#include \"deskjudge.h\"\n{before}{candidate}{after}void deskjudge_run(void) {{\n{body}}}\n");
        let own = Code::new(source.text, Dialect::C);
        let mut edits = sources::remove_scaffolding(source, &own);
        returns::mark(&own, &mut edits, &unused_results(signature));
        Ok(sources::stage(source, SOURCE, edits.apply(), Some(staged("driver.c", driver))))
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(sources::stage(source, SOURCE, source.text.to_owned(), None))
    }

    fn stage_support(&self) -> Vec<Staged> {
        let own = [staged("deskjudge.h", include_str!("deskjudge.h")), staged("arrays.c", include_str!("arrays.c"))];
        native::support().into_iter().chain(own).collect()
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else {
            return "#include <stdio.h>\n\nint main(void) {\n\n    return 0;\n}\n".to_owned();
        };
        let body = match signature {
            Signature::Function(function) => stub(Call::function(function), &function.name, None, None),
            Signature::Class(class) => class_stubs(class),
        };
        node_comment(signature, TREE, LIST) + &body
    }

    fn notes(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_some() { sources::left_out_notes(source) } else { Vec::new() }
    }

    fn hints(&self, source: Source<'_>, signature: Option<&Signature>) -> Vec<String> {
        if signature.is_none() { advice::program_hints(source) } else { Vec::new() }
    }

    fn defined_names(&self, source: Source<'_>) -> Vec<String> {
        advice::defined_names(source)
    }

    fn gap(&self, source: Source<'_>, complaint: &str, _version: &str) -> Option<String> {
        advice::uthash_gap(source, complaint)
    }

    fn undefined_behaviour(&self, stderr: &str, symbolized: &str) -> Option<String> {
        findings::describe(stderr, symbolized)
    }

    fn tidy_build_output(&self, output: &str) -> String {
        native::tidy(output)
    }

    fn crash_addresses(&self, stderr: &str) -> Vec<String> {
        native::crash_addresses(stderr)
    }

    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String) {
        native::split_trace_with_helpers(stderr, symbolized)
    }
}

/// The name of the function, or of the class's constructor.
fn entry<'a>(code: &Code<'a>, signature: &Signature) -> Option<&'a str> {
    let name = match signature {
        Signature::Function(function) => function.name.clone(),
        Signature::Class(class) => member(class, "create"),
    };
    code.typed_function(&name).map(|found| found.name)
}

/// LeetCode's name for a method: `lRUCacheGet` for `get` of `LRUCache`.
fn member(class: &Class, method: &str) -> String {
    let (first, rest) = class.name.split_at_checked(1).unwrap_or(("", &class.name));
    let (initial, tail) = method.split_at_checked(1).unwrap_or(("", method));
    format!("{}{rest}{}{tail}", first.to_lowercase(), initial.to_uppercase())
}

/// How the driver names a node type, and what it has to define for the candidate.
fn node_type(code: &Code<'_>, name: &str, definition: &str, used: bool) -> (String, String) {
    let ends_typedef = |token: &usize| code.reads(*token, &[name, ";"]) || code.reads(*token, &[name, ","]);
    let aliased = code.top_level().any(|token| ends_typedef(&token) && code.before(token) != "struct");
    let alias = if aliased { String::new() } else { format!("typedef struct {name} {name};\n") };
    let tagged = format!("struct {name}");
    if code.find(&["struct", name, "{"]).is_some() {
        (tagged, alias)
    } else if aliased && code.find(&["struct", name]).is_none() {
        (name.to_owned(), String::new())
    } else {
        (tagged, if used || code.mentions(name) { format!("{definition}{alias}") } else { String::new() })
    }
}

fn depth(ty: &Type) -> usize {
    if let Type::Array(element) = ty { 1 + depth(element) } else { 0 }
}

/// The spelling of a type, and the letter by which `arrays.c` knows its innermost one.
fn spell(ty: &Type) -> (String, char) {
    let (name, kind) = match ty {
        Type::Int => ("int", 'i'),
        Type::Long => ("long long", 'l'),
        Type::Double => ("double", 'd'),
        Type::Bool => ("bool", 'b'),
        Type::Char => ("char", 'c'),
        Type::String => ("char*", 's'),
        Type::Tree => ("struct TreeNode*", 't'),
        Type::List | Type::Node(_) => ("struct ListNode*", 'n'),
        Type::Array(element) => {
            let (name, kind) = spell(element);
            return (name + "*", kind);
        }
    };
    (name.to_owned(), kind)
}

/// A variable of the driver, with one more for the lengths of each array level.
struct Variable<'a> {
    name: String,
    ty: &'a Type,
}

impl Variable<'_> {
    fn lengths(&self) -> impl Iterator<Item = String> {
        (0..depth(self.ty)).map(|level| format!("{}_size{level}", self.name))
    }

    fn declare(&self) -> String {
        // A `void*` converts to whatever the candidate calls the node type, with or without `const`.
        let (spelt, _) = spell(self.ty);
        let ty = if spelt.ends_with('*') { "void*" } else { &spelt };
        let mut declared = format!("{ty} {};\n", self.name);
        for (level, name) in self.lengths().enumerate() {
            declared += &format!("int{} {name};\n", "*".repeat(level));
        }
        declared
    }

    /// The call of `deskjudge_read` or `deskjudge_write`.
    fn transfer(&self, verb: &str) -> String {
        let lengths = commas(self.lengths().map(|name| format!("&{name}")).chain(["0".to_owned()]));
        let (kind, depth) = (spell(self.ty).1, depth(self.ty));
        format!("deskjudge_{verb}('{kind}', {depth}, &{}, (void*[]){{{lengths}}});\n", self.name)
    }
}

/// Spells the driver's statements in the names that the candidate used.
struct Generator<'a> {
    code: &'a Code<'a>,
    signature: &'a Signature,
    entry: &'a str,
}

impl Generator<'_> {
    fn method(&self, name: &str) -> Option<&str> {
        let Signature::Class(class) = self.signature else { return None };
        self.code.typed_function(&member(class, name)).map(|found| found.name)
    }
}

impl Spelling for Generator<'_> {
    fn declare(&self, name: &str, ty: &Type) -> String {
        Variable { name: name.to_owned(), ty }.declare()
    }

    fn read(&self, name: &str, ty: &Type) -> String {
        Variable { name: name.to_owned(), ty }.transfer("read")
    }

    fn write(&self, name: &str, ty: &Type) -> String {
        Variable { name: name.to_owned(), ty }.transfer("write")
    }

    fn construct(&self, call: Call<'_>) -> String {
        format!("void* deskjudge_object = {}({});\n", self.entry, commas(passed(call)))
    }

    fn call(&self, call: Call<'_>, stop: &str) -> String {
        let (mut function, mut arguments) = (self.entry, passed(call));
        if let Some(method) = self.method(call.name) {
            function = method;
            arguments.insert(0, "deskjudge_object".to_owned());
        }
        let Some(ty) = call.returns() else { return format!("{function}({});\n{stop}();\n", commas(arguments)) };
        let result = Variable { name: "deskjudge_result".to_owned(), ty };
        let mut text = result.declare();
        for length in result.lengths() {
            text += &format!("{length} = 0;\n");
            arguments.push(format!("&{length}"));
        }
        text + &format!("deskjudge_result = {function}({});\n{stop}();\n", commas(arguments))
            + &result.transfer("write")
    }

    fn release(&self, class: &Class) -> String {
        let free = self.method("free").filter(|_| class.method("free").is_none());
        free.map(|free| format!("{free}(deskjudge_object);\n")).unwrap_or_default()
    }
}

/// The arguments of `call`, each followed by its lengths.
fn passed(call: Call<'_>) -> Vec<String> {
    let mut arguments = Vec::new();
    for (index, param) in call.params.iter().enumerate() {
        let variable = Variable { name: argument(index), ty: &param.ty };
        arguments.push(variable.name.clone());
        arguments.extend(variable.lengths());
    }
    arguments
}

fn check_methods(code: &Code<'_>, class: &Class) -> Result<(), String> {
    for method in &class.methods {
        let name = member(class, &method.name);
        if code.typed_function(&name).is_none() {
            return Err(format!("the function `{name}` is not defined"));
        }
    }
    Ok(())
}

/// The functions that the driver calls without using their value.
fn unused_results(signature: &Signature) -> Vec<String> {
    match signature {
        Signature::Function(function) if Call::function(function).returns().is_some() => Vec::new(),
        Signature::Function(function) => vec![function.name.clone()],
        Signature::Class(class) => {
            let mut names = vec![member(class, "free")];
            names.extend(
                Call::methods(class).filter(|call| call.returns().is_none()).map(|call| member(class, call.name)),
            );
            names
        }
    }
}

fn stub(call: Call<'_>, name: &str, object: Option<&str>, result: Option<&str>) -> String {
    let suffix =
        |level: usize, known: [&str; 2]| known.get(level).map_or(format!("Sizes{}", level + 1), |s| (*s).to_owned());
    let mut params = object.map_or(Vec::new(), |class| vec![format!("{class}* obj")]);
    for param in call.params {
        params.push(format!("{} {}", spell(&param.ty).0, unreserved(&param.name, native::KEYWORDS)));
        let length = |level| format!("int{} {}{}", "*".repeat(level), param.name, suffix(level, ["Size", "ColSize"]));
        params.extend((0..depth(&param.ty)).map(length));
    }
    let levels = call.returns().map_or(0, depth);
    let length = |level| format!("int*{} return{}", "*".repeat(level), suffix(level, ["Size", "ColumnSizes"]));
    params.extend((0..levels).map(length));
    let note =
        if levels > 0 { "// Allocate the result with malloc, and store its length in *returnSize.\n" } else { "" };
    let result = result.map(str::to_owned).or(call.returns().map(|ty| spell(ty).0)).unwrap_or("void".to_owned());
    format!("{note}{result} {name}({}) {{\n\n}}\n", commas(params))
}

fn class_stubs(class: &Class) -> String {
    let name = &class.name;
    let mut methods: Vec<_> = Call::methods(class).collect();
    if class.method("free").is_none() {
        methods.push(Call { name: "free", params: &[], yields: Yield::Nothing });
    }
    let mut parts = vec![
        format!("typedef struct {{\n\n}} {name};\n"),
        stub(Call::constructor(class), &member(class, "create"), None, Some(&format!("{name}*"))),
    ];
    parts.extend(methods.into_iter().map(|method| stub(method, &member(class, method.name), Some(name), None)));
    parts.join("\n")
}
