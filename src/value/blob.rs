//! Bytes of any number: in memory, or in a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::text::{Fingerprint, shorten};

/// Bytes that may be too many to hold in memory.
#[derive(Debug, Clone)]
pub enum Blob {
    Memory(Arc<Vec<u8>>),
    File(PathBuf),
    /// A file that is deleted with the last copy of this blob.
    Temporary(Arc<tempfile::TempPath>),
}

impl Blob {
    /// The file that holds the bytes, unless they are in memory.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Blob::Memory(_) => None,
            Blob::File(path) => Some(path),
            Blob::Temporary(path) => Some(path),
        }
    }

    /// Reads from the start.
    pub fn open(&self) -> io::Result<Box<dyn BufRead + '_>> {
        let file = match self {
            Blob::Memory(bytes) => return Ok(Box::new(&bytes[..])),
            Blob::File(path) => File::open(path)?,
            Blob::Temporary(path) => File::open(&**path)?,
        };
        Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
    }

    /// Reads from the start of a line, counted from 0.
    pub fn open_at_line(&self, line: u64) -> io::Result<Box<dyn BufRead + '_>> {
        let mut reader = self.open()?;
        for _ in 0..line {
            reader.skip_until(b'\n')?;
        }
        Ok(reader)
    }

    /// The number of bytes; 0 for a file that has gone.
    pub fn size(&self) -> u64 {
        match self {
            Blob::Memory(bytes) => bytes.len() as u64,
            _ => self.path().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len()),
        }
    }

    /// All of it, with invalid UTF-8 replaced.
    pub fn to_text(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(String::from_utf8(bytes).unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()))
    }

    /// At most `max` characters from the start, with `…` if there is more.
    pub fn preview(&self, max: usize) -> String {
        let mut head = Vec::new();
        match self.open().and_then(|reader| reader.take(bytes_to_preview(max) as u64).read_to_end(&mut head)) {
            Ok(_) => Blob::preview_of(&head, max),
            Err(error) => format!("(unreadable: {error})"),
        }
    }

    pub(super) fn preview_of(bytes: &[u8], max: usize) -> String {
        shorten(&String::from_utf8_lossy(&bytes[..bytes.len().min(bytes_to_preview(max))]), max).into_owned()
    }

    /// Writes all of it, in one piece if it is in memory.
    pub fn copy_to(&self, to: &mut impl Write) -> io::Result<()> {
        match self {
            Blob::Memory(bytes) => to.write_all(bytes),
            _ => io::copy(&mut self.open()?, to).map(drop),
        }
    }

    /// A hash that only has to show a change, and is ten times as fast as a fingerprint.
    pub fn checksum(&self) -> io::Result<u128> {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        self.copy_to(&mut hasher)?;
        Ok(hasher.digest128())
    }

    pub(super) fn fingerprint(&self) -> io::Result<String> {
        Ok(Fingerprint::default().with_stream(self.open()?)?.finish())
    }
}

/// Four bytes a character, and one character more, so that the cut never splits one.
fn bytes_to_preview(characters: usize) -> usize {
    characters.saturating_add(1).saturating_mul(4)
}

impl From<String> for Blob {
    fn from(text: String) -> Blob {
        Blob::Memory(text.into_bytes().into())
    }
}
