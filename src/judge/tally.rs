//! Which of a submission's cases are decided, which must run next, and which are given up.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::marking::unanswered;
use super::patience::{Patience, TIME_OUTS};
use crate::outcome::{CaseResult, Scheme, Scoring, Verdict};
use crate::problem::Prepared;
use crate::runner::Standing;

/// When a submission's later cases are skipped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GiveUp {
    Never,
    /// After three time-outs in their group, as far as that changes no score.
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
    patience: Patience<'a>,
    /// By group, the first wrong answer or crash that came from a fresh process.
    confirmed: Vec<usize>,
    /// Those that came from a shared process.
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
            patience: Patience::new(problem, Duration::ZERO),
            confirmed: vec![usize::MAX; groups],
            unconfirmed: Vec::new(),
            leaks: false,
            gap: None,
        }
    }

    /// Tells it the submission's limit, before any result is noted.
    pub fn set_time_limit(&mut self, limit: Duration) {
        self.patience.time_limit = limit;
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
        self.patience.first_time_out().is_some()
    }

    /// The CPU time after which this case is given up, if that is known to be less than the limit.
    pub fn grace(&self, index: usize) -> Option<Duration> {
        self.patience.grace(index).filter(|_| self.give_up == GiveUp::AfterTimeOuts)
    }

    /// Whether it is known that a run of this case would not count.
    pub fn is_moot(&self, index: usize) -> bool {
        self.gap.is_some()
            || self.grace(index) == Some(Duration::ZERO)
            || self.why_stopped(index).is_some()
            || self.load_failure_for(index).is_some()
    }

    /// Whether this case gets the whole limit, however the untaken and the `running` cases end.
    pub fn counts_in_any_event(&self, index: usize, running: impl Iterator<Item = usize>) -> bool {
        let mut running = running.filter(|other| *other < index);
        match self.give_up {
            GiveUp::Never => true,
            GiveUp::AfterTimeOuts => {
                let group = self.problem.cases[index].group;
                let untaken = self.untaken.range(self.spans[group].start..index).copied();
                let undecided = running.chain(untaken).filter(|other| self.problem.cases[*other].group == group);
                let timed_out = self.patience.time_outs_before(index).map(|(other, _)| *other);
                !self.patience.can_run_out(group) || timed_out.chain(undecided).nth(TIME_OUTS - 1).is_none()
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

    /// Whether a wrong answer to this case needs confirming. Each does that could cost points, unless the file has been
    /// found to leave nothing behind. Else a group's first stands for the others, until state is seen to leak.
    pub fn doubts(&self, index: usize, is_vetted: bool) -> bool {
        let group = self.problem.cases[index].group;
        let each_counts = self.problem.scheme == Scheme::Partial || self.problem.groups[group].scoring == Scoring::Each;
        (each_counts && !is_vetted) || self.leaks || index < self.confirmed[group]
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
            Verdict::WrongAnswer | Verdict::RuntimeError if standing == Standing::Shared => {
                self.unconfirmed.push(index)
            }
            Verdict::WrongAnswer | Verdict::RuntimeError => self.confirmed[group] = self.confirmed[group].min(index),
            Verdict::TimeLimit => self.patience.note_time_out(index),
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
            self.drop_moot();
        }
    }

    /// Takes over what an earlier grading found for the same case. Cases must come in order.
    pub fn reuse(&mut self, index: usize, earlier: &CaseResult) {
        if earlier.verdict != Verdict::Skipped {
            let id = self.problem.cases[index].id.clone();
            self.note(index, CaseResult { id, ..earlier.clone() }, Standing::Alone);
        } else if self.grace(index).is_some() {
            self.note_late(index);
        }
    }

    /// Notes that a case has not finished within its [`Tally::grace`].
    pub fn note_late(&mut self, index: usize) {
        self.untaken.remove(&index);
        self.patience.note_time_out(index);
        self.drop_moot();
    }

    fn drop_moot(&mut self) {
        self.untaken = self.untaken.iter().copied().filter(|index| !self.is_moot(*index)).collect();
    }

    /// Why the whole grading has stopped before this case.
    fn why_stopped(&self, index: usize) -> Option<&'static str> {
        match self.give_up {
            GiveUp::AtFirstTimeOut if self.patience.first_time_out().is_some_and(|first| first < index) => {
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
                let (error, line) = (failure.error.clone(), failure.line);
                let alike = unanswered(case, failure.verdict, failure.message.clone());
                self.results[index] = Some(CaseResult { error, line, ..alike });
            }
        }
        // A case may have been given more time than it turned out to be due, so the rule is applied anew, in order.
        let mut patience = Patience::new(self.problem, self.patience.time_limit);
        let mut settled = Vec::with_capacity(self.results.len());
        for (index, case) in self.problem.cases.iter().enumerate() {
            let (result, key) = (self.results[index].take(), &self.problem.case_keys[index]);
            let missed = patience.follow(index, result.as_ref()).filter(|_| self.give_up == GiveUp::AfterTimeOuts);
            let skipped = |why| unanswered(case, Verdict::Skipped, why);
            settled.push(match (result, missed, self.why_stopped(index)) {
                (_, Some(Duration::ZERO), _) => {
                    skipped(Some(format!("not run after {TIME_OUTS} time-outs in this group; --all runs it")))
                }
                (_, Some(grace), _) => {
                    let ms = grace.as_millis();
                    let why = format!("stopped at {ms} ms, after {TIME_OUTS} time-outs in this group; --all runs it");
                    CaseResult { key: key.clone(), ..skipped(Some(why)) }
                }
                (Some(result), None, None) => CaseResult { key: key.clone(), ..result },
                (_, None, why) => skipped(why.map(str::to_owned)),
            });
        }
        settled
    }
}
