//! What a submission has to define.

use super::Type;

/// A function, or a design class that is driven by a list of calls.
#[derive(Debug, Clone, PartialEq)]
pub enum Signature {
    Function(Function),
    /// Its input is two arguments, as on LeetCode: the names called, the constructor first, and
    /// the array of arguments of each call. Its answer holds one result per call.
    Class(Class),
}

/// A function with its LeetCode name, in camel case.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub name: String,
    pub params: Vec<Param>,
    pub returns: Returns,
}

/// Where a function's answer is found.
#[derive(Debug, Clone, PartialEq)]
pub enum Returns {
    Value(Type),
    /// The function is `void`; the answer is the parameter with this index after the call.
    InPlace(usize),
}

/// A named, typed parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
}

/// A class such as an LRU cache.
#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    pub name: String,
    pub constructor: Vec<Param>,
    pub methods: Vec<Method>,
}

/// A method of a design class.
#[derive(Debug, Clone, PartialEq)]
pub struct Method {
    pub name: String,
    pub params: Vec<Param>,
    /// `None` for `void`.
    pub returns: Option<Type>,
}

impl Function {
    /// The type of the value that is compared.
    pub fn answer_type(&self) -> &Type {
        match &self.returns {
            Returns::Value(ty) => ty,
            Returns::InPlace(index) => &self.params[*index].ty,
        }
    }
}

impl Class {
    /// The method called `name`.
    pub fn method(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name)
    }
}

impl Signature {
    /// The name of the function or class.
    pub fn name(&self) -> &str {
        match self {
            Signature::Function(function) => &function.name,
            Signature::Class(class) => &class.name,
        }
    }

    /// The names under which an input's arguments are written.
    pub fn argument_names(&self) -> Vec<&str> {
        match self {
            Signature::Function(function) => function.params.iter().map(|p| p.name.as_str()).collect(),
            Signature::Class(_) => vec!["calls", "args"],
        }
    }
}
