//! One form of a submission on its way through the judge: admitted, run case by case, and closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

use super::dispatch::Dispatch;
use super::marking::{check, run_case, unanswered};
use super::stages::Stages;
use super::tally::Tally;
use super::{Event, GiveUp, Job, Listener, score};
use crate::outcome::{CaseResult, Cause, SubmissionResult, Verdict};
use crate::problem::{Prepared, Toolbox};
use crate::runner::{DIGITS_NOTE, Engine, Recognised, Standing, Unbuilt, Worker};
use crate::sandbox::Leash;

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
    stages: Stages<'a>,
    dispatch: Mutex<Dispatch<'a>>,
    first_failure: Once,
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
        Ok(Some(stages)) => Admission::ToRun(Box::new(Grading {
            engine,
            problem: job.problem,
            heading,
            dispatch: Mutex::new(Dispatch::new(tally, stages.first.time_limit(job.problem.limits), engine.pool().size)),
            stages,
            first_failure: Once::new(),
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
) -> Result<Option<Stages<'a>>, Unbuilt> {
    const UNCHECKED: &str = "It was not checked for undefined behaviour";
    let problem = job.problem;
    heading.key = key(engine, job, form)?;
    if let Some(previous) = job.previous.filter(|it| is_final && it.key == heading.key && it.score.is_some()) {
        if previous.verdict == Verdict::CompileError && previous.time_limit_ms.is_none() {
            return Err(Unbuilt::Compile(previous.message.clone().unwrap_or_default()));
        }
        let known: HashMap<_, _> = previous.cases.iter().map(|case| (&case.key, &**case)).collect();
        tally.set_time_limit(previous.time_limit().unwrap_or_default());
        for (index, key) in problem.case_keys.iter().enumerate() {
            if let Some(&result) = known.get(key) {
                tally.reuse(index, result);
            }
        }
        if tally.untaken() == 0 {
            (heading.time_limit_ms, heading.unchecked) = (previous.time_limit_ms, previous.unchecked.clone());
            heading.notes.extend(heading.unchecked.iter().map(|why| format!("{UNCHECKED}: {why}")));
            return Ok(None);
        }
    }
    let build = if problem.sanitize && is_final { Recognised::build_with_checks } else { Recognised::build };
    let stages = Stages::build(problem, |signature| build(form, engine, signature, job.submission.origin()))?;
    let program = &stages.first;
    heading.time_limit_ms = Some(program.time_limit(problem.limits).as_secs_f64() * 1000.0);
    heading.unchecked = program.unchecked_because().cloned();
    heading.notes.extend(heading.unchecked.iter().map(|why| format!("{UNCHECKED}: {why}")));
    Ok(Some(stages))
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
    fn dispatch(&self) -> MutexGuard<'_, Dispatch<'a>> {
        self.dispatch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many cases no thread has taken yet.
    pub fn untaken(&self) -> usize {
        self.dispatch().tally.untaken()
    }

    /// Whether a further thread would find a case to take now.
    pub fn wants_help(&self) -> bool {
        self.dispatch().available().is_some()
    }

    /// Whether every case is decided.
    pub fn is_over(&self) -> bool {
        self.dispatch().is_over()
    }

    /// Runs cases until there is none to take. The thread that finishes the last gets the result.
    /// `call_for_help` is called when threads that found none would find one again.
    pub fn work(&self, on: &Listener, call_for_help: impl Fn()) -> Option<SubmissionResult> {
        let mut toolbox = Toolbox::new(self.engine, self.problem);
        let (mut worker, leash, mut was_stalled) = (None, Leash::default(), false);
        let (mut dispatch, mut was_hidden) = (self.dispatch(), false);
        let is_vetted = self.stages.first.leaves_nothing_behind();
        while let Some(index) = dispatch.take(&leash) {
            let (doubt_wrong, wants_help) = (dispatch.tally.doubts(index, is_vetted), dispatch.available().is_some());
            drop(dispatch);
            if was_stalled && wants_help {
                call_for_help();
            }
            // A process that has met a hidden case could tell of it in a visible one, if only by its peak memory.
            let is_hidden = !self.problem.groups[self.problem.cases[index].group].visible;
            if std::mem::replace(&mut was_hidden, is_hidden) && !is_hidden {
                worker = None;
            }
            let ran = self.run(&mut worker, &leash, &mut toolbox, index, doubt_wrong);
            let (result, standing) = ran.unwrap_or_else(|error| {
                (unanswered(&self.problem.cases[index], Verdict::JudgeError, Some(error.to_string())), Standing::Alone)
            });
            self.engine.cancel.check().ok()?;
            let has_run = !leash.has_stopped_a_run();
            if has_run {
                self.announce(on, &result);
            }
            dispatch = self.dispatch();
            was_stalled = dispatch.available().is_none();
            let undecided = dispatch.tally.untaken() + 1;
            if has_run {
                dispatch.finish(index, result, standing);
            } else {
                dispatch.put_back(index);
            }
            on(Event::Advanced { cases: undecided.saturating_sub(dispatch.tally.untaken()) });
            if dispatch.is_over() {
                return Some(close(self.heading.clone(), self.problem, &mut dispatch.tally));
            }
        }
        None
    }

    fn announce(&self, on: &Listener, result: &CaseResult) {
        on(Event::Ran { file: &self.heading.file, case: result });
        if !matches!(result.verdict, Verdict::Accepted | Verdict::Skipped | Verdict::CompileError) {
            self.first_failure.call_once(|| {
                let cases = vec![Arc::new(result.clone())];
                let so_far = SubmissionResult {
                    problem: self.problem.id.clone(),
                    verdict: result.verdict,
                    cases,
                    ..self.heading.clone()
                };
                on(Event::Failed { problem: self.problem, so_far: &so_far });
            });
        }
    }

    fn run(
        &self,
        worker: &mut Option<std::io::Result<Worker<'a>>>,
        leash: &Leash,
        toolbox: &mut Toolbox,
        index: usize,
        doubt_wrong: bool,
    ) -> std::io::Result<(CaseResult, Standing)> {
        let (problem, case) = (self.problem, &self.problem.cases[index]);
        let later = self.stages.later_for(problem, case);
        // The file has built for the first part, so this is work that is not done yet, and no compile error.
        let lacking = |why: Option<String>| {
            let result = CaseResult { cause: Some(Cause::LacksMethod), ..unanswered(case, Verdict::WrongAnswer, why) };
            Ok((result, Standing::Alone))
        };
        if let Some(lack) = later.and_then(|stage| stage.lack.get()) {
            return lacking(Some(lack.clone()));
        }
        let program = later.and_then(|stage| stage.program.as_ref()).unwrap_or(&self.stages.first);
        worker.take_if(|worker| worker.as_ref().is_ok_and(|worker| !Arc::ptr_eq(&worker.program, program)));
        let start = || problem.worker(self.engine, program.clone(), problem.limits).map_err(std::io::Error::other);
        let worker = worker.get_or_insert_with(|| Ok(start().or_else(|_| start())?.held_by(leash)));
        let worker = worker.as_mut().map_err(|error| std::io::Error::other(error.to_string()))?;
        let (mut result, standing) = run_case(worker, toolbox, case, doubt_wrong);
        if let Some(stage) = later.filter(|_| result.verdict == Verdict::CompileError) {
            return lacking(match standing {
                Standing::Unloadable => Some(stage.lack.get_or_init(|| result.message.unwrap_or_default()).clone()),
                _ => result.message,
            });
        }
        // Candidates read the notes, and code can write any that it likes.
        if !problem.groups[case.group].visible {
            result.note.take_if(|note| note != DIGITS_NOTE);
        }
        if !matches!(result.verdict, Verdict::Accepted | Verdict::JudgeError)
            && let Some(why) = program.other_dialect()
        {
            result = unanswered(case, Verdict::Skipped, Some(why));
        }
        let is_sampled =
            index.is_multiple_of(problem.cases.len().div_ceil(CHECKED_CASES)) || index + 1 == problem.cases.len();
        if !program.is_function() && is_sampled && case.expected.to_stdout().size() <= CHECKED_SIZE {
            check(worker, case, &mut result)?;
        }
        Ok((result, standing))
    }
}
