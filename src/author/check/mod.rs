//! Verifying a problem's cases and solutions, and measuring how strong its suite is.

mod leftovers;
mod strength;

use serde::Serialize;
pub use strength::Margin;

use crate::judge::mistake::stored::{self, Stored};
use crate::judge::{self, Error, Event, Examiner, Job, Options};
use crate::outcome::{CaseResult, ConstantAnswer, SubmissionResult, Verdict};
use crate::problem::{Problem, Reference, Solution};
use crate::runner::Engine;
use crate::text::write_atomically;

/// What checking one problem found.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    pub problem: String,
    pub cases: usize,
    pub groups: usize,
    /// The reference that the cases were verified against.
    pub reference: Option<String>,
    pub solutions: Vec<Trial>,
    pub constant: Option<ConstantAnswer>,
    /// Sets of cases with the same input.
    pub duplicates: Vec<Vec<String>>,
    pub margin: Option<Margin>,
    /// Files that were written.
    pub updated: Vec<String>,
    /// Weaknesses that do not fail the check.
    pub warnings: Vec<String>,
    /// What fails it.
    pub errors: Vec<String>,
}

/// How one declared solution fared.
#[derive(Debug, Serialize)]
pub struct Trial {
    pub file: String,
    pub declared: Vec<Verdict>,
    pub verdict: Verdict,
    /// The cases that it ran and failed.
    pub caught_by: Vec<String>,
    /// Whether it was run only up to its first failure.
    pub stopped_early: bool,
    /// The message of its first failure, or why it did not run.
    pub message: Option<String>,
}

impl Trial {
    fn new(solution: &Solution, verdict: Verdict, message: Option<&String>, cases: &[CaseResult]) -> Trial {
        let ran = |case: &&CaseResult| !matches!(case.verdict, Verdict::Skipped | Verdict::CompileError);
        let mut failed = cases.iter().filter(ran).filter(|case| case.verdict != Verdict::Accepted);
        Trial {
            file: solution.file.clone(),
            declared: solution.verdicts.clone(),
            verdict,
            caught_by: failed.clone().map(|case| case.id.clone()).collect(),
            stopped_early: false,
            message: message.cloned().or_else(|| failed.next()?.message.clone()),
        }
    }

    /// Whether it got a verdict that it was declared with.
    pub fn is_as_declared(&self) -> bool {
        self.declared.contains(&self.verdict)
    }

    fn complaint(&self) -> String {
        let (file, verdict) = (&self.file, self.verdict);
        let declared = self.declared.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
        let place = self.caught_by.first().map(|case| format!(" on {case}")).unwrap_or_default();
        let why = self.message.as_ref().map(|message| format!(": {}", message.trim_end())).unwrap_or_default();
        match verdict {
            Verdict::Accepted => format!(
                "nothing catches {file}, which should get {declared}; `deskjudge stress --save` on it looks for a case"
            ),
            Verdict::Skipped => format!("{file} was not run{why}"),
            _ => format!("{file} should get {declared} but gets {verdict}{place}{why}"),
        }
    }
}

/// Checks a problem whose expected answers are complete, and stores its named solutions' answers.
pub fn check(engine: &Engine, problem: &Problem, on: &(dyn Fn(Event) + Sync)) -> Result<Findings, Error> {
    let stored = Stored::read(problem).map_err(Error::Author)?;
    let mut findings = Findings {
        problem: problem.id.clone(),
        cases: problem.cases.len(),
        groups: problem.groups.len(),
        reference: problem.reference.as_ref().map(reference_name),
        constant: judge::describe(problem, &[]).constant,
        duplicates: strength::duplicates(problem),
        ..Findings::default()
    };
    let mut examiner = Examiner::new(engine, problem);
    for case in &problem.cases {
        if let Err(why) = examiner.validate(&case.input)? {
            findings.errors.push(format!(
                "{}:{}: {} is not a valid input: {}",
                case.file,
                case.line,
                case.id,
                why.trim_end()
            ));
        }
    }

    let results = grade_in_full(engine, problem, on)?;
    let mut graded = Vec::new();
    for (solution, result) in problem.solutions.iter().zip(&results) {
        let trial = match result {
            Some(result) => Trial::new(solution, result.verdict, result.message.as_ref(), &result.cases),
            None => run_until_it_fails(engine, &mut examiner, problem, solution, on)?,
        };
        match trial.verdict {
            Verdict::JudgeError => return Err(Error::Judge(trial.complaint())),
            Verdict::Skipped => findings.warnings.push(trial.complaint()),
            _ if !trial.is_as_declared() => findings.errors.push(trial.complaint()),
            _ => {}
        }
        graded.push((solution, result.as_ref().filter(|result| result.score.is_some())));
        findings.solutions.push(trial);
    }
    findings.margin = strength::margin(&graded);
    findings.warnings.extend(strength::twins(&graded));
    findings.warn_of_weaknesses();
    findings.warnings.extend(leftovers::warnings(problem));
    findings.store(problem, &stored, &stored.updated(problem, &graded));
    Ok(findings)
}

