//! A list of a build's files with their checksums, by which damage to the cache is noticed.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use crate::files::write_atomically;

/// Where the seal of `folder` lies. It is outside, so that no build can put something in its place.
pub fn path(folder: &Path) -> PathBuf {
    folder.with_extension("seal")
}

/// Records what `folder` holds.
pub fn write(folder: &Path) -> io::Result<()> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if let Some(name) = entry.path().strip_prefix(folder).ok().and_then(Path::to_str)
            && entry.file_type().is_file()
        {
            files.push((name.to_owned(), checksum(entry.path())?));
        }
    }
    write_atomically(&path(folder), &serde_json::to_vec(&files)?)
}

/// Whether every file that was recorded is still as it was.
pub fn holds(folder: &Path) -> bool {
    let recorded =
        std::fs::read(path(folder)).ok().and_then(|json| serde_json::from_slice::<Vec<(String, u64)>>(&json).ok());
    let is_whole = |(name, sum): &(String, u64)| checksum(&folder.join(name)).is_ok_and(|found| found == *sum);
    folder.is_dir() && recorded.is_some_and(|files| files.iter().all(is_whole))
}

/// The mode counts too, since a program that has lost it cannot start.
fn checksum(path: &Path) -> io::Result<u64> {
    let (file, mut hasher) = (File::open(path)?, Xxh3Default::new());
    hasher.update(&(std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o700).to_le_bytes());
    io::copy(&mut BufReader::with_capacity(1 << 16, file), &mut hasher)?;
    Ok(hasher.digest())
}
