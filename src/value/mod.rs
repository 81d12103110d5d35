//! Types, signatures and values, and the LeetCode notation in which people write them.

mod blob;
mod conform;
mod data;
mod declaration;
mod exchange;
pub mod labels;
mod layout;
mod maps;
mod node;
mod notated;
mod notation;
pub mod paste;
mod phrase;
mod plan;
mod sections;
mod signature;
mod tree;
mod types;

pub use blob::Blob;
pub use conform::Reading;
pub use data::{Answer, Input};
pub use exchange::{Exchange, SharedNodes};
pub use layout::Leg;
pub use node::{Field, Holds, KNOWN, NodeType, Notation, Record, Table};
pub use plan::{Argument, Call, Passing, Plan, Target};
pub use signature::{Class, Function, Method, Param, Returns, Role, RoundTrip, Signature, Supplied};
pub use tree::{Node, Tree};
pub use types::Type;

/// An argument or an answer.
///
/// A `TreeNode` is the array of its level order with [`Value::Null`] for an absent child, and a
/// `ListNode` is the array of its values. Both stay flat, so no depth of tree can overflow a stack.
/// A `char` is a string of one character.
///
/// `Display` and `FromStr` write and read LeetCode notation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A missing value, an absent child in a tree, or the result of a `void` method.
    Null,
    /// A `bool`.
    Bool(bool),
    /// An `int` or a `long`.
    Int(i64),
    /// A `double`.
    Float(f64),
    /// A `string` or a `char`.
    Str(String),
    /// An array, a tree or a list.
    Array(Vec<Value>),
    /// The `#` that ends each level of a tree whose nodes link to their neighbours.
    Break,
    /// A map, as its keys with their values, in the order of the keys; or a record, in the order of its fields.
    Map(Vec<(Value, Value)>),
}

impl Value {
    /// The integer, if this is one.
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(number) = self { Some(*number) } else { None }
    }

    /// The text, if this is a string or a character.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text) } else { None }
    }

    /// The elements, if this is an array, a tree or a list.
    pub fn as_array(&self) -> Option<&[Value]> {
        if let Value::Array(items) = self { Some(items) } else { None }
    }

    /// The keys with their values, if this is a map or a record with named fields.
    pub fn as_map(&self) -> Option<&[(Value, Value)]> {
        if let Value::Map(entries) = self { Some(entries) } else { None }
    }

    /// Whether it is or holds an integer beyond 32 bits.
    pub(crate) fn needs_64_bits(&self) -> bool {
        match self {
            Value::Int(number) => i32::try_from(*number).is_err(),
            Value::Array(items) => items.iter().any(Value::needs_64_bits),
            Value::Map(entries) => entries.iter().any(|(_, value)| value.needs_64_bits()),
            _ => false,
        }
    }

    /// The same value as JSON. JSON has no `inf` or `nan`, so those become strings.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Value::Null => serde_json::Value::Null,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) if number.is_finite() => (*number).into(),
            Value::Float(_) | Value::Break => self.to_string().into(),
            Value::Str(text) => text.as_str().into(),
            Value::Array(items) => items.iter().map(Value::to_json).collect(),
            Value::Map(entries) => entries.iter().map(|(key, value)| (key.key_text(), value.to_json())).collect(),
        }
    }

    /// The value that `json` spells.
    pub(crate) fn from_json(json: &serde_json::Value) -> Option<Value> {
        use serde_json::Value as Json;
        Some(match json {
            Json::Null => Value::Null,
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Float))?,
            Json::String(text) => Value::Str(text.clone()),
            Json::Array(items) => Value::Array(items.iter().map(Value::from_json).collect::<Option<_>>()?),
            Json::Object(members) => {
                let entry = |(key, json): (&String, _)| Some((Value::Str(key.clone()), Value::from_json(json)?));
                Value::Map(members.iter().map(entry).collect::<Option<_>>()?)
            }
        })
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Value::Bool(truth)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Value::Int(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Value::Float(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Str(text.to_owned())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Value::Array(items.into_iter().map(Into::into).collect())
    }
}
