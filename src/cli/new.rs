//! `deskjudge new`

use std::path::PathBuf;

use serde_json::json;

use super::progress::follow;
use super::{Exit, Shared, output};
use crate::author::stating::{Description, Setting};
use crate::service::workspace::NewProblem;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The name of its folder, such as two-sum
    id: String,
    /// LeetCode's Python, Java or C++ starter with its comments, or a file that holds it [default: a standard-input problem]
    #[arg(long, value_name = "CODE")]
    signature: Option<String>,
    /// What the starter cannot say, as a key of problem.toml, such as pos.cycle_of=head; may be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "signature")]
    set: Vec<Setting>,
    /// The name that people see [default: from the id]
    #[arg(long)]
    title: Option<String>,
    /// A right solution in any language, which is tried on the samples, is copied in and gives the expected answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A sample as pasted from a problem page; may be repeated [default: a placeholder]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    example: Vec<String>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let signature = self.signature.map(|starter| Description { starter, settings: self.set });
        let (id, examples) = (&self.id, self.example.clone());
        let new = NewProblem { id: id.clone(), title: self.title, signature, reference: self.reference, examples };
        let made = follow("trying the reference", |caller| shared.service().new_problem(new, caller))?;
        if json {
            output::print_json(&json!({ "id": id, "made": made }))?;
            return Ok(Exit::Success);
        }
        output::print(&made.iter().map(|path| format!("made {path}\n")).collect::<String>())?;
        let sample = if self.example.is_empty() { "replace the placeholder sample, " } else { "" };
        output::note(&format!(
            "Next: write the statement, {sample}add cases with `deskjudge add {id} INPUT`, and run `deskjudge check {id}`."
        ));
        Ok(Exit::Success)
    }
}
