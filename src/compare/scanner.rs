//! Splits text of any size into words, in bounded memory.

use std::io::{self, BufRead};

use sha2::{Digest, Sha256};

use super::{Rules, TextRule};
use crate::text::shorten;
use crate::value::Blob;

/// Bytes of a word that are kept. A longer word is compared by hash, and is not a number.
const KEPT: usize = 1024;

/// ICPC's white space, which unlike Rust's has the vertical tab.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The offset at which the last whole word of `block` ends, if that is near the block's end.
pub fn last_word_end(block: &[u8]) -> Option<usize> {
    let start = block.len().saturating_sub(KEPT);
    block[start..].windows(2).rposition(|pair| !is_space(pair[0]) && is_space(pair[1])).map(|at| start + at + 1)
}

/// A word, or a stretch of white space: its start, and a hash of the rest.
#[derive(Default)]
pub struct Run {
    head: Vec<u8>,
    tail: Option<Sha256>,
}

impl Run {
    fn clear(&mut self) {
        self.head.clear();
        self.tail = None;
    }

    fn push(&mut self, bytes: &[u8], fold_case: bool) {
        let (head, tail) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend_from_slice(head);
        if !tail.is_empty() {
            let hash = self.tail.get_or_insert_default();
            if fold_case { hash.update(tail.to_ascii_lowercase()) } else { hash.update(tail) }
        }
    }

    fn tail_hash(&self) -> Option<[u8; 32]> {
        self.tail.as_ref().map(|hash| hash.clone().finalize().into())
    }

    pub fn is_empty(&self) -> bool {
        self.head.is_empty()
    }

    pub fn equals(&self, other: &Run, fold_case: bool) -> bool {
        (self.head == other.head || (fold_case && self.head.eq_ignore_ascii_case(&other.head)))
            && self.tail_hash() == other.tail_hash()
    }

    /// Bytes that are the same exactly for runs that are equal.
    pub fn key(&self, fold_case: bool) -> Vec<u8> {
        let mut key = if fold_case { self.head.to_ascii_lowercase() } else { self.head.clone() };
        key.extend(self.tail_hash().into_iter().flatten());
        key
    }

    /// The finite decimal number that the run spells.
    pub fn number(&self) -> Option<Number> {
        let text = std::str::from_utf8(&self.head).ok().filter(|_| self.tail.is_none())?;
        let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
        Some(Number { value, whole: !text.contains(['.', 'e', 'E']) })
    }

    /// The start of the run, for a message.
    pub fn preview(&self) -> String {
        shorten(&String::from_utf8_lossy(&self.head), 40).into_owned()
    }
}

/// A word that is a number.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    /// Whether it is written as an integer.
    pub whole: bool,
}

impl Rules {
    pub(super) fn folds_case(&self) -> bool {
        matches!(self.text, TextRule::Tokens { case_sensitive: false, .. })
    }

    /// Whether two words that are spelt differently agree as numbers. ICPC's rule stretches the
    /// tolerance over two integers; the others do not.
    pub(super) fn numbers_agree(&self, expected: Number, actual: Number) -> bool {
        (matches!(self.text, TextRule::Tokens { .. }) || !(expected.whole && actual.whole))
            && self.close(expected.value, actual.value)
    }
}

/// A place in a text. Both count from 0, and the column counts bytes.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    /// Moves past `bytes`, and returns those after their last line break if they have one.
    fn pass<'b>(&mut self, bytes: &'b [u8]) -> Option<&'b [u8]> {
        self.column += bytes.len() as u64;
        let last_line = &bytes[memchr::memrchr(b'\n', bytes)? + 1..];
        self.line += memchr::memchr_iter(b'\n', bytes).count() as u64;
        self.column = last_line.len() as u64;
        Some(last_line)
    }
}

/// Reads a word at a time, with the white space before it.
pub struct Scanner<'a> {
    reader: Box<dyn BufRead + 'a>,
    fold_case: bool,
    /// Whether `space` leaves out everything up to its last line break.
    trims_lines: bool,
    pub space: Run,
    /// Empty at the end of the text.
    pub word: Run,
    /// Where the white space starts.
    pub space_at: Position,
    /// Where the word starts.
    pub word_at: Position,
    next_at: Position,
}

impl<'a> Scanner<'a> {
    pub fn new(rules: &Rules, text: &'a Blob) -> io::Result<Scanner<'a>> {
        let start = Position::default();
        Ok(Scanner {
            reader: text.open()?,
            fold_case: rules.folds_case(),
            trims_lines: rules.text == TextRule::Lines,
            space: Run::default(),
            word: Run::default(),
            space_at: start,
            word_at: start,
            next_at: start,
        })
    }

    /// Passes over `length` bytes, a block at a time. They must end where a word ends.
    pub fn skip(&mut self, mut length: u64) -> io::Result<()> {
        loop {
            let block = self.reader.fill_buf()?;
            let block = &block[..length.min(block.len() as u64) as usize];
            let used = block.len();
            if used == 0 {
                return Ok(());
            }
            self.next_at.pass(block);
            self.reader.consume(used);
            length -= used as u64;
        }
    }

    /// Moves to the next word, and says whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.space.clear();
        self.word.clear();
        (self.space_at, self.word_at) = (self.next_at, self.next_at);
        loop {
            let block = self.reader.fill_buf()?;
            let mut used = 0;
            if self.word.is_empty() {
                used = block.iter().position(|&byte| !is_space(byte)).unwrap_or(block.len());
                let mut space = &block[..used];
                if let Some(last_line) = self.next_at.pass(space).filter(|_| self.trims_lines) {
                    self.space.clear();
                    space = last_line;
                }
                self.space.push(space, false);
                self.word_at = self.next_at;
            }
            let rest = &block[used..];
            let length = rest.iter().position(|&byte| is_space(byte)).unwrap_or(rest.len());
            self.word.push(&rest[..length], self.fold_case);
            self.next_at.column += length as u64;
            let ended = block.is_empty() || length < rest.len();
            self.reader.consume(used + length);
            if ended {
                return Ok(!self.word.is_empty());
            }
        }
    }
}
