//! A function, a constructor and a method seen alike, as something that a driver calls.

use crate::value::{Class, Function, Param, Returns, Signature, Type};

/// One thing to call.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    pub name: &'a str,
    pub params: &'a [Param],
    pub yields: Yield<'a>,
}

/// What a driver writes after a call.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Yield<'a> {
    Value(&'a Type),
    /// The argument with this index, which the call has changed.
    Argument(usize),
    Nothing,
}

impl<'a> Call<'a> {
    pub fn function(function: &'a Function) -> Self {
        let yields = match &function.returns {
            Returns::InPlace(index) => Yield::Argument(*index),
            _ => function.result_type().map_or(Yield::Nothing, Yield::Value),
        };
        Call { name: &function.name, params: &function.params, yields }
    }

    pub fn constructor(class: &'a Class) -> Self {
        Call { name: &class.name, params: &class.constructor, yields: Yield::Nothing }
    }

    pub fn methods(class: &'a Class) -> impl Iterator<Item = Self> {
        class.methods.iter().map(|method| Call {
            name: &method.name,
            params: &method.params,
            yields: method.returns.as_ref().map_or(Yield::Nothing, Yield::Value),
        })
    }

    /// The function, or the constructor and then the methods.
    pub fn all(signature: &'a Signature) -> Vec<Self> {
        match signature {
            Signature::Function(function) => vec![Call::function(function)],
            Signature::Class(class) => [Call::constructor(class)].into_iter().chain(Call::methods(class)).collect(),
        }
    }

    /// The declared result; `None` for `void`.
    pub fn returns(&self) -> Option<&'a Type> {
        if let Yield::Value(ty) = self.yields { Some(ty) } else { None }
    }
}

/// Whether `signature` mentions a tree, and whether a list.
pub fn uses(signature: &Signature) -> [bool; 2] {
    let calls = Call::all(signature);
    let types = || calls.iter().flat_map(|call| call.params.iter().map(|param| &param.ty).chain(call.returns()));
    [Type::Tree, Type::List].map(|node| types().any(|ty| *ty.innermost() == node))
}

/// The signature for a driver that works by reflection. The first line is `function` or `class`
/// and the words of `target`, which say where the candidate defined it. Each further line is a
/// call: its name, its result (a type, `void`, or `#N` for the argument `N`) and its parameters' types.
pub fn manifest(signature: &Signature, target: &[&str]) -> String {
    let kind = if matches!(signature, Signature::Class(_)) { "class" } else { "function" };
    let mut text = [&[kind], target].concat().join(" ");
    for call in Call::all(signature) {
        let result = match call.yields {
            Yield::Value(ty) => ty.to_string(),
            Yield::Argument(index) => format!("#{index}"),
            Yield::Nothing => "void".to_owned(),
        };
        text += &format!("\n{} {result}", call.name);
        text.extend(call.params.iter().map(|param| format!(" {}", param.ty)));
    }
    text
}
