//! The folder that reports are written to, and what it remembers between batches.
//!
//! Its hidden subfolder holds four files: a lock, so that batches take turns; a journal of the
//! submissions finished since `results.json` was written; a list of the files written, with
//! their hashes, so that only an unchanged file of ours is ever deleted; and the path of the session.
//! The reports of other sessions that it held before are in `earlier/`, each a report folder itself.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use crate::files::{read_limited, write_atomically, write_beside};
use crate::outcome::SubmissionResult;
use crate::sandbox::Cancel;
use crate::text::Fingerprint;

const STATE: &str = ".deskjudge";
const RESULTS: &str = "results.json";
const LIST: &str = ".deskjudge/files.json";
const SOURCE: &str = ".deskjudge/source";
const EARLIER: &str = "earlier";
const REPORTS: [&str; 6] = [RESULTS, "results.csv", "summary.md", "junit.xml", "index.html", "feedback"];

/// A report folder, locked for as long as this lives.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    journal: Mutex<File>,
    _lock: File,
}

impl Store {
    /// Creates the folder and proves that it can be written. If another process has it, calls
    /// `waiting` and waits.
    pub fn open(folder: &Path, cancel: &Cancel, waiting: impl FnOnce()) -> io::Result<Store> {
        refuse_foreign_files(folder)?;
        let state = folder.join(STATE);
        fs::create_dir_all(&state)?;
        let lock = File::create(state.join("lock"))?;
        if lock.try_lock().is_err() {
            waiting();
            cancel.lock(&lock)?;
        }
        tempfile::tempfile_in(folder)?;
        let journal = File::options().append(true).create(true).open(state.join("journal"))?;
        Ok(Store { folder: folder.to_owned(), journal: Mutex::new(journal), _lock: lock })
    }

    /// Whether `path`, met while listing a session's folder, is a report or a folder of them.
    /// `out` is where this batch will write, which may be no report folder yet.
    pub fn owns(path: &Path, out: Option<&Path>) -> bool {
        let is_store = |folder: &Path| Some(folder) == out || folder.join(STATE).join("lock").is_file();
        let is_report = REPORTS.iter().any(|name| path.ends_with(name)) || path.ends_with(EARLIER);
        is_store(path) || (is_report && path.parent().is_some_and(is_store))
    }

    /// Where the results of the last finished batch are, if there was one.
    pub fn saved_results(&self) -> Option<PathBuf> {
        Some(self.folder.join(RESULTS)).filter(|path| has_content(path))
    }

    /// The session's folder or zip, if the saved `results` lie in a report folder that remembers it.
    pub fn source_of(results: &Path) -> Option<PathBuf> {
        let folder = results.parent().filter(|_| results.ends_with(RESULTS))?;
        let path = read_limited(&folder.join(SOURCE), 1 << 16).ok().filter(|path| !path.is_empty())?;
        Some(OsString::from_vec(path).into())
    }

    /// Remembers where the session is. The results do not say, so that they are the same on every machine.
    pub fn set_source(&self, session: Option<&Path>) -> io::Result<()> {
        write_atomically(&self.folder.join(SOURCE), session.unwrap_or(Path::new("")).as_os_str().as_encoded_bytes())
    }

    /// Moves the reports into a new folder under `earlier/`, which is numbered and named after `title`.
    pub fn set_aside(&self, title: &str) -> io::Result<PathBuf> {
        let last = numbered_folders(&self.folder).last().map_or(0, |(number, _)| *number);
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = format!("{}-{}", u64::from(last) + 1, words.collect::<Vec<_>>().join("-").to_lowercase());
        let kept = self.folder.join(EARLIER).join(name.chars().take(48).collect::<String>().trim_end_matches('-'));
        fs::create_dir_all(kept.join(STATE))?;
        File::create(kept.join(STATE).join("lock"))?;
        // The results go last: as long as they are here, the next batch knows that there is something to keep.
        for name in REPORTS.into_iter().filter(|name| *name != RESULTS).chain([LIST, SOURCE, RESULTS]) {
            match fs::rename(self.folder.join(name), kept.join(name)) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(kept)
    }

    /// The results in a report folder, from the first that was set aside to the present ones.
    pub fn all_results(folder: &Path) -> Vec<PathBuf> {
        let earlier = numbered_folders(folder).into_iter().map(|(_, kept)| kept.join(RESULTS));
        earlier.filter(|path| has_content(path)).chain([folder.join(RESULTS)]).collect()
    }

    /// What batches finished before they were cut short, oldest first.
    pub fn journalled(&self) -> io::Result<impl Iterator<Item = SubmissionResult> + use<>> {
        let lines = BufReader::new(File::open(self.folder.join(STATE).join("journal"))?).split(b'\n');
        // A line that does not parse was being written when the batch died.
        Ok(lines.map_while(Result::ok).filter_map(|line| serde_json::from_slice(&line).ok()))
    }

    /// Records a finished submission.
    pub fn journal(&self, result: &SubmissionResult) -> io::Result<()> {
        // The line break comes first, so that it ends a line that was cut off.
        let mut line = vec![b'\n'];
        serde_json::to_writer(&mut line, result)?;
        self.journal.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).write_all(&line)
    }

