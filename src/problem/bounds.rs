//! The declared constraints in words, for a statement that does not give them.

use super::{Constraints, Definition};
use crate::value::{Param, Signature, Type};

impl Definition {
    /// For each parameter that has constraints, its name and what they are.
    pub fn constraints_in_words(&self) -> Vec<(String, String)> {
        let mut lines = Vec::new();
        let mut add = |call: &str, params: &[Param], all: &[Constraints]| {
            for (param, constraints) in params.iter().zip(all) {
                let phrases = phrases(constraints, &param.ty);
                if !phrases.is_empty() {
                    lines.push((format!("{call}{}", param.name), phrases.join("; ")));
                }
            }
        };
        match &self.signature {
            None => {}
            Some(Signature::Function(function)) => add("", &function.params, &self.constraints),
            Some(Signature::Class(class)) => {
                let methods = class.methods.iter().map(|method| (&method.name, &method.params));
                let calls = [(&class.name, &class.constructor)].into_iter().chain(methods);
                for ((name, params), constraints) in calls.zip(&self.call_constraints) {
                    add(&format!("{name}: "), params, constraints);
                }
            }
        }
        lines
    }
}

fn phrases(constraints: &Constraints, ty: &Type) -> Vec<String> {
    let Constraints { min, max, min_length, max_length, alphabet, distinct, sorted, rectangular, each, .. } =
        constraints;
    let mut found = Vec::new();
    for level in 0..min_length.len().max(max_length.len()) {
        let subject = match ty {
            Type::Tree | Type::List | Type::Node(_) => "number of nodes".to_owned(),
            _ if level == 0 => "length".to_owned(),
            _ => format!("length at depth {}", level + 1),
        };
        found.extend(range(min_length.get(level), max_length.get(level)).map(|range| format!("{subject} {range}")));
    }
    let subject = if matches!(ty, Type::Int | Type::Long | Type::Double) { "" } else { "values " };
    found.extend(range(min.as_ref(), max.as_ref()).map(|range| format!("{subject}{range}")));

    if let Some(alphabet) = alphabet {
        found.push(format!("characters from {:?}", String::from_iter(alphabet)));
    }
    let order = if matches!(ty, Type::Tree) { "a search tree" } else { "in ascending order" };
    for (holds, phrase) in [(distinct, "no value twice"), (sorted, order), (rectangular, "rows of one length")] {
        if *holds {
            found.push(phrase.to_owned());
        }
    }
    if let (Some(each), Type::Array(element)) = (each, ty) {
        found.extend(phrases(each, element).iter().map(|phrase| format!("in each element, {phrase}")));
    }
    found
}

fn range<T: std::fmt::Display>(least: Option<&T>, most: Option<&T>) -> Option<String> {
    match (least, most) {
        (Some(least), Some(most)) => Some(format!("from {least} to {most}")),
        (Some(least), None) => Some(format!("at least {least}")),
        (None, Some(most)) => Some(format!("at most {most}")),
        (None, None) => None,
    }
}
