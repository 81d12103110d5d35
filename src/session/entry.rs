//! One file of a session, and what its path says before the other files' names are compared with it.

use std::collections::HashSet;

use super::downloads::{self, Stated};
use super::names::{Name, is_collection, is_number, without_dates, without_ending};
use super::roster::Roster;
use super::settings::{Assignment, Settings};
use crate::files::{FileTree, FoundFile, Submission, inside, is_zip};
use crate::problem::{Evidence, Header, Library, identify_as};
use crate::runner::{Engine, can_grade};

/// What every step of the intake looks things up in.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub engine: &'a Engine,
    pub library: &'a Library,
    pub settings: &'a Settings,
    /// The problems that were set; empty if that is not known.
    pub set: &'a [String],
}

/// A file, or an empty folder, on its way to a candidate and a problem.
pub struct Entry<'a> {
    /// The path in the session.
    pub name: String,
    /// The folder or zip that holds its candidate's files; `None` for a flat file.
    pub home: Option<String>,
    /// The path as its candidate would write it.
    pub own: String,
    /// The folders and the like, outside `own`, that may name its problem.
    pub heading: String,
    pub stated: Option<Stated>,
    pub assignment: Option<&'a Assignment>,
    /// What it holds, or why that cannot be used. The reason is empty for a folder.
    pub content: Result<Submission, String>,
    pub is_gradable: bool,
    pub is_link: bool,
    /// Its problem, or why that cannot be told.
    pub problem: Result<(&'a Header, Evidence), String>,
    /// Whose it is.
    pub owner: Option<usize>,
    /// Who it would be, for a flat file that does not show that it is anybody's work.
    pub stranger: Option<String>,
    /// Why it is theirs.
    pub reason: String,
    pub doubts: Vec<String>,
}

impl<'a> Entry<'a> {
    /// Tells the problem from the names as they now stand.
    pub fn identify(&mut self, context: Context<'a>) {
        let label = without_dates(&format!("{}/{}", self.heading, self.own));
        self.problem = match (&self.content, self.assignment.and_then(|it| it.problem.as_ref())) {
            (_, Some(id)) => context.library.find(id).map(|it| (it, Evidence::Stated)).map_err(|why| why.to_string()),
            (Ok(submission), _) if self.is_gradable => {
                identify_as(context.engine, context.library, submission, &label, context.set)
            }
            _ => Err("it is not an answer file, a plugin or code in a known language".to_owned()),
        };
    }

    pub fn header(&self) -> Option<&'a Header> {
        self.problem.as_ref().ok().map(|(header, _)| *header)
    }

    /// The last part of `own`.
    pub fn own_file_name(&self) -> &str {
        self.own.rsplit('/').next().unwrap_or_default()
    }
}

/// An entry for each file, for each that was refused, and for each candidate's folder that is empty.
pub fn entries<'a>(
    tree: &FileTree,
    responses: &[(FoundFile, Stated)],
    roster: &Roster,
    context: Context<'a>,
) -> Vec<Entry<'a>> {
    let paths = Paths::new(tree, roster, context);
    let mut entries = Vec::new();
    for file in &tree.files {
        let mut entry = paths.entry(&file.name, read(file));
        entry.is_link = file.target.is_some();
        // A link to another candidate's file would hand in their work, and show it on a feedback page.
        if file.target.as_ref().is_some_and(|to| entry.home.as_ref().is_none_or(|home| inside(to, home).is_none())) {
            entry.content = Err("the link leads outside the candidate's own files".to_owned());
        }
        entries.push(entry);
    }
    for (file, stated) in responses {
        let mut entry = paths.entry(&file.name, read(file));
        entry.home = file.name.rsplit_once('/').map(|(row, _)| row.to_owned());
        (entry.own, entry.heading) = (stated.own.clone(), stated.problem.clone());
        entry.stated = Some(stated.clone());
        entries.push(entry);
    }
    for refusal in &tree.refused {
        let as_folder = if is_zip(&refusal.name) { format!("{}/", refusal.name) } else { refusal.name.clone() };
        let mut entry = Entry { name: refusal.name.clone(), ..paths.entry(&as_folder, Err(refusal.reason.clone())) };
        // An entry that leads out of a zip, such as `../a.py`, is in nobody's folder.
        entry.home = entry.home.filter(|home| is_zip(home) || tree.folders.contains(home));
        entries.push(entry);
    }
    let mut filled = HashSet::new();
    for entry in &entries {
        filled.extend(entry.name.match_indices('/').map(|(at, _)| entry.name[..at].to_owned()));
    }
    for folder in tree.folders.iter().filter(|folder| !filled.contains(*folder)) {
        entries.push(paths.entry(&format!("{folder}/"), Err(String::new())));
    }
    for entry in &mut entries {
        entry.is_gradable = entry.content.as_ref().is_ok_and(|it| can_grade(context.engine, it));
        entry.identify(context);
    }
    entries
}

fn read(file: &FoundFile) -> Result<Submission, String> {
    if is_zip(&file.name) {
        return Err("zips nest too deep; unpack it".to_owned());
    }
    if file.name.rsplit('/').next() == Some(Settings::FILE) {
        return Err("settings count only at the top; if this folder is a session, give that to `batch`".to_owned());
    }
    let bytes = file.read().map_err(|error| format!("it cannot be read: {error}"))?;
    Ok(Submission::file(file.name.clone(), bytes, file.path.parent()))
}

