//! `session.toml`: a session's title, problems, weights and roster.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::Deserialize;

use super::names::key;
use crate::document::{Diagnostics, Document, TomlText};
use crate::outcome::{CandidateRecord, Counting};
use crate::problem::Library;

/// The settings of a mock-interview session. Every key is optional.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "session.toml")]
struct SessionFile {
    /// The version of this layout: 1.
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// The heading of the reports. By default, the folder's name.
    title: Option<String>,
    /// The problems that were set, by id, alias or title. By default, those that anybody handed in.
    problems: Vec<Name>,
    /// The weight of each problem in a candidate's total. A problem that is not named weighs 1.
    weights: BTreeMap<String, f64>,
    /// Which of a candidate's attempts at a problem counts.
    attempts: Counting,
    /// Whether feedback pages show the smallest failing case even if it is hidden.
    reveal: bool,
    /// The ids of those who are expected to hand something in.
    roster: Vec<Name>,
    /// More about a candidate, by id. A candidate here is on the roster too.
    candidates: BTreeMap<String, CandidateTable>,
}

/// A name. One that is a number needs no quotes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this is not a name, expected a string")]
enum Name {
    Text(String),
    Number(u64),
}

impl Name {
    fn text(&self) -> String {
        match self {
            Name::Text(text) => text.trim().to_owned(),
            Name::Number(number) => number.to_string(),
        }
    }
}

/// What the interviewer says about one candidate.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct CandidateTable {
    /// Shown beside the id. Files and folders may be named after either.
    name: Option<String>,
    /// Shown in the report and on the candidate's feedback page.
    notes: Option<String>,
    /// A total that stands in place of the measured one, which is still shown.
    #[schemars(range(min = 0, max = 100))]
    score_override: Option<f64>,
    /// Replaces the session's `reveal` for this candidate.
    reveal: Option<bool>,
}

/// A checked `session.toml`, with every problem under its id.
#[derive(Debug, Default)]
pub struct Settings {
    pub title: Option<String>,
    /// Empty if the file lists none.
    pub problems: Vec<String>,
    pub weights: BTreeMap<String, f64>,
    pub counting: Counting,
    pub reveal: bool,
    /// Whether the file has a `roster`, and not just notes on a few.
    pub has_roster: bool,
    /// Everybody whom the file names.
    pub candidates: Vec<CandidateRecord>,
}

impl Settings {
    pub const FILE: &str = "session.toml";

    /// The file with its keys as comments.
    pub const BLANK: &str = include_str!("blank.toml");

    /// The file's JSON Schema.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(SessionFile)
    }

    /// Reads the file that messages call `file`, and finds all of its mistakes.
    pub fn read(file: &str, bytes: &[u8], library: &Library) -> Result<Settings, Diagnostics> {
        let source = TomlText::decode(file, bytes)?;
        let mut document = source.parse()?;
        let mut found = Diagnostics::default();
        let written: SessionFile = document.read(&mut found).unwrap_or_default();
        let mut checker = Checker { document: &document, library, found };
        let problems = checker.problems(&written.problems);
        let settings = Settings {
            weights: checker.weights(&written.weights, &problems),
            candidates: checker.roster(&written),
            has_roster: !written.roster.is_empty(),
            problems,
            title: written.title,
            counting: written.attempts,
            reveal: written.reveal,
        };
        checker.found.or_value(Some(settings))
    }
}

struct Checker<'a> {
    document: &'a Document<'a>,
    library: &'a Library,
    found: Diagnostics,
}

impl Checker<'_> {
    fn complain(&mut self, path: &str, message: String, remedy: &str) {
        self.found.push(self.document.at(path, message, remedy));
    }

    fn problem_id(&mut self, path: &str, name: &str) -> Option<String> {
        let found = self.library.find(name).map(|header| header.id.clone());
        found.map_err(|why| self.complain(path, why.to_string(), "name a problem by id, alias or title")).ok()
    }

    fn problems(&mut self, names: &[Name]) -> Vec<String> {
        let mut ids = Vec::new();
        for (at, name) in names.iter().enumerate() {
            let path = format!("problems/{at}");
            match self.problem_id(&path, &name.text()) {
                Some(id) if ids.contains(&id) => self.complain(&path, format!("{id} is listed twice"), "remove one"),
                id => ids.extend(id),
            }
        }
        ids
    }

    fn weights(&mut self, written: &BTreeMap<String, f64>, problems: &[String]) -> BTreeMap<String, f64> {
        let mut weights = BTreeMap::new();
        for (name, &weight) in written {
            let path = format!("weights/{name}");
            let Some(id) = self.problem_id(&path, name) else { continue };
            if !(0.0..=1e6).contains(&weight) {
                self.complain(&path, format!("{weight} is not a weight"), "use a number from 0 to 1000000");
            } else if !problems.is_empty() && !problems.contains(&id) {
                self.complain(&path, format!("{id} is not among `problems`"), "add it there, or remove its weight");
            } else if weights.insert(id.clone(), weight).is_some() {
                self.complain(&path, format!("{id} has two weights"), "remove one");
            }
        }
        if !problems.is_empty() && problems.iter().all(|id| weights.get(id) == Some(&0.0)) {
            self.complain("weights", "every problem weighs 0".to_owned(), "give at least one a weight above 0");
        }
        weights
    }

    fn roster(&mut self, written: &SessionFile) -> Vec<CandidateRecord> {
        let mut roster = BTreeMap::new();
        let plain = |id: &str| CandidateRecord { id: id.to_owned(), reveal: written.reveal, ..Default::default() };
        let mut seen = HashSet::new();
        for (at, id) in written.roster.iter().map(Name::text).enumerate() {
            self.check_id(&format!("roster/{at}"), &id, &mut seen);
            roster.insert(key(&id), plain(&id));
        }
        seen.clear();
        for (id, table) in &written.candidates {
            self.check_id(&format!("candidates/{id}"), id, &mut seen);
            if let Some(score) = table.score_override.filter(|score| !(0.0..=100.0).contains(score)) {
                let path = format!("candidates/{id}/score_override");
                self.complain(&path, format!("{score} is not a score"), "use a number from 0 to 100");
            }
            let record = roster.entry(key(id)).or_insert_with(|| plain(id));
            record.name.clone_from(&table.name);
            record.notes.clone_from(&table.notes);
            record.score_override = table.score_override;
            record.reveal = table.reveal.unwrap_or(written.reveal);
        }
        roster.into_values().collect()
    }

    fn check_id(&mut self, path: &str, id: &str, seen: &mut HashSet<String>) {
        if key(id).is_empty() {
            self.complain(path, format!("`{id}` is not an id"), "use the name of the candidate's folder");
        } else if !seen.insert(key(id)) {
            let remedy = "remove one; ids that differ only in letter case or separators are the same";
            self.complain(path, format!("`{id}` is listed twice"), remedy);
        }
    }
}
