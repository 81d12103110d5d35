//! The files in a folder or a zip that somebody else put together.
//!
//! A zip is unpacked into a temporary folder and then walked like any other, so that everything
//! after this module sees plain files. Nothing outside the given folder is ever read.

mod archive;

use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::text::{byte_size, read_limited};

/// How deep folders may nest.
const MAX_DEPTH: usize = 16;

/// How much is accepted.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Files and folders together. More is an error.
    pub entries: usize,
    /// The bytes of one file. A larger one is refused, and the others are kept.
    pub file_size: u64,
    /// The bytes of all files. More is an error.
    pub total_size: u64,
}

impl Limits {
    fn admit_file(&self, size: u64) -> Result<(), String> {
        if size > self.file_size {
            return Err(format!("the file is {}; the limit is {}", byte_size(size), byte_size(self.file_size)));
        }
        Ok(())
    }

    fn admit_totals(&self, entries: usize, size: u64) -> io::Result<()> {
        if entries > self.entries {
            return Err(io::Error::other(format!("it holds more than the limit of {} files", self.entries)));
        }
        if size > self.total_size {
            return Err(io::Error::other(format!("it holds more than the limit of {}", byte_size(self.total_size))));
        }
        Ok(())
    }
}

/// A regular file within the limits.
#[derive(Debug, Clone)]
pub struct File {
    /// Relative to the tree, with `/` between folders and accents composed.
    pub name: String,
    /// Where it is on disk, with every link resolved.
    pub path: PathBuf,
    pub size: u64,
    /// The name of the file that a link leads to, if it is reached through one.
    pub target: Option<String>,
}

impl File {
    pub fn read(&self) -> io::Result<Vec<u8>> {
        read_limited(&self.path, self.size)
    }
}

/// An entry that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    pub name: String,
    pub reason: String,
}

/// What a folder or a zip holds, in order of name.
#[derive(Debug, Default)]
pub struct FileTree {
    /// The name of the folder, or of the zip without its ending.
    pub name: String,
    pub files: Vec<File>,
    pub folders: Vec<String>,
    pub refused: Vec<Refusal>,
    /// Whether it came out of a zip.
    pub is_unpacked: bool,
}

impl FileTree {
    /// Lists a folder or a zip, without clutter and without the paths for which `skip` holds.
    /// A zip is unpacked under `scratch`, which the caller removes.
    pub fn open(path: &Path, scratch: &Path, limits: Limits, skip: &dyn Fn(&Path) -> bool) -> io::Result<FileTree> {
        let root = path.canonicalize()?;
        let mut tree = FileTree::default();
        if root.is_dir() {
            tree.name = shown(root.file_name().unwrap_or_default().as_ref());
            tree.walk(&root, limits, skip)?;
        } else if root.is_file() {
            let folder = tempfile::Builder::new().tempdir_in(scratch)?;
            tree.name = shown(path.file_stem().unwrap_or_default().as_ref());
            tree.refused = archive::unpack(&root, folder.path(), limits)?;
            tree.walk(&folder.path().canonicalize()?, limits, skip)?;
            tree.is_unpacked = true;
            drop(folder.keep());
        } else {
            return Err(io::Error::other("it is neither a folder nor a zip"));
        }
        Ok(tree)
    }

    /// Replaces each zip in the tree with a folder of the same name. Zips inside those stay closed.
    /// One that is broken, or that would take the tree past `limits`, is refused alone.
    pub fn open_inner_zips(&mut self, scratch: &Path, limits: Limits) {
        let (zips, files): (Vec<_>, _) = std::mem::take(&mut self.files).into_iter().partition(|f| is_zip(&f.name));
        self.files = files;
        for zip in zips {
            // One archive gets a tenth of the whole, so that it cannot crowd out the others.
            let share = Limits { entries: limits.entries / 10, total_size: limits.total_size / 10, ..limits };
            let opened = match zip.target {
                Some(_) => Err(io::Error::other("a link to a zip is not followed")),
                None => FileTree::open(&zip.path, scratch, share, &|_| false),
            };
            let admitted = opened.and_then(|inner| {
                limits.admit_totals(self.files.len() + inner.files.len(), self.size() + inner.size()).map(|()| inner)
            });
            match admitted {
                Ok(inner) => self.graft(zip.name, inner),
                Err(error) => self.refused.push(Refusal { name: zip.name, reason: error.to_string() }),
            }
        }
        self.files.sort_by(|a, b| a.name.cmp(&b.name));
    }

    /// The file with this name.
    pub fn file(&self, name: &str) -> Option<&File> {
        self.files.binary_search_by(|file| file.name.as_str().cmp(name)).ok().map(|at| &self.files[at])
    }

