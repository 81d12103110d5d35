//! Expected answers that come from running a solution.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::marker::Marker;
use super::{Error, tools};
use crate::problem::{Case, Diagnostic, Diagnostics, Problem, Reference};
use crate::runner::{Allowance, Engine, Program, Submission, Worker};
use crate::value::{Answer, Input};

/// A reference is asked for the truth, not for speed.
const PATIENCE: u32 = 10;

/// A built solution whose answers are taken as right.
#[derive(Clone)]
pub struct Oracle<'e> {
    program: Arc<Program<'e>>,
    allowance: Allowance,
    name: String,
}

impl<'e> Oracle<'e> {
    pub fn build(engine: &'e Engine, problem: &Problem, submission: &Submission) -> Result<Oracle<'e>, Error> {
        let allowance = Allowance { time: problem.limits.time * PATIENCE, ..tools::allowance(problem) };
        Ok(Oracle {
            program: tools::build(engine, submission, problem.signature.as_ref())?,
            allowance,
            name: submission.name.clone(),
        })
    }

    pub fn worker(&self) -> Result<Worker<'e>, Error> {
        Ok(Worker::new(self.program.clone(), self.allowance, &[])?)
    }

    /// `place` says which input it is, should the solution fail on it.
    pub fn answer(
        &self,
        worker: &mut Worker<'e>,
        input: &Input,
        place: impl FnOnce() -> String,
    ) -> Result<Answer, Error> {
        worker.run(input, None)?.answer.map_err(|failure| {
            Error::Author(format!(
                "{}: the reference {} gives no answer; mend the reference or the input\n{}",
                place(),
                self.name,
                failure.message
            ))
        })
    }

    /// The answer to each case, or the failure on the first that has none.
    fn answers(&self, jobs: usize, cases: &[Case]) -> Result<Vec<Answer>, Error> {
        let next = AtomicUsize::new(0);
        let work = || {
            let (mut worker, mut found) = (self.worker()?, Vec::new());
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(case) = cases.get(index) else { return Ok::<_, Error>(found) };
                let answer =
                    self.answer(&mut worker, &case.input, || format!("{}:{}: case {}", case.file, case.line, case.id));
                if answer.is_err() {
                    next.store(cases.len(), Ordering::Relaxed);
                }
                found.push((index, answer));
            }
        };
        let parts: Result<Vec<_>, Error> = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..jobs.min(cases.len())).map(|_| scope.spawn(work)).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut found: Vec<_> = parts?.into_iter().flatten().collect();
        found.sort_by_key(|(index, _)| *index);
        found.into_iter().map(|(_, answer)| answer).collect()
    }
}

/// Runs the problem's reference file, if it has one: it fills in the answers that are not stated,
/// and must agree with those that are.
pub fn complete(engine: &Engine, problem: &mut Problem) -> Result<(), Error> {
    let Some(Reference::File(file)) = &problem.reference else { return Ok(()) };
    let built = Oracle::build(engine, problem, &tools::solution(problem, file)?);
    // Where no code can run, stated answers still serve, so that answer files grade everywhere.
    if matches!(built, Err(Error::Judge(_))) && problem.cases.iter().all(|case| case.expected.is_some()) {
        return Ok(());
    }
    let answers = built?.answers(engine.jobs(), &problem.cases)?;
    let (mut marker, mut contradictions) = (Marker::new(engine, problem), Diagnostics::default());
    for (case, answer) in problem.cases.iter().zip(&answers) {
        if let Some(stated) = &case.expected
            && let Some(difference) = marker.agrees(&case.input, stated, answer)?
        {
            let (stated, given) = (stated.preview(60), answer.preview(60));
            let (id, stated, given) = (&case.id, stated.trim(), given.trim());
            let mut message = format!("case {id} expects {stated}, but the reference gives {given}");
            if !difference.message.contains(given) {
                message += &format!(" ({})", difference.message);
            }
            contradictions.push(Diagnostic::new(
                &case.file,
                case.line,
                message,
                format!("correct the expected answer, remove it, or mend {file}"),
            ));
        }
    }
    drop(marker);
    if !contradictions.is_empty() {
        return Err(Error::Author(contradictions.to_string()));
    }
    for (case, answer) in problem.cases.iter_mut().zip(answers) {
        case.expected.get_or_insert(answer);
    }
    Ok(())
}

/// Replaces every expected answer with that of `reference`.
pub fn replace_reference(engine: &Engine, problem: &mut Problem, reference: &Submission) -> Result<(), Error> {
    let answers = Oracle::build(engine, problem, reference)?.answers(engine.jobs(), &problem.cases)?;
    for (case, answer) in problem.cases.iter_mut().zip(answers) {
        case.expected = Some(answer);
    }
    problem.replaced_by = Some(reference.name.clone());
    Ok(())
}
