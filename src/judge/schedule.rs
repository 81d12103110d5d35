//! Spreading submissions and their cases over threads.
//!
//! A thread takes a whole submission while there are any, since each runtime has to start once per
//! thread that works on it. Then it helps with the one that has the most cases left.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use super::grading::{Admission, Grading, admit};
use super::mistake::Mistakes;
use super::{Event, Job, Listener};
use crate::outcome::SubmissionResult;
use crate::problem::Fault;
use crate::runner::Engine;

#[derive(Default)]
struct Board<'a> {
    next_job: usize,
    /// The jobs that are being built, and so may soon want help.
    admitting: usize,
    open: Vec<(usize, Arc<Grading<'a>>)>,
}

enum Task<'a> {
    Admit(usize),
    Help(usize, Arc<Grading<'a>>),
}

struct Schedule<'a> {
    jobs: usize,
    board: Mutex<Board<'a>>,
    changed: Condvar,
}

impl<'a> Schedule<'a> {
    fn next_task(&self) -> Option<Task<'a>> {
        let mut board = self.board.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            board.open.retain(|(_, grading)| grading.untaken() > 0);
            if board.next_job < self.jobs {
                (board.next_job, board.admitting) = (board.next_job + 1, board.admitting + 1);
                return Some(Task::Admit(board.next_job - 1));
            }
            if let Some((job, grading)) = board.open.iter().max_by_key(|(_, grading)| grading.untaken()) {
                return Some(Task::Help(*job, grading.clone()));
            }
            if board.admitting == 0 {
                return None;
            }
            board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

/// Announces the end of an admission when dropped, so that not even a panic leaves a thread waiting.
struct Admitting<'s, 'a> {
    schedule: &'s Schedule<'a>,
    opened: Option<(usize, Arc<Grading<'a>>)>,
}

impl Drop for Admitting<'_, '_> {
    fn drop(&mut self) {
        let mut board = self.schedule.board.lock().unwrap_or_else(PoisonError::into_inner);
        board.admitting -= 1;
        board.open.extend(self.opened.take());
        self.schedule.changed.notify_all();
    }
}

/// Grades every job. The results are in job order, and the same for any number of threads.
///
/// It fails only if it is cancelled; jobs that were not over by then are not reported at all.
pub fn grade(engine: &Engine, jobs: &[Job<'_>], on: &Listener) -> Result<Vec<SubmissionResult>, Fault> {
    on(Event::Planned { cases: jobs.iter().map(|job| job.problem.cases.len()).sum() });
    let mistakes: HashMap<_, _> = jobs.iter().map(|job| (&job.problem.id, Mistakes::default())).collect();
    let results: Vec<OnceLock<SubmissionResult>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let finish = |job: usize, mut result: SubmissionResult| {
        if engine.cancel.check().is_ok() {
            let problem = jobs[job].problem;
            result.mistake = mistakes[&problem.id].recognise(problem, &result.cases);
            on(Event::Finished { job, result: results[job].get_or_init(|| result) });
        }
    };
    let schedule = Schedule { jobs: jobs.len(), board: Mutex::default(), changed: Condvar::new() };
    let work = || {
        while engine.cancel.check().is_ok()
            && let Some(task) = schedule.next_task()
        {
            let (job, grading) = match task {
                Task::Help(job, grading) => (job, grading),
                Task::Admit(job) => {
                    let mut admitting = Admitting { schedule: &schedule, opened: None };
                    match admit(engine, &jobs[job]) {
                        Admission::ToRun(grading) => {
                            on(Event::Advanced { cases: jobs[job].problem.cases.len() - grading.untaken() });
                            admitting.opened.insert((job, Arc::new(grading))).clone()
                        }
                        Admission::Decided(result) => {
                            on(Event::Advanced { cases: result.total });
                            finish(job, result);
                            continue;
                        }
                    }
                }
            };
            if let Some(result) = grading.work(on) {
                finish(job, result);
            }
        }
    };
    // One answer sheet is marked in less time than it takes to count the cores and start a thread.
    let threads = if matches!(jobs, [only] if only.submission.is_sheet()) { 1 } else { engine.pool().size };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    engine.cancel.check()?;
    Ok(results.into_iter().map(|result| result.into_inner().expect("every job is decided or run to its end")).collect())
}
