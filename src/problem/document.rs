//! The one reader of the TOML files that users write: any encoding, forgiving spellings, the
//! `format` check, and every mistake with its line.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::diagnostic::{Diagnostic, Diagnostics, suggest};
use super::spelling::{Syntax, mend};
use crate::outcome::FORMAT;
use crate::text::{decode, nearest, shorten};
use crate::value::Value;

/// The text of a TOML file.
pub struct Source {
    file: String,
    text: String,
    line_ends: Vec<usize>,
    /// The file's lines above `text`, when this is one part of it.
    lines_above: usize,
}

/// A TOML file without syntax errors, in a `format` that this release reads.
pub struct Document<'a> {
    pub(super) source: &'a Source,
    pub(super) root: Spanned<DeTable<'a>>,
}

impl Source {
    /// Decodes `bytes`. Messages call them `file`.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Source, Diagnostic> {
        let text = decode(bytes)
            .map_err(|bad| Diagnostic::new(file, bad.line, "this is not UTF-8 text", "save the file as UTF-8"))?;
        Ok(Source::new(file, mend(text, Syntax::Toml), 0))
    }

    fn new(file: &str, text: String, lines_above: usize) -> Source {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        Source { file: file.to_owned(), text, line_ends, lines_above }
    }

    /// Parses a file of many tables that start with `header`, a few hundred at a time, because a
    /// parse tree takes fifty times the memory of its text.
    pub(super) fn parse_in_parts(&self, header: &str, mut visit: impl FnMut(&Document)) -> Result<(), Diagnostics> {
        const PART: usize = 32 << 10;
        let part = |range: Range<usize>| {
            Source::new(&self.file, self.text[range.clone()].to_owned(), self.line(range.start) - 1)
        };
        let mut start = 0;
        for cut in memchr::memmem::find_iter(self.text.as_bytes(), &format!("\n{header}")).map(|at| at + 1) {
            if cut - start >= PART {
                // A cut inside a string is a syntax error too; parsing the rest as one tells them apart.
                let Ok(()) = part(start..cut).parse().map(|document| visit(&document)) else { break };
                start = cut;
            }
        }
        part(start..self.text.len()).parse().map(|document| visit(&document))
    }

    /// Parses the text. A newer `format` is refused before anything else, since it explains the rest.
    pub fn parse(&self) -> Result<Document<'_>, Diagnostics> {
        let (root, errors) = DeTable::parse_recoverable(&self.text);
        if let Some(format) = root.get_ref().get("format") {
            let number = self.value(format).ok().and_then(|value| value.as_int());
            check_format(number).map_err(|(message, remedy)| self.at(format.span(), message, remedy))?;
        }
        let mut found: Vec<_> = errors.iter().take(Diagnostics::SHOWN).map(|error| self.syntax_error(error)).collect();
        found.sort_by_key(|diagnostic| diagnostic.line);
        found.dedup_by_key(|diagnostic| diagnostic.line);
        Diagnostics(found).or_value(Some(Document { source: self, root }))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or_default();
        let remedy = match error.message() {
            message if message.contains("duplicate key") => "keep one of the two".to_owned(),
            _ => {
                let line = self.line(span.start) - self.lines_above;
                let start = line.checked_sub(2).map_or(0, |previous| self.line_ends[previous] + 1);
                let end = self.line_ends.get(line - 1).copied().unwrap_or(self.text.len());
                format!(
                    "mend the TOML of `{}`; text goes in straight quotes",
                    shorten(self.text[start..end].trim(), 60)
                )
            }
        };
        self.at(span, error.message(), remedy)
    }

    pub(super) fn line(&self, offset: usize) -> usize {
        self.lines_above + self.line_ends.partition_point(|end| *end < offset) + 1
    }

    pub(super) fn at(&self, span: Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.file, self.line(span.start), message, remedy)
    }

    /// An argument or an answer.
    pub(super) fn value(&self, item: &Spanned<DeValue<'_>>) -> Result<Value, String> {
        let written = || shorten(self.text.get(item.span()).unwrap_or_default(), 40);
        Ok(match item.get_ref() {
            DeValue::String(text) => Value::Str(text.to_string()),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(Value::Int)
                .map_err(|_| format!("{} does not fit 64 bits", written()))?,
            DeValue::Float(number) => number.as_str().parse().map(Value::Float).map_err(|why| format!("{why}"))?,
            DeValue::Array(items) => Value::Array(items.iter().map(|item| self.value(item)).collect::<Result<_, _>>()?),
            DeValue::Table(table) if table.is_empty() => Value::Null,
            DeValue::Table(_) => return Err("a table is not a value".to_owned()),
            DeValue::Datetime(_) => return Err(format!("{} is a date; put it in quotes", written())),
        })
    }

    /// Standard input or output. A bare number keeps its digits as they were typed.
    pub(super) fn plain_text(&self, item: &Spanned<DeValue<'_>>) -> Result<String, String> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) => Ok(self.text[item.span()].to_owned()),
            _ => Err("a standard-input problem takes text in quotes".to_owned()),
        }
    }
}

/// Refuses a `format` that this release does not read, with a message and a remedy.
pub(super) fn check_format(format: Option<i64>) -> Result<(), (String, String)> {
    match format {
        Some(newer) if newer > i64::from(FORMAT) => Err((
            format!("this file is in format {newer}, and this release reads up to format {FORMAT}"),
            "install a newer deskjudge".to_owned(),
        )),
        Some(1..) => Ok(()),
        _ => Err(("`format` is not a version number".to_owned(), format!("write `format = {FORMAT}`"))),
    }
}

impl Document<'_> {
    /// A mistake at `path`, such as `groups/sample` or `solutions/2/file`, or else at as much of
    /// that path as exists.
    pub fn at(&self, path: &str, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        let mut steps = path.split('/');
        let mut item = steps.next().and_then(|key| self.root.get_ref().get(key));
        for step in steps {
            let next = item.and_then(|outer| match step.parse::<usize>() {
                Ok(index) if outer.get_ref().is_array() => outer.get_ref().get(index),
                _ => outer.get_ref().get(step),
            });
            let Some(next) = next else { break };
            item = Some(next);
        }
        self.source.at(item.map_or(0..0, Spanned::span), message, remedy)
    }

    /// Reads as much as fits `T`, whose tables should deny unknown fields, and adds the rest to `found`.
    pub fn read<T: DeserializeOwned>(&mut self, found: &mut Diagnostics) -> Option<T> {
        self.read_noting_losses(found).map(|(value, _)| value)
    }

    /// Also returns the top-level keys under which something had to be left out.
    ///
    /// Serde stops at the first mistake, so each one is repaired or taken out before another try.
    pub(super) fn read_noting_losses<T: DeserializeOwned>(
        &mut self,
        found: &mut Diagnostics,
    ) -> Option<(T, Vec<String>)> {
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
