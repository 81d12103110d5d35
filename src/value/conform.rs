//! Holding values against types, and bringing them into their one canonical form.

use super::layout::Layout;
use super::{Class, Function, Returns, Role, Signature, Tree, Type, Value, maps};
use crate::text::shorten;

/// Who wrote a value, which decides how much is forgiven.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Code returned it. The string `"true"` is not a `bool`, and `2.0` is not an `int`.
    Returned,
    /// Like `Returned`, but `"7"` is an `int`, as it is where LeetCode compares what a script's answer prints as.
    ReturnedLoosely,
    /// A person or a spreadsheet wrote it. A string may spell any other type.
    Typed,
}

impl Type {
    /// `value` in this type's canonical form, or why it is not of this type.
    pub fn conform(&self, value: Value, reading: Reading) -> Result<Value, String> {
        /// Beyond this a double no longer holds every integer.
        const EXACT: f64 = (1u64 << 53) as f64;
        let typed = reading == Reading::Typed;
        match (self, value) {
            (Type::Int, Value::Int(number)) if i32::try_from(number).is_err() => {
                Err(format!("{number} does not fit a 32-bit int"))
            }
            (Type::Int | Type::Long, value @ Value::Int(_))
            | (Type::Double, value @ Value::Float(_))
            | (Type::Bool, value @ Value::Bool(_))
            | (Type::String, value @ Value::Str(_)) => Ok(value),
            (Type::Int | Type::Long, Value::Float(number))
                if typed && number.fract() == 0.0 && number.abs() < EXACT =>
            {
                self.conform(Value::Int(number as i64), reading)
            }
            (Type::Int | Type::Long, Value::Str(text))
                if reading == Reading::ReturnedLoosely
                    && let Some(number) = text.parse::<i64>().ok().filter(|number| number.to_string() == text) =>
            {
                self.conform(Value::Int(number), reading)
            }
            (Type::Double, Value::Int(number)) => Ok(Value::Float(number as f64)),
            (Type::Char, Value::Str(text)) if text.chars().count() == 1 => Ok(Value::Str(text)),
            (Type::Tree | Type::List, value) if value.means_null(reading) => Ok(Value::Array(Vec::new())),
            (Type::Array(element), Value::Array(items)) => {
                each(items, |item| element.conform(item, reading)).map(Value::Array)
            }
            (Type::List, Value::Array(items)) => each(items, |item| Type::Int.conform(item, reading)).map(Value::Array),
            (Type::Tree, Value::Array(items)) => {
                let mut items = each(items, |item| match item {
                    Value::Null => Ok(item),
                    Value::Int(label) if i32::try_from(label).is_ok() => Ok(item),
                    Value::Str(text) if typed && text.parse() == Ok(Value::Null) => Ok(Value::Null),
                    braces if braces.means_null(reading) => Ok(Value::Null),
                    label => Type::Int.conform(label, reading),
                })?;
                Tree::from_level_order(&items)?;
                while items.pop_if(|item| *item == Value::Null).is_some() {}
                Ok(Value::Array(items))
            }
            (Type::Map(keys, values), Value::Map(entries)) => maps::conform(keys, values, entries, reading),
            (Type::Optional(present), value) => match value {
                Value::Str(text) if typed && !self.is_text() && text.parse() == Ok(Value::Null) => Ok(Value::Null),
                Value::Map(_) if matches!(**present, Type::Map(..)) => present.conform(value, reading),
                _ if value.means_null(reading) => Ok(Value::Null),
                _ => present.conform(value, reading),
            },
            (_, Value::Str(text)) if typed => {
                self.conform(text.parse().map_err(|why| format!("not a valid {self}: {why}"))?, reading)
            }
            (Type::Node(node), value) if typed && !node.is_unlinked() && !self.holds_map() => {
                node.conform(value.with_braces_as_null(), reading)
            }
            (Type::Node(node), value) => node.conform(value, reading),
            (_, other) => Err(format!("{} is not of type {self}", shorten(&other.to_string(), 40))),
        }
    }
}

fn each(items: Vec<Value>, conform: impl Fn(Value) -> Result<Value, String>) -> Result<Vec<Value>, String> {
    let located =
        |(index, item)| conform(item).map_err(|why| format!("at [{index}]: {why}").replacen("]: at [", "][", 1));
    items.into_iter().enumerate().map(located).collect()
}

/// The elements of an array, which a person may have written as text.
fn elements(value: Value, reading: Reading) -> Result<Vec<Value>, String> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Str(text) if reading == Reading::Typed => elements(text.parse()?, Reading::Returned),
        other => Err(format!("{} is not an array", shorten(&other.to_string(), 40))),
    }
}

impl Signature {
    /// The arguments of one input, as a person wrote them, in canonical form.
    pub fn conform_arguments(&self, arguments: Vec<Value>) -> Result<Vec<Value>, String> {
        match self {
            Signature::Function(function) => {
                let arguments = conform_call(&function.params, arguments)?;
                // Laying them out shows whether what names a node or a position fits its list or tree.
                if function.params.iter().any(|param| param.role != Role::Passed) {
                    Layout::new(self, &self.plan(), arguments.clone(), None)?;
                }
                Ok(arguments)
            }
            Signature::Class(class) => conform_calls(class, arguments),
        }
    }

