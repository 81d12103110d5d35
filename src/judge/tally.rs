//! Which of a submission's cases are decided, which must run next, and which are given up.

use std::collections::BTreeSet;
use std::ops::Range;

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
    /// By group, the stretch of the problem's cases in which its own lie.
    spans: Vec<Range<usize>>,
    /// How many cases from the first on must fail alike to load the file, for that to stand for all. A message
    /// from just one hidden case could quote it, and would then be shown as that of every case.
    witnesses: usize,
    /// Those of them that have.
    unloadable: BTreeSet<usize>,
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
        let mut spans = vec![0..0; groups];
        for (index, case) in problem.cases.iter().enumerate() {
            let span = &mut spans[case.group];
            *span = if span.end == 0 { index } else { span.start }..index + 1;
        }
        let starts_visibly = problem.cases.first().is_some_and(|case| problem.groups[case.group].visible);
        Tally {
            problem,
            give_up,
            results: vec![None; cases],
            untaken: (0..cases).collect(),
            spans,
            witnesses: if starts_visibly { 1 } else { 2 },
            unloadable: BTreeSet::new(),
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

    pub fn first_untaken(&self) -> Option<usize> {
        self.untaken.first().copied()
    }

    pub fn first_untaken_of_each_group(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().filter_map(|span| self.untaken.range(span.clone()).next().copied())
    }

    /// Notes that a thread has taken a case.
    pub fn take(&mut self, index: usize) {
        self.untaken.remove(&index);
    }

    /// Has a case that was taken run again, if it still counts.
    pub fn put_back(&mut self, index: usize) {
        if !self.is_moot(index) {
            self.untaken.insert(index);
        }
    }

    pub fn has_timed_out(&self) -> bool {
        self.time_outs.iter().any(|of_group| !of_group.is_empty())
    }

    /// Whether it is known that a run of this case would not count.
    pub fn is_moot(&self, index: usize) -> bool {
        self.gap.is_some() || self.why_skipped(index).is_some() || self.load_failure_for(index).is_some()
    }

    /// Whether this case will not be skipped, however the untaken and the `running` cases end.
    pub fn counts_in_any_event(&self, index: usize, running: impl Iterator<Item = usize>) -> bool {
        let mut running = running.filter(|other| *other < index);
        match self.give_up {
            GiveUp::Never => true,
            GiveUp::AfterTimeOuts => {
                let group = self.problem.cases[index].group;
                let untaken = self.untaken.range(self.spans[group].start..index).copied();
                let undecided = running.chain(untaken).filter(|other| self.problem.cases[*other].group == group);
                let timed_out = self.time_outs[group].iter().copied().filter(|other| *other < index);
                timed_out.chain(undecided).nth(TIME_OUTS - 1).is_none()
            }
            GiveUp::AtFirstTimeOut | GiveUp::AtFirstFailure => {
                running.next().is_none() && self.untaken.range(..index).next().is_none()
            }
        }
    }

    /// The failure to load the file that stands for this case too, if there is one.
    fn load_failure_for(&self, index: usize) -> Option<&CaseResult> {
        if index < self.witnesses || self.unloadable.len() < self.witnesses {
            return None;
        }
        let (first, last) = (self.results[0].as_ref()?, self.results[self.witnesses - 1].as_ref()?);
        (first.verdict == last.verdict && first.message == last.message).then_some(first)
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
        if standing == Standing::Unloadable && index < self.witnesses {
            self.unloadable.insert(index);
        }
        match result.verdict {
            Verdict::WrongAnswer if standing == Standing::Shared => self.unconfirmed.push(index),
            Verdict::WrongAnswer => self.confirmed[group] = self.confirmed[group].min(index),
            Verdict::TimeLimit => self.time_outs[group].push(index),
            Verdict::Skipped => self.gap.clone_from(&result.message),
            _ => {}
        }
        let mut skips_more = result.verdict == Verdict::TimeLimit || self.unloadable.contains(&index);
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
            self.untaken = self.untaken.iter().copied().filter(|index| !self.is_moot(*index)).collect();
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
        for (index, case) in self.problem.cases.iter().enumerate() {
            if let Some(failure) = self.load_failure_for(index) {
                self.results[index] = Some(unanswered(case, failure.verdict, failure.message.clone()));
            }
        }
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