    /// Forgets the journal, once `results.json` holds all that it does.
    pub fn clear_journal(&self) -> io::Result<()> {
        self.journal.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).set_len(0)
    }

    /// Writes the files that differ from what is there, and deletes ours that are no longer among them.
    /// If one cannot be written, those before it still are.
    pub fn publish(&self, files: impl Iterator<Item = (String, String)>) -> io::Result<()> {
        let naming = |name: &str, error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
        let list = self.folder.join(LIST);
        let mut listed: BTreeMap<String, String> =
            fs::read(&list).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        self.sweep();
        let (mut current, mut changed, mut outcome) = (BTreeMap::new(), Vec::new(), Ok(()));
        for (name, text) in files {
            let (hash, path) = (Fingerprint::default().with(&text).finish(), self.folder.join(&name));
            if !self.holds(&name, &hash) {
                let folder = fs::create_dir_all(path.parent().unwrap_or(&self.folder));
                match folder.and_then(|()| write_beside(&path, text.as_bytes())) {
                    Ok(written) => changed.push((name.clone(), written)),
                    Err(error) => {
                        outcome = Err(naming(&name, error));
                        break;
                    }
                }
            }
            current.insert(name, hash);
        }
        listed.retain(|name, hash| !current.contains_key(name) && is_plain(name) && self.holds(name, hash));
        if outcome.is_err() {
            current.append(&mut listed);
        }
        for stale in listed.keys() {
            fs::remove_file(self.folder.join(stale))?;
        }
        // The list goes first: a crash may then leave a listed file unwritten, but none unlisted.
        write_atomically(&list, &serde_json::to_vec(&current)?)?;
        for (name, written) in changed {
            written.persist(self.folder.join(&name)).map_err(|error| naming(&name, error.into()))?;
        }
        outcome
    }

    /// Removes what [`write_atomically`] was writing when a batch was killed.
    fn sweep(&self) {
        let folders = ["", "feedback", STATE].map(|folder| fs::read_dir(self.folder.join(folder)));
        for entry in folders.into_iter().flatten().flatten().flatten() {
            let name = entry.file_name();
            let random = name.to_str().and_then(|name| name.strip_prefix(".deskjudge-"));
            if random.is_some_and(|it| it.len() == 6 && it.bytes().all(|byte| byte.is_ascii_alphanumeric())) {
                // What stays is hidden, and is tried again next time.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn holds(&self, name: &str, hash: &str) -> bool {
        let path = self.folder.join(name);
        let found = || Fingerprint::default().with_stream(BufReader::with_capacity(1 << 16, File::open(&path)?));
        path.is_file() && found().is_ok_and(|found| found.finish() == hash)
    }
}

/// The folders under `earlier/`, by their numbers. One that somebody has renamed counts as 0.
fn numbered_folders(folder: &Path) -> Vec<(u32, PathBuf)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder.join(EARLIER)).into_iter().flatten().flatten() {
        let number = entry.file_name().to_string_lossy().split('-').next().and_then(|it| it.parse().ok());
        found.push((number.unwrap_or(0), entry.path()));
    }
    found.sort();
    found
}

fn is_plain(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// A folder that was never a report folder may have an `index.html` that somebody cares about.
fn refuse_foreign_files(folder: &Path) -> io::Result<()> {
    #[derive(serde::Deserialize)]
    struct Saved {
        #[serde(rename = "format")]
        _format: u32,
        #[serde(rename = "submissions")]
        _submissions: serde::de::IgnoredAny,
    }
    let Some(name) = REPORTS.iter().find(|name| has_content(&folder.join(name))) else { return Ok(()) };
    // Tools that copy a folder between machines often drop hidden files.
    let has_results =
        || fs::read(folder.join(RESULTS)).is_ok_and(|json| serde_json::from_slice::<Saved>(&json).is_ok());
    if folder.join(STATE).is_dir() || has_results() {
        return Ok(());
    }
    Err(io::Error::other(format!("its {name} is not from deskjudge and would be replaced; choose another --out")))
}
