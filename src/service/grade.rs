//! Grading some submissions.

use std::path::Path;

use anyhow::ensure;

use super::{Caller, Service, choose, prepare};
use crate::files::{File, Submission};
use crate::growth::{self, Compared};
use crate::judge::{self, GiveUp, Job};
use crate::outcome::Results;
use crate::problem::{Header, Library, Prepared, Selection};
use crate::runner::helpers::{self, OnDisk};
use crate::runner::{Engine, Recognised, can_grade};
use crate::session::{Store, is_named_as_attempt};

/// What to grade.
#[derive(Default)]
pub struct Request {
    pub submissions: Vec<Submission>,
    /// Without it, each submission's name or function tells the problem.
    pub problem: Option<String>,
    pub selection: Selection,
    /// A solution whose answers replace the expected ones.
    pub reference: Option<Submission>,
    pub give_up: GiveUp,
    /// Whether to measure how time and memory grow.
    pub complexity: bool,
}

impl Service {
    /// Grades each submission on the chosen cases of its problem.
    pub fn grade(&self, request: Request, caller: &Caller) -> anyhow::Result<Results> {
        let Request { mut submissions, problem: named, selection, reference, give_up, complexity } = request;
        let (engine, library) = (self.engine(caller)?, self.library()?);
        let (mut problems, mut problem_of): (Vec<Prepared>, _) = (Vec::new(), Vec::new());
        for submission in &mut submissions {
            if !can_grade(&engine, submission) {
                Recognised::of(&engine, submission, None)?;
            }
            let is_given_input = matches!(selection, Selection::Input(_));
            ensure!(!(is_given_input && submission.is_sheet()), "an answer file cannot be run on --input; use --case");
            let header = choose(&engine, &library, submission, named.as_deref(), caller)?;
            add_helpers(&engine, &library, header, submission);
            let id = &header.id;
            let known = problems.iter().position(|problem| problem.id == *id);
            problem_of.push(known.unwrap_or(problems.len()));
            if known.is_none() {
                let is_first = problems.is_empty();
                ensure!(
                    reference.is_none() || is_first,
                    "--reference is for one problem; grade each problem's files apart"
                );
                problems.push(prepare(&engine, library.load(id)?, &selection, reference.as_ref(), caller)?);
            }
        }
        let mut jobs = Vec::new();
        for (submission, problem) in submissions.into_iter().zip(problem_of) {
            let candidate = submission.stem().to_owned();
            jobs.push(Job { give_up, ..Job::new(&candidate, submission, &problems[problem]) });
        }
        let mut graded = judge::grade(&engine, &jobs, caller.on)?;
        if complexity {
            growth::measure(&engine, &jobs, &mut graded, Compared::Not, caller.on)?;
        }
        Ok(judge::results(&engine, None, &problems, graded))
    }

    /// The files beside `submission` that its text refers to.
    pub fn neighbours_used(&self, submission: &Submission) -> Vec<File> {
        let silent = Caller { on: &|_| {}, cancel: Default::default() };
        let (Ok(engine), Some(folder)) = (self.engine(&silent), submission.origin()) else { return Vec::new() };
        helpers::find(&engine, submission, &OnDisk { folder, is_barred: &|_| false })
    }
}

/// Adds the neighbours that a file uses. The problems and the reports hold answers, and an attempt beside
/// an attempt is somebody's solution, so none of those is ever taken.
fn add_helpers(engine: &Engine, library: &Library, problem: &Header, submission: &mut Submission) {
    let Some(folder) = submission.origin().and_then(|folder| folder.canonicalize().ok()) else { return };
    let problems = library.folder().and_then(|folder| folder.canonicalize().ok());
    let is_attempt = is_named_as_attempt(&format!("{}.txt", submission.stem()), problem);
    let is_barred = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        problems.as_ref().is_some_and(|problems| path.starts_with(problems))
            || Store::owns(path, None)
            || (is_attempt && engine.languages().for_file(&name).is_some() && is_named_as_attempt(&name, problem))
    };
    if submission.helpers.is_empty() {
        submission.helpers = helpers::find(engine, submission, &OnDisk { folder: &folder, is_barred: &is_barred });
    }
}
