//! Sorts a session's files by candidate and problem. Each ends up graded, part of what is graded, or
//! listed with the reason why it is neither.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::downloads::Stated;
use super::entry::{Context, Entry, entries};
use super::kinship::file_hash;
use super::names::{Name, candidate_order, key, without_ending};
use super::roles::{Fate, sort_out};
use super::roster::Roster;
use super::{Session, order, owners, strays};
use crate::files::{FileTree, FoundFile, Submission};
use crate::outcome::{AssignedFile, Counting, Doubt, UngradedFile};
use crate::problem::Header;
use crate::runner::plugin_paths;

/// Sorts the files in `tree`, and a form's `responses`. If `only` names problems, the session is cut down to those.
pub fn take_in(tree: &FileTree, responses: &[(FoundFile, Stated)], only: &[String], context: Context) -> Session {
    let mut roster = Roster::new(context.settings);
    let mut entries = entries(tree, responses, &roster, context);
    let mut session = Session::default();
    for entry in entries.extract_if(.., |entry| entry.assignment.is_some_and(|it| it.skip)) {
        let reason = "`files` in session.toml skips it".to_owned();
        session.ungraded.push(UngradedFile { file: entry.name, candidate: None, reason });
    }
    owners::assign(&mut entries, &mut roster, context);
    strays::set_aside(&mut entries, context);
    session.handed_in = hashes(&entries, &context.settings.problems);
    let wanted = if only.is_empty() { context.set } else { only };
    let mut intake = Intake { context, wanted, roster, session };
    intake.remove_plugin_parts(&mut entries, tree);
    intake.place_all(entries);
    intake.finish()
}

/// A hash of each candidate's file that is not for a problem outside `listed`.
fn hashes(entries: &[Entry], listed: &[String]) -> BTreeMap<String, String> {
    let mut hashes = BTreeMap::new();
    for entry in entries.iter().filter(|entry| entry.is_gradable && entry.owner.is_some()) {
        let is_set = listed.is_empty() || entry.header().is_none_or(|header| listed.contains(&header.id));
        if let (true, Ok(submission)) = (is_set, &entry.content) {
            hashes.insert(entry.name.clone(), file_hash(submission.bytes()));
        }
    }
    hashes
}

struct Intake<'a> {
    context: Context<'a>,
    /// The problems to grade; if empty, whichever turn up.
    wanted: &'a [String],
    roster: Roster,
    session: Session,
}

impl<'a> Intake<'a> {
    /// A flat plugin's folder is everybody's, so it may name only its own candidate's files.
    fn remove_plugin_parts(&self, entries: &mut Vec<Entry<'a>>, tree: &FileTree) {
        let path_of = |entry: &Entry| tree.file(&entry.name).filter(|it| it.target.is_none()).map(|it| it.path.clone());
        let mut parts = HashSet::new();
        for at in 0..entries.len() {
            let plugin = &entries[at];
            let Some(submission) = plugin.content.as_ref().ok().filter(|it| it.is_plugin()) else { continue };
            let mut named = plugin_paths(submission);
            named.retain(|part| Some(part) != path_of(plugin).as_ref());
            let is_own = |part: &Entry| match (plugin.owner, &plugin.stranger) {
                (None, Some(person)) => {
                    part.home.is_none() && key(&part.name).starts_with(&format!("{} ", key(person)))
                }
                (owner, _) => owner.is_some() && part.owner == owner,
            };
            let is_foreign = |path: &&std::path::PathBuf| {
                plugin.home.is_none() && !entries.iter().any(|it| path_of(it).as_ref() == Some(*path) && is_own(it))
            };
            if let Some(part) = named.iter().find(is_foreign) {
                let part = submission.origin().and_then(|it| part.strip_prefix(it).ok()).unwrap_or(part).display();
                entries[at].content =
                    Err(format!("it names {part}, which may be another's; give each candidate a folder"));
            } else {
                parts.extend(named);
            }
        }
        entries.retain(|entry| path_of(entry).is_none_or(|path| !parts.contains(&path)));
    }

