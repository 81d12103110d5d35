//! Whether a result needs 64 bits, where the code that gave the signature has one word for all integers.
//!
//! The suite is made as if it did. If no answer then passes 32 bits, the type is narrowed again.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, Item, TableLike};

use crate::problem::Prepared;
use crate::value::{Signature, Value};

/// In the `manifest`, gives each of the functions or methods with these `names` a result of `new` in place of `old`.
pub fn retype(manifest: &Path, names: &[String], old: &str, new: &str) -> anyhow::Result<()> {
    let mut document: DocumentMut = fs::read_to_string(manifest)?.parse()?;
    let change = |call: &mut dyn TableLike| {
        let is_meant = call.get("name").and_then(Item::as_str).is_some_and(|name| names.iter().any(|it| it == name));
        if let Some(result) = call.get_mut("returns").and_then(Item::as_value_mut).filter(|_| is_meant) {
            *result = result.as_str().unwrap_or_default().replace(old, new).into();
        }
    };
    if let Some(function) = document.get_mut("function").and_then(Item::as_table_like_mut) {
        change(function);
    }
    let methods = document.get_mut("class").and_then(|class| class.get_mut("methods")?.as_array_mut());
    for method in methods.into_iter().flat_map(|all| all.iter_mut()).filter_map(|it| it.as_inline_table_mut()) {
        change(method);
        method.fmt();
    }
    Ok(fs::write(manifest, document.to_string())?)
}

/// The functions or methods of which some answer passes 32 bits.
pub fn wide_results(problem: &Prepared) -> HashSet<&str> {
    let mut names = HashSet::new();
    for case in &problem.cases {
        match (&problem.signature, case.expected.value(), case.input.arguments()) {
            (Some(Signature::Class(_)), Some(Value::Array(results)), [Value::Array(calls), ..]) => {
                let wide = calls.iter().zip(results).filter(|(_, result)| result.needs_64_bits());
                names.extend(wide.filter_map(|(call, _)| call.as_str()));
            }
            (Some(signature), Some(answer), _) if answer.needs_64_bits() => names.extend([signature.name()]),
            _ => {}
        }
    }
    names
}
