//! A file as it was handed in.

use std::io;
use std::path::{Path, PathBuf};

use crate::outcome::Kind;
use crate::text::read_limited;

/// A submitted file, or a folder of source files that make one program.
#[derive(Debug, Clone)]
pub struct Submission {
    /// The path as reports show it. That of a folder ends with `/`.
    pub name: String,
    /// Empty for a folder.
    pub bytes: Vec<u8>,
    /// The folder itself, or the one that holds the file, if it is on disk.
    pub folder: Option<PathBuf>,
    /// Overrides the detection.
    pub kind: Option<Kind>,
}

impl Submission {
    /// The most bytes in one submission, with all its files.
    pub const MAX_SIZE: u64 = 64 << 20;

    pub fn open(path: &Path) -> io::Result<Submission> {
        let name = path.display().to_string();
        if path.is_dir() {
            let name = format!("{}/", name.trim_end_matches('/'));
            return Ok(Submission { name, bytes: Vec::new(), folder: Some(path.to_owned()), kind: None });
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Ok(Submission { name, bytes: read_limited(path, Self::MAX_SIZE)?, folder: Some(folder.to_owned()), kind: None })
    }

    /// The last part of the name.
    pub fn file_name(&self) -> &str {
        self.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }

    /// The file's name up to its first dot.
    pub fn stem(&self) -> &str {
        self.file_name().split('.').next().unwrap_or_default()
    }

    pub(super) fn as_folder(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|_| self.name.ends_with('/'))
    }
}