    /// The files at any depth in `folder`, each with its name relative to that.
    pub fn under<'a>(&'a self, folder: &str) -> Vec<(&'a str, &'a File)> {
        self.files.iter().filter_map(|file| Some((inside(&file.name, folder)?, file))).collect()
    }

    /// The folder that holds everything else, as zipping a folder leaves it.
    pub fn only_folder(&self) -> Option<&str> {
        let first = self.folders.first()?;
        let mut names = self.folders[1..].iter().chain(self.files.iter().map(|file| &file.name));
        names.all(|name| inside(name, first).is_some()).then_some(first)
    }

    /// Makes [`FileTree::only_folder`] the root.
    pub fn enter_only_folder(&mut self) {
        let Some(folder) = self.only_folder().map(str::to_owned) else { return };
        self.folders.remove(0);
        self.rename_all(|name| inside(name, &folder).unwrap_or(name).to_owned());
        self.name = folder;
    }

    fn size(&self) -> u64 {
        self.files.iter().map(|file| file.size).sum()
    }

    fn graft(&mut self, folder: String, mut inner: FileTree) {
        inner.rename_all(|name| format!("{folder}/{name}"));
        self.folders.push(folder);
        self.folders.append(&mut inner.folders);
        self.files.append(&mut inner.files);
        self.refused.append(&mut inner.refused);
    }

    fn rename_all(&mut self, rename: impl Fn(&str) -> String) {
        let files = self.files.iter_mut().flat_map(|file| std::iter::once(&mut file.name).chain(&mut file.target));
        for name in files.chain(&mut self.folders).chain(self.refused.iter_mut().map(|refusal| &mut refusal.name)) {
            *name = rename(name);
        }
    }

    fn walk(&mut self, root: &Path, limits: Limits, skip: &dyn Fn(&Path) -> bool) -> io::Result<()> {
        let name_of = |path: &Path| shown(path.strip_prefix(root).unwrap_or(path));
        let mut walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let (mut entries, mut size, mut skipped) = (0, 0, Vec::new());
        while let Some(step) = walk.next() {
            let path = step.as_ref().map_or_else(|error| error.path().unwrap_or(root), DirEntry::path).to_owned();
            let is_folder = step.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
            if path == root {
                return step.map(drop).map_err(io::Error::from);
            }
            let is_skipped = skip(&path);
            skipped.extend(is_skipped.then(|| name_of(&path)));
            let ignored = is_skipped || is_clutter(&path.file_name().unwrap_or_default().to_string_lossy());
            let examined = (!ignored).then(|| examine(step, root, limits));
            if is_folder && !matches!(examined, Some(Ok(_))) {
                walk.skip_current_dir();
            }
            match examined {
                None => continue,
                Some(Err(reason)) => self.refused.push(Refusal { name: name_of(&path), reason }),
                Some(Ok(_)) if is_folder => self.folders.push(name_of(&path)),
                Some(Ok((real, bytes))) => {
                    size += bytes;
                    let target = (real != path).then(|| name_of(&real));
                    self.files.push(File { name: name_of(&path), path: real, size: bytes, target });
                }
            }
            entries += 1;
            limits.admit_totals(entries, size)?;
        }
        self.files.sort_by(|a, b| a.name.cmp(&b.name));
        self.forget_folders_around(&skipped);
        Ok(())
    }

    /// Drops the folders that are there only to hold what was skipped.
    fn forget_folders_around(&mut self, skipped: &[String]) {
        let holds_skipped = |folder: &str| skipped.iter().any(|name| inside(name, folder).is_some());
        let holds_files = |folder: &str| self.files.iter().any(|file| inside(&file.name, folder).is_some());
        self.folders.retain(|folder| !holds_skipped(folder) || holds_files(folder));
    }
}

/// The real path and the size of an entry, or why it is refused.
fn examine(step: Result<DirEntry, walkdir::Error>, root: &Path, limits: Limits) -> Result<(PathBuf, u64), String> {
    let unreadable = |error: walkdir::Error| match error.io_error() {
        Some(cause) if cause.kind() == io::ErrorKind::NotFound => "the link leads nowhere".to_owned(),
        Some(cause) => format!("it cannot be read: {cause}"),
        None => "the link leads in a circle".to_owned(),
    };
    let entry = step.map_err(unreadable)?;
    let real = entry.path().canonicalize().map_err(|error| format!("it cannot be read: {error}"))?;
    if !real.starts_with(root) {
        return Err("the link leads outside the folder".to_owned());
    }
    if entry.depth() > MAX_DEPTH {
        return Err(format!("folders nest deeper than the limit of {MAX_DEPTH}"));
    }
    let metadata = entry.metadata().map_err(unreadable)?;
    if metadata.is_file() {
        limits.admit_file(metadata.len())?;
    } else if !metadata.is_dir() {
        return Err("it is not a regular file".to_owned());
    }
    Ok((real, metadata.len()))
}

/// Whether an operating system, an editor or a tool left this file or folder behind.
fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 5] = ["__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"];
    const ENDINGS: [&str; 6] = ["~", ".bak", ".orig", ".swp", ".swo", ".pyc"];
    let name = name.to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether the name is that of a zip.
pub fn is_zip(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("zip"))
}

/// `name` relative to `folder`, if it is in there.
pub fn inside<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    name.strip_prefix(folder)?.strip_prefix('/')
}

/// macOS stores `é` as two characters, and a roster that is typed has one. Bytes of another
/// encoding are spelt out, so that two people's names never become the same.
fn shown(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name.extend(chunk.valid().nfc());
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}
