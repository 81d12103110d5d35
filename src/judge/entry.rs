//! One submission on its way through the judge: admitted, run case by case, and closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::marker::{Marker, unanswered};
use super::suite::Suite;
use super::tally::Tally;
use super::{Options, score, tools};
use crate::outcome::{CaseResult, Kind, SubmissionResult, Verdict};
use crate::problem::{Case, Problem, sheet};
use crate::runner::{Engine, Failure, Program, Run, Submission, Unbuilt, Worker};
use crate::sandbox::Usage;
use crate::text::{decode_lossy, shorten};

/// The most characters of a submission's text that its result keeps.
const MAX_SOURCE: usize = 50_000;

/// A submission to grade.
pub struct Job<'a> {
    pub candidate: String,
    pub submission: Submission,
    /// With its expected answers complete.
    pub problem: &'a Problem,
    /// An earlier result. Those of its cases for which nothing has changed are not run again.
    pub previous: Option<&'a SubmissionResult>,
}

/// What became of a job on admission.
pub enum Admission<'a> {
    Decided(SubmissionResult),
    ToRun(Entry<'a>),
}

/// A built submission with cases left to run. Several threads may work on it.
pub struct Entry<'a> {
    engine: &'a Engine,
    pub suite: &'a Suite<'a>,
    heading: SubmissionResult,
    program: Arc<Program<'a>>,
    tally: Mutex<Tally>,
}

/// Decides `job` if that needs no case to be run, and else builds it.
pub fn admit<'a>(engine: &'a Engine, suite: &'a Suite<'a>, job: &Job<'_>, options: &Options) -> Admission<'a> {
    let (submission, problem) = (&job.submission, suite.problem);
    let mut heading = SubmissionResult {
        candidate: job.candidate.clone(),
        file: submission.name.clone(),
        ..SubmissionResult::default()
    };
    if submission.is_sheet() {
        return Admission::Decided(mark_sheet(engine, suite, submission, heading));
    }
    admit_code(engine, suite, job, options, &mut heading).unwrap_or_else(|unbuilt| {
        let verdict = match unbuilt {
            Unbuilt::Compile(_) => Verdict::CompileError,
            Unbuilt::Toolchain(_) => Verdict::Skipped,
            Unbuilt::Judge(_) => Verdict::JudgeError,
        };
        Admission::Decided(score::not_run(heading, problem, verdict, unbuilt.to_string()))
    })
}

fn admit_code<'a>(
    engine: &'a Engine,
    suite: &'a Suite<'a>,
    job: &Job<'_>,
    options: &Options,
    heading: &mut SubmissionResult,
) -> Result<Admission<'a>, Unbuilt> {
    let problem = suite.problem;
    let recognised = engine.recognise(&job.submission, problem.signature.as_ref()).map_err(Unbuilt::Compile)?;
    heading.language = recognised.language().to_owned();
    heading.kind = Some(recognised.kind());
    heading.source = shorten(recognised.text(), MAX_SOURCE).into_owned();
    heading.key = engine.identity(&recognised)?.with(suite.settings_key()).finish();
    let mut tally = Tally::new(problem, options.all);
    if let Some(previous) = job.previous.filter(|previous| previous.key == heading.key && previous.score.is_some()) {
        if previous.verdict == Verdict::CompileError && previous.time_limit_ms.is_none() {
            return Err(Unbuilt::Compile(previous.message.clone().unwrap_or_default()));
        }
        heading.time_limit_ms = previous.time_limit_ms;
        let known: HashMap<_, _> = previous.cases.iter().map(|case| (&case.key, case)).collect();
        for (index, key) in suite.case_keys().iter().enumerate() {
            if let Some(result) = known.get(key) {
                tally.note(problem, index, CaseResult { id: problem.cases[index].id.clone(), ..(*result).clone() });
            }
        }
    }
    if tally.seek(problem).is_none() {
        return Ok(Admission::Decided(suite.conclude(heading.clone(), tally.settle(suite))));
    }
    let program = engine.build(&recognised, problem.signature.as_ref(), job.submission.folder.as_deref())?;
    heading.time_limit_ms = Some(program.time_limit(tools::allowance(problem)).as_secs_f64() * 1000.0);
    Ok(Admission::ToRun(Entry {
        engine,
        suite,
        heading: heading.clone(),
        program: Arc::new(program),
        tally: Mutex::new(tally),
    }))
}