    /// In a session of one problem, a file need not name it. Where only the others' work says that there
    /// is one, the file must be a known candidate's, or a stray script would become a candidate.
    fn place_all(&mut self, mut entries: Vec<Entry<'a>>) {
        let library = self.context.library;
        let stated = match (self.context.set, library.headers()) {
            ([id], _) => library.find(id).ok(),
            ([], [only]) => Some(only),
            _ => None,
        };
        let told = entries.iter().filter(|it| it.owner.is_some()).filter_map(Entry::header);
        let told: BTreeSet<&String> = told.map(|header| &header.id).collect();
        let evident = told.first().filter(|_| told.len() == 1 && self.wanted.is_empty());
        let sole = stated.or(evident.and_then(|id| library.find(id).ok()));
        if stated.is_some() {
            self.admit_strangers(&mut entries, sole);
        }
        for (owner, files) in by_owner(&entries) {
            let Some(place) = owner else {
                for entry in files {
                    let nameless =
                        format!("its name does not say whose it is; use a folder, or CANDIDATE_{}", entry.name);
                    let why = entry.content.as_ref().err().or(entry
                        .problem
                        .as_ref()
                        .err()
                        .filter(|_| stated.is_none() || !entry.is_gradable));
                    self.leave_out(entry, why.cloned().unwrap_or(nameless));
                }
                continue;
            };
            self.place(place, &files, sole);
        }
    }

