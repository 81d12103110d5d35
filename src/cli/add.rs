//! `deskjudge add`

use anyhow::{Context, anyhow, bail};
use serde_json::json;

use super::answers;
use super::{Exit, Shared, output};
use crate::author::add::{self, NewCase};
use crate::judge::Examiner;
use crate::problem::{Group, Problem};
use crate::value::{Answer, Input};

/// The most characters of an answer in a message.
const SHOWN: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The problem's id, alias or title
    problem: String,
    /// The input as pasted from a problem page, with or without its output, or - to read standard input
    #[arg(required = true, allow_negative_numbers = true)]
    input: Vec<String>,
    /// The group to add it to [default: extra, or sample if the problem has no cases]
    #[arg(long, short)]
    group: Option<String>,
    /// The case's name [default: a short hash of the input]
    #[arg(long)]
    name: Option<String>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let (json, library) = (shared.wants_json()?, shared.library()?);
        let problem = library.load_draft(&library.find(&self.problem)?.id)?;
        add::writable(&problem)?;
        let (input, pasted) = answers::read_input(&self.input, &problem)?;
        let expected = settle(&problem, &input, pasted, shared)?;
        let group = self.group.as_deref().unwrap_or(if problem.cases.is_empty() { Group::SAMPLE } else { "extra" });
        let case = NewCase { name: self.name, input, expected: Some(expected.clone()) };
        let appended = add::append(&problem, group, &[case])?;
        let (added, duplicate) = (appended.added.first(), appended.duplicates.first());
        if json {
            let (file, expected) = (added.map(|_| &appended.file), answers::to_json(&expected)?);
            output::print_json(
                &json!({ "id": added.or(duplicate), "added": added.is_some(), "file": file, "expected": expected }),
            )?;
        } else if let Some(id) = added {
            output::print(&format!(
                "added {id} to {}, expecting {}\n",
                appended.file,
                expected.preview(SHOWN).trim_end()
            ))?;
        } else if let Some(id) = duplicate {
            output::print(&format!("not added: a duplicate of {id}\n"))?;
        }
        if added.is_some() {
            note_new_group(&problem, group);
        }
        Ok(Exit::Success)
    }
}

/// Says so if `group`, which has been added to, is one that `problem` did not have.
pub fn note_new_group(problem: &Problem, group: &str) {
    if !problem.cases.is_empty() && problem.groups.iter().all(|known| known.name != group) {
        output::note(&format!(
            "note: `{group}` is a new group, so it changes scores; weigh it under [groups] in problem.toml"
        ));
    }
}

/// The answer to store: the reference's, which a pasted output must agree with, or else that output.
fn settle(problem: &Problem, input: &Input, pasted: Option<Answer>, shared: &Shared) -> anyhow::Result<Answer> {
    let engine = shared.engine()?;
    let mut examiner = Examiner::new(&engine, problem);
    examiner.validate(input)?.map_err(|why| anyhow!("invalid input: {why}"))?;
    let (expected, source) = match (&problem.reference, problem.case_for(input.clone())?.expected) {
        (Some(_), _) => (examiner.expected(input)?, "the reference answers"),
        (None, Some(stored)) => (stored, "a stored case with this input expects"),
        (None, None) => {
            return pasted.context("the problem has no `reference` to give the answer; paste it after `Output:`");
        }
    };
    if let Some(pasted) = pasted
        && let Some(difference) = examiner.agrees(input, &expected, &pasted)?
    {
        let why = answers::explanation(problem, input).unwrap_or(difference.message);
        let (pasted, expected) = (pasted.preview(SHOWN), expected.preview(SHOWN));
        bail!(
            "not added: the pasted output is {}, but {source} {}\n{}",
            pasted.trim_end(),
            expected.trim_end(),
            why.trim_end()
        );
    }
    Ok(expected)
}
