//! Which of a submission's cases are decided, running, or skipped after time-outs.

use super::marker::unanswered;
use super::suite::Suite;
use crate::outcome::{CaseResult, Verdict};
use crate::problem::{Case, Problem};

/// After this many time-outs in a group, its later cases are skipped.
const TIME_OUTS: usize = 3;

/// Where a submission's cases stand.
pub struct Tally {
    results: Vec<Option<CaseResult>>,
    /// Whether each ran in a process that had served another.
    pub warm: Vec<bool>,
    /// By group, the indices of the cases that timed out; `None` with `--all`.
    time_outs: Option<Vec<Vec<usize>>>,
    pub next: usize,
    pub running: usize,
}

impl Tally {
    pub fn new(problem: &Problem, run_all: bool) -> Tally {
        let count = problem.cases.len();
        let time_outs = (!run_all).then(|| vec![Vec::new(); problem.groups.len()]);
        Tally { results: vec![None; count], warm: vec![false; count], time_outs, next: 0, running: 0 }
    }

    pub fn note(&mut self, problem: &Problem, index: usize, result: CaseResult) {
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
    pub fn seek(&mut self, problem: &Problem) -> Option<usize> {
        self.next = (self.next..self.results.len())
            .find(|index| self.results[*index].is_none() && !self.skips(problem, *index))
            .unwrap_or(self.results.len());
        (self.next < self.results.len()).then_some(self.next)
    }

    /// Takes the final result of every case.
    pub fn settle(&mut self, suite: &Suite<'_>) -> Vec<CaseResult> {
        let why = || Some(format!("not run after {TIME_OUTS} time-outs in this group; --all runs it"));
        let settle = |(index, (case, key)): (usize, (&Case, &String))| match self.results[index].take() {
            Some(result) if !self.skips(suite.problem, index) => CaseResult { key: key.clone(), ..result },
            _ => unanswered(case, Verdict::Skipped, why()),
        };
        suite.problem.cases.iter().zip(suite.case_keys()).enumerate().map(settle).collect()
    }
}
