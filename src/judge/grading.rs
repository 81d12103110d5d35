//! One submission on its way through the judge: admitted, run case by case, and closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::marking::{mark, run_case, unanswered};
use super::tally::Tally;
use super::{Event, GiveUp, Listener, score};
use crate::files::{Kind, Submission};
use crate::outcome::{CaseResult, SubmissionResult, Verdict};
use crate::problem::{Case, Prepared, Toolbox, sheet};
use crate::runner::{Engine, NoAnswer, Program, Recognised, Run, Standing, Unbuilt, Worker};
use crate::sandbox::Usage;
use crate::text::{decode_lossy, shorten};

/// The most characters of a submission's text that its result keeps.
const MAX_SOURCE: usize = 50_000;

/// A submission to grade.
pub struct Job<'a> {
    pub candidate: String,
    pub submission: Submission,
    pub problem: &'a Prepared,
    pub give_up: GiveUp,
    /// An earlier result. Those of its cases for which nothing has changed are not run again.
    pub previous: Option<&'a SubmissionResult>,
}

impl<'a> Job<'a> {
    /// A job with the usual choices.
    pub fn new(candidate: &str, submission: Submission, problem: &'a Prepared) -> Job<'a> {
        Job { candidate: candidate.to_owned(), submission, problem, give_up: GiveUp::default(), previous: None }
    }
}

/// What became of a job on admission.
pub enum Admission<'a> {
    Decided(SubmissionResult),
    ToRun(Grading<'a>),
}

/// A built submission with cases left to run. Several threads may work on it.
pub struct Grading<'a> {
    engine: &'a Engine,
    problem: &'a Prepared,
    heading: SubmissionResult,
    program: Arc<Program<'a>>,
    tally: Mutex<Tally<'a>>,
}

/// Decides `job` if that needs no case to be run, and else builds it.
pub fn admit<'a>(engine: &'a Engine, job: &Job<'a>) -> Admission<'a> {
    let (candidate, file) = (job.candidate.clone(), job.submission.name.clone());
    let mut heading = SubmissionResult { candidate, file, ..SubmissionResult::default() };
    if job.submission.is_sheet() {
        return Admission::Decided(mark_sheet(engine, job, heading));
    }
    admit_code(engine, job, &mut heading).unwrap_or_else(|unbuilt| {
        Admission::Decided(score::not_run(heading, job.problem, unbuilt.verdict(), unbuilt.to_string()))
    })
}

fn admit_code<'a>(engine: &'a Engine, job: &Job<'a>, heading: &mut SubmissionResult) -> Result<Admission<'a>, Unbuilt> {
    let problem = job.problem;
    let recognised = Recognised::of(engine, &job.submission, problem.signature.as_ref())?;
    heading.language = recognised.language().to_owned();
    heading.kind = Some(recognised.kind());
    heading.source = shorten(recognised.text(), MAX_SOURCE).into_owned();
    heading.key = recognised.identity(engine)?.with(&problem.marking_hash).finish();

    let mut tally = Tally::new(problem, job.give_up);
    if let Some(previous) = job.previous.filter(|previous| previous.key == heading.key && previous.score.is_some()) {
        if previous.verdict == Verdict::CompileError && previous.time_limit_ms.is_none() {
            return Err(Unbuilt::Compile(previous.message.clone().unwrap_or_default()));
        }
        heading.time_limit_ms = previous.time_limit_ms;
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
    }
    if tally.untaken() == 0 {
        return Ok(Admission::Decided(score::scored(heading.clone(), problem, tally.settle())));
    }
    let program = Arc::new(recognised.build(engine, problem.signature.as_ref(), job.submission.origin())?);
    heading.time_limit_ms = Some(program.time_limit(problem.limits).as_secs_f64() * 1000.0);
    Ok(Admission::ToRun(Grading { engine, problem, heading: heading.clone(), program, tally: Mutex::new(tally) }))
}

fn mark_sheet(engine: &Engine, job: &Job, heading: SubmissionResult) -> SubmissionResult {
    let Job { submission, problem, .. } = job;
    let source = shorten(&decode_lossy(submission.bytes()), MAX_SOURCE).into_owned();
    let heading = SubmissionResult { language: "answers".to_owned(), kind: Some(Kind::Outputs), source, ..heading };
    let mut sheet = match sheet::read(submission.file_name(), submission.bytes(), problem) {
        Ok(sheet) => sheet,
        Err(why) => return score::not_run(heading, problem, Verdict::CompileError, why),
    };
    let mut toolbox = Toolbox::new(engine, problem);
    let marked = |case: &Case| match sheet.answers.remove(&case.id) {
        None => unanswered(case, Verdict::Missing, Some("the file has no answer for this case".to_owned())),
        Some(answer) => {
            let answer = answer.map_err(|why| NoAnswer::new(Verdict::WrongAnswer, why));
            mark(&mut toolbox, case, Run { answer, usage: Usage::default(), printed: String::new() })
        }
    };
    let cases = problem.cases.iter().map(marked).collect();
    score::scored(SubmissionResult { notes: sheet.notes, ..heading }, problem, cases)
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
        let mut worker = Worker::new(self.program.clone(), self.problem.limits, &[]);
        let mut tally = self.tally();
        while let Some(index) = tally.take() {
            let (case, doubt_wrong) = (&self.problem.cases[index], tally.doubts(index));
            drop(tally);
            let (result, standing) = match &mut worker {
                Ok(worker) => run_case(worker, &mut toolbox, case, doubt_wrong),
                Err(error) => (unanswered(case, Verdict::JudgeError, Some(error.to_string())), Standing::Alone),
            };
            self.engine.cancel.check().ok()?;
            on(Event::Ran { file: &self.heading.file, case: &result });
            tally = self.tally();
            let untaken = tally.untaken();
            tally.running -= 1;
            tally.note(index, result, standing);
            on(Event::Advanced { cases: 1 + untaken.saturating_sub(tally.untaken()) });
            if tally.running == 0 && tally.untaken() == 0 {
                return Some(score::scored(self.heading.clone(), self.problem, tally.settle()));
            }
        }
        None
    }
}
