//! Output that is too long for memory.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::NamedTempFile;

use crate::value::Blob;

/// Stores bytes in a temporary file, but not while they only repeat a file that exists already, as
/// a right answer does.
pub struct Spill {
    folder: PathBuf,
    likely: Option<PathBuf>,
    length: u64,
    /// `None` for as long as all `length` bytes are the start of `likely`.
    copy: Option<NamedTempFile>,
}

impl Spill {
    pub fn new(folder: &Path, likely: Option<&Path>) -> Spill {
        Spill { folder: folder.to_owned(), likely: likely.map(Path::to_owned), length: 0, copy: None }
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.copy.is_some() || !self.continues_likely(bytes) {
            let copy = self.take_copy()?;
            self.copy.insert(copy).write_all(bytes)?;
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Takes all that was appended, and starts anew.
    pub fn take(&mut self) -> io::Result<Blob> {
        let is_whole =
            |likely: &&PathBuf| self.copy.is_none() && likely.metadata().is_ok_and(|file| file.len() == self.length);
        let blob = match self.likely.as_ref().filter(is_whole) {
            Some(likely) => Blob::File(likely.clone()),
            None => Blob::Temporary(Arc::new(self.take_copy()?.into_temp_path())),
        };
        self.length = 0;
        Ok(blob)
    }

    fn continues_likely(&self, bytes: &[u8]) -> bool {
        const BLOCK: usize = 64 << 10;
        let Some(file) = self.likely.as_ref().and_then(|likely| File::open(likely).ok()) else { return false };
        let mut known = vec![0; BLOCK];
        bytes.chunks(BLOCK).zip((self.length..).step_by(BLOCK)).all(|(block, offset)| {
            let known = &mut known[..block.len()];
            file.read_exact_at(known, offset).is_ok() && known == block
        })
    }

    /// A file of all the bytes so far.
    fn take_copy(&mut self) -> io::Result<NamedTempFile> {
        if let Some(copy) = self.copy.take() {
            return Ok(copy);
        }
        let mut copy = NamedTempFile::new_in(&self.folder)?;
        if let Some(likely) = &self.likely {
            io::copy(&mut File::open(likely)?.take(self.length), copy.as_file_mut())?;
        }
        Ok(copy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_out_is_what_went_in_however_like_the_likely_file() {
        let folder = tempfile::tempdir().unwrap();
        let likely = folder.path().join("likely");
        std::fs::write(&likely, "abcdef").unwrap();
        for (parts, stored) in [
            (&["ab", "cdef"][..], false),
            (&["ab", "cd"], true),
            (&["ab", "cdef", "g"], true),
            (&["ab", "xx", "ef"], true),
            (&["xb", "cdef"], true),
        ] {
            let mut spill = Spill::new(folder.path(), Some(&likely));
            for part in parts {
                spill.append(part.as_bytes()).unwrap();
            }
            let blob = spill.take().unwrap();
            assert_eq!((blob.to_text().unwrap(), blob.path() != Some(&likely)), (parts.concat(), stored));
        }
    }
}
