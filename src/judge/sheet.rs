//! Marking an answer sheet.

use super::marking::{mark, unanswered};
use super::{Job, score};
use crate::files::Kind;
use crate::outcome::{SubmissionResult, Verdict};
use crate::problem::{Case, Toolbox, sheet};
use crate::runner::{Engine, NoAnswer, Run};
use crate::text::decode_lossy;

/// The result of a job whose submission is an answer sheet.
pub fn mark_sheet(engine: &Engine, job: &Job) -> SubmissionResult {
    let Job { submission, problem, .. } = job;
    let heading = job.heading("answers", Some(Kind::Outputs), &decode_lossy(submission.bytes()));
    let mut sheet = match sheet::read(submission.file_name(), submission.bytes(), problem) {
        Ok(sheet) => sheet,
        Err(why) => return score::not_run(heading, problem, Verdict::CompileError, why),
    };
    let mut toolbox = Toolbox::new(engine, problem);
    let marked = |case: &Case| match sheet.answers.remove(&case.id) {
        None => unanswered(case, Verdict::Missing, Some("the file has no answer for this case".to_owned())),
        Some(answer) => {
            mark(&mut toolbox, case, Run::of(answer.map_err(|why| NoAnswer::new(Verdict::WrongAnswer, why))))
        }
    };
    let cases = problem.cases.iter().map(marked).collect();
    score::scored(SubmissionResult { notes: sheet.notes, ..heading }, problem, cases)
}
