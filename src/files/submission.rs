//! Work as it was handed in.

use std::io;
use std::path::{Path, PathBuf};

use super::{File, FileTree, Quota, Walk, parent, read_limited};

/// How a file is graded.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// An answer file, whose answers are compared as they stand.
    Outputs,
    /// A function or class as typed on LeetCode, called by a generated driver.
    Function,
    /// A program that reads standard input.
    Program,
    /// Any executable that speaks one line of JSON each way.
    Plugin,
}

/// A file or a folder that is graded as one.
#[derive(Debug, Clone)]
pub struct Submission {
    /// The path as reports show it.
    pub name: String,
    pub content: Content,
    /// The files beside a single file that it uses, named from its folder.
    pub helpers: Vec<File>,
    /// Overrides the detection.
    pub kind: Option<Kind>,
}

/// What a submission consists of.
#[derive(Debug, Clone)]
pub enum Content {
    /// `folder` is the one that holds it, if it is on disk.
    File {
        bytes: Vec<u8>,
        folder: Option<PathBuf>,
    },
    Folder(PathBuf),
}

impl Submission {
    /// The most bytes in one submission, with all its files.
    pub const MAX_SIZE: u64 = 64 << 20;

    /// What a submission that is a folder may hold.
    pub const QUOTA: Quota = Quota { entries: 1000, file_size: Self::MAX_SIZE, total_size: Self::MAX_SIZE };

    /// Reads a file. A folder's files are read when it is graded.
    pub fn open(path: &Path) -> io::Result<Submission> {
        let name = path.display().to_string();
        if path.is_dir() {
            let name = format!("{}/", name.trim_end_matches('/'));
            return Ok(Submission { name, content: Content::Folder(path.to_owned()), helpers: Vec::new(), kind: None });
        }
        Ok(Submission::file(name, read_limited(path, Self::MAX_SIZE)?, Some(parent(path))))
    }

    /// A file that has been read from `folder`.
    pub fn file(name: String, bytes: Vec<u8>, folder: Option<&Path>) -> Submission {
        Submission {
            name,
            content: Content::File { bytes, folder: folder.map(Path::to_owned) },
            helpers: Vec::new(),
            kind: None,
        }
    }

    /// The files under `folder`, if they are few and small enough for one submission.
    pub fn read_folder(folder: &Path) -> io::Result<Vec<File>> {
        FileTree::of_folder(folder, &Walk::within(Self::QUOTA))?.read_all()
    }

    /// A file's bytes; none for a folder.
    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::File { bytes, .. } => bytes,
            Content::Folder(_) => &[],
        }
    }

    /// The folder that it is, or that it lies in.
    pub fn origin(&self) -> Option<&Path> {
        match &self.content {
            Content::File { folder, .. } => folder.as_deref(),
            Content::Folder(folder) => Some(folder),
        }
    }

    /// The last part of the name.
    pub fn file_name(&self) -> &str {
        self.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }

    /// The file's name up to its first dot.
    pub fn stem(&self) -> &str {
        self.file_name().split('.').next().unwrap_or_default()
    }

    /// Whether it was said to be an answer sheet, or is named like `PROBLEM.answers.toml` or `….answers (1).csv`.
    pub fn is_sheet(&self) -> bool {
        self.is(Kind::Outputs, "answers", &["toml", "json", "csv", "tsv", "txt"])
    }

    /// Whether it was said to be a plugin, or is named like `PROBLEM.plugin.toml`.
    pub fn is_plugin(&self) -> bool {
        self.is(Kind::Plugin, "plugin", &["toml"])
    }

    fn is(&self, kind: Kind, word: &str, endings: &[&str]) -> bool {
        if let Some(stated) = self.kind {
            return stated == kind;
        }
        let name = self.file_name().to_lowercase();
        let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
        endings.contains(&ending) && stem.split(|c: char| !c.is_alphabetic()).any(|part| part == word)
    }
}
