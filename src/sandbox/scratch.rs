//! Scratch folders: one root per judge, locked while it lives, and swept up by the next judge if it
//! was killed.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// What a file or a folder is charged at least, so that many empty ones count too.
const ENTRY_COST: u64 = 4096;

pub(super) struct ScratchRoot {
    folder: Scratch,
    next: AtomicU64,
    _lock: File,
}

impl ScratchRoot {
    pub fn claim(parent: &Path) -> io::Result<ScratchRoot> {
        fs::create_dir_all(parent)?;
        // Held until the new root is locked, or another judge could take it for abandoned.
        let turn = File::open(parent)?;
        turn.lock()?;
        for entry in fs::read_dir(parent)?.flatten() {
            if File::open(entry.path()).is_ok_and(|root| root.try_lock().is_ok()) {
                // What cannot be removed now is tried again by the next judge.
                let _ = remove_folder(&entry.path());
            }
        }
        let folder = Scratch(tempfile::Builder::new().prefix("judge-").tempdir_in(parent)?.keep());
        let lock = File::open(folder.path())?;
        lock.lock()?;
        Ok(ScratchRoot { folder, next: AtomicU64::new(0), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn folder(&self) -> io::Result<Scratch> {
        let path = self.path().join(self.next.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path)?;
        Ok(Scratch(path))
    }
}

/// A folder that is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Removes everything inside.
    pub fn wipe(&self) -> io::Result<()> {
        empty_folder(&self.0)
    }

    /// The bytes inside, counted until they pass `limit`. What cannot be looked into is over it.
    pub(super) fn size(&self, limit: u64) -> u64 {
        let (mut total, mut pending) = (0, vec![self.0.clone()]);
        while let Some(folder) = pending.pop() {
            let entries = match fs::read_dir(&folder) {
                Ok(entries) => entries,
                Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                    continue;
                }
                Err(_) => return limit + 1,
            };
            for entry in entries.flatten() {
                let metadata = entry.metadata().ok();
                total += metadata.as_ref().map_or(0, MetadataExt::size).max(ENTRY_COST);
                if total > limit {
                    return total;
                }
                if metadata.is_some_and(|metadata| metadata.is_dir()) {
                    pending.push(entry.path());
                }
            }
        }
        total
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What stays is swept up by the next judge.
        let _ = remove_folder(&self.0);
    }
}

/// Removes a folder that a stranger's code has filled.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir(folder).or_else(|_| empty_folder(folder).and_then(|()| fs::remove_dir(folder)))
}

/// Folders inside may have mode 0, or nest deeper than a path or a stack can go. So each is opened
/// up, and its own folders are lifted to the top to be taken in a later round.
fn empty_folder(top: &Path) -> io::Result<()> {
    let open_up = |folder: &Path| fs::set_permissions(folder, Permissions::from_mode(0o700));
    loop {
        let entries = fs::read_dir(top)?.collect::<io::Result<Vec<_>>>()?;
        if entries.is_empty() {
            return Ok(());
        }
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            open_up(&entry.path())?;
            for inner in fs::read_dir(entry.path())?.collect::<io::Result<Vec<_>>>()? {
                if inner.file_type()?.is_dir() {
                    open_up(&inner.path())?;
                    fs::rename(inner.path(), tempfile::tempdir_in(top)?.keep())?;
                } else {
                    fs::remove_file(inner.path())?;
                }
            }
            fs::remove_dir(entry.path())?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_judge_sweeps_up_dead_ones_and_spares_live_ones() {
        let parent = tempfile::tempdir().unwrap();
        let live = ScratchRoot::claim(parent.path()).unwrap();
        let dead = parent.path().join("judge-dead");
        fs::create_dir_all(dead.join("a/b/c")).unwrap();
        fs::set_permissions(dead.join("a/b"), Permissions::from_mode(0o000)).unwrap();
        let _next = ScratchRoot::claim(parent.path()).unwrap();
        assert!(live.path().exists());
        assert!(!dead.exists());
    }
}
