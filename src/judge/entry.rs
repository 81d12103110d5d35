//! One submission on its way through the judge: admitted, run case by case, and closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::marker::{Marker, unanswered};
use super::mistake::Mistakes;
use super::{Options, score, tools};
use crate::outcome::{CaseResult, Kind, SubmissionResult, Verdict};
use crate::problem::{Case, Problem, sheet};
use crate::runner::{Engine, Failure, Program, Run, Submission, Unbuilt, Worker};
use crate::sandbox::Usage;
use crate::text::{Fingerprint, decode_lossy, shorten};
use crate::value::Answer;

/// After this many time-outs in a group, its later cases are skipped.
const TIME_OUTS: usize = 3;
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

/// What all submissions to one problem share.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    mistakes: Mistakes,
    settings_key: OnceLock<String>,
    case_keys: OnceLock<Vec<String>>,
}

impl<'a> Suite<'a> {
    pub fn new(problem: &'a Problem) -> Suite<'a> {
        Suite { problem, mistakes: Mistakes::load(problem), settings_key: OnceLock::new(), case_keys: OnceLock::new() }
    }

    /// A hash of what decides every case's verdict alike.
    fn settings_key(&self) -> &str {
        self.settings_key.get_or_init(|| {
            let problem = self.problem;
            let mut key = Fingerprint::default()
                .with(format!("{:?}", (&problem.signature, problem.limits, &problem.rules, &problem.checker)));
            if let Some(path) = problem.checker.as_ref().map(|checker| &checker.tool.path) {
                let headers = tools::headers_beside(problem, path).into_iter().map(|file| (file.name, file.bytes));
                let files = problem.folder.read_tree(path).unwrap_or_default().into_iter().chain(headers);
                key = files.fold(key, |key, (name, bytes)| key.with(name).with(bytes));
            }
            key.finish()
        })
    }

    fn case_keys(&self) -> &[String] {
        let key = |case: &Case| {
            let expected =
                case.expected.as_ref().and_then(|answer| Answer::fingerprint(answer).ok()).unwrap_or_default();
            Fingerprint::default().with(&case.hash).with(expected).finish()[..16].to_owned()
        };
        self.case_keys.get_or_init(|| self.problem.cases.iter().map(key).collect())
    }

    fn conclude(&self, heading: SubmissionResult, cases: Vec<CaseResult>) -> SubmissionResult {
        // Known mistakes are mistakes against the problem's own answers.
        let mistake =
            self.problem.replaced_by.is_none().then(|| self.mistakes.recognise(self.problem, &cases)).flatten();
        score::scored(SubmissionResult { mistake, ..heading }, self.problem, cases)
    }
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

/// Where a submission's cases stand.
struct Tally {
    results: Vec<Option<CaseResult>>,
    /// Whether each ran in a process that had served another.
    warm: Vec<bool>,
    /// By group, the indices of the cases that timed out; `None` with `--all`.
    time_outs: Option<Vec<Vec<usize>>>,
    next: usize,
    running: usize,
}

impl Tally {
    fn note(&mut self, problem: &Problem, index: usize, result: CaseResult) {
        if let Some(time_outs) = self.time_outs.as_mut().filter(|_| result.verdict == Verdict::TimeLimit) {
            time_outs[problem.cases[index].group].push(index);
        }
        self.results[index] = Some(result);
    }

    /// Only earlier cases count, so the answer at the end is the same however many ran at once.
    fn skips(&self, problem: &Problem, index: usize) -> bool {
        let in_group = self.time_outs.iter().flat_map(|time_outs| &time_outs[problem.cases[index].group]);
        in_group.filter(|timed_out| **timed_out < index).count() >= TIME_OUTS
    }

    /// Moves to the next case that must run, if there is one.
    fn seek(&mut self, problem: &Problem) -> Option<usize> {
        self.next = (self.next..self.results.len())
            .find(|index| self.results[*index].is_none() && !self.skips(problem, *index))
            .unwrap_or(self.results.len());
        (self.next < self.results.len()).then_some(self.next)
    }

    fn settle(&mut self, suite: &Suite<'_>) -> Vec<CaseResult> {
        let why = || Some(format!("not run after {TIME_OUTS} time-outs in this group; --all runs it"));
        let settle = |(index, (case, key)): (usize, (&Case, &String))| match self.results[index].take() {
            Some(result) if !self.skips(suite.problem, index) => CaseResult { key: key.clone(), ..result },
            _ => unanswered(case, Verdict::Skipped, why()),
        };
        suite.problem.cases.iter().zip(suite.case_keys()).enumerate().map(settle).collect()
    }
}

/// Decides `job` if that needs no case to be run, and else builds it.
pub fn admit<'a>(engine: &'a Engine, suite: &'a Suite<'a>, job: &Job<'_>, options: &Options) -> Admission<'a> {
    let (submission, problem) = (&job.submission, suite.problem);
    let mut heading = SubmissionResult {
        candidate: job.candidate.clone(),
        file: submission.name.clone(),
        ..SubmissionResult::default()
    };
    if submission.kind.map_or(sheet::is_sheet(submission.file_name()), |kind| kind == Kind::Outputs) {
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
    let count = problem.cases.len();
    let time_outs = (!options.all).then(|| vec![Vec::new(); problem.groups.len()]);
    let mut tally = Tally { results: vec![None; count], warm: vec![false; count], time_outs, next: 0, running: 0 };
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