fn reference_name(reference: &Reference) -> String {
    match reference {
        Reference::Builtin(game) => format!("builtin:{}", game.name()),
        Reference::File(file) => file.clone(),
    }
}

/// One result per solution, but none for those that are meant to time out.
fn grade_in_full(
    engine: &Engine,
    problem: &Problem,
    on: &(dyn Fn(Event) + Sync),
) -> Result<Vec<Option<SubmissionResult>>, Error> {
    let is_quick = |solution: &&Solution| solution.verdicts != [Verdict::TimeLimit];
    let jobs = problem.solutions.iter().filter(is_quick).map(|solution| job(problem, solution));
    let mut results = judge::grade(engine, &jobs.collect::<Result<Vec<_>, _>>()?, &Options::default(), on).into_iter();
    Ok(problem.solutions.iter().map(|solution| if is_quick(&solution) { results.next() } else { None }).collect())
}

fn job<'a>(problem: &'a Problem, solution: &Solution) -> Result<Job<'a>, Error> {
    let submission = judge::solution(problem, &solution.file)?;
    Ok(Job { candidate: solution.file.clone(), submission, problem, previous: None })
}

/// The first failure decides the verdict, and every further time-out would cost the whole limit.
fn run_until_it_fails(
    engine: &Engine,
    examiner: &mut Examiner,
    problem: &Problem,
    solution: &Solution,
    on: &(dyn Fn(Event) + Sync),
) -> Result<Trial, Error> {
    let job = job(problem, solution)?;
    let Ok(mut contestant) = examiner.enter(&job.submission) else {
        // Grading tells a compile error from a missing toolchain, and runs nothing after either.
        let result = judge::grade(engine, &[job], &Options::default(), on).remove(0);
        return Ok(Trial::new(solution, result.verdict, result.message.as_ref(), &result.cases));
    };
    let mut results = problem.cases.iter().map(|case| examiner.examine(&mut contestant, case));
    let failure = results.find(|result| result.verdict != Verdict::Accepted);
    let verdict = failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict);
    let message = failure.as_ref().and_then(|failure| failure.message.as_ref());
    Ok(Trial { stopped_early: failure.is_some(), ..Trial::new(solution, verdict, message, failure.as_slice()) })
}

impl Findings {
    fn warn_of_weaknesses(&mut self) {
        if self.reference.is_none() && !self.solutions.iter().any(|trial| trial.verdict == Verdict::Accepted) {
            self.warnings
                .push("nothing confirms the expected answers; add a reference or an accepted solution".to_owned());
        }
        if self.constant.as_ref().is_some_and(|constant| constant.passed == self.cases) && self.cases > 1 {
            self.warnings.push("every case has the same answer; add one with another".to_owned());
        }
        if let Some(margin) = self.margin.as_ref().filter(|margin| margin.factor() < Margin::SAFE) {
            self.warnings
                .push(format!("{} uses over half of the time limit; raise `time` under [limits]", margin.file));
        }
    }

    /// Brings the stored answers up to date, touching the file only if they changed.
    fn store(&mut self, problem: &Problem, old: &Stored, new: &Stored) {
        let Some(folder) = problem.folder.on_disk().filter(|_| old != new && !(old.is_empty() && new.is_empty()))
        else {
            return;
        };
        let (path, shown) = (folder.join(stored::FILE), problem.folder.show(stored::FILE));
        let written =
            new.to_text().map_err(std::io::Error::other).and_then(|text| write_atomically(&path, text.as_bytes()));
        match written {
            Ok(()) => self.updated.push(shown),
            Err(why) => self.warnings.push(format!("cannot write {shown}, so mistakes may go unnamed: {why}")),
        }
    }
}
