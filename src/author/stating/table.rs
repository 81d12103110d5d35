//! Writes a signature as the tables of `problem.toml`.

use crate::value::{Class, Function, Holds, KNOWN, Method, NodeType, Param, Returns, Role, Signature, Supplied, Type};

/// The file behind the supplied functions, unless the author names another.
pub const USUAL_PROGRAM: &str = "api.py";

/// The tables that declare `signature`. Every name in it is an identifier, so none needs escapes.
pub fn declaring(signature: &Signature) -> String {
    let plan = signature.plan();
    let mut tables = Vec::new();
    for call in plan.calls() {
        let types = call.arguments.iter().map(|argument| &argument.ty).chain(&call.returns);
        for node in types.filter_map(|ty| ty.innermost().node()).filter(|node| is_own(node)) {
            let table = node_type(node);
            if !tables.contains(&table) {
                tables.push(table);
            }
        }
    }
    match signature {
        Signature::Class(declared) => tables.push(class(declared)),
        Signature::Function(declared) => {
            tables.push(function(declared));
            tables.extend(declared.supplied.as_ref().map(|offered| supplied(offered, &declared.returns)));
        }
    }
    tables.join("\n")
}

/// Whether the problem has to declare it.
pub fn is_own(node: &NodeType) -> bool {
    KNOWN.iter().all(|known| known.name != node.name)
}

/// An array with an element a line.
fn lines(elements: impl Iterator<Item = String>) -> String {
    format!("[\n{}]", elements.map(|element| format!("  {element},\n")).collect::<String>())
}

fn node_type(NodeType { name, record, notation }: &NodeType) -> String {
    let fields = record.fields.iter().map(|field| {
        let ty = match &field.holds {
            Holds::Data(ty) => ty.to_string(),
            Holds::Link => name.clone(),
            Holds::Links => format!("{name}[]"),
        };
        format!("{{ name = \"{}\", type = \"{ty}\" }}", field.name)
    });
    let class = if *name == record.name { String::new() } else { format!("class = \"{}\"\n", record.name) };
    format!("[types.{name}]\n{class}fields = {}\nnotation = {}\n", lines(fields), serde_json::json!(notation))
}

fn param(param: &Param, all: &[Param]) -> String {
    let role = match &param.role {
        Role::Passed => String::new(),
        Role::Withheld => ", passed = false".to_owned(),
        Role::NodeOf(other) => format!(", node_of = \"{}\"", all[*other].name),
        Role::CycleOf(other) => format!(", cycle_of = \"{}\"", all[*other].name),
        Role::SharedTailOf(other) => format!(", shared_tail_of = \"{}\"", all[*other].name),
        Role::Supplies(class) => format!(", supplies = \"{class}\""),
    };
    let called = param.called.as_ref().map(|name| format!(", called = \"{name}\"")).unwrap_or_default();
    format!("{{ name = \"{}\", type = \"{}\"{called}{role} }}", param.name, param.ty)
}

fn inline(params: &[Param]) -> String {
    format!("[{}]", params.iter().map(|each| param(each, params)).collect::<Vec<_>>().join(", "))
}

fn function(Function { name, params, returns, round_trip, .. }: &Function) -> String {
    let result = match (round_trip, returns) {
        (Some(trip), _) => {
            let shared = if trip.shares_state { ", shares_state = true" } else { "" };
            format!(
                "\"{}\"\nround_trip = {{ class = \"{}\", back = \"{}\"{shared} }}",
                trip.through, trip.class, trip.back
            )
        }
        (None, Returns::Value(ty)) => format!("\"{ty}\""),
        (None, Returns::InPlace(index)) => format!("\"void\"\nin_place = \"{}\"", params[*index].name),
        (None, Returns::Length(index)) => format!("\"int\"\nin_place = \"{}\"", params[*index].name),
        (None, Returns::Label(ty)) => format!("\"{ty}\"\nreturns_as = \"value\""),
        (None, Returns::Position(ty)) => format!("\"{ty}\"\nreturns_as = \"index\""),
        (None, Returns::Copy(ty)) => format!("\"{ty}\"\nreturns_as = \"copy\""),
        (None, Returns::Supplied(_)) => "\"void\"".to_owned(),
    };
    let params = lines(params.iter().map(|each| param(each, params)));
    format!("[function]\nname = \"{name}\"\nparams = {params}\nreturns = {result}\n")
}

fn method(Method { name, params, returns }: &Method) -> String {
    let returns = returns.as_ref().map_or("void".to_owned(), Type::to_string);
    format!("{{ name = \"{name}\", params = {}, returns = \"{returns}\" }}", inline(params))
}

fn class(Class { name, constructor, methods }: &Class) -> String {
    format!(
        "[class]\nname = \"{name}\"\nconstructor = {}\nmethods = {}\n",
        inline(constructor),
        lines(methods.iter().map(method))
    )
}

fn supplied(Supplied { class, functions, max_calls }: &Supplied, returns: &Returns) -> String {
    let mut text =
        format!("[supplied]\nprogram = \"{USUAL_PROGRAM}\"\nfunctions = {}\n", lines(functions.iter().map(method)));
    if let Some(class) = class {
        text += &format!("class = \"{class}\"\n");
    }
    if let Some(most) = max_calls {
        text += &format!("max_calls = {most}\n");
    }
    if let Returns::Supplied(answer) = returns {
        text += &format!("answer = \"{answer}\"\n");
    }
    text
}
