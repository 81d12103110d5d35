//! Reading a document into a type, and going on after each mistake to find the next.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::{Diagnostics, Document, suggest};
use crate::text::nearest;

impl Document<'_> {
    /// Reads as much as fits `T`, whose tables should deny unknown fields, and adds the rest to `found`.
    pub fn read<T: DeserializeOwned>(&mut self, found: &mut Diagnostics) -> Option<T> {
        self.read_noting_losses(found).map(|(value, _)| value)
    }

    /// Also returns the top-level keys under which something had to be left out.
    ///
    /// Serde stops at the first mistake, so each one is repaired or taken out before another try.
    pub fn read_noting_losses<T: DeserializeOwned>(&mut self, found: &mut Diagnostics) -> Option<(T, Vec<String>)> {
        let (mut losses, mut removed) = (Vec::new(), Vec::new());
        for _ in 0..Diagnostics::SHOWN {
            let error = match T::deserialize(Deserializer::from(self.root.clone())) {
                Ok(value) => return Some((value, losses)),
                Err(error) => error,
            };
            let (span, complaint) = (error.span().unwrap_or_default(), Complaint::read(error.message()));
            if !matches!(complaint, Complaint::Missing(key) if removed.iter().any(|gone| gone == key)) {
                let (message, remedy) = complaint.in_words();
                found.push(self.source.at(span.clone(), message, remedy));
            }
            let rename = match &complaint {
                Complaint::UnknownKey(key, known) => nearest(key, known.iter().copied()),
                _ => None,
            };
            // A missing key at the top has no entry to take out.
            if matches!(complaint, Complaint::Missing(_)) && span == self.root.span() {
                return None;
            }
            let path = repair(self.root.get_mut(), &span, rename)?;
            if rename.is_none() {
                removed.extend(path.first().cloned());
                losses.extend(path.last().cloned());
            }
        }
        None
    }
}

/// Renames or removes the innermost entry at `span`, and returns its keys, innermost first.
fn repair(table: &mut DeTable<'_>, span: &Range<usize>, rename: Option<&str>) -> Option<Vec<String>> {
    for (key, value) in table.iter_mut() {
        if let Some(mut path) = repair_inside(value.get_mut(), span, rename) {
            path.push(key.get_ref().to_string());
            return Some(path);
        }
    }
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    let key = table.iter().find(|(key, value)| key.span() == *span || holds(value.span()))?.0.clone();
    let value = table.remove(&key)?;
    if let Some(name) = rename.filter(|name| !table.contains_key(*name)) {
        table.insert(Spanned::new(key.span(), name.to_owned().into()), value);
    }
    Some(vec![key.into_inner().into_owned()])
}

fn repair_inside(value: &mut DeValue<'_>, span: &Range<usize>, rename: Option<&str>) -> Option<Vec<String>> {
    match value {
        DeValue::Table(table) => repair(table, span, rename),
        DeValue::Array(items) => {
            items.iter_mut().find_map(|item| repair_inside(item.get_mut(), span, rename)).or_else(|| {
                let index = items.iter().position(|item| item.span() == *span)?;
                let kept = items.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, item)| item.clone());
                *items = kept.collect();
                Some(Vec::new())
            })
        }
        _ => None,
    }
}

/// What serde objects to. It says so only in words, with the names in backquotes.
enum Complaint<'a> {
    UnknownKey(&'a str, Vec<&'a str>),
    UnknownWord(&'a str, Vec<&'a str>),
    Missing(&'a str),
    Other(&'a str),
}

impl<'a> Complaint<'a> {
    fn read(message: &'a str) -> Complaint<'a> {
        let mut names = message.split('`').skip(1).step_by(2);
        match names.next() {
            Some(key) if message.starts_with("unknown field") => Complaint::UnknownKey(key, names.collect()),
            Some(word) if message.starts_with("unknown variant") => Complaint::UnknownWord(word, names.collect()),
            Some(key) if message.starts_with("missing field") => Complaint::Missing(key),
            _ => Complaint::Other(message),
        }
    }

    fn in_words(&self) -> (String, String) {
        match self {
            Complaint::UnknownKey(key, known) => (format!("unknown key `{key}`"), suggest(key, known)),
            Complaint::UnknownWord(word, known) => (format!("unknown value `{word}`"), suggest(word, known)),
            Complaint::Missing(key) => (format!("`{key}` is missing"), format!("add `{key} = ...`")),
            Complaint::Other(message) => match message.rsplit_once(", expected ") {
                Some((found, wanted)) => (found.to_owned(), format!("write {}", plain_words(wanted))),
                None => ((*message).to_owned(), "correct this value".to_owned()),
            },
        }
    }
}

/// Serde's name for a type, for somebody who writes TOML and not Rust.
fn plain_words(wanted: &str) -> &str {
    match wanted {
        "a string" => "text in quotes",
        "a sequence" => "an array in [brackets]",
        "a boolean" => "true or false",
        "f64" => "a number",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        table if table == "a map" || table.starts_with("struct ") => "a table",
        other => other,
    }
}
