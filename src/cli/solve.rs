//! `deskjudge solve`

use serde_json::json;

use super::progress::follow;
use super::{Exit, Shared, answers, output};
use crate::service::authoring::Solved;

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
        let (json, text) = (shared.wants_json()?, answers::text_of(&self.input)?);
        let Solved { problem, input, answer } =
            follow("solving", |caller| shared.service().solve(&self.problem, &text, caller))?;
        let explanation = if self.explain { problem.explain(&input) } else { None };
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
