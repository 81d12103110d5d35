//! Sorts a session's files by candidate and problem. Each ends up graded, part of a plugin, or
//! listed with the reason why it is neither.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::names::{attempt_order, candidate_order};
use super::roster::Roster;
use super::{Session, Settings};
use crate::files::{FileTree, FoundFile, Submission, is_zip};
use crate::outcome::UngradedFile;
use crate::problem::{Header, Library, identify};
use crate::runner::{Engine, can_grade, plugin_paths};

/// Sorts the files in `tree`. If `only` names problems, the session is cut down to those.
pub fn take_in(tree: &FileTree, settings: &Settings, only: &[String], library: &Library, engine: &Engine) -> Session {
    let set = if settings.problems.is_empty() { only } else { &settings.problems };
    let mut intake = Intake {
        engine,
        library,
        wanted: if only.is_empty() { set } else { only },
        sole_problem: library.headers().iter().find(|header| set == [header.id.as_str()]),
        roster: Roster::new(tree, settings, library),
        ungraded: Vec::new(),
    };
    let files = intake.without_plugin_parts(tree);
    let unplaced: Vec<_> = files.into_iter().filter_map(|file| intake.place(file)).collect();
    intake.place_by_elimination(unplaced, library);
    for refusal in &tree.refused {
        intake.leave_out(&refusal.name, refusal.reason.clone());
    }
    intake.finish()
}

struct Intake<'a> {
    engine: &'a Engine,
    library: &'a Library,
    /// The problems to grade; if empty, whichever turn up.
    wanted: &'a [String],
    sole_problem: Option<&'a Header>,
    roster: Roster<'a>,
    /// Each file's name, and the reason.
    ungraded: Vec<(String, String)>,
}

