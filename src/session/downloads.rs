//! Names with a fixed form: those that course systems give to downloads, and the session's own `pattern`.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::names::{Name, without_dates};

/// Each system, and the form of a file's or a folder's name in its downloads.
const LAYOUTS: [(&str, &str); 4] = [
    ("Moodle", r"^(?<candidate>.+)_(?<account>\d+)_assignsubmission_(?:file|onlinetext|comments)_?(?<own>.*)$"),
    ("Blackboard", r"^(?<problem>.+)_(?<candidate>[^_]+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})_?(?<own>.*)$"),
    ("Canvas", r"^(?<candidate>[^_\d\sA-Z]+)_(?:LATE_|late_)?(?<account>\d{2,})_(?<attempt>\d{5,})_(?<own>.+)$"),
    ("Brightspace", r"^(?<account>\d+)-\d+ - (?<candidate>.+?) ?- \w+\.? \d+, \d{4} [\d:]+ ?[AP]M(?: - )?(?<own>.*)$"),
];

/// What a name of fixed form, or a form's row, states. What it does not state is empty.
#[derive(Debug, Clone, Default)]
pub struct Stated {
    /// Where it is stated, in words.
    pub source: String,
    pub candidate: String,
    /// What tells two people of one name apart.
    pub account: String,
    /// Sorts the uploads from first to last.
    pub upload: String,
    /// Text that may name the problem.
    pub problem: String,
    /// The name that the candidate gave the file.
    pub own: String,
}

impl Stated {
    fn of(source: String, found: &Captures) -> Stated {
        let [candidate, account, upload, problem, own] = ["candidate", "account", "attempt", "problem", "own"]
            .map(|group| found.name(group).map_or("", |it| it.as_str().trim()).to_owned());
        Stated { source, candidate, account, upload, problem, own }
    }
}

/// Reads one file's or folder's name, if a known system made it.
pub fn read(name: &str) -> Option<Stated> {
    static COMPILED: LazyLock<[(&str, Regex); 4]> =
        LazyLock::new(|| LAYOUTS.map(|(system, form)| (system, Regex::new(form).expect("the pattern is valid"))));
    static RESUBMITTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"-\d{1,2}(\.\w+)$").expect("the pattern is valid"));
    let (system, found) = COMPILED.iter().find_map(|(system, form)| Some((*system, form.captures(name)?)))?;
    let mut stated = Stated::of(format!("the name in a {system} download"), &found);
    if system == "Canvas" {
        // Its form has no fixed word, so `hw_12_240001_fib.py` and a time stamp fit it too.
        let numbers = format!("{}_{}", stated.account, stated.upload);
        if Name::read(&stated.candidate, None).person().is_empty() || without_dates(&numbers) != numbers {
            return None;
        }
        stated.own = RESUBMITTED.replace(&stated.own, "$1").into_owned();
    }
    Some(stated)
}

/// The `pattern` of `session.toml`, such as `round1_{problem}_{candidate}`.
#[derive(Debug, Clone)]
pub struct Pattern(Regex);

impl Pattern {
    /// The error says what is wrong with `text`.
    pub fn new(text: &str) -> Result<Pattern, String> {
        if text.matches("{candidate}").count() != 1 {
            return Err("the pattern must hold `{candidate}` once".to_owned());
        }
        let mut form = regex::escape(text.trim_end_matches('/')).replace(r"\*", "[^/]*?");
        for field in ["candidate", "problem", "attempt"] {
            form = form.replacen(&format!(r"\{{{field}\}}"), &format!("(?<{field}>[^/]+?)"), 1);
        }
        if form.contains(r"\{") {
            return Err("the pattern has a field that is unknown or repeated".to_owned());
        }
        let tail = r"(?: ?\(\d+\))?(?:\.answers|\.plugin)?(?:\.[a-z][a-z0-9+]{0,7})?";
        let whole = format!("(?i)^{form}(?:/|{tail}$|\\.zip/)");
        Regex::new(&whole).map(Pattern).map_err(|_| "the pattern is too long".to_owned())
    }

    /// What it states of the file at `path`, and where in the path the candidate's name ends.
    pub fn read(&self, path: &str) -> Option<(Stated, usize)> {
        let found = self.0.captures(path)?;
        Some((Stated::of("`pattern` in session.toml".to_owned(), &found), found.name("candidate")?.end()))
    }
}
