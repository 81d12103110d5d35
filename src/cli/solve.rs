//! `deskjudge solve`

use anyhow::{Context, anyhow};
use serde_json::json;

use super::answers;
use super::{Exit, Shared, output};
use crate::judge::Examiner;
use crate::problem::Problem;
use crate::value::{Answer, Input};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The problem's id, alias or title
    problem: String,
    /// The input, such as 'root = [1,2,3], n = 3, x = 1', or - to read it from standard input
    #[arg(required = true, allow_negative_numbers = true)]
    input: Vec<String>,
    /// Also show why, for the built-in games
    #[arg(long)]
    explain: bool,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let (json, library) = (shared.wants_json()?, shared.library()?);
        let problem = library.load_draft(&library.find(&self.problem)?.id)?;
        let (input, _) = answers::read_input(&self.input, &problem)?;
        let answer = answer(&problem, &input, shared)?;
        let explanation = self.explain.then(|| answers::explanation(&problem, &input)).flatten();
        if self.explain && explanation.is_none() {
            output::note("note: only a built-in reference can explain its answer");
        }
        if json {
            let (input, answer) = (input.preview(problem.signature.as_ref(), usize::MAX), answers::to_json(&answer)?);
            output::print_json(
                &json!({ "problem": problem.id, "input": input, "answer": answer, "explanation": explanation }),
            )?;
        } else {
            let why = explanation.map(|text| format!("\n{}\n", text.trim_end())).unwrap_or_default();
            output::print(&(answer.to_stdout().to_text()? + &why))?;
        }
        Ok(Exit::Success)
    }
}

fn answer(problem: &Problem, input: &Input, shared: &Shared) -> anyhow::Result<Answer> {
    if problem.reference.is_none() || (problem.game().is_some() && problem.validators.is_empty()) {
        let known = problem.case_for(input.clone())?.expected;
        return known.context("the problem has no `reference`, and no stored case has this input");
    }
    let engine = shared.engine()?;
    let mut examiner = Examiner::new(&engine, problem);
    examiner.validate(input)?.map_err(|why| anyhow!("invalid input: {why}"))?;
    Ok(examiner.expected(input)?)
}
