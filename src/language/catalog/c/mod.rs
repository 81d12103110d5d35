//! C, with LeetCode's size arguments and its `thingCreate`, `thingMethod`, `thingFree` classes.

use super::native::{self, find_main};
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
        body += &match signature {
            Signature::Function(function) => invoke(Call::function(function), entry, None),
            Signature::Class(class) => drive_class(&code, class, entry)?,
        };
        let candidate = native::include_candidate(source.text, SOURCE);
        let body = indent(&body, "    ");
        let driver =
            format!("#include \"deskjudge.h\"\n{before}{candidate}{after}void deskjudge_run(void) {{\n{body}}}\n");
        Ok(vec![staged(SOURCE, native::remove_scaffolding(&code).apply()), staged("driver.c", driver)])
    }

    fn stage_program(&self, source: Source<'_>) -> Result<Vec<Staged>, String> {
        Ok(vec![staged(SOURCE, source.text)])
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

    fn tidy_build_output(&self, output: &str) -> String {
        native::tidy(output)
    }

    fn crash_addresses(&self, stderr: &str) -> Vec<String> {
        native::crash_addresses(stderr)
    }

    fn split_trace(&self, stderr: &str, symbolized: &str) -> (String, String) {
        native::split_trace(stderr, symbolized, SOURCE)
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
        let lengths = self.lengths().enumerate().map(|(level, name)| format!("int{} {name} = 0;\n", "*".repeat(level)));
        format!("{ty} {};\n{}", self.name, lengths.collect::<String>())
    }

    /// The call of `deskjudge_read` or `deskjudge_write`.
    fn transfer(&self, verb: &str) -> String {
        let lengths = commas(self.lengths().map(|name| format!("&{name}")).chain(["0".to_owned()]));
        let (kind, depth) = (spell(self.ty).1, depth(self.ty));
        format!("deskjudge_{verb}('{kind}', {depth}, &{}, (void*[]){{{lengths}}});\n", self.name)
    }
}

/// The statements that read the arguments of `call`, and the arguments to pass.
fn read_arguments<'a>(call: Call<'a>) -> (String, Vec<Variable<'a>>) {
    let variable = |(index, param): (usize, &'a crate::value::Param)| Variable {
        name: format!("deskjudge_argument{}", index + 1),
        ty: &param.ty,
    };
    let variables: Vec<_> = call.params.iter().enumerate().map(variable).collect();
    (variables.iter().map(|variable| variable.declare() + &variable.transfer("read")).collect(), variables)
}

fn passed(variables: &[Variable<'_>]) -> impl Iterator<Item = String> {
    variables.iter().flat_map(|variable| std::iter::once(variable.name.clone()).chain(variable.lengths()))
}

fn invoke(call: Call<'_>, function: &str, object: Option<&str>) -> String {
    let (reads, variables) = read_arguments(call);
    let mut arguments: Vec<_> = passed(&variables).collect();
    if let Some(object) = object {
        arguments.insert(0, object.to_owned());
    }
    let after = match call.yields {
        Yield::Value(ty) => {
            let result = Variable { name: "deskjudge_result".to_owned(), ty };
            arguments.extend(result.lengths().map(|name| format!("&{name}")));
            let (declared, written) = (result.declare(), result.transfer("write"));
            return format!("{reads}{declared}deskjudge_result = {function}({});\n{written}", commas(arguments));
        }
        Yield::Argument(index) => variables[index].transfer("write"),
        Yield::Nothing => "deskjudge_write_null();\n".to_owned(),
    };
    format!("{reads}{function}({});\n{after}", commas(arguments))
}

fn drive_class(code: &Code<'_>, class: &Class, create: &str) -> Result<String, String> {
    let find = |method: &str| code.typed_function(&member(class, method)).map(|found| found.name);
    if let Some(missing) = class.methods.iter().find(|method| find(&method.name).is_none()) {
        return Err(format!("the function `{}` is not defined", member(class, &missing.name)));
    }
    let (reads, variables) = read_arguments(Call::constructor(class));
    let construct = format!("{reads}void* deskjudge_object = {create}({});\n", commas(passed(&variables)));
    let call = |method: Call<'_>| invoke(method, find(method.name).unwrap_or_default(), Some("deskjudge_object"));
    let free =
        find("free").filter(|_| class.method("free").is_none()).map(|free| format!("{free}(deskjudge_object);\n"));
    Ok(native::dispatch(class, &construct, call) + &free.unwrap_or_default())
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
