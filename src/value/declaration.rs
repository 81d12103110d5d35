//! A signature as candidates are told it.

use super::{Function, Param, Returns, Role, Signature, Type};

impl Signature {
    /// What a solution has to define, in no particular language.
    pub fn in_words(&self) -> String {
        match self {
            Signature::Function(function) => function_declaration(function),
            Signature::Class(class) => {
                let mut text = format!("class {}", call(&class.name, &class.constructor, None));
                for method in &class.methods {
                    text += &format!("\n    {}", call(&method.name, &method.params, method.returns.as_ref()));
                }
                text
            }
        }
    }
}

/// The call as a solution sees it.
fn call(name: &str, params: &[Param], returns: Option<&Type>) -> String {
    let mut passed = Vec::new();
    for param in params {
        let ty = match &param.role {
            Role::Passed => param.ty.to_string(),
            Role::NodeOf(index) => param.named_type(&params[*index]).to_string(),
            Role::Supplies(class) => class.clone(),
            Role::Withheld | Role::CycleOf(_) | Role::SharedTailOf(_) => continue,
        };
        passed.push(format!("{}: {ty}", param.called.as_ref().unwrap_or(&param.name)));
    }
    format!("{name}({}){}", passed.join(", "), returns.map(|ty| format!(" -> {ty}")).unwrap_or_default())
}

fn function_declaration(function: &Function) -> String {
    let Function { name, params, returns, round_trip, supplied } = function;
    let plain = |returns: Option<&Type>| call(name, params, returns);
    let mut text = match (round_trip, returns) {
        (Some(trip), _) => {
            let back = function.result_type().map(Type::to_string).unwrap_or_default();
            let (class, there) = (&trip.class, plain(Some(&trip.through)));
            format!("class {class}\n    {there}\n    {}({}) -> {back}, which undoes {name}", trip.back, trip.through)
        }
        (_, Returns::Value(ty)) => plain(Some(ty)),
        (_, Returns::InPlace(at)) => format!("{}, which changes {}", plain(None), params[*at].name),
        (_, Returns::Length(at)) => format!("{} -> int, how many elements of {} count", plain(None), params[*at].name),
        (_, Returns::Label(ty)) => format!("{}, a given node, which the samples name by its value", plain(Some(ty))),
        (_, Returns::Position(ty)) => format!("{}, a given node, which the samples name by its index", plain(Some(ty))),
        (_, Returns::Copy(ty)) => format!("{}, a deep copy", plain(Some(ty))),
        (_, Returns::Supplied(_)) => plain(None),
    };
    for param in params {
        let meaning = match &param.role {
            Role::Passed => continue,
            Role::Withheld => "is not passed".to_owned(),
            Role::NodeOf(at) => format!("is the value of the node of {} that is passed", params[*at].name),
            Role::CycleOf(at) => format!("is the index to which the tail of {} links, or -1", params[*at].name),
            Role::SharedTailOf(at) => format!("counts the nodes of {} before the shared tail", params[*at].name),
            Role::Supplies(class) => format!("is reached only through the {class}"),
        };
        text += &format!("\nIn the samples, {} {meaning}.", param.name);
    }
    if let Some(supplied) = supplied {
        for method in &supplied.functions {
            text += &format!("\nYou may call {}.", call(&method.name, &method.params, method.returns.as_ref()));
        }
        if let Some(most) = supplied.max_calls {
            text += &format!("\nEach case allows {most} calls.");
        }
    }
    text
}
