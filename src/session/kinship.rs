//! Whether two sets of results are of one session.
//!
//! A session has no id, and each of its features changes in ordinary use: the folder is moved, the title
//! is corrected, a candidate sends a file again. The other way round, one folder may be filled anew every
//! week, and one `session.toml` copied. So the folder, the title with the date, and the files are weighed together.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use crate::outcome::Results;
use crate::text::Fingerprint;

/// What later results are to earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kinship {
    /// A regrade or another part of the same session.
    Same,
    /// They have files in common, but too much differs for one to replace the other.
    Unsure,
    Different,
}

/// What tells one session from another.
#[derive(Default)]
pub struct Traits {
    pub title: String,
    date: Option<String>,
    /// Where the session was, if the report folder remembers.
    folder: Option<PathBuf>,
    is_shard: bool,
    problems: Vec<String>,
    /// A hash of each file of the whole session. Release 0.1 saved none.
    handed_in: BTreeMap<String, String>,
    /// The problem and a hash of the source of each file that was graded.
    graded: BTreeMap<String, (String, String)>,
    has_one_candidate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Folders {
    Same,
    /// Both exist.
    Apart,
    /// One of them is gone.
    Moved,
    Unknown,
}

/// What has become of the earlier files.
#[derive(Default)]
struct Fates {
    unchanged: usize,
    changed: usize,
    gone: usize,
}

impl Traits {
    pub fn of(results: &Results, folder: Option<PathBuf>) -> Traits {
        let mut traits = Traits { folder, ..Traits::default() };
        let mut candidates = HashSet::new();
        for result in results.submissions.iter().filter(|result| !result.file.is_empty()) {
            traits.graded.insert(result.file.clone(), (result.problem.clone(), file_hash(result.source.as_bytes())));
            candidates.insert(&result.candidate);
        }
        traits.has_one_candidate = candidates.len() == 1;
        traits.problems = results.problems.iter().map(|problem| problem.id.clone()).collect();
        if let Some(session) = &results.session {
            traits.title.clone_from(&session.title);
            traits.date.clone_from(&session.date);
            traits.handed_in.clone_from(&session.handed_in);
            traits.is_shard = session.shard.is_some();
        }
        traits
    }

    /// What `later` is to these results.
    pub fn kinship(&self, later: &Traits) -> Kinship {
        let Fates { unchanged, changed, gone } = self.fates(later);
        let lost = changed + gone;
        let has_other_date = self.date.is_some() && later.date.is_some() && self.date != later.date;
        let is_named_alike = self.title == later.title && !has_other_date;
        // With one candidate, a mended file leaves nothing else to go by.
        let is_mended = self.has_one_candidate && gone == 0;
        let is_same = match (folders(self.folder.as_deref(), later.folder.as_deref()), is_named_alike) {
            // A few files that were left lying in a folder that has been filled anew do not make it the same session.
            (Folders::Same, true) => lost <= 2 * unchanged || is_mended,
            (Folders::Unknown, true) => unchanged >= lost || is_mended,
            (Folders::Moved, true) => unchanged >= lost,
            (Folders::Apart, true) => unchanged > 0 && lost == 0,
            // A new title together with more files may be the next round in the same folder.
            (Folders::Same, false) => unchanged > 0 && self.handed_in == later.handed_in,
            // A folder's name is the title of a session that states none.
            (Folders::Moved, false) => unchanged > 0 && lost == 0,
            (Folders::Apart | Folders::Unknown, false) => self.is_shard && later.is_shard && lost == 0,
        };
        if is_same {
            Kinship::Same
        } else if unchanged > lost || (is_named_alike && changed > gone) {
            Kinship::Unsure
        } else {
            Kinship::Different
        }
    }

    /// Whether the two are of one session, whichever came first.
    pub fn belongs_with(&self, other: &Traits) -> bool {
        self.kinship(other) == Kinship::Same || other.kinship(self) == Kinship::Same
    }

    fn fates(&self, later: &Traits) -> Fates {
        let mut fates = Fates::default();
        let mut count = |is_unchanged: Option<bool>| match is_unchanged {
            Some(true) => fates.unchanged += 1,
            Some(false) => fates.changed += 1,
            None => fates.gone += 1,
        };
        if !self.handed_in.is_empty() && !later.handed_in.is_empty() {
            let added = later.handed_in.iter().filter(|(file, _)| !self.handed_in.contains_key(*file));
            let added: HashSet<_> = added.map(|(_, hash)| hash).collect();
            for (file, hash) in &self.handed_in {
                count(match later.handed_in.get(file) {
                    Some(now) if now == hash => Some(true),
                    Some(_) if self.has_other_problem(later, file) => None,
                    Some(_) => Some(false),
                    // It has only been renamed.
                    None => added.contains(hash).then_some(true),
                });
            }
            return fates;
        }
        for (file, (problem, hash)) in &self.graded {
            let now = later.graded.get(file);
            // Another shard, or a batch of other problems, says nothing of a file that it did not grade.
            let is_elsewhere = match later.handed_in.is_empty() {
                true => later.is_shard || !later.problems.contains(problem),
                false => later.handed_in.contains_key(file),
            };
            if now.is_some() || !is_elsewhere {
                count(now.filter(|_| !self.has_other_problem(later, file)).map(|(_, now)| now == hash));
            }
        }
        fates
    }

    /// Whether `file` has been written over with work on another problem, as a `solution.py` is every week.
    fn has_other_problem(&self, later: &Traits, file: &str) -> bool {
        let both = self.graded.get(file).zip(later.graded.get(file));
        both.is_some_and(|((problem, hash), (new_problem, new_hash))| problem != new_problem && hash != new_hash)
    }
}

fn folders(earlier: Option<&Path>, later: Option<&Path>) -> Folders {
    match earlier.zip(later) {
        None => Folders::Unknown,
        Some((earlier, later)) if earlier == later => Folders::Same,
        Some((earlier, later)) if earlier.exists() && later.exists() => Folders::Apart,
        Some(_) => Folders::Moved,
    }
}

/// Short, since it only tells two versions of one file apart.
pub fn file_hash(bytes: &[u8]) -> String {
    Fingerprint::default().with(bytes).finish()[..12].to_owned()
}
