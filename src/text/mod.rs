//! Text as people save it, and as it is safe to show: decoding, previews and short hashes.

pub mod diff;
pub mod names;

use std::borrow::Cow;
use std::io;

use sha2::{Digest, Sha256};

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and turns every line ending into `\n`.
///
/// The error names the line of the first byte that fits neither encoding.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let bad = if malformed { text.find('\u{FFFD}') } else { text.find('\0') };
    match bad {
        Some(at) => Err(Undecodable { line: line_at(&text, at) }),
        None => Ok(unix_newlines(text)),
    }
}

/// Like [`decode`], but replaces what cannot be decoded. For source code, where a comment in a
/// legacy encoding must not cost a candidate the submission.
pub fn decode_lossy(bytes: &[u8]) -> String {
    unix_newlines(encoding_rs::UTF_8.decode(bytes).0)
}

/// `text` with every line ending as `\n`.
pub fn unix_newlines(text: Cow<'_, str>) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// A file that is not text in an encoding that can be recognised.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct Undecodable {
    /// The line, from 1.
    pub line: usize,
}

/// The line, from 1, that holds byte `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count() + 1
}

/// At most `max` characters of `text`, with `…` where it was cut.
pub fn shorten(text: &str, max: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max) {
        Some((at, _)) => Cow::Owned(format!("{}…", &text[..at])),
        None => Cow::Borrowed(text),
    }
}

/// `text` with every character that could steer a terminal written as an escape. Line breaks and
/// tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    // Whole pages come through here. Looking at bytes is many times as quick, and mostly enough.
    let may_steer = |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | matches!(byte, 0x7F | 0xC2 | 0xE2);
    let is_suspect = |chunk: &[u8]| chunk.iter().fold(false, |found, byte| found | may_steer(*byte));
    let steers_in = |(index, chunk): (usize, &[u8])| {
        let start = index * 64;
        is_suspect(chunk) && text[text.floor_char_boundary(start)..text.ceil_char_boundary(start + 64)].contains(steers)
    };
    if !text.as_bytes().chunks(64).enumerate().any(steers_in) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if steers(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    Cow::Owned(safe)
}

/// A size in the largest binary unit that suits it, such as `256 MiB`.
pub fn byte_size(bytes: u64) -> String {
    for (unit, name) in [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")] {
        if bytes >= unit {
            let digits = usize::from(!bytes.is_multiple_of(unit));
            return format!("{:.digits$} {name}", bytes as f64 / unit as f64);
        }
    }
    format!("{bytes} B")
}

/// The candidate that is closest to a misspelt `word`, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|c| (strsim::jaro_winkler(&word, &c.to_lowercase()), c));
    scored.filter(|(score, _)| *score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, c)| c)
}

/// A hash of several parts that stays the same across releases, since users store it.
#[derive(Default, Clone)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    /// Adds a part. Its length goes in too, so that moving a boundary changes the hash.
    #[must_use]
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(part.as_ref());
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self
    }

    /// Adds a part in its JSON form.
    #[must_use]
    pub fn with_json(self, part: &impl serde::Serialize) -> Self {
        self.with(serde_json::to_vec(part).unwrap_or_default())
    }

    /// Adds a part as [`Fingerprint::with`] does, without holding it in memory.
    pub fn with_stream(mut self, mut part: impl io::BufRead) -> io::Result<Self> {
        let mut length = 0u64;
        loop {
            let chunk = part.fill_buf()?;
            let size = chunk.len();
            if size == 0 {
                self.0.update(length.to_le_bytes());
                return Ok(self);
            }
            self.0.update(chunk);
            part.consume(size);
            length += size as u64;
        }
    }

    /// The first 128 bits, as 32 hexadecimal digits.
    pub fn finish(self) -> String {
        let digest = self.0.finalize();
        let head = digest[..16].iter().fold(0u128, |sum, byte| sum << 8 | u128::from(*byte));
        format!("{head:032x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_endings_disappear() {
        let utf16: Vec<u8> = "\u{FEFF}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&utf16).unwrap(), "é\nb");
        assert_eq!(decode("\u{FEFF}é\rb".as_bytes()).unwrap(), "é\nb");
    }

    #[test]
    fn a_legacy_encoding_is_refused_with_its_line() {
        assert_eq!(decode(b"a\ncaf\xe9"), Err(Undecodable { line: 2 }));
    }

    #[test]
    fn previews_cut_between_characters_and_disarm_escapes() {
        assert_eq!(shorten("日本語", 2), "日本…");
        assert_eq!(printable("\x1b[2J\u{9b}a\r\n"), "\\u{1b}[2J\\u{9b}a\\r\n");
    }

    #[test]
    fn a_streamed_part_hashes_like_one_in_memory() {
        let streamed = Fingerprint::default().with_stream(&b"abc"[..]).unwrap().finish();
        assert_eq!(streamed, Fingerprint::default().with("abc").finish());
        assert_ne!(streamed, Fingerprint::default().with("ab").with("c").finish());
    }
}
