//! A problem that is ready to grade with: valid cases, every answer present, and one fingerprint.

use std::collections::{HashMap, HashSet};

use super::select::regroup;
use super::tools::{Fault, find_answers, find_refusals, validators_obstacle};
use super::{Case, Definition, Group, Outdated, Problem, Selection, fingerprint};
use crate::files::Submission;
use crate::runner::Engine;
use crate::value::Answer;

/// A problem that is ready to grade with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Prepared {
    pub definition: Definition,
    /// The groups of `cases`, in their order.
    pub groups: Vec<Group>,
    /// The chosen cases that no validator refuses.
    pub cases: Vec<Case>,
    /// For each case, a hash of its input and its answer.
    pub case_keys: Vec<String>,
    /// A hash of what decides every case's verdict alike.
    pub marking_hash: String,
    /// A hash of all that decides a verdict or a score.
    pub fingerprint: String,
    /// The solution whose answers have replaced the problem's own.
    pub replaced_by: Option<Submission>,
    /// For each case that a validator or a rule on the answer refuses, its place and the reason.
    pub refused: Vec<String>,
    /// Why this machine cannot run the validators.
    pub unvalidated: Option<Fault>,
    /// The id and the input's hash of every case on file, chosen or not, as an answer sheet lists them.
    pub(super) listed: Vec<(String, String)>,
}

impl Prepared {
    /// Keeps the valid cases of `selection`, and gives each its answer: that of `reference` if there
    /// is one, and else the problem's own.
    pub fn new(
        engine: &Engine,
        problem: Problem,
        selection: &Selection,
        reference: Option<&Submission>,
    ) -> Result<Prepared, Fault> {
        // An emptied group's score would be shared out among the other groups, which may be just the samples.
        let (prepared, emptied_group) = Prepared::of_valid_cases(engine, problem, selection, reference)?;
        emptied_group.map_or(Ok(prepared), Err)
    }

    /// For `check`, which lists every refused case itself, and so goes on even if a group has no other.
    pub fn for_checking(engine: &Engine, problem: Problem) -> Result<Prepared, Fault> {
        Ok(Prepared::of_valid_cases(engine, problem, &Selection::All, None)?.0)
    }

    /// Also returns the fault of the first group that is left with no case.
    fn of_valid_cases(
        engine: &Engine,
        mut problem: Problem,
        selection: &Selection,
        reference: Option<&Submission>,
    ) -> Result<(Prepared, Option<Fault>), Fault> {
        let mut listed = problem.listed();
        selection.apply(engine, &mut problem, reference.is_some())?;
        if !problem.recipes.is_empty() {
            problem.make_cases(engine)?;
            let hashes: HashMap<_, _> = problem.cases.iter().map(|case| (&case.id, &case.hash)).collect();
            for (id, hash) in &mut listed {
                if let Some(known) = hashes.get(&*id) {
                    hash.clone_from(known);
                }
            }
        }
        let Problem { mut definition, mut groups, mut cases, .. } = problem;
        let unvalidated = validators_obstacle(engine, &definition);
        let mut refused = match unvalidated {
            None => drop_refused(engine, &definition, &mut cases)?,
            Some(_) => Vec::new(),
        };
        let mut cases = find_answers(engine, &definition, cases, reference)?;
        if reference.is_none() {
            refused.extend(drop_by_answer(&mut definition, &mut cases));
        }
        let left: HashSet<usize> = cases.iter().map(|case| case.group).collect();
        let emptied_group = refused.iter().find(|(group, _)| !left.contains(group)).map(|(group, first)| {
            let name = &groups[*group].name;
            Fault::Author(format!(
                "in the group {name}, every case is refused; mend them or what refuses them\n{first}"
            ))
        });
        if cases.is_empty() {
            let has_none =
                || Fault::Author(format!("{} has no case that obeys its rules; run `deskjudge gen`", definition.id));
            return Err(emptied_group.unwrap_or_else(has_none));
        }
        regroup(&mut groups, &mut cases);
        let key = |case: &Case| fingerprint::case_key(&case.hash, Some(&case.expected));
        let case_keys = cases.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        let marking_hash = definition.marking_hash();
        let prepared = Prepared {
            fingerprint: fingerprint::whole(&marking_hash, &definition, &groups, &cases, &case_keys),
            replaced_by: reference.cloned(),
            definition,
            groups,
            cases,
            case_keys,
            marking_hash,
            refused: refused.into_iter().map(|(_, why)| why).collect(),
            unvalidated,
            listed,
        };
        Ok((prepared, emptied_group))
    }

    /// What whoever grades with it should be told.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.load_warnings();
        warnings.extend(self.refused.iter().map(|why| format!("left out of the score: {why}")));
        if let Some(fault) = &self.unvalidated {
            warnings.push(format!("the cases of {} were not validated: {fault}", self.id));
        }
        warnings
    }
}

/// Takes out the cases that a validator refuses, and returns the group of each, with its place and the reason.
fn drop_refused(
    engine: &Engine,
    problem: &Definition,
    cases: &mut Vec<Case<Option<Answer>>>,
) -> Result<Vec<(usize, String)>, Fault> {
    let (mut refusals, mut refused) = (find_refusals(engine, problem, cases)?.into_iter(), Vec::new());
    cases.retain(|case| {
        let Some(why) = refusals.next().flatten() else { return true };
        refused.push(refusal(case, &why));
        false
    });
    Ok(refused)
}

/// The same for the cases whose answer breaks a rule. One of `gen`'s is merely outdated, as it is by any new rule.
fn drop_by_answer(problem: &mut Definition, cases: &mut Vec<Case>) -> Vec<(usize, String)> {
    let mut refused = Vec::new();
    cases.retain(|case| {
        let Err(why) = problem.validate_answer(&case.input, &case.expected) else { return true };
        if case.is_by_gen() {
            problem.outdated.push(Outdated { id: case.id.clone(), left_out: Some(why) });
        } else {
            refused.push(refusal(case, &why));
        }
        false
    });
    refused
}

fn refusal<A>(case: &Case<A>, why: &str) -> (usize, String) {
    (case.group, format!("{}:{}: {} is not a valid input: {why}", case.file, case.line, case.id))
}

impl std::ops::Deref for Prepared {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}
