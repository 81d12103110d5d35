//! The candidates, and whose each file is.

use std::collections::{BTreeMap, HashMap};

use super::layout::names_of;
use super::names::{beginnings, candidate_in, key, without_ending};
use super::{Candidate, Settings};
use crate::files::{FileTree, FoundFile, is_zip};
use crate::outcome::CandidateRecord;
use crate::problem::{Header, Library};

/// Those whom `session.toml` lists, then those who turned up besides. A candidate is known by their place here.
pub struct Roster<'a> {
    pub candidates: Vec<Candidate>,
    /// By the [`key`] of an id or a name.
    places: HashMap<String, usize>,
    settings: &'a Settings,
    library: &'a Library,
    /// Whether the top folders are the problems', with the candidates one level down.
    by_problem: bool,
}

impl<'a> Roster<'a> {
    /// Begins with everybody who is listed or has a folder or a zip, even an empty or a broken one.
    pub fn new(tree: &FileTree, settings: &'a Settings, library: &'a Library) -> Roster<'a> {
        let listed = &settings.candidates;
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, name) in listed.iter().enumerate().filter_map(|(place, it)| Some((place, it.name.as_ref()?))) {
            by_name.entry(key(name)).or_default().push(place);
        }
        // A name that two people share identifies neither, and an id outranks a name.
        let by_name = by_name.into_iter().filter(|(_, places)| places.len() == 1).map(|(name, at)| (name, at[0]));
        let by_id = listed.iter().enumerate().map(|(place, record)| (key(&record.id), place));
        let places: HashMap<String, usize> = by_name.chain(by_id).collect();
        let is_a_problems = |folder: &String| library.find(folder).is_ok() && !places.contains_key(&key(folder));
        let by_problem = tree.folders.iter().filter(|folder| !folder.contains('/')).all(is_a_problems);
        let candidates = listed.iter().map(|record| Candidate { record: record.clone(), attempts: BTreeMap::new() });
        let mut roster = Roster { candidates: candidates.collect(), places, settings, library, by_problem };
        let broken_zips = tree.refused.iter().map(|refusal| &refusal.name).filter(|name| is_zip(name));
        for folder in tree.folders.iter().chain(broken_zips) {
            if let (Some(folder), "") = roster.split(&format!("{folder}/")) {
                roster.admit_folder(folder);
            }
        }
        roster
    }

    /// The candidate's folder, unless the file is flat, and the rest of the file's name.
    pub fn split<'n>(&self, file: &'n str) -> (Option<&'n str>, &'n str) {
        let file = file.split_once('/').filter(|_| self.by_problem).map_or(file, |(_, rest)| rest);
        file.split_once('/').map_or((None, file), |(folder, rest)| (Some(folder), rest))
    }

    /// The part of a file's name that may name its problem. A folder called `7` is a person, not problem 7.
    pub fn without_owner<'n>(&self, file: &'n str) -> &'n str {
        match self.split(file) {
            (Some(folder), rest) if !self.by_problem && !is_zip(folder) => rest,
            _ => file,
        }
    }

    /// A link to another candidate's file would hand in their work, and show it on a feedback page.
    pub fn is_stray_link(&self, file: &FoundFile) -> bool {
        let folder = self.split(&file.name).0;
        file.target.as_ref().is_some_and(|target| folder.is_none() || self.split(target).0 != folder)
    }

    /// The candidate who handed in this file for `problem`, who is added if need be.
    pub fn admit_owner(&mut self, file: &str, problem: &Header) -> Option<usize> {
        match self.split(file) {
            (Some(folder), _) => Some(self.admit_folder(folder)),
            (None, name) => self.admit_flat(without_ending(name), problem),
        }
    }

    /// The candidate whose file this is, if they are known already.
    pub fn owner(&self, file: &str) -> Option<usize> {
        match self.split(file) {
            (Some(folder), _) => self.places.get(&key(folder)).copied(),
            (None, name) if is_zip(name) => self.places.get(&key(name)).copied(),
            (None, name) => self.beginning(without_ending(name), self.candidates.len()),
        }
    }

    /// The one among the first `count` candidates with whose id or name `stem` begins.
    fn beginning(&self, stem: &str, count: usize) -> Option<usize> {
        beginnings(stem).filter_map(|part| self.places.get(&key(part)).copied()).find(|place| *place < count)
    }

    /// Only a full roster can tell that `c01_again` is c01, and not somebody else.
    fn admit_flat(&mut self, stem: &str, problem: &Header) -> Option<usize> {
        let listed = self.beginning(stem, self.settings.candidates.len()).filter(|_| self.settings.has_roster);
        listed.or_else(|| Some(self.admit(candidate_in(stem, &names_of(problem))?)))
    }

    /// A folder is named after its candidate, and a zip like a flat file.
    fn admit_folder(&mut self, folder: &str) -> usize {
        if !is_zip(folder) {
            return self.admit(folder);
        }
        let stem = without_ending(folder);
        let no_problem = Header::default();
        let problem = self.library.named_in(stem).first().copied().unwrap_or(&no_problem);
        let place = self.admit_flat(stem, problem).unwrap_or_else(|| self.admit(stem));
        *self.places.entry(key(folder)).or_insert(place)
    }

    fn admit(&mut self, name: &str) -> usize {
        *self.places.entry(key(name)).or_insert_with(|| {
            let record = CandidateRecord { id: name.to_owned(), reveal: self.settings.reveal, ..Default::default() };
            self.candidates.push(Candidate { record, attempts: BTreeMap::new() });
            self.candidates.len() - 1
        })
    }
}
