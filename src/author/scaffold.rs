//! What a new problem starts from, where its author has given nothing.

use std::io;
use std::path::{Path, PathBuf};

use super::add::{self, NewCase};
use super::making::Stage;
use crate::files::{self, File};
use crate::value::{Answer, Input, NodeType, Param, Role, Signature, Table, Type, Value};

/// The name of the sample that stands in until there is a real one.
pub const PLACEHOLDER: &str = "placeholder";

/// A file of cases that holds only that sample.
pub fn placeholder_file(signature: Option<&Signature>, with_answer: bool) -> io::Result<String> {
    let (input, expected) = placeholder(signature);
    let case = NewCase { name: Some(PLACEHOLDER.to_owned()), input, expected: with_answer.then_some(expected) };
    Ok(format!("# Replace this case with a real example.\n{}", add::to_toml(&[case], signature)?))
}

/// A case of the right types.
fn placeholder(signature: Option<&Signature>) -> (Input, Answer) {
    let arguments = |params: &[Param]| {
        let argument = |param: &Param| match (&param.role, &param.ty) {
            (Role::CycleOf(_) | Role::SharedTailOf(_), _) => Value::Int(0),
            (Role::NodeOf(_), Type::Array(element)) => vec![example_of(element)].into(),
            (_, ty) => example_of(ty),
        };
        params.iter().map(argument).collect::<Vec<_>>()
    };
    let (arguments, answer) = match signature {
        None => return (Input::Text("1 2\n".to_owned().into()), Answer::Text("3\n".to_owned().into())),
        Some(Signature::Function(function)) => (arguments(&function.params), example_of(function.answer_type())),
        Some(Signature::Class(class)) => {
            let (mut calls, mut given) = (vec![class.name.as_str()], vec![arguments(&class.constructor)]);
            let mut results = vec![Value::Null];
            for method in &class.methods {
                calls.push(&method.name);
                given.push(arguments(&method.params));
                results.push(method.returns.as_ref().map_or(Value::Null, example_of));
            }
            (vec![calls.into(), given.into()], results.into())
        }
    };
    (Input::of(arguments), Answer::of(answer))
}

fn example_of(ty: &Type) -> Value {
    match ty {
        Type::Int | Type::Long => Value::Int(1),
        Type::Double => Value::Float(1.5),
        Type::Bool => Value::Bool(true),
        Type::Char | Type::String => "a".into(),
        Type::Tree | Type::List => vec![1, 2, 3].into(),
        Type::Node(node) => one_node(node),
        Type::Array(element) if matches!(**element, Type::Int | Type::Long) => vec![1, 2, 3].into(),
        Type::Array(element) => vec![example_of(element)].into(),
        Type::Optional(present) => example_of(present),
        Type::Map(keys, values) => Value::Map(vec![(example_of(keys), example_of(values))]),
    }
}

fn one_node(node: &NodeType) -> Value {
    let mut table = Table::new(&node.record);
    let only = table.add();
    for (field, ty) in node.record.data() {
        table.columns[field][only] = example_of(ty);
    }
    node.assemble(table, Some(only)).unwrap_or(Value::Null)
}

/// Makes the problem `id` in the folder `problems`, whole or not at all, and returns its folder.
/// If something has that name already, the error is [`io::ErrorKind::AlreadyExists`].
pub fn create(problems: &Path, id: &str, files: &[File]) -> io::Result<PathBuf> {
    let stage = Stage::new(problems, id)?;
    files::write_all(&stage.folder(), files)?;
    stage.publish()
}
