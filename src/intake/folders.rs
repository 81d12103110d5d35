//! Tells the folders that many candidates share, such as `fib/` or `python/`, from those that are one candidate's.

use std::collections::{BTreeMap, HashSet};

use super::entry::{Context, Entry};
use super::names::{MODEL, Name, Role, file_name, is_among, without_ending};
use crate::files::is_archive;
use crate::problem::Evidence;
use crate::session::Settings;
use crate::text::names::{Words, is_number, squashed};

const COLLECTIONS: &str = "submissions solutions uploads responses downloads";
/// What people sort their practice by, besides the problems' tags.
const TOPICS: &str = "easy medium hard dp bfs dfs practice";

/// For each entry, the length of the shared folders that its path starts with.
pub fn shared_lengths(entries: &[&Entry], downloads: &HashSet<&str>, context: Context) -> Vec<usize> {
    let problems = context.library.headers().iter().chain(context.library.beneath());
    let tags: HashSet<String> = problems.flat_map(|it| &it.tags).map(|tag| squashed(tag)).collect();
    let mut lengths = vec![0; entries.len()];
    let mut levels = vec![(0, (0..entries.len()).collect::<Vec<_>>())];
    while let Some((start, level)) = levels.pop() {
        let mut held: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for at in level {
            lengths[at] = start;
            if let Some((name, _)) = entries[at].path[start..].split_once('/') {
                held.entry(name).or_default().push(at);
            }
        }
        let inside = |name: &str, at: &usize| (&entries[*at].path[start + name.len() + 1..], entries[*at]);
        let folders: Vec<_> = held
            .iter()
            .map(|(name, all)| Folder { name, files: all.iter().map(|at| inside(name, at)).collect(), context })
            .collect();
        let all_are_problems = folders.iter().all(|it| is_archive(it.name) || it.is_a_problems());
        // Among people's folders, `hard/` is a person's too.
        let are_topics =
            2 * folders.iter().filter(|it| it.is_a_topic(&tags) || it.is_a_collection()).count() > folders.len();
        for folder in &folders {
            // Beside `7003/`, the folder `7002/` is a person's, and so is `c/` beside `b/`.
            let has_peer = || {
                folders
                    .iter()
                    .any(|it| it.name.len() <= folder.name.len() && !it.is_a_collection() && !it.is_a_problems())
            };
            let is_problems = || folder.is_a_problems() && (all_are_problems || !is_number(folder.name));
            let is_collection =
                || folder.is_a_collection() && (folder.name.len() > 2 || folder.names_people() || !has_peer());
            let is_download = downloads.contains(&entries[held[folder.name][0]].path[..start + folder.name.len()]);
            if is_download
                || (folder.may_be_shared()
                    && (is_problems() || is_collection() || (are_topics && folder.is_a_topic(&tags))))
            {
                levels.push((start + folder.name.len() + 1, held[folder.name].clone()));
            }
        }
    }
    lengths
}

/// Whether a folder of this name holds many people's files, as `Submissions` does.
pub fn is_named_as_collection(name: &str) -> bool {
    Words::of(name).all.iter().any(|word| is_among(COLLECTIONS, &word.text))
}

struct Folder<'f, 'a> {
    name: &'f str,
    /// Each with its path from here.
    files: Vec<(&'f str, &'f Entry)>,
    context: Context<'a>,
}

impl Folder<'_, '_> {
    fn may_be_shared(&self) -> bool {
        !is_archive(self.name)
            && self.context.roster.called(self.name).is_none()
            && self.files.iter().all(|(path, _)| *path != Settings::FILE)
    }

    /// A folder called `1` with work on another problem in it is a person's.
    fn is_a_problems(&self) -> bool {
        let Context { library, set, .. } = self.context;
        let is_all = |problem: &_| {
            let parts = Name::around(self.name, Some(*problem)).parts;
            let is_its_number = |text: &str| problem.names().any(|it| it == text.trim_start_matches('0'));
            parts.iter().all(|part| part.role == Role::Problem || is_its_number(&part.text))
        };
        let spelt = || self.context.named_in(self.name).filter(is_all);
        let Some(problem) = library.find_by_chance(self.name).or_else(spelt) else { return false };
        let is_for_another = |(path, entry): &(&str, &Entry)| {
            entry
                .identify(path, self.context)
                .is_ok_and(|(it, evidence)| it.id != problem.id && evidence < Evidence::Number)
        };
        let is_set = set.is_empty() || set.contains(&problem.id) || self.name.len() > 2;
        !is_number(self.name) || (is_set && !self.files.iter().any(is_for_another))
    }

    fn is_a_topic(&self, tags: &HashSet<String>) -> bool {
        let name = squashed(self.name);
        let is_a_period = is_among("day week", &name) && self.files.iter().all(|(path, _)| !path.contains('/'));
        is_a_period || is_among(TOPICS, &name) || tags.contains(&name) || tags.contains(name.trim_end_matches('s'))
    }

    fn is_a_collection(&self) -> bool {
        let engine = self.context.engine;
        let is_its_language = engine.languages().by_name(self.name).is_some_and(|language| {
            let mut sources = self.files.iter().filter_map(|(path, _)| engine.languages().for_file(path));
            sources.all(|it| it.id == language.id)
        });
        let words = Name::read(self.name, None);
        let has_no_person =
            !is_number(self.name) && words.person().split_whitespace().all(|it| is_among(COLLECTIONS, it));
        let is_a_stack = match (is_named_as_collection(self.name), has_no_person) {
            (true, true) => true,
            (false, false) => false,
            // As `acme uploads/` and `late/` may be.
            _ => self.names_people() || (has_no_person && (words.has_filler(MODEL) || self.holds_people())),
        };
        is_its_language || is_a_stack
    }

    /// Whether it holds work, all of which lies in folders that have a person in their names, as `late/c03/` has.
    fn holds_people(&self) -> bool {
        let mut work = self.files.iter().filter(|(_, entry)| entry.work().is_some()).peekable();
        let is_a_persons = |(path, entry): &(&str, &Entry)| {
            let Some((folder, _)) = path.split_once('/') else { return false };
            let is_language = self.context.engine.languages().by_name(folder).is_some();
            !is_language && !Name::read(folder, entry.tells(path, self.context)).person().is_empty()
        };
        work.peek().is_some() && work.all(is_a_persons)
    }

    /// Whether it holds work, all of which lies directly in it and has a person in its name.
    fn names_people(&self) -> bool {
        let mut work = self.files.iter().filter(|(_, entry)| entry.work().is_some()).peekable();
        let is_one_of_many = work.clone().count() > 1;
        let has_person = |(path, entry): &(&str, &Entry)| {
            let name = Name::read(without_ending(path), entry.tells(path, self.context));
            file_name(path) == *path && !name.person().is_empty() && (is_one_of_many || name.mention().is_some())
        };
        work.peek().is_some() && work.all(has_person)
    }
}
