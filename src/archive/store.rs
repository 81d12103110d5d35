//! The folder that reports are written to, and what it remembers between batches.
//!
//! Its hidden subfolder holds four files: a lock, so that batches take turns; a journal of the
//! submissions finished since `results.json` was written; a list of the files written, with
//! their hashes, so that only an unchanged file of ours is ever deleted; and the path of the session.
//! The reports of other sessions that it held before are in `earlier/`, each a report folder itself.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::files::replacing::{REPLACED, next_number, numbered_folders, replace};
use crate::files::{read_limited, sweep_unfinished, write_atomically};
use crate::outcome::SubmissionResult;
use crate::sandbox::Cancel;

const STATE: &str = ".deskjudge";
const RESULTS: &str = "results.json";
const LIST: &str = ".deskjudge/files.json";
/// The session's path helps to tell sessions apart. It is not in the results, which should be the same on every machine.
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
        let is_report = REPORTS.iter().chain(&[EARLIER, REPLACED]).any(|name| path.ends_with(name));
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
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = format!(
            "{}-{}",
            next_number(&self.folder.join(EARLIER)),
            words.collect::<Vec<_>>().join("-").to_lowercase()
        );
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
        let earlier = numbered_folders(&folder.join(EARLIER)).into_iter().map(|(_, kept)| kept.join(RESULTS));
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

    /// Writes the reports, and returns the copies that it kept of what they replace; see [`replace`].
    pub fn publish(
        &self,
        files: impl Iterator<Item = (String, String)>,
        keep_results: bool,
    ) -> io::Result<Vec<PathBuf>> {
        ["feedback", STATE].iter().for_each(|inner| sweep_unfinished(&self.folder.join(inner)));
        replace(&self.folder, LIST, files, keep_results.then_some(RESULTS))
    }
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