fn mark_sheet(
    engine: &Engine,
    suite: &Suite<'_>,
    submission: &Submission,
    heading: SubmissionResult,
) -> SubmissionResult {
    let problem = suite.problem;
    let source = shorten(&decode_lossy(&submission.bytes), MAX_SOURCE).into_owned();
    let heading = SubmissionResult { language: "answers".to_owned(), kind: Some(Kind::Outputs), source, ..heading };
    let mut sheet = match sheet::read(submission.file_name(), &submission.bytes, problem) {
        Ok(sheet) => sheet,
        Err(why) => return score::not_run(heading, problem, Verdict::CompileError, why),
    };
    let mut marker = Marker::new(engine, problem);
    let mark = |case: &Case| match sheet.answers.remove(&case.id) {
        None => unanswered(case, Verdict::Missing, Some("the file has no answer for this case".to_owned())),
        Some(answer) => {
            let answer = answer.map_err(|why| Failure::new(Verdict::WrongAnswer, why));
            marker.mark(case, Run { answer, usage: Usage::default(), printed: String::new() })
        }
    };
    let cases = problem.cases.iter().map(mark).collect();
    suite.conclude(SubmissionResult { notes: sheet.notes, ..heading }, cases)
}

impl<'a> Entry<'a> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// At most how many cases no thread has taken yet.
    pub fn untaken(&self) -> usize {
        self.suite.problem.cases.len() - self.tally().next
    }

    /// Runs cases until none is left to take, telling `advanced` how many each one settles. The
    /// thread that finishes the last gets the result.
    pub fn work(&self, advanced: &dyn Fn(usize)) -> Option<SubmissionResult> {
        let problem = self.suite.problem;
        let mut marker = Marker::new(self.engine, problem);
        let mut worker = Worker::new(self.program.clone(), tools::allowance(problem), &[]);
        let mut tally = self.tally();
        let mut took_part = false;
        loop {
            let before = tally.next;
            let Some(index) = tally.seek(problem) else {
                advanced(tally.next - before);
                break;
            };
            (tally.next, tally.running, took_part) = (index + 1, tally.running + 1, true);
            drop(tally);
            let (case, warm) = (&problem.cases[index], worker.as_ref().is_ok_and(Worker::is_warm));
            let result = match &mut worker {
                Ok(worker) => marker.run(worker, case),
                Err(error) => unanswered(case, Verdict::JudgeError, Some(error.to_string())),
            };
            advanced(index + 1 - before);
            tally = self.tally();
            tally.running -= 1;
            tally.warm[index] = warm;
            tally.note(problem, index, result);
        }
        if !took_part || tally.running > 0 {
            return None;
        }
        let (mut cases, warm) = (tally.settle(self.suite), std::mem::take(&mut tally.warm));
        drop(tally);
        if let Ok(worker) = &mut worker {
            self.confirm(&mut cases, &warm, worker, &mut marker);
        }
        Some(self.suite.conclude(self.heading.clone(), cases))
    }

    /// Runs each group's first wrong answer again in a fresh process, if it came from a shared one.
    /// Should one come out otherwise, state has leaked, and all the others are run again too.
    fn confirm(&self, cases: &mut [CaseResult], warm: &[bool], worker: &mut Worker<'a>, marker: &mut Marker<'a>) {
        let problem = self.suite.problem;
        let wrong: Vec<_> = (0..cases.len()).filter(|index| cases[*index].verdict == Verdict::WrongAnswer).collect();
        let mut changes_when_fresh = |index: &usize| {
            if !warm[*index] {
                return false;
            }
            worker.restart();
            let fresh = CaseResult { key: cases[*index].key.clone(), ..marker.run(worker, &problem.cases[*index]) };
            std::mem::replace(&mut cases[*index], fresh).verdict != cases[*index].verdict
        };
        let by_group = wrong.chunk_by(|a, b| problem.cases[*a].group == problem.cases[*b].group);
        if by_group.filter_map(<[usize]>::first).any(&mut changes_when_fresh) {
            wrong.iter().for_each(|index| _ = changes_when_fresh(index));
        }
    }
}
