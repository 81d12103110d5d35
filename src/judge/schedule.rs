//! Spreading submissions and their cases over threads.
//!
//! A thread takes a whole submission while there are any, since each runtime has to start once per
//! thread that works on it. Then it helps with the one that has the most cases left.

use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use super::entry::{Admission, Entry, admit};
use super::suite::Suite;
use super::{Event, Job, Options};
use crate::outcome::SubmissionResult;
use crate::runner::Engine;

#[derive(Default)]
struct Board<'a> {
    next_job: usize,
    /// The jobs that are being built, and so may soon want help.
    admitting: usize,
    open: Vec<(usize, Arc<Entry<'a>>)>,
}

enum Task<'a> {
    Admit(usize),
    Help(usize, Arc<Entry<'a>>),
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
            board.open.retain(|(_, entry)| entry.untaken() > 0);
            if board.next_job < self.jobs {
                (board.next_job, board.admitting) = (board.next_job + 1, board.admitting + 1);
                return Some(Task::Admit(board.next_job - 1));
            }
            if let Some((job, entry)) = board.open.iter().max_by_key(|(_, entry)| entry.untaken()) {
                return Some(Task::Help(*job, entry.clone()));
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
    opened: Option<(usize, Arc<Entry<'a>>)>,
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
pub fn grade(
    engine: &Engine,
    jobs: &[Job<'_>],
    options: &Options,
    on: &(dyn Fn(Event<'_>) + Sync),
) -> Vec<SubmissionResult> {
    let mut suites: Vec<Suite<'_>> = Vec::new();
    let mut suite_of = Vec::new();
    for job in jobs {
        let known = suites.iter().position(|suite| std::ptr::eq(suite.problem, job.problem));
        suite_of.push(known.unwrap_or(suites.len()));
        suites.extend(known.is_none().then(|| Suite::new(job.problem)));
    }
    on(Event::Planned { cases: jobs.iter().map(|job| job.problem.cases.len()).sum() });
    let results: Vec<OnceLock<SubmissionResult>> = jobs.iter().map(|_| OnceLock::new()).collect();
    let finish = |job: usize, result| on(Event::Finished { job, result: results[job].get_or_init(|| result) });
    let advanced = |cases| on(Event::Advanced { cases });
    let schedule = Schedule { jobs: jobs.len(), board: Mutex::default(), changed: Condvar::new() };
    let work = || {
        while let Some(task) = schedule.next_task() {
            let (job, entry) = match task {
                Task::Help(job, entry) => (job, entry),
                Task::Admit(job) => {
                    let mut admitting = Admitting { schedule: &schedule, opened: None };
                    match admit(engine, &suites[suite_of[job]], &jobs[job], options) {
                        Admission::ToRun(entry) => {
                            advanced(jobs[job].problem.cases.len() - entry.untaken());
                            admitting.opened.insert((job, Arc::new(entry))).clone()
                        }
                        Admission::Decided(result) => {
                            advanced(result.total);
                            finish(job, result);
                            continue;
                        }
                    }
                }
            };
            entry.work(&advanced).into_iter().for_each(|result| finish(job, result));
        }
    };
    // One answer sheet is marked in less time than it takes to count the cores and start a thread.
    let threads = if matches!(jobs, [only] if only.submission.is_sheet()) { 1 } else { engine.jobs() };
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    results.into_iter().map(|result| result.into_inner().expect("every job is decided or run to its end")).collect()
}
