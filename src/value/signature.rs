//! What a submission has to define.

use super::{Type, Value};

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
    /// What a case states, which may be more than the solution gets.
    pub params: Vec<Param>,
    pub returns: Returns,
    /// With this, the function is the first half of a round trip, and `returns` is what comes back.
    pub round_trip: Option<RoundTrip>,
    pub supplied: Option<Supplied>,
}

/// Where a function's answer is found.
#[derive(Debug, Clone, PartialEq)]
pub enum Returns {
    Value(Type),
    /// The function is `void`; the answer is the parameter with this index after the call.
    InPlace(usize),
    /// It returns a length; the answer is that many elements of the parameter with this index.
    Length(usize),
    /// It returns a node of this type; the answer is that node's value, or null.
    Label(Type),
    /// It returns a given node; the answer is its position in the first parameter of this type, or null.
    Position(Type),
    /// It returns a copy that shares no node with its arguments, and leaves those as they were.
    Copy(Type),
    /// It is `void`; the answer, of this type, comes from the program behind the supplied functions.
    Supplied(Type),
}

/// A named, typed parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    /// Its name in code, if that differs.
    pub called: Option<String>,
    pub role: Role,
}

/// What a function's parameter is for. An index is that of another parameter.
#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    Passed,
    /// The solution does not get it.
    Withheld,
    /// The solution gets the node with this value, or for an array the node with each value.
    NodeOf(usize),
    /// The position in a list to which its tail links, or -1.
    CycleOf(usize),
    /// How many nodes a list has before the tail that it shares with another.
    SharedTailOf(usize),
    /// In its place, the solution gets an object of this class with the supplied functions.
    Supplies(String),
}

/// The way back from what a function gives to what it was given.
#[derive(Debug, Clone, PartialEq)]
pub struct RoundTrip {
    /// The class that holds both halves.
    pub class: String,
    /// The name of the second half.
    pub back: String,
    /// The type of what the first half gives.
    pub through: Type,
    /// Whether one object serves both halves. Otherwise each runs in a process of its own.
    pub shares_state: bool,
}

/// Functions that the solution may call. A program of the problem's answers them, outside the solution's process.
#[derive(Debug, Clone, PartialEq)]
pub struct Supplied {
    /// The class that `Solution` extends to get them, in languages where it does.
    pub class: Option<String>,
    pub functions: Vec<Method>,
    /// The most calls in one case.
    pub max_calls: Option<u64>,
}

/// A class such as an LRU cache.
#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    pub name: String,
    pub constructor: Vec<Param>,
    pub methods: Vec<Method>,
}

/// A method of a design class, or a supplied function.
#[derive(Debug, Clone, PartialEq)]
pub struct Method {
    pub name: String,
    pub params: Vec<Param>,
    /// `None` for `void`.
    pub returns: Option<Type>,
}

impl Param {
    /// One that is simply passed.
    pub fn new(name: &str, ty: Type) -> Param {
        Param { name: name.to_owned(), ty, called: None, role: Role::Passed }
    }

    /// For one that names nodes of `owner`: whether it names an array of them.
    pub fn names_several(&self, owner: &Param) -> bool {
        owner.ty.node().and_then(|node| node.record.value_type()) != Some(&self.ty)
    }

    /// For one that names nodes of `owner`: the type that the solution gets.
    pub fn named_type(&self, owner: &Param) -> Type {
        if self.names_several(owner) { owner.ty.clone().array() } else { owner.ty.clone() }
    }
}

impl Function {
    /// One that is simply called.
    pub fn new(name: &str, params: Vec<Param>, returns: Returns) -> Function {
        Function { name: name.to_owned(), params, returns, round_trip: None, supplied: None }
    }

    /// The type of the value that is compared.
    pub fn answer_type(&self) -> &Type {
        match &self.returns {
            Returns::Value(ty) | Returns::Copy(ty) | Returns::Supplied(ty) => ty,
            Returns::InPlace(index) | Returns::Length(index) => &self.params[*index].ty,
            Returns::Label(ty) => ty.node().and_then(|node| node.record.value_type()).unwrap_or(&Type::Int),
            Returns::Position(_) => &Type::Int,
        }
    }

