//! An author's mistakes, each with its file, line and remedy.

use std::fmt;

use crate::text::nearest;

/// One mistake.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub file: String,
    /// From 1; 0 when the mistake is in the file as a whole.
    pub line: usize,
    pub message: String,
    pub remedy: String,
}

impl Diagnostic {
    pub fn new(file: &str, line: usize, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic { file: file.to_owned(), line, message: message.into(), remedy: remedy.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if self.line > 0 {
            write!(f, ":{}", self.line)?;
        }
        write!(f, ": {}\n  help: {}", self.message, self.remedy)
    }
}

impl std::error::Error for Diagnostic {}

/// Every mistake that one run found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// More than anybody reads; the rest are counted.
    pub(super) const SHOWN: usize = 100;

    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of `result`, or `None` after keeping its mistakes.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Diagnostics>>) -> Option<T> {
        result.map_err(|found| self.0.extend(found.into().0)).ok()
    }

    /// `value` if there was no mistake; otherwise the mistakes, by line within each file.
    pub fn or_value<T>(mut self, value: Option<T>) -> Result<T, Diagnostics> {
        for of_one_file in self.0.chunk_by_mut(|a, b| a.file == b.file) {
            of_one_file.sort_by_key(|diagnostic| diagnostic.line);
        }
        value.filter(|_| self.is_empty()).ok_or(self)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Diagnostics {
        Diagnostics(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.0[..] {
            return only.fmt(f);
        }
        write!(f, "{} mistakes", self.0.len())?;
        for diagnostic in self.0.iter().take(Self::SHOWN) {
            write!(f, "\n{diagnostic}")?;
        }
        match self.0.len().saturating_sub(Self::SHOWN) {
            0 => Ok(()),
            more => write!(f, "\nand {more} more"),
        }
    }
}

impl std::error::Error for Diagnostics {}

/// The remedy for a `word` that is none of the `known` ones.
pub fn suggest(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None => format!("use one of: {}", known.join(", ")),
    }
}
