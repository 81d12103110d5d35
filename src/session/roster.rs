//! The candidates, and what each may be called.

use std::collections::{BTreeMap, HashMap};

use super::names::{key, squashed};
use super::{Candidate, Settings};
use crate::outcome::CandidateRecord;

/// Those whom `session.toml` lists, then those who turned up besides. A candidate is known by their place here.
pub struct Roster {
    pub candidates: Vec<Candidate>,
    listed: usize,
    /// By the [`key`] of the id.
    ids: HashMap<String, usize>,
    /// The listed, by the [`key`] of a name or of a further id. A name that two share identifies neither.
    names: HashMap<String, Option<usize>>,
    /// The same by [`squashed`] spelling, with the surname first or last.
    spellings: HashMap<String, Option<usize>>,
    reveal: bool,
}

impl Roster {
    pub fn new(settings: &Settings) -> Roster {
        let (mut ids, mut names, mut spellings) = (HashMap::new(), HashMap::new(), HashMap::new());
        let mut candidates = Vec::new();
        for (place, record) in settings.candidates.iter().enumerate() {
            let add = |known: &mut HashMap<String, Option<usize>>, name: String| {
                let owner = known.entry(name).or_insert(Some(place));
                *owner = owner.filter(|owner| *owner == place);
            };
            ids.insert(key(&record.id), place);
            let others = settings.other_ids.get(&record.id).into_iter().flatten();
            for name in [&record.id].into_iter().chain(&record.name).chain(others) {
                let name = key(name.split('@').next().unwrap_or(name));
                let mut words: Vec<&str> = name.split(' ').collect();
                // `c 1 2` is not `c 12`, and `c++` is not `c#`.
                if !name.contains(|c: char| c.is_ascii_digit() || "+#".contains(c)) {
                    for _ in 0..words.len() {
                        add(&mut spellings, squashed(&words.concat()));
                        words.rotate_left(1);
                    }
                }
                add(&mut names, name);
            }
            for id in settings.other_ids.get(&record.id).into_iter().flatten() {
                add(&mut names, key(id));
            }
            candidates.push(Candidate { record: record.clone(), attempts: BTreeMap::new() });
        }
        Roster { listed: candidates.len(), candidates, ids, names, spellings, reveal: settings.reveal }
    }

    pub fn id(&self, place: usize) -> &str {
        &self.candidates[place].record.id
    }

    pub fn is_listed(&self, place: usize) -> bool {
        place < self.listed
    }

    /// The listed candidate who is called `name`. An id outranks a name.
    pub fn listed(&self, name: &str) -> Option<usize> {
        let by_id = self.ids.get(&key(name)).copied().filter(|place| self.is_listed(*place));
        by_id.or_else(|| *self.names.get(&key(name)).or_else(|| self.spellings.get(&squashed(name)))?)
    }

    /// Whether several listed candidates are called `name`.
    pub fn is_shared(&self, name: &str) -> bool {
        self.listed(name).is_none() && self.spellings.get(&squashed(name)) == Some(&None)
    }

    /// The candidate who is called `name`, listed or not.
    pub fn known(&self, name: &str) -> Option<usize> {
        self.listed(name).or_else(|| self.ids.get(&key(name)).copied())
    }

    /// The candidate who is called `name`, who is added if need be.
    pub fn admit(&mut self, name: &str) -> usize {
        self.known(name).unwrap_or_else(|| {
            let record = CandidateRecord { id: name.to_owned(), reveal: self.reveal, ..Default::default() };
            self.ids.insert(key(name), self.candidates.len());
            self.candidates.push(Candidate { record, attempts: BTreeMap::new() });
            self.candidates.len() - 1
        })
    }
}