/// Cuts paths into what lies above a candidate, their own folder, and the rest.
struct Paths<'a> {
    context: Context<'a>,
    /// The top folders that are no candidate's: the problems', and those that hold a whole download or collection.
    shared: HashSet<String>,
}

impl<'a> Paths<'a> {
    fn new(tree: &FileTree, roster: &Roster, context: Context<'a>) -> Paths<'a> {
        let tops: Vec<&String> = tree.folders.iter().filter(|folder| !folder.contains('/')).collect();
        let is_a_problems = |folder: &&String| {
            let Some(problem) = context.library.find_by_chance(folder) else { return false };
            // A folder called `1` with work on another problem in it is a person's.
            let is_for_another = |(name, file): &(&str, &FoundFile)| {
                let told =
                    read(file).and_then(|it| identify_as(context.engine, context.library, &it, name, context.set));
                told.is_ok_and(|(other, evidence)| other.id != problem.id && evidence != Evidence::Number)
            };
            let is_person = || {
                let is_set = context.set.is_empty() || context.set.contains(&problem.id) || folder.len() > 2;
                !is_set || tree.under(folder).iter().any(is_for_another)
            };
            roster.listed(folder).is_none() && !(is_number(folder) && is_person())
        };
        let by_problem = tops.iter().all(is_a_problems);
        let mut downloads: HashSet<&str> = HashSet::new();
        let mut others: HashSet<&str> = HashSet::new();
        for file in tree.files.iter().filter(|file| !file.name.ends_with(".html")) {
            let mut parts = file.name.split('/');
            if let (Some(top), Some(second)) = (parts.next(), parts.next()) {
                let problem = || context.library.named_in(second).first().copied();
                let names_a_person = || !Name::read(without_ending(second), problem()).person().is_empty();
                let is_collected = is_collection(top) && parts.next().is_none() && names_a_person();
                let is_download = (is_collected || downloads::read(second).is_some()) && downloads::read(top).is_none();
                if is_download {
                    downloads.insert(top)
                } else {
                    others.insert(top)
                };
            }
        }
        let is_download = |top: &str| downloads.contains(top) && !others.contains(top) && roster.listed(top).is_none();
        Paths { context, shared: tops.into_iter().filter(|top| by_problem || is_download(top)).cloned().collect() }
    }

    fn entry(&self, name: &str, content: Result<Submission, String>) -> Entry<'a> {
        let settings = self.context.settings;
        let patterned = settings.pattern.as_ref().and_then(|pattern| pattern.read(name));
        let start = match &patterned {
            Some((_, end)) => name[..*end].rfind('/').map_or(0, |slash| slash + 1),
            None => name.find('/').filter(|at| self.shared.contains(&name[..*at])).map_or(0, |slash| slash + 1),
        };
        let (head, rest) = name[start..].split_once('/').map_or((&name[start..], None), |(a, b)| (a, Some(b)));
        let is_problem = |stated: &Stated| self.context.library.find_by_chance(&stated.candidate).is_some();
        let stated = patterned.map(|(stated, _)| stated).or_else(|| downloads::read(head).filter(|it| !is_problem(it)));
        let mut heading = name[..start].to_owned();
        let mut own = rest.unwrap_or(head).to_owned();
        match &stated {
            Some(stated) if rest.is_some() => heading += &format!("{}/{}", stated.problem, stated.own),
            Some(stated) => {
                heading += &stated.problem;
                if stated.own.is_empty() {
                    own =
                        cut_out(head, head.rfind(&stated.candidate).map_or(0..0, |at| at..at + stated.candidate.len()));
                } else {
                    own.clone_from(&stated.own);
                }
            }
            None if rest.is_some() && is_zip(head) => heading += without_ending(head),
            // A folder called `7` or `team_7` is a person, and not problem 7.
            None if rest.is_some() && self.context.library.find_by_chance(head).is_none() => {
                let name = Name::plain(head);
                let words = name.words.iter().map(|word| word.text.as_str()).filter(|word| !is_number(word));
                let words = words.collect::<Vec<_>>().join(" ");
                let is_spelt = self.context.library.mentions_in(&words).1 != Evidence::Number;
                heading += if is_spelt { &words } else { "" };
            }
            None => {}
        }
        let mut doubts = Vec::new();
        if settings.pattern.is_some() && stated.is_none() && settings.assignment(name).is_none() {
            doubts.push("its name does not fit `pattern`".to_owned());
        }
        Entry {
            name: name.to_owned(),
            home: rest.map(|_| name[..start + head.len()].to_owned()),
            own,
            heading,
            stated,
            assignment: settings.assignment(name),
            content,
            is_gradable: false,
            is_link: false,
            problem: Err(String::new()),
            owner: None,
            stranger: None,
            reason: String::new(),
            doubts,
        }
    }
}

/// A flat file's name without its candidate: `fib.py` for `c01_fib.py`.
pub fn cut_out(name: &str, bytes: std::ops::Range<usize>) -> String {
    let (before, after) = (&name[..bytes.start], &name[bytes.end..]);
    let before = before.trim_end_matches([' ', '_', '-', '.']);
    match before {
        "" if without_ending(name).len() > bytes.end => after.trim_start_matches([' ', '_', '-', '.']).to_owned(),
        _ => format!("{before}{after}"),
    }
}