impl<'a> Intake<'a> {
    /// The files that may be submissions in their own right.
    fn without_plugin_parts<'t>(&mut self, tree: &'t FileTree) -> Vec<&'t FoundFile> {
        let own: Vec<&FoundFile> = tree.files.iter().filter(|file| !self.roster.is_stray_link(file)).collect();
        let (mut parts, mut refused) = (HashSet::new(), HashSet::new());
        for file in own.into_iter().filter(|file| file.name.to_lowercase().ends_with(".toml")) {
            let Ok(plugin) = read(file) else { continue };
            let named = plugin_paths(&plugin);
            if let Some(part) = self.foreign_part(&plugin, &named) {
                let reason = format!("it names {part}, which may be another's; give each candidate a folder");
                self.leave_out(&file.name, reason);
                refused.insert(&file.name);
            } else {
                parts.extend(named.into_iter().filter(|part| *part != file.path));
            }
        }
        let is_part = |file: &FoundFile| file.target.is_none() && parts.contains(&file.path);
        let is_settings = |file: &FoundFile| file.name.eq_ignore_ascii_case(Settings::FILE);
        tree.files.iter().filter(|file| !is_part(file) && !refused.contains(&file.name) && !is_settings(file)).collect()
    }

    /// A flat plugin's folder is everybody's, so it may name only files that carry its candidate's name.
    fn foreign_part(&mut self, plugin: &Submission, parts: &[PathBuf]) -> Option<String> {
        let (None, file_name) = self.roster.split(&plugin.name) else { return None };
        let folder = plugin.origin().filter(|_| !parts.is_empty())?;
        let problem = identify(self.engine, self.library, plugin).ok().or(self.sole_problem);
        let owner = problem.and_then(|problem| self.roster.admit_owner(&plugin.name, problem));
        let above = &plugin.name[..plugin.name.len() - file_name.len()];
        let name = |part: &PathBuf| format!("{above}{}", part.strip_prefix(folder).unwrap_or(part).display());
        parts.iter().map(name).find(|part| owner.is_none() || self.roster.owner(part) != owner)
    }

    /// Files a submission under its candidate and problem. One that names no problem comes back,
    /// with the reason.
    fn place(&mut self, file: &FoundFile) -> Option<(Submission, String)> {
        let reason = match read(file) {
            Err(reason) => reason,
            Ok(_) if self.roster.is_stray_link(file) => "the link leads outside the candidate's own files".to_owned(),
            Ok(_) if is_zip(&file.name) => "zips nest too deep; unpack it".to_owned(),
            Ok(submission) if submission.file_name() == Settings::FILE => {
                "settings count only at the top; if this folder is a session, give that to `batch`".to_owned()
            }
            Ok(submission) if !can_grade(self.engine, &submission) => {
                "it is not an answer file, a plugin or code in a known language".to_owned()
            }
            Ok(mut submission) => match self.problem_of(&mut submission) {
                Ok(problem) => {
                    self.enter(submission, problem);
                    return None;
                }
                Err(reason) => return Some((submission, reason)),
            },
        };
        self.leave_out(&file.name, reason);
        None
    }

    fn problem_of(&self, submission: &mut Submission) -> Result<&'a Header, String> {
        let name = std::mem::take(&mut submission.name);
        self.roster.without_owner(&name).clone_into(&mut submission.name);
        let problem = identify(self.engine, self.library, submission);
        submission.name = name;
        problem
    }

    /// In a session of one problem, a file need not name it. Beside a file that does, it is more
    /// likely a scratch file than an attempt. Where only the others' work says that there is one
    /// problem, the file must be a known candidate's, or a stray script would become a candidate.
    fn place_by_elimination(&mut self, unplaced: Vec<(Submission, String)>, library: &Library) {
        let attempted: BTreeSet<_> = self.roster.candidates.iter().flat_map(|it| it.attempts.keys()).collect();
        let only = attempted.first().filter(|_| attempted.len() == 1 && self.wanted.is_empty());
        let evident = only.and_then(|id| library.find(id).ok());
        let has_work: Vec<bool> = self.roster.candidates.iter().map(|it| !it.attempts.is_empty()).collect();
        for (submission, reason) in unplaced {
            let owner = self.roster.owner(&submission.name);
            match self.sole_problem.or(owner.and(evident)) {
                Some(problem) if owner.is_none_or(|place| has_work.get(place) != Some(&true)) => {
                    self.enter(submission, problem);
                }
                _ => self.leave_out(&submission.name, reason),
            }
        }
    }

    fn enter(&mut self, submission: Submission, problem: &Header) {
        let Some(place) = self.roster.admit_owner(&submission.name, problem) else {
            let reason = format!("its name does not say whose it is; use a folder, or CANDIDATE_{}", submission.name);
            return self.leave_out(&submission.name, reason);
        };
        if !self.wanted.is_empty() && !self.wanted.contains(&problem.id) {
            return self.leave_out(&submission.name, format!("it is for {}, which is not being graded", problem.id));
        }
        self.roster.candidates[place].attempts.entry(problem.id.clone()).or_default().push(submission);
    }

    fn leave_out(&mut self, file: &str, reason: String) {
        self.ungraded.push((file.to_owned(), reason));
    }

    fn finish(mut self) -> Session {
        let mut ungraded = Vec::new();
        for (file, reason) in std::mem::take(&mut self.ungraded) {
            let candidate = self.roster.owner(&file).map(|place| self.roster.candidates[place].record.id.clone());
            ungraded.push(UngradedFile { file, candidate, reason });
        }
        ungraded.sort();
        let mut candidates = self.roster.candidates;
        candidates.sort_by(|a, b| candidate_order(&a.record.id, &b.record.id));
        for attempts in candidates.iter_mut().flat_map(|candidate| candidate.attempts.values_mut()) {
            attempts.sort_by(|a, b| attempt_order(&a.name, &b.name));
        }
        let attempted: BTreeSet<&String> = candidates.iter().flat_map(|candidate| candidate.attempts.keys()).collect();
        let problems =
            if self.wanted.is_empty() { attempted.into_iter().cloned().collect() } else { self.wanted.to_vec() };
        Session { problems, candidates, ungraded, ..Session::default() }
    }
}

fn read(file: &FoundFile) -> Result<Submission, String> {
    let bytes = file.read().map_err(|error| format!("it cannot be read: {error}"))?;
    Ok(Submission::file(file.name.clone(), bytes, file.path.parent()))
}
