//! Supplied functions in C++: globals, or the methods of an object that the solution gets.

use super::types::plain;
use crate::language::catalog::native::{KEYWORDS, supplied_calls, supplied_classes};
use crate::language::catalog::shared::{commas, indent, unreserved};
use crate::value::{Call, Plan};

/// What a starter shows, if anything is supplied.
pub fn shown(plan: &Plan) -> Option<String> {
    let declarations: String = supplied_calls(plan).iter().map(|call| heading(call) + ";\n").collect();
    plan.supplied.as_ref().map(|_| match supplied_classes(plan).first() {
        Some(class) => format!("class {class} {{\npublic:\n{}}};\n", indent(&declarations, "    ")),
        None => declarations,
    })
}

/// The functions, or their classes.
pub fn define(plan: &Plan) -> String {
    let classes = supplied_classes(plan);
    let qualifier = if classes.is_empty() { "" } else { " const" };
    let mut functions = String::new();
    for call in supplied_calls(plan) {
        functions += &format!("{}{qualifier} {{\n{}}}\n", heading(&call), indent(&body(&call), "    "));
    }
    if classes.is_empty() {
        return functions;
    }
    // LeetCode passes such an object by reference, by value or by pointer, as the problem has it.
    let class = |name| format!("struct {name} {{\noperator {name}*() {{ return this; }}\n{functions}}};\n");
    classes.into_iter().map(class).collect()
}

fn heading(call: &Call) -> String {
    let parameters = call.arguments.iter().map(|it| format!("{} {}", plain(&it.ty), unreserved(&it.name, KEYWORDS)));
    format!("{} {}({})", call.returns.as_ref().map_or("void".to_owned(), plain), call.name, commas(parameters))
}

fn body(call: &Call) -> String {
    let mut text = format!("deskjudge_start_call(\"{}\");\n", call.name);
    for argument in &call.arguments {
        let name = unreserved(&argument.name, KEYWORDS);
        text += &format!("::deskjudge::write<decltype({name})>({name}, 0);\n");
    }
    text += "deskjudge_send_call();\n";
    if let Some(ty) = &call.returns {
        text += &format!("{} deskjudge_result;\n", plain(ty));
        text += "::deskjudge::read(deskjudge_result, 0);\nreturn deskjudge_result;\n";
    }
    text
}
