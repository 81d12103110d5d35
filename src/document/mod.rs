//! The one reader of the TOML files that users write: any encoding, forgiving spellings, the
//! `format` check, and every mistake with its line. What edits such a file parses it again, with `toml_edit`.

mod diagnostic;
mod format;
mod repair;
pub mod spelling;

use std::ops::Range;

pub use diagnostic::{Diagnostic, Diagnostics, suggest};
pub use format::{FORMAT, UnknownFormat, check_format};
use serde::de::DeserializeOwned;
use spelling::{Syntax, mend};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::{decode, shorten};

/// A value in a TOML file, with its place.
pub type Item<'a> = Spanned<DeValue<'a>>;

/// The text of a TOML file.
pub struct TomlText {
    /// What messages call it.
    pub file: String,
    text: String,
    line_ends: Vec<usize>,
    /// The file's lines above `text`, when this is one part of it.
    lines_above: usize,
}

/// A TOML file without syntax errors, in a `format` that this release reads.
pub struct Document<'a> {
    pub source: &'a TomlText,
    pub root: Spanned<DeTable<'a>>,
}

impl TomlText {
    /// Decodes `bytes`. Messages call them `file`.
    pub fn decode(file: &str, bytes: &[u8]) -> Result<TomlText, Diagnostic> {
        let text = decode(bytes)
            .map_err(|bad| Diagnostic::new(file, bad.line, "this is not UTF-8 text", "save the file as UTF-8"))?;
        Ok(TomlText::new(file, text))
    }

    /// Takes text that is decoded already.
    pub fn new(file: &str, text: String) -> TomlText {
        TomlText::part(file, mend(text, Syntax::Toml), 0)
    }

    /// Reads all of the file as a `T`, or finds all of its mistakes.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Diagnostics> {
        let mut found = Diagnostics::default();
        let value = self.parse()?.read(&mut found);
        found.or_value(value)
    }

    fn part(file: &str, text: String, lines_above: usize) -> TomlText {
        let line_ends = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        TomlText { file: file.to_owned(), text, line_ends, lines_above }
    }

    /// Parses a file of many tables that start with `header`, a few hundred at a time, because a
    /// parse tree takes fifty times the memory of its text.
    pub fn parse_in_parts(&self, header: &str, mut visit: impl FnMut(&Document)) -> Result<(), Diagnostics> {
        const PART: usize = 32 << 10;
        let part = |range: Range<usize>| {
            TomlText::part(&self.file, self.text[range.clone()].to_owned(), self.line(range.start) - 1)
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
        self.check_format_in(root.get_ref())?;
        let mut found: Vec<_> = errors.iter().take(Diagnostics::SHOWN).map(|error| self.syntax_error(error)).collect();
        found.sort_by_key(|diagnostic| diagnostic.line);
        found.dedup_by_key(|diagnostic| diagnostic.line);
        Diagnostics(found).or_value(Some(Document { source: self, root }))
    }

    /// Refuses a `format` that this release does not read, whatever else is wrong with the file.
    pub fn check_format(&self) -> Result<(), Diagnostic> {
        self.check_format_in(DeTable::parse_recoverable(&self.text).0.get_ref())
    }

    fn check_format_in(&self, root: &DeTable) -> Result<(), Diagnostic> {
        let Some(format) = root.get("format") else { return Ok(()) };
        let number = format.get_ref().as_integer().and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        check_format(number).map_err(|unknown| self.at(format.span(), unknown.message(), unknown.remedy()))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Diagnostic {
        let span = error.span().unwrap_or_default();
        let line = self.line(span.start) - self.lines_above;
        let start = line.checked_sub(2).map_or(0, |previous| self.line_ends[previous] + 1);
        let end = self.line_ends.get(line - 1).copied().unwrap_or(self.text.len());
        let remedy = syntax_remedy(error.message(), self.text[start..end].trim());
        self.at(span, error.message(), remedy)
    }

    /// The line, from 1, that holds byte `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.lines_above + self.line_ends.partition_point(|end| *end < offset) + 1
    }

    /// A mistake at `span`.
    pub fn at(&self, span: Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.file, self.line(span.start), message, remedy)
    }

    /// An item as it was typed.
    pub fn written(&self, item: &Item) -> &str {
        self.text.get(item.span()).unwrap_or_default()
    }
}

/// How to mend `line`, of which the parser says `message`.
fn syntax_remedy(message: &str, line: &str) -> String {
    if message.contains("duplicate key") {
        let repeatable = ["[case]", "[solutions]", "[validators]"].into_iter().find(|header| line.starts_with(header));
        return repeatable.map_or("keep one of the two".to_owned(), |header| format!("start each one with [{header}]"));
    }
    if let Some((key, value)) = line.split_once('=')
        && let Some(inside) = value.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
        && inside.replace("\\\"", "").trim_start_matches('"').contains('"')
    {
        let quotes = if inside.contains('\'') { "'''" } else { "'" };
        let mended = format!("{} = {quotes}{}{quotes}", key.trim(), shorten(inside, 60));
        return format!("put single quotes around text that holds double ones: {mended}");
    }
    format!("mend the TOML of `{}`; text goes in straight quotes", shorten(line, 60))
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
}
