//! Unpacks a zip without trusting its names or its sizes.

use std::fs;
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Quota, Refusal, Walk, check_size, is_litter};
use crate::text::byte_size;

const LONGEST_LINK: u64 = 4096;

/// Unpacks `zip` into the empty folder `into`, and returns the entries that it left out.
///
/// No symbolic link is ever created, so no later entry can be written through one.
pub fn unpack(zip: &Path, into: &Path, walk: &Walk) -> io::Result<Vec<Refusal>> {
    let unreadable = |error| io::Error::other(format!("it is not a zip that can be read ({error})"));
    let mut archive = ZipArchive::new(BufReader::new(fs::File::open(zip)?)).map_err(|error| match error {
        ZipError::InvalidArchive(_) => io::Error::other("it is not a zip, or it is damaged"),
        other => unreadable(other),
    })?;
    walk.quota.admit(archive.len(), 0)?;
    let mut unpacker = Unpacker { into, walk, written: 0, links: Vec::new() };
    let mut refused = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        // Many tools write UTF-8 names without saying so, and Windows writes backslashes.
        let name = match std::str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(unreadable)?.replace('\\', "/"),
        };
        if let Err(error) = unpacker.entry(&mut archive, index, &name) {
            refused.push(Refusal { name, reason: error.to_string() });
        }
        walk.quota.admit(0, unpacker.written)?;
    }
    refused.extend(unpacker.resolve_links());
    Ok(refused)
}

struct Unpacker<'a> {
    into: &'a Path,
    walk: &'a Walk<'a>,
    /// Bytes really written, which the sizes that a zip declares need not match.
    written: u64,
    /// Each link's name, and the name that it leads to.
    links: Vec<(String, String)>,
}

impl Unpacker<'_> {
    fn entry(&mut self, archive: &mut ZipArchive<BufReader<fs::File>>, index: usize, name: &str) -> io::Result<()> {
        let relative = enclosed("", name).ok_or_else(|| io::Error::other("the entry leads outside the archive"))?;
        let path = self.into.join(&relative);
        if relative.split('/').any(is_litter) || path.ancestors().take_while(|it| *it != self.into).any(self.walk.skip)
        {
            return Ok(());
        }
        if relative.split('/').count() > Quota::DEPTH {
            return Err(io::Error::other(format!("folders nest deeper than the limit of {}", Quota::DEPTH)));
        }
        if name.ends_with('/') || relative.is_empty() {
            return fs::create_dir_all(path);
        }
        let entry = archive.by_index(index)?;
        check_size(entry.size(), self.walk.quota.file_size)?;
        fs::create_dir_all(path.parent().unwrap_or(self.into))?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(LONGEST_LINK))?;
            let target = enclosed(relative.rsplit_once('/').map_or("", |(folder, _)| folder), &target);
            self.links.push((relative, target.ok_or_else(|| io::Error::other("the link leads outside the archive"))?));
            return Ok(());
        }
        let executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        self.write(entry, &path, executable)
    }

    fn write(&mut self, content: impl Read, path: &Path, executable: bool) -> io::Result<()> {
        use std::os::unix::fs::OpenOptionsExt;
        let mode = if executable { 0o700 } else { 0o600 };
        let mut file = fs::File::options().write(true).create_new(true).mode(mode).open(path)?;
        let mut content = content.take(self.walk.quota.file_size + 1);
        let mut copied = io::copy(&mut content, &mut file).map(drop);
        self.written += self.walk.quota.file_size + 1 - content.limit();
        if content.limit() == 0 {
            copied = Err(io::Error::other(format!("it unpacks to more than {}", byte_size(self.walk.quota.file_size))));
        }
        copied.or_else(|error| fs::remove_file(path).and(Err(error)))
    }

    /// Turns links to files into hard links. Each round resolves one more step of a chain.
    fn resolve_links(mut self) -> impl Iterator<Item = Refusal> {
        for _ in 0..Quota::DEPTH {
            self.links.retain(|(name, target)| fs::hard_link(self.into.join(target), self.into.join(name)).is_err());
        }
        let reason = "the link does not lead to a file in the archive";
        self.links.into_iter().map(move |(name, _)| Refusal { name, reason: reason.to_owned() })
    }
}

/// `path` as seen from `folder`, without `.` and `..`, unless it leaves the archive.
fn enclosed(folder: &str, path: &str) -> Option<String> {
    let has_drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    if path.starts_with('/') || has_drive {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_resolved_unless_it_leaves_the_archive() {
        assert_eq!(enclosed("a/b", "../c/./d").as_deref(), Some("a/c/d"));
        for outside in ["../../x", "/x", "C:/x", "b/../../../x"] {
            assert_eq!(enclosed("a", outside), None, "{outside}");
        }
    }
}
