//! Whether two answers agree, and where they first differ.

mod diff;
mod excerpt;
mod matching;
mod nearby;
mod scanner;
#[cfg(test)]
mod tests;
mod text;
mod unmatched;
mod unordered;
mod values;

use std::io;

use crate::outcome::Mismatch;
use crate::value::{Answer, Signature};

/// How answers are compared, short of a checker.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rules {
    /// Two numbers agree if they differ by at most this.
    pub absolute_tolerance: Option<f64>,
    /// Two numbers agree if they differ by at most this share of the expected one.
    pub relative_tolerance: Option<f64>,
    pub order: Order,
    pub text: TextRule,
}

/// Where the order of elements, or of lines, matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Exact,
    /// Not in the outermost array.
    Any,
    /// Not in any array.
    AnyDeep,
    /// Only in the outermost array. Text has no such order.
    AnyInner,
}

/// How the output of a standard-input problem is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TextRule {
    /// Line by line, apart from line endings, trailing spaces and trailing blank lines.
    #[default]
    Lines,
    /// Byte by byte.
    Exact,
    /// Token by token, as ICPC's default validator does.
    Tokens { case_sensitive: bool, space_change_sensitive: bool },
}

/// Why an answer does not agree with the expected one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Difference {
    /// The first difference, in a line.
    pub message: String,
    /// A short unified diff around it, for answers that span lines.
    pub diff: Option<String>,
    /// What a checker says that candidates must not see.
    pub private_message: Option<String>,
    /// Its place, and what stands there.
    pub mismatch: Option<Mismatch>,
}

impl Rules {
    /// The first difference between two answers, or `None` if they agree. Only reading a file can fail.
    pub fn compare(
        &self,
        expected: &Answer,
        actual: &Answer,
        signature: Option<&Signature>,
    ) -> io::Result<Option<Difference>> {
        match (expected, actual) {
            _ if actual.is_written_as(expected) => Ok(None),
            (Answer::Value(expected), Answer::Value(actual)) => Ok(values::compare(self, expected, actual, signature)),
            _ => text::compare(self, &expected.to_stdout(), &actual.to_stdout()),
        }
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    /// Either tolerance suffices. Infinities and `nan` agree only with themselves.
    fn close(&self, expected: f64, actual: f64) -> bool {
        if !expected.is_finite() || !actual.is_finite() {
            return expected == actual || (expected.is_nan() && actual.is_nan());
        }
        let error = (expected - actual).abs();
        error <= self.absolute_tolerance.unwrap_or(0.0)
            || error <= self.relative_tolerance.unwrap_or(0.0) * expected.abs()
    }
}

impl From<String> for Difference {
    fn from(message: String) -> Difference {
        Difference { message, ..Difference::default() }
    }
}
