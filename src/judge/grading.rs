//! One form of a submission on its way through the judge: admitted, run case by case, and closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::marking::{check, run_case, unanswered};
use super::tally::Tally;
use super::{Event, GiveUp, Job, Listener, score};
use crate::outcome::{CaseResult, SubmissionResult, Verdict};
use crate::problem::{Prepared, Toolbox};
use crate::runner::{Engine, Program, Recognised, Standing, Unbuilt, Worker};

/// On about how many of its cases a program is checked for undefined behaviour. That changes no
/// verdict, and a checked run costs as much as twenty small ones.
const CHECKED_CASES: usize = 8;
/// A program is not checked on a case whose answer has more bytes.
const CHECKED_SIZE: u64 = 1 << 20;

/// What became of a form on admission.
pub enum Admission<'a> {
    Decided(Box<SubmissionResult>),
    ToRun(Box<Grading<'a>>),
}

/// A built submission with cases left to run. Several threads may work on it.
pub struct Grading<'a> {
    engine: &'a Engine,
    problem: &'a Prepared,
    heading: SubmissionResult,
    program: Arc<Program<'a>>,
    tally: Mutex<Tally<'a>>,
}

/// The hash under which the results of this form of `job` may be reused.
pub fn key(engine: &Engine, job: &Job, form: &Recognised) -> Result<String, Unbuilt> {
    Ok(form.identity(engine)?.with(&job.problem.marking_hash).finish())
}

/// Decides a form of `job` if that needs no case to be run, and else builds it. With `trial`, only
/// the cases with these indices run.
pub fn admit<'a>(engine: &'a Engine, job: &Job<'a>, form: &Recognised<'a>, trial: Option<&[usize]>) -> Admission<'a> {
    let mut heading = job.heading(form.language(), Some(form.kind()), form.text());
    let mut tally = Tally::new(job.problem, if trial.is_some() { GiveUp::AtFirstTimeOut } else { job.give_up });
    if let Some(indices) = trial {
        tally.keep_only(indices);
    }
    match build(engine, job, form, &mut heading, &mut tally, trial.is_none()) {
        Ok(Some(program)) => Admission::ToRun(Box::new(Grading {
            engine,
            problem: job.problem,
            heading,
            program,
            tally: Mutex::new(tally),
        })),
        Ok(None) => Admission::Decided(close(heading, job.problem, &mut tally).into()),
        Err(unbuilt) => {
            Admission::Decided(score::not_run(heading, job.problem, unbuilt.verdict(), unbuilt.to_string()).into())
        }
    }
}

/// Takes over what an earlier result knows, and builds the form if any case is left.
fn build<'a>(
    engine: &'a Engine,
    job: &Job<'a>,
    form: &Recognised<'a>,
    heading: &mut SubmissionResult,
    tally: &mut Tally,
    is_final: bool,
) -> Result<Option<Arc<Program<'a>>>, Unbuilt> {
    const UNCHECKED: &str = "It was not checked for undefined behaviour";
    let problem = job.problem;
    heading.key = key(engine, job, form)?;
    if let Some(previous) = job.previous.filter(|it| is_final && it.key == heading.key && it.score.is_some()) {
        if previous.verdict == Verdict::CompileError && previous.time_limit_ms.is_none() {
            return Err(Unbuilt::Compile(previous.message.clone().unwrap_or_default()));
        }
        let known: HashMap<_, _> = previous.cases.iter().map(|case| (&case.key, case)).collect();
        for (index, key) in problem.case_keys.iter().enumerate() {
            if let Some(&result) = known.get(key) {
                tally.note(
                    index,
                    CaseResult { id: problem.cases[index].id.clone(), ..result.clone() },
                    Standing::Alone,
                );
            }
        }
        if tally.untaken() == 0 {
            (heading.time_limit_ms, heading.unchecked) = (previous.time_limit_ms, previous.unchecked.clone());
            heading.notes.extend(heading.unchecked.iter().map(|why| format!("{UNCHECKED}: {why}")));
            return Ok(None);
        }
    }
    let build = if problem.sanitize && is_final { Recognised::build_with_checks } else { Recognised::build };
    let program = build(form, engine, problem.signature.as_ref(), job.submission.origin())?;
    heading.time_limit_ms = Some(program.time_limit(problem.limits).as_secs_f64() * 1000.0);
    heading.unchecked = program.unchecked_because().cloned();
    heading.notes.extend(heading.unchecked.iter().map(|why| format!("{UNCHECKED}: {why}")));
    Ok(Some(Arc::new(program)))
}

