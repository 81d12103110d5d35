//! Choosing, by behaviour, among the forms of a file that can be read in several ways.
//!
//! Each form is tried on a few visible cases. The best is graded in full, and if it fails, so is any
//! other that did as well, since the visible cases then left the matter open.

use std::collections::HashSet;

use super::Job;
use crate::outcome::{SubmissionResult, Verdict};
use crate::problem::Prepared;
use crate::runner::Form;

/// The most cases in a trial.
const TRIED: usize = 8;

/// What to run next for a job.
pub struct Step {
    /// An index into the job's forms.
    pub form: usize,
    /// The indices of the cases, if this is a trial.
    pub trial: Option<Vec<usize>>,
}

/// Where the choice among one job's forms stands.
pub struct Choice {
    is_likely: Vec<bool>,
    trial_cases: Vec<usize>,
    /// Whether passing them all takes reading the input.
    is_telling: bool,
    /// By form, once it has been tried: the cases that it passed, and whether it could be built.
    tried: Vec<Option<(usize, bool)>>,
    graded: Vec<usize>,
    /// The best full result so far, with its form.
    best: Option<(usize, SubmissionResult)>,
    /// A result that the judge's own failure spoilt, and with it the choice.
    spoilt: Option<(usize, SubmissionResult)>,
}

impl Choice {
    pub fn new(forms: &[Form], problem: &Prepared) -> Choice {
        let all = 0..if forms.len() > 1 { problem.cases.len() } else { 0 };
        let mut trial_cases: Vec<_> =
            all.clone().filter(|index| problem.groups[problem.cases[*index].group].visible).take(TRIED).collect();
        if trial_cases.is_empty() {
            trial_cases.extend(all.take(TRIED));
        }
        let answers: HashSet<_> =
            trial_cases.iter().map(|index| problem.cases[*index].expected.to_stdout().checksum().ok()).collect();
        Choice {
            is_likely: forms.iter().map(|form| form.is_likely).collect(),
            trial_cases,
            is_telling: answers.len() > 1,
            tried: vec![None; forms.len()],
            graded: Vec::new(),
            best: None,
            spoilt: None,
        }
    }

    /// What to run next; `None` once the choice is made.
    pub fn next(&self) -> Option<Step> {
        let (trial, in_full) =
            (|form| Step { form, trial: Some(self.trial_cases.clone()) }, |form| Step { form, trial: None });
        let (forms, all) = (0..self.tried.len(), self.trial_cases.len());
        let Some((chosen, result)) = &self.best else {
            let likely: Vec<_> = forms.filter(|form| self.is_likely[*form]).collect();
            for form in &likely {
                match self.tried[*form] {
                    None if likely.len() > 1 => return Some(trial(*form)),
                    Some((passed, _)) if passed < all => {}
                    _ => return Some(in_full(*form)),
                }
            }
            return likely.into_iter().rev().max_by_key(|form| self.tried[*form]).map(in_full);
        };
        if result.verdict == Verdict::Accepted {
            return None;
        }
        let to_match = self.tried[*chosen].map_or(0, |(passed, _)| passed).max(1);
        for form in forms.filter(|form| !self.graded.contains(form) && (self.is_likely[*form] || self.is_telling)) {
            match self.tried[form] {
                None => return Some(trial(form)),
                Some((passed, _)) if passed >= if self.is_likely[form] { to_match } else { all } => {
                    return Some(in_full(form));
                }
                Some(_) => {}
            }
        }
        None
    }

    /// Takes in the result of `step`.
    pub fn note(&mut self, step: &Step, result: SubmissionResult) {
        let merit = |result: &SubmissionResult| (result.score, result.passed);
        if result.verdict == Verdict::JudgeError && self.tried.len() > 1 {
            self.spoilt = Some((step.form, result.clone()));
        }
        if step.trial.is_some() {
            self.tried[step.form] = Some((result.passed, result.verdict != Verdict::CompileError));
            return;
        }
        self.graded.push(step.form);
        if self.best.as_ref().is_none_or(|(_, best)| merit(&result) > merit(best)) {
            self.best = Some((step.form, result));
        }
    }

    /// The form that counts, with its result.
    pub fn take(&mut self) -> Option<(usize, SubmissionResult)> {
        let best = self.best.take();
        if best.as_ref().is_some_and(|(_, result)| result.verdict == Verdict::Accepted) {
            best
        } else {
            self.spoilt.take().or(best)
        }
    }
}

/// Whether `job` has an earlier result for exactly these cases, so that the choice made then still holds.
pub fn is_settled(job: &Job) -> bool {
    job.previous.is_some_and(|previous| {
        let (cases, keys) = (&previous.cases, &job.problem.case_keys);
        previous.score.is_some()
            && cases.len() == keys.len()
            && cases.iter().zip(keys).all(|(case, key)| case.key.is_empty() || case.key == *key)
    })
}
