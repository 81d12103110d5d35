//! `deskjudge new`

use serde_json::json;

use super::making::{Code, account};
use super::progress::follow;
use super::{Exit, Shared, output};
use crate::service::workspace::NewProblem;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The name of its folder, such as two-sum
    id: String,
    #[command(flatten)]
    code: Code,
    /// The name that people see [default: from the id]
    #[arg(long)]
    title: Option<String>,
    /// A constraint as a page writes it, such as '1 <= nums.length <= 10^5'; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    rule: Vec<String>,
    /// A sample as pasted from a problem page; may be repeated [default: a placeholder]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    example: Vec<String>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let (id, description, examples) = (&self.id, self.code.description()?, self.example.clone());
        let new = NewProblem { id: id.clone(), title: self.title, description, rules: self.rule, examples };
        let made = follow("making the problem", |caller| shared.service().new_problem(new, caller))?;
        if json {
            let mut fields = serde_json::to_value(&made)?;
            fields["made"] = json!(made.files);
            output::print_json(&fields)?;
            return Ok(Exit::Success);
        }
        let files: String = made.files.iter().map(|path| format!("made {path}\n")).collect();
        output::print(&(files + &account(&made)))?;
        let sample = if self.example.is_empty() { "replace the placeholder sample, " } else { "" };
        let cases =
            if made.suite.is_some() { String::new() } else { format!("add cases with `deskjudge add {id} INPUT`, ") };
        output::note(&format!("Next: write the statement, {sample}{cases}and run `deskjudge check {id}`."));
        Ok(Exit::Success)
    }
}
