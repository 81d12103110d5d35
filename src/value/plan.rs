//! A signature as a driver sees it: the one description from which every language's driver is made.
//!
//! Notation and identity do not appear here. A driver builds objects from tables, makes the calls,
//! and writes back what it can reach; `language/adapter.rs` has the protocol.

use std::sync::Arc;

use super::{Function, Method, Notation, Param, Record, Returns, Role, Signature, Supplied, Type};

/// What a driver does.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    /// The classes of nodes, in the order of their tables.
    pub records: Vec<Arc<Record>>,
    pub target: Target,
    /// What the judge offers for the solution to call.
    pub supplied: Option<Supplied>,
    /// Whether a node can be reached in several ways, or must be told from an equal one. A list that
    /// owns its nodes, as in Rust, cannot serve then.
    pub shares_nodes: bool,
}

/// What the candidate defines.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    Function(Call),
    /// The constructor's name is the class's.
    Class {
        constructor: Call,
        methods: Vec<Call>,
    },
    /// Two methods of a class whose constructor takes nothing, or two functions.
    RoundTrip {
        class: String,
        there: Call,
        back: Call,
    },
}

/// One thing to call.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    pub name: String,
    /// What a request holds for it, in order.
    pub arguments: Vec<Argument>,
    /// `None` for `void`.
    pub returns: Option<Type>,
    /// The indices of the arguments that are written back after the result, as the call has left them.
    pub reports: Vec<usize>,
}

/// One value in a request.
#[derive(Debug, Clone, PartialEq)]
pub struct Argument {
    /// Its name in code.
    pub name: String,
    pub ty: Type,
    pub passing: Passing,
}

/// What the solution gets for an argument.
#[derive(Debug, Clone, PartialEq)]
pub enum Passing {
    Value,
    /// Nothing. It is built only to be reported.
    Withheld,
    /// An object of this class, whose methods are the supplied functions. The request holds the `int` 0.
    Object(String),
}

impl Call {
    fn new(name: &str, params: &[Param], returns: Option<&Type>) -> Call {
        let argument =
            |param: &Param| Argument { name: param.name.clone(), ty: param.ty.clone(), passing: Passing::Value };
        Call {
            name: name.to_owned(),
            arguments: params.iter().map(argument).collect(),
            returns: returns.cloned(),
            reports: Vec::new(),
        }
    }

    /// A method of a design class, or a supplied function.
    pub fn of(method: &Method) -> Call {
        Call::new(&method.name, &method.params, method.returns.as_ref())
    }

    /// The arguments that the solution gets.
    pub fn passed(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| argument.passing != Passing::Withheld)
    }
}

impl Plan {
    /// The type of every argument and result.
    pub fn types(&self) -> Vec<&Type> {
        let calls = self.calls().into_iter();
        calls.flat_map(|call| call.arguments.iter().map(|argument| &argument.ty).chain(&call.returns)).collect()
    }

    /// Whether `record` is written as an object, and so is a plain dictionary in a language that has those.
    pub fn is_plain(&self, record: &Record) -> bool {
        let mut nodes = self.types().into_iter().filter_map(|ty| ty.innermost().node());
        nodes.any(|node| node.notation == Notation::Object && *node.record == *record)
    }

    /// Every call that the candidate defines.
    pub fn calls(&self) -> Vec<&Call> {
        match &self.target {
            Target::Function(call) => vec![call],
            Target::Class { constructor, methods } => [constructor].into_iter().chain(methods).collect(),
            Target::RoundTrip { there, back, .. } => vec![there, back],
        }
    }
}

impl Signature {
    /// What a driver does for this signature.
    pub fn plan(&self) -> Plan {
        let mut plan = match self {
            Signature::Function(function) => function.plan(),
            Signature::Class(class) => {
                let constructor = Call::new(&class.name, &class.constructor, None);
                let target = Target::Class { constructor, methods: class.methods.iter().map(Call::of).collect() };
                Plan { records: Vec::new(), target, supplied: None, shares_nodes: false }
            }
        };
        let mut records = Vec::new();
        for node in plan.types().into_iter().filter_map(|ty| ty.innermost().node()) {
            if !records.contains(&node.record) {
                records.push(node.record.clone());
            }
        }
        plan.records = records;
        plan
    }
}

impl Function {
    /// The parameters that are written back after the call.
    pub(super) fn reported(&self) -> Vec<usize> {
        match &self.returns {
            Returns::InPlace(index) | Returns::Length(index) => vec![*index],
            Returns::Copy(_) => {
                (0..self.params.len()).filter(|index| self.params[*index].ty.node().is_some()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The parameters that a request holds. A secret stays with the judge.
    pub(super) fn sent(&self) -> Vec<usize> {
        let reported = self.reported();
        let is_sent = |index: &usize| match self.params[*index].role {
            Role::Passed | Role::NodeOf(_) | Role::Supplies(_) => true,
            Role::Withheld | Role::CycleOf(_) | Role::SharedTailOf(_) => reported.contains(index),
        };
        (0..self.params.len()).filter(is_sent).collect()
    }

    fn plan(&self) -> Plan {
        let (sent, reported) = (self.sent(), self.reported());
        let argument = |index: &usize| {
            let param = &self.params[*index];
            let (ty, passing) = match &param.role {
                Role::Passed => (param.ty.clone(), Passing::Value),
                Role::NodeOf(owner) => (param.named_type(&self.params[*owner]), Passing::Value),
                Role::Supplies(class) => (Type::Int, Passing::Object(class.clone())),
                _ => (param.ty.clone(), Passing::Withheld),
            };
            Argument { name: param.called.clone().unwrap_or_else(|| param.name.clone()), ty, passing }
        };
        let call = Call {
            name: self.name.clone(),
            arguments: sent.iter().map(argument).collect(),
            returns: self.result_type().cloned(),
            reports: (0..sent.len()).filter(|at| reported.contains(&sent[*at])).collect(),
        };
        let target = match &self.round_trip {
            None => Target::Function(call),
            Some(trip) => {
                let carried = [Param::new("data", trip.through.clone())];
                let back = Call::new(&trip.back, &carried, call.returns.as_ref());
                Target::RoundTrip {
                    class: trip.class.clone(),
                    there: Call { returns: Some(trip.through.clone()), ..call },
                    back,
                }
            }
        };
        let links = |param: &Param| matches!(param.role, Role::NodeOf(_) | Role::CycleOf(_) | Role::SharedTailOf(_));
        let shares_nodes =
            self.params.iter().any(links) || matches!(self.returns, Returns::Position(_) | Returns::Copy(_));
        Plan { records: Vec::new(), target, supplied: self.supplied.clone(), shares_nodes }
    }
}
