//! Supplied functions in C. LeetCode offers an object's in three forms, which all work here:
//! `get(reader, i)`, `reader->get(reader, i)`, and a parameter that points at the one function.

use super::values::{Variable, given_lengths, parameters, result, returned_lengths};
use crate::language::catalog::native::{KEYWORDS, supplied_calls, supplied_classes};
use crate::language::catalog::shared::{Code, commas, indent, unreserved};
use crate::value::{Call, Plan};

/// What a starter shows, if anything is supplied.
pub fn shown(plan: &Plan) -> Option<String> {
    let object = supplied_classes(plan).first().map(|class| format!("{class}* obj"));
    let declare = |call: &Call| {
        format!("{} {}({});\n", result(call), call.name, commas(object.clone().into_iter().chain(parameters(call))))
    };
    plan.supplied.is_some().then(|| supplied_calls(plan).iter().map(declare).collect())
}

/// The functions, and one object of each class.
pub fn define(code: &Code<'_>, plan: &Plan) -> String {
    let (classes, calls) = (supplied_classes(plan), supplied_calls(plan));
    let mut text: String = classes.iter().map(|class| format!("typedef struct {class} {class};\n")).collect();
    let (mut members, mut names) = (String::new(), Vec::new());
    for call in &calls {
        // LeetCode's `ArrayReader` has this name for it in C alone.
        let is_renamed =
            call.name == "get" && code.mentions("getElement") && code.typed_function("getElement").is_none();
        let name = if is_renamed { "getElement" } else { &call.name };
        let object = classes.first().filter(|_| !takes_pointer(code, plan));
        let mut parameters =
            [Vec::from_iter(object.map(|it| format!("{it}* deskjudge_object"))), parameters(call)].concat();
        let mut returned = returned_lengths(call);
        // LeetCode leaves out the length of a result such as `dimensions`, which is always the same.
        if argument_count(code, name) == Some(parameters.len() - returned.len()) {
            parameters.truncate(parameters.len() - returned.len());
            returned.clear();
        }
        let (result, parameters) = (result(call), commas(parameters));
        text += &format!("{result} {name}({parameters}) {{\n{}}}\n", indent(&body(call, plan, &returned), "    "));
        members += &format!("    {result} (*{name})({parameters});\n");
        names.push(name.to_owned());
    }
    for class in classes {
        text += &format!("struct {class} {{\n{members}}};\n");
        text += &format!("static {class} deskjudge_the_{class} = {{{}}};\n", names.join(", "));
    }
    text
}

/// What the solution gets for an object of `class`.
pub fn object(code: &Code<'_>, plan: &Plan, class: &str) -> String {
    match supplied_calls(plan).first() {
        Some(only) if takes_pointer(code, plan) => only.name.clone(),
        _ => format!("&deskjudge_the_{class}"),
    }
}

/// Whether the solution has a parameter such as `int (*f)(int, int)`.
fn takes_pointer(code: &Code<'_>, plan: &Plan) -> bool {
    let Some(entry) = plan.calls().first().and_then(|call| code.typed_function(&call.name)) else { return false };
    (entry.token + 2..code.end(entry.token + 1)).any(|token| code.reads(token, &["(", "*"]))
}

/// How many arguments the code gives to `name` where it first does.
fn argument_count(code: &Code<'_>, name: &str) -> Option<usize> {
    let open = code.find(&[name, "("])? + 1;
    let separates = |token: &usize| code.at(*token) == "," && code.parent(*token) == Some(open);
    Some((open..code.end(open)).filter(separates).count() + usize::from(code.at(open + 1) != ")"))
}

/// Sends the call, and stores its result's lengths through the parameters `returned`.
fn body(call: &Call, plan: &Plan, returned: &[String]) -> String {
    let mut text = format!("deskjudge_start_call(\"{}\");\n", call.name);
    for (index, argument) in call.arguments.iter().enumerate() {
        let variable = Variable::new(&format!("deskjudge_value{index}"), &argument.ty, plan);
        text +=
            &variable.write_from(&unreserved(&argument.name, KEYWORDS), &given_lengths(&argument.name, &argument.ty));
    }
    text += "deskjudge_send_call();\n";
    let Some(ty) = &call.returns else { return text };
    let result = Variable::new("deskjudge_result", ty, plan);
    text += &result.read_new();
    for (pointer, length) in returned.iter().zip(&result.lengths) {
        text += &format!("*{pointer} = {length};\n");
    }
    text + "return deskjudge_result;\n"
}
