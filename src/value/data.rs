//! Inputs and answers of both kinds of problem: typed values, and plain text of any size. Copies share their content.

use std::io;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::notated::Notated;
use super::{Blob, Signature, Value};
use crate::text::shorten;

/// What one case gives to a submission.
#[derive(Debug, Clone)]
pub enum Input {
    Arguments(Arc<Arguments>),
    /// The standard input of a problem without a signature.
    Text(Blob),
}

/// Canonical arguments, in the signature's order, and what has been worked out from them.
#[derive(Debug)]
pub struct Arguments {
    pub(super) notated: Notated,
    /// Their size as a function's, and as a design class's.
    sizes: [OnceLock<u64>; 2],
    /// What a driver for this signature is sent, if that has had to be laid out.
    pub(super) request: OnceLock<Box<(Signature, Blob)>>,
}

impl Arguments {
    fn new(notated: Notated) -> Arguments {
        Arguments { notated, sizes: Default::default(), request: OnceLock::new() }
    }

    fn size(&self, signature: Option<&Signature>) -> &OnceLock<u64> {
        &self.sizes[usize::from(matches!(signature, Some(Signature::Class(_))))]
    }
}

impl Deref for Arguments {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.notated.values()
    }
}

impl Input {
    /// The input with these canonical arguments.
    pub fn of(arguments: Vec<Value>) -> Input {
        Input::Arguments(Arguments::new(Notated::of(arguments)).into())
    }

    /// The input of `signature` that had this [`Input::to_stdin`], this [`Input::size`], and perhaps this
    /// [`Exchange::request`](super::Exchange::request). It is read only if its values are asked for.
    pub fn written(signature: &Signature, stdin: Arc<Vec<u8>>, size: u64, request: Option<Blob>) -> Option<Input> {
        let mut notated = Notated::written(stdin);
        if signature.has_maps() {
            notated = Notated::of(signature.conform_arguments(notated.to_values()).ok()?);
        }
        let arguments = Arguments::new(notated);
        arguments.size(Some(signature)).get_or_init(|| size);
        if let Some(request) = request {
            arguments.request.get_or_init(|| Box::new((signature.clone(), request)));
        }
        Some(Input::Arguments(arguments.into()))
    }

    /// The arguments; none for text.
    pub fn arguments(&self) -> &[Value] {
        match self {
            Input::Arguments(arguments) => arguments,
            Input::Text(_) => &[],
        }
    }

    /// What a program reads: one argument a line.
    pub fn to_stdin(&self) -> Blob {
        match self {
            Input::Arguments(arguments) => Blob::Memory(arguments.notated.lines().clone()),
            Input::Text(text) => text.clone(),
        }
    }

    /// The paste-ready form, such as `root = [1,2,3], n = 3`, cut after `max` characters.
    pub fn preview(&self, signature: Option<&Signature>, max: usize) -> String {
        let (Input::Arguments(arguments), Some(signature)) = (self, signature) else {
            return self.to_stdin().preview(max);
        };
        let named = signature.argument_names().into_iter().zip(arguments.notated.previews(max));
        let parts: Vec<_> = named.map(|(name, value)| format!("{name} = {value}")).collect();
        shorten(&parts.join(", "), max).into_owned()
    }

    /// A hash that is the same however the input was spelt.
    pub fn fingerprint(&self) -> io::Result<String> {
        self.to_stdin().fingerprint()
    }

    /// How large the input is, to put failures and charts in order: the elements and characters
    /// in its arguments; where all are plain numbers, the largest of them; for a design class,
    /// the number of calls; for text, its bytes.
    pub fn size(&self, signature: Option<&Signature>) -> u64 {
        match self {
            Input::Arguments(arguments) => *arguments.size(signature).get_or_init(|| size_of(arguments, signature)),
            Input::Text(text) => text.size(),
        }
    }
}

fn size_of(arguments: &[Value], signature: Option<&Signature>) -> u64 {
    fn elements(value: &Value) -> u64 {
        match value {
            Value::Null => 0,
            Value::Str(text) => text.chars().count() as u64,
            Value::Array(items) => items.iter().map(elements).sum(),
            Value::Map(entries) => entries.iter().map(|(_, value)| elements(value).max(1)).sum(),
            _ => 1,
        }
    }
    if let (Some(Signature::Class(_)), [Value::Array(calls), ..]) = (signature, arguments) {
        return calls.len() as u64;
    }
    let containers = arguments.iter().filter(|value| matches!(value, Value::Str(_) | Value::Array(_) | Value::Map(_)));
    let largest_number = || arguments.iter().filter_map(Value::as_int).map(i64::unsigned_abs).max();
    containers.map(elements).reduce(|a, b| a + b).or_else(largest_number).unwrap_or(1)
}

/// What a submission or the reference gives back.
#[derive(Debug, Clone)]
pub enum Answer {
    Value(Typed),
    /// The standard output of a problem without a signature.
    Text(Blob),
}

/// A canonical value of the signature's answer type.
#[derive(Debug, Clone)]
pub struct Typed(Arc<Notated>);

impl Deref for Typed {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0.values()[0]
    }
}

impl Answer {
    pub fn of(value: Value) -> Answer {
        Answer::Value(Typed(Notated::of(vec![value]).into()))
    }

    /// The answer to `input` that had this [`Answer::to_stdout`]. It is read only if its value is asked for.
    pub fn written(signature: &Signature, input: &Input, stdout: Arc<Vec<u8>>) -> Option<Answer> {
        let notated = Notated::written(stdout);
        if signature.has_maps() {
            let value = notated.to_values().pop()?;
            return signature.conform_answer(input.arguments(), value, super::Reading::Returned).ok().map(Answer::of);
        }
        Some(Answer::Value(Typed(notated.into())))
    }

    /// The value, unless this is text.
    pub fn value(&self) -> Option<&Value> {
        if let Answer::Value(value) = self { Some(value) } else { None }
    }

    /// Whether both are values, and have the same notation.
    pub fn is_written_as(&self, other: &Answer) -> bool {
        matches!((self, other), (Answer::Value(own), Answer::Value(other)) if own.0.lines() == other.0.lines())
    }

    /// What a program would print.
    pub fn to_stdout(&self) -> Blob {
        match self {
            Answer::Value(value) => Blob::Memory(value.0.lines().clone()),
            Answer::Text(text) => text.clone(),
        }
    }

    /// The notation or the text, cut after `max` characters.
    pub fn preview(&self, max: usize) -> String {
        match self {
            Answer::Value(value) => value.0.previews(max).next().unwrap_or_default(),
            Answer::Text(text) => text.preview(max),
        }
    }

    /// A hash of the whole answer.
    pub fn fingerprint(&self) -> io::Result<String> {
        self.to_stdout().fingerprint()
    }
}