    /// Whether the answer names a node, and so may be null.
    pub fn answers_with_a_node(&self) -> bool {
        matches!(self.returns, Returns::Label(_) | Returns::Position(_))
    }

    /// The type that the code returns; `None` for `void`.
    pub fn result_type(&self) -> Option<&Type> {
        match &self.returns {
            Returns::Value(ty) | Returns::Label(ty) | Returns::Position(ty) | Returns::Copy(ty) => Some(ty),
            Returns::Length(_) => Some(&Type::Int),
            Returns::InPlace(_) | Returns::Supplied(_) => None,
        }
    }

    /// The array, text or nodes that code need only hand back to pass all `cases`, given as arguments and answer.
    pub fn echoed(&self, cases: &[(&[Value], &Value)]) -> Option<&Param> {
        let can_echo = |index: usize, param: &Param| match &self.returns {
            Returns::Value(ty) => param.ty == *ty && param.role == Role::Passed && self.round_trip.is_none(),
            Returns::InPlace(changed) | Returns::Length(changed) => index == *changed,
            _ => false,
        };
        let is_echo = |index: usize| {
            cases.iter().all(|(arguments, answer)| {
                matches!(answer, Value::Array(_) | Value::Str(_) | Value::Map(_)) && arguments[index] == **answer
            })
        };
        let mut params = self.params.iter().enumerate().filter(|_| !cases.is_empty());
        params.find(|(index, param)| can_echo(*index, param) && is_echo(*index)).map(|(_, param)| param)
    }

    /// Whether a program, which reads all of a case, could answer without doing the task.
    pub fn takes_functions_only(&self) -> bool {
        let is_hidden = |param: &Param| !matches!(param.role, Role::Passed | Role::NodeOf(_));
        self.params.iter().any(is_hidden)
            || matches!(self.returns, Returns::Copy(_))
            || self.round_trip.is_some()
            || self.supplied.is_some()
    }
}

impl Class {
    /// The method called `name`.
    pub fn method(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name)
    }
}

impl Signature {
    /// Whether an argument or a result holds a map.
    pub fn has_maps(&self) -> bool {
        let takes_one = |params: &[Param]| params.iter().any(|param| param.ty.holds_map());
        match self {
            Signature::Function(function) => {
                let through = function.round_trip.as_ref().map(|trip| &trip.through);
                let results = [Some(function.answer_type()), function.result_type(), through];
                takes_one(&function.params) || results.into_iter().flatten().any(Type::holds_map)
            }
            Signature::Class(class) => {
                let has_one = |it: &Method| takes_one(&it.params) || it.returns.as_ref().is_some_and(Type::holds_map);
                takes_one(&class.constructor) || class.methods.iter().any(has_one)
            }
        }
    }

    /// The name of the function or class.
    pub fn name(&self) -> &str {
        match self {
            Signature::Function(function) => &function.name,
            Signature::Class(class) => &class.name,
        }
    }

    /// The function, unless this is a design class.
    pub fn function(&self) -> Option<&Function> {
        if let Signature::Function(function) = self { Some(function) } else { None }
    }

    /// The function's parameters, or those of the constructor and every method.
    pub fn all_params(&self) -> Vec<&Param> {
        match self {
            Signature::Function(function) => function.params.iter().collect(),
            Signature::Class(class) => {
                class.constructor.iter().chain(class.methods.iter().flat_map(|it| &it.params)).collect()
            }
        }
    }

    /// The same, to be changed.
    pub fn all_params_mut(&mut self) -> Vec<&mut Param> {
        match self {
            Signature::Function(function) => function.params.iter_mut().collect(),
            Signature::Class(class) => {
                class.constructor.iter_mut().chain(class.methods.iter_mut().flat_map(|it| &mut it.params)).collect()
            }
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