    /// Makes a candidate of each flat name that tells no problem, unless the file is somebody's helper.
    fn admit_strangers(&mut self, entries: &mut [Entry<'a>], sole: Option<&'a Header>) {
        let mut strangers: Vec<usize> = (0..entries.len()).filter(|at| entries[*at].stranger.is_some()).collect();
        // `c01` goes before `c01_graph`, which may be theirs.
        strangers.sort_by_key(|at| entries[*at].stranger.as_ref().map(String::len));
        for at in strangers {
            owners::by_beginning(&mut entries[at..=at], &self.roster);
            let owner = entries[at].owner;
            let mut files: Vec<&Entry> =
                entries.iter().filter(|it| it.owner == owner && it.stranger.is_none()).collect();
            files.push(&entries[at]);
            if owner.is_none() || !matches!(sort_out(&files, sole, self.context).last(), Some(Fate::Helper)) {
                entries[at].owner = entries[at].stranger.take().map(|person| self.roster.admit(&person));
            }
        }
    }

    fn place(&mut self, place: usize, files: &[&Entry<'a>], sole: Option<&'a Header>) {
        let mut attempts: BTreeMap<&str, Vec<(AssignedFile, Submission, &Entry)>> = BTreeMap::new();
        for (entry, fate) in files.iter().zip(sort_out(files, sole, self.context)) {
            match (fate, &entry.content) {
                (Fate::Attempt { problem, .. }, _) if !self.wanted.is_empty() && !self.wanted.contains(&problem.id) => {
                    self.leave_out(entry, format!("it is for {}, which is not being graded", problem.id));
                }
                (Fate::Attempt { .. }, _) if entry.stranger.is_some() => {
                    self.leave_out(entry, "its name tells no problem, and may be another candidate's".to_owned());
                }
                (Fate::Attempt { problem, helpers, reason, doubt }, Ok(submission)) => {
                    for doubt in entry.doubts.iter().cloned().chain(doubt) {
                        self.doubt(&entry.name, place, doubt);
                    }
                    let upload = entry.stated.as_ref().map_or("", |stated| &stated.upload);
                    let is_zipped = entry.home.as_deref().is_some_and(crate::files::is_zip);
                    let path = if is_zipped {
                        format!("{} /{}", without_ending(&entry.heading), entry.own)
                    } else {
                        entry.own.clone()
                    };
                    let assigned = AssignedFile {
                        file: entry.name.clone(),
                        candidate: self.roster.id(place).to_owned(),
                        problem: problem.id.clone(),
                        helpers: helpers.iter().map(|helper| helper.name.clone()).collect(),
                        candidate_from: entry.reason.clone(),
                        problem_from: reason.to_owned(),
                        order: order::order_of(upload, &path),
                    };
                    let submission = Submission { helpers, ..submission.clone() };
                    attempts.entry(&problem.id).or_default().push((assigned, submission, entry));
                }
                (Fate::LeftOut { reason, is_doubtful }, _) => {
                    if is_doubtful {
                        self.doubt(&entry.name, place, format!("it may be an attempt, but {reason}"));
                    }
                    self.leave_out(entry, reason);
                }
                _ => {}
            }
        }
        for (problem, mut attempts) in attempts {
            attempts.sort_by(|a, b| order::compare(&a.0.order, &b.0.order).then_with(|| a.0.file.cmp(&b.0.file)));
            self.doubt_attempts(place, &attempts);
            for (assigned, submission, _) in attempts {
                self.session.assigned.push(assigned);
                self.roster.candidates[place].attempts.entry(problem.to_owned()).or_default().push(submission);
            }
        }
    }

    /// Says so if the attempts may be several people's, or if the last is last only by the alphabet.
    fn doubt_attempts(&mut self, place: usize, attempts: &[(AssignedFile, Submission, &Entry)]) {
        let [.., (before, ..), (last, _, entry)] = attempts else { return };
        let mut people = BTreeSet::new();
        for (_, _, entry) in attempts.iter().filter(|it| it.2.stated.is_none()) {
            people.insert(Name::read(without_ending(&entry.own), entry.header()).person());
        }
        people.remove("");
        if people.len() > 1 && !self.roster.is_listed(place) {
            let people = people.into_iter().collect::<Vec<_>>().join("`, `");
            self.doubt(&last.file, place, format!("`{people}` were taken to be attempts, and not people"));
        } else if self.roster.candidates.len() == 1 && entry.home.is_none() && !self.roster.is_listed(place) {
            self.doubt(&last.file, place, "all the files were taken to be one person's attempts".to_owned());
        }
        if self.context.settings.counting == Counting::Last && !order::is_evident(&before.order, &last.order) {
            self.doubt(
                &last.file,
                place,
                format!("it counts as the last, but nothing shows that {} is earlier", before.file),
            );
        }
    }

    fn doubt(&mut self, file: &str, place: usize, doubt: String) {
        self.session.doubts.push(Doubt { file: file.to_owned(), candidate: self.roster.id(place).to_owned(), doubt });
    }

    fn leave_out(&mut self, entry: &Entry, reason: String) {
        if !entry.name.ends_with('/') {
            let candidate = entry.owner.map(|place| self.roster.id(place).to_owned());
            self.session.ungraded.push(UngradedFile { file: entry.name.clone(), candidate, reason });
        }
    }

    fn finish(mut self) -> Session {
        for (place, doubt) in owners::doubts_about_names(&self.roster) {
            if let Some(first) = self.roster.candidates[place].attempts.values().flatten().next() {
                self.doubt(&first.name.clone(), place, doubt);
            }
        }
        let Intake { mut session, roster: Roster { mut candidates, .. }, wanted, .. } = self;
        candidates.sort_by(|a, b| candidate_order(&a.record.id, &b.record.id));
        session.ungraded.sort();
        session.doubts.sort();
        session.assigned.sort_by(|a, b| a.file.cmp(&b.file));
        let attempted: BTreeSet<&String> = candidates.iter().flat_map(|candidate| candidate.attempts.keys()).collect();
        session.problems = if wanted.is_empty() { attempted.into_iter().cloned().collect() } else { wanted.to_vec() };
        Session { candidates, ..session }
    }
}

fn by_owner<'e, 'a>(entries: &'e [Entry<'a>]) -> BTreeMap<Option<usize>, Vec<&'e Entry<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for entry in entries {
        groups.entry(entry.owner).or_default().push(entry);
    }
    groups
}
