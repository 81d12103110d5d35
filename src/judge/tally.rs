//! Which of a submission's cases are decided, which must run next, and which are given up.

use std::collections::BTreeSet;

use super::marking::unanswered;
use crate::outcome::{CaseResult, Verdict};
use crate::problem::Prepared;
use crate::runner::Standing;

/// After this many time-outs in a group, its later cases are skipped.
const TIME_OUTS: usize = 3;

/// When a submission's later cases are skipped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GiveUp {
    Never,
    /// After three time-outs in their group.
    #[default]
    AfterTimeOuts,
    AtFirstTimeOut,
    AtFirstFailure,
}

/// Where a submission's cases stand. Only earlier cases decide anything about a case, so the
/// outcome is the same however many ran at once.
pub struct Tally<'a> {
    problem: &'a Prepared,
    give_up: GiveUp,
    results: Vec<Option<CaseResult>>,
    /// The cases that no thread has taken yet.
    untaken: BTreeSet<usize>,
    pub running: usize,
    first_failure: usize,
    /// By group, the cases that timed out.
    time_outs: Vec<Vec<usize>>,
    /// By group, the first wrong answer that came from a fresh process.
    confirmed: Vec<usize>,
    /// The wrong answers that came from a shared process.
    unconfirmed: Vec<usize>,
    /// Whether a case has come out otherwise in a fresh process, so that state is known to leak.
    leaks: bool,
    /// What this machine lacks, if a case has failed for that. No score can then be given.
    pub gap: Option<String>,
}

impl<'a> Tally<'a> {
    pub fn new(problem: &'a Prepared, give_up: GiveUp) -> Tally<'a> {
        let (cases, groups) = (problem.cases.len(), problem.groups.len());
        Tally {
            problem,
            give_up,
            results: vec![None; cases],
            untaken: (0..cases).collect(),
            running: 0,
            first_failure: usize::MAX,
            time_outs: vec![Vec::new(); groups],
            confirmed: vec![usize::MAX; groups],
            unconfirmed: Vec::new(),
            leaks: false,
            gap: None,
        }
    }

    /// Leaves only these cases to run.
    pub fn keep_only(&mut self, indices: &[usize]) {
        self.untaken.retain(|index| indices.contains(index));
    }

    pub fn untaken(&self) -> usize {
        self.untaken.len()
    }

    /// Hands out the next case that must run.
    pub fn take(&mut self) -> Option<usize> {
        let index = self.untaken.pop_first()?;
        self.running += 1;
        Some(index)
    }

    /// Whether a wrong answer to this case needs confirming. A group's first decides its score; the
    /// others are believed until state is seen to leak.
    pub fn doubts(&self, index: usize) -> bool {
        self.leaks || index < self.confirmed[self.problem.cases[index].group]
    }

    /// Takes in a case's result.
    pub fn note(&mut self, index: usize, result: CaseResult, standing: Standing) {
        let group = self.problem.cases[index].group;
        self.untaken.remove(&index);
        self.leaks |= standing == Standing::Corrected;
        match result.verdict {
            Verdict::WrongAnswer if standing == Standing::Shared => self.unconfirmed.push(index),
            Verdict::WrongAnswer => self.confirmed[group] = self.confirmed[group].min(index),
            Verdict::TimeLimit => self.time_outs[group].push(index),
            Verdict::Skipped => self.gap.clone_from(&result.message),
            _ => {}
        }
        let mut skips_more = result.verdict == Verdict::TimeLimit;
        if result.verdict != Verdict::Accepted && standing != Standing::Shared && index < self.first_failure {
            (self.first_failure, skips_more) = (index, true);
        }
        self.results[index] = Some(result);
        if self.leaks {
            self.untaken.extend(self.unconfirmed.drain(..));
        }
        if self.gap.is_some() {
            self.untaken.clear();
        } else if skips_more {
            self.untaken = self.untaken.iter().copied().filter(|index| self.why_skipped(*index).is_none()).collect();
        }
    }

    fn why_skipped(&self, index: usize) -> Option<&'static str> {
        let time_outs = self.time_outs[self.problem.cases[index].group].iter().filter(|earlier| **earlier < index);
        match self.give_up {
            GiveUp::AfterTimeOuts if time_outs.count() >= TIME_OUTS => {
                Some("not run after 3 time-outs in this group; --all runs it")
            }
            GiveUp::AtFirstTimeOut if self.time_outs.iter().flatten().any(|earlier| *earlier < index) => {
                Some("not run after a time-out")
            }
            GiveUp::AtFirstFailure if index > self.first_failure => Some("not run after the first failure"),
            _ => None,
        }
    }

    /// Takes the final result of every case.
    pub fn settle(&mut self) -> Vec<CaseResult> {
        let mut settled = Vec::with_capacity(self.results.len());
        for (index, case) in self.problem.cases.iter().enumerate() {
            settled.push(match (self.results[index].take(), self.why_skipped(index)) {
                (Some(result), None) => CaseResult { key: self.problem.case_keys[index].clone(), ..result },
                (_, why) => unanswered(case, Verdict::Skipped, why.map(str::to_owned)),
            });
        }
        settled
    }
}
