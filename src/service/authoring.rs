//! Working on a problem's cases: answering an input, adding and generating cases, and checking them.

use anyhow::{Context, anyhow, bail};

use super::{Caller, Service};
use crate::author::add::{self, Appended, NewCase};
use crate::author::check::{Depth, Findings, check, idleness};
use crate::author::scaffold::PLACEHOLDER;
use crate::author::stating;
use crate::author::suite::{self, Plan, Shortfall, Summary};
use crate::problem::{Group, Prepared, Problem, Toolbox, read_example};
use crate::value::{Answer, Input};

/// The most characters of an answer in a message.
pub const SHOWN: usize = 200;

/// An input with its right answer.
pub struct Solved {
    pub problem: Problem,
    pub input: Input,
    pub answer: Answer,
}

impl Service {
    /// Answers an input as it was pasted.
    pub fn solve(&self, name: &str, text: &str, caller: &Caller) -> anyhow::Result<Solved> {
        let (problem, engine) = (self.draft(name, caller)?, self.engine(caller)?);
        let (input, _, known) = examine(&problem, &mut Toolbox::new(&engine, &problem), text)?;
        let answer = known.context("the problem has no `reference`, and no stored case has this input")?;
        Ok(Solved { problem, input, answer })
    }

    /// Adds a pasted input as a case, and returns its answer too. That is the reference's, which a
    /// pasted output must agree with, or else that output.
    pub fn add(
        &self,
        name: &str,
        text: &str,
        group: Option<&str>,
        case_name: Option<String>,
        caller: &Caller,
    ) -> anyhow::Result<(Appended, Answer)> {
        let (problem, engine) = (self.draft(name, caller)?, self.engine(caller)?);
        add::writable(&problem)?;
        let mut toolbox = Toolbox::new(&engine, &problem);
        let (input, pasted, known) = examine(&problem, &mut toolbox, text)?;
        if let (Some(known), Some(pasted)) = (&known, &pasted)
            && let Some(difference) = toolbox.agrees(&input, known, pasted)?
        {
            let source = if problem.reference.is_some() {
                "the reference answers"
            } else {
                "a stored case with this input expects"
            };
            let why = problem.explain(&input).unwrap_or(difference.message);
            let (pasted, known) = (pasted.preview(SHOWN), known.preview(SHOWN));
            bail!(
                "not added: the pasted output is {}, but {source} {}\n{}",
                pasted.trim_end(),
                known.trim_end(),
                why.trim_end()
            );
        }
        let expected =
            known.or(pasted).context("the problem has no `reference` to give the answer; paste it after `Output:`")?;
        problem.validate_answer(&input, &expected).map_err(|why| anyhow::anyhow!("invalid input: {why}"))?;
        let stored = problem.cases.iter().filter(|case| !case.id.ends_with(PLACEHOLDER));
        let solved = stored.map(|case| Some((&case.input, case.expected.as_ref()?))).chain([Some((&input, &expected))]);
        caller.warn(solved.collect::<Option<Vec<_>>>().and_then(|cases| idleness(problem.signature.as_ref(), &cases)));
        let group = group.unwrap_or(if problem.cases.is_empty() { Group::SAMPLE } else { "extra" });
        let case = NewCase { name: case_name, input, expected: Some(expected.clone()) };
        Ok((add::append(&problem, group, &[case])?, expected))
    }

    /// Generates cases and, unless this is a dry run, stores them.
    pub fn generate(&self, name: &str, plan: &Plan, caller: &Caller) -> anyhow::Result<Summary> {
        let (library, engine) = (self.library()?, self.engine(caller)?);
        let problem = library.load_draft(&library.find(name)?.id)?;
        suite::generate(&engine, &problem, plan, caller.on).map_err(|shortfall| match shortfall {
            Shortfall::Impossible(why) => anyhow!(why),
            Shortfall::Fault(fault) => fault.into(),
        })
    }

    /// Verifies the cases and solutions of the problem with this id.
    pub fn check(&self, id: &str, depth: Depth, caller: &Caller) -> anyhow::Result<Findings> {
        let engine = self.engine(caller)?;
        let problem = Prepared::for_checking(&engine, self.library()?.load(id)?)?;
        Ok(check(&engine, &problem, depth, caller.on)?)
    }
}

/// A valid input, the output that was pasted with it, and the answer of the reference or of a stored case.
fn examine(
    problem: &Problem,
    toolbox: &mut Toolbox,
    text: &str,
) -> anyhow::Result<(Input, Option<Answer>, Option<Answer>)> {
    let invalid = |why| anyhow!("invalid input: {why}");
    let advised = |why| match problem.signature.as_ref().and_then(|signature| stating::advice(signature, text)) {
        Some(advice) => invalid(format!("{why}\n  help: {advice}")),
        None => invalid(why),
    };
    let (input, pasted) = read_example(text, problem.signature.as_ref()).map_err(advised)?;
    toolbox.validate(&input)?.map_err(invalid)?;
    let known = match problem.reference {
        Some(_) => Some(toolbox.expected(&input)?),
        None => problem.case_for(input.clone())?.expected,
    };
    Ok((input, pasted, known))
}