    /// The answer to `arguments` in canonical form.
    pub fn conform_answer(&self, arguments: &[Value], answer: Value, reading: Reading) -> Result<Value, String> {
        let class = match self {
            Signature::Function(function) => return function.conform_answer(arguments, answer, reading),
            Signature::Class(class) => class,
        };
        let calls = arguments.first().and_then(Value::as_array).unwrap_or_default();
        let results = elements(answer, reading)?;
        if results.len() != calls.len() {
            return Err(format!("there are {} results for {} calls", results.len(), calls.len()));
        }
        let conform = |(index, (call, result)): (usize, (&Value, Value))| {
            let method = call.as_str().and_then(|name| class.method(name)).filter(|_| index > 0);
            match method.and_then(|method| method.returns.as_ref()) {
                Some(ty) => ty.conform(result, reading).map_err(|why| format!("at [{index}]: {why}")),
                None if result.means_null(reading) => Ok(Value::Null),
                None => Err(format!("at [{index}]: {call} returns nothing, so its result is null")),
            }
        };
        calls.iter().zip(results).enumerate().map(conform).collect::<Result<_, _>>().map(Value::Array)
    }

    /// The answer that `text` spells, as a program printed it or a person typed it. A string or a
    /// character may go without its quotes.
    pub fn read_answer(&self, arguments: &[Value], text: &str, reading: Reading) -> Result<Value, String> {
        let ty = self.function().map(Function::answer_type);
        let textual = ty.is_some_and(Type::is_text);
        let value = match text.parse() {
            Ok(quoted @ Value::Str(_)) => quoted,
            Ok(Value::Null) if matches!(ty, Some(Type::Optional(_))) => Value::Null,
            _ if textual || (reading == Reading::Typed && self.function().is_some_and(Function::answers_in_words)) => {
                Value::Str(text.trim_end_matches(['\r', '\n']).to_owned())
            }
            parsed => parsed?,
        };
        self.conform_answer(arguments, value, reading)
    }
}

impl Function {
    /// Whether LeetCode shows its answer as a phrase, such as `no cycle` or `2, nums = [1,2,_]`.
    pub(super) fn answers_in_words(&self) -> bool {
        self.answers_with_a_node() || matches!(self.returns, Returns::Length(_))
    }

    fn conform_answer(&self, arguments: &[Value], answer: Value, reading: Reading) -> Result<Value, String> {
        let answer = match answer {
            Value::Str(text) if reading == Reading::Typed && self.answers_in_words() => {
                self.read_phrase(arguments, text.trim())?
            }
            Value::Int(length) if reading == Reading::Typed && matches!(self.returns, Returns::Length(_)) => {
                self.read_phrase(arguments, &length.to_string())?
            }
            other => other,
        };
        if answer.means_null(reading) && self.answers_with_a_node() {
            Ok(Value::Null)
        } else {
            self.answer_type().conform(answer, reading)
        }
    }
}

fn conform_call(params: &[super::Param], arguments: Vec<Value>) -> Result<Vec<Value>, String> {
    if arguments.len() != params.len() {
        let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
        return Err(format!("expected {} argument(s) ({}), found {}", params.len(), names.join(", "), arguments.len()));
    }
    let conform = |(param, argument): (&super::Param, Value)| {
        param.ty.conform(argument, Reading::Typed).map_err(|why| format!("`{}`: {why}", param.name))
    };
    params.iter().zip(arguments).map(conform).collect()
}

fn conform_calls(class: &Class, arguments: Vec<Value>) -> Result<Vec<Value>, String> {
    let Ok([calls, args]) = <[Value; 2]>::try_from(arguments) else {
        return Err("expected two arrays: the names called, and the arguments of each call".to_owned());
    };
    let (calls, args) = (elements(calls, Reading::Typed)?, elements(args, Reading::Typed)?);
    if calls.len() != args.len() {
        return Err(format!("there are {} calls but {} lists of arguments", calls.len(), args.len()));
    }
    if calls.first().and_then(Value::as_str) != Some(&class.name) {
        return Err(format!("the first call must be the constructor, \"{}\"", class.name));
    }
    let mut conformed = Vec::with_capacity(args.len());
    for (index, (call, given)) in calls.iter().zip(args).enumerate() {
        let params = match call.as_str().and_then(|name| class.method(name)) {
            _ if index == 0 => &class.constructor,
            Some(method) => &method.params,
            None => return Err(format!("call {index}: {call} is not a method of {}", class.name)),
        };
        // LeetCode's older pages write the arguments of a call that has none as `[null]`.
        let listed = given.as_array().unwrap_or(std::slice::from_ref(&given));
        let is_none = params.is_empty() && matches!(listed, [only] if only.means_null(Reading::Typed));
        let given = if is_none { Value::Array(Vec::new()) } else { given };
        let given = elements(given, Reading::Typed).and_then(|given| conform_call(params, given));
        conformed.push(Value::Array(given.map_err(|why| format!("call {index}, {call}: {why}"))?));
    }
    Ok(vec![Value::Array(calls), Value::Array(conformed)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conformed(ty: &str, text: &str, reading: Reading) -> Result<String, String> {
        ty.parse::<Type>()?.conform(text.parse()?, reading).map(|value| value.to_string())
    }

    #[test]
    fn people_may_quote_what_code_may_not() {
        assert_eq!(conformed("bool", "\"TRUE\"", Reading::Typed).unwrap(), "true");
        assert!(conformed("bool", "\"true\"", Reading::Returned).is_err());
        assert_eq!(conformed("int", "2.0", Reading::Typed).unwrap(), "2");
        assert!(conformed("int", "2.0", Reading::Returned).is_err());
    }

    #[test]
    fn a_tree_loses_its_trailing_nulls() {
        assert_eq!(conformed("TreeNode", "'[1, None, 2, null, null]'", Reading::Typed).unwrap(), "[1,null,2]");
    }

    #[test]
    fn a_mismatch_names_its_place() {
        let why = conformed("int[][]", "[[1],[2,3000000000]]", Reading::Typed).unwrap_err();
        assert_eq!(why, "at [1][1]: 3000000000 does not fit a 32-bit int");
    }
}