fn close(mut heading: SubmissionResult, problem: &Prepared, tally: &mut Tally) -> SubmissionResult {
    /// More would repeat one fault in other words.
    const NOTES_OF_CASES: usize = 3;
    if let Some(gap) = tally.gap.take() {
        return score::not_run(heading, problem, Verdict::Skipped, gap);
    }
    let (cases, most) = (tally.settle(), heading.notes.len() + NOTES_OF_CASES);
    for note in cases.iter().filter_map(|case| case.note.as_ref()) {
        if heading.notes.len() < most && !heading.notes.contains(note) {
            heading.notes.push(note.clone());
        }
    }
    score::scored(heading, problem, cases)
}

impl<'a> Grading<'a> {
    fn tally(&self) -> MutexGuard<'_, Tally<'a>> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many cases no thread has taken yet.
    pub fn untaken(&self) -> usize {
        self.tally().untaken()
    }

    /// Runs cases until none is left to take. The thread that finishes the last gets the result.
    pub fn work(&self, on: &Listener) -> Option<SubmissionResult> {
        let mut toolbox = Toolbox::new(self.engine, self.problem);
        let mut worker = None;
        let mut tally = self.tally();
        while let Some(index) = tally.take() {
            let doubt_wrong = tally.doubts(index);
            drop(tally);
            let (result, standing) = self.run(&mut worker, &mut toolbox, index, doubt_wrong).unwrap_or_else(|error| {
                (unanswered(&self.problem.cases[index], Verdict::JudgeError, Some(error.to_string())), Standing::Alone)
            });
            self.engine.cancel.check().ok()?;
            on(Event::Ran { file: &self.heading.file, case: &result });
            tally = self.tally();
            let untaken = tally.untaken();
            tally.running -= 1;
            tally.note(index, result, standing);
            on(Event::Advanced { cases: 1 + untaken.saturating_sub(tally.untaken()) });
            if tally.running == 0 && tally.untaken() == 0 {
                return Some(close(self.heading.clone(), self.problem, &mut tally));
            }
        }
        None
    }

    fn run(
        &self,
        worker: &mut Option<std::io::Result<Worker<'a>>>,
        toolbox: &mut Toolbox,
        index: usize,
        doubt_wrong: bool,
    ) -> std::io::Result<(CaseResult, Standing)> {
        let (problem, case) = (self.problem, &self.problem.cases[index]);
        let start = || problem.worker(self.engine, self.program.clone(), problem.limits).map_err(std::io::Error::other);
        let worker = worker.get_or_insert_with(|| start().or_else(|_| start()));
        let worker = worker.as_mut().map_err(|error| std::io::Error::other(error.to_string()))?;
        let (mut result, standing) = run_case(worker, toolbox, case, doubt_wrong);
        // Candidates read the notes, and code can write any that it likes.
        if !problem.groups[case.group].visible {
            result.note = None;
        }
        let is_sampled =
            index.is_multiple_of(problem.cases.len().div_ceil(CHECKED_CASES)) || index + 1 == problem.cases.len();
        if !self.program.is_function() && is_sampled && case.expected.to_stdout().size() <= CHECKED_SIZE {
            check(worker, case, &mut result)?;
        }
        Ok((result, standing))
    }
}
