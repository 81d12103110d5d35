//! `deskjudge show`

use anyhow::Context;
use serde_json::json;

use super::progress::follow;
use super::{Exit, Shared, answers, list, output};
use crate::problem::{Case, Problem};
use crate::report::words;
use crate::value::{Answer, Signature};

/// The most characters of a sample that are printed.
const SHOWN: usize = 2000;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The problem's id, alias or title
    problem: String,
    /// Print the interviewer's guide, which gives the solution away, and nothing else
    #[arg(long)]
    guide: bool,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let service = shared.service();
        let (json, library) = (shared.wants_json()?, service.library()?);
        let header = library.find(&self.problem)?;
        let problem = list::load(&library, &header.id)?;
        if self.guide {
            let guide = problem.guide()?.with_context(|| format!("{} has no guide.md", problem.id))?;
            if json {
                output::print_json(&guide)?;
            } else {
                output::print(&format!("# {}\n\n{guide}", problem.title))?;
            }
            return Ok(Exit::Success);
        }
        let mut summary = list::to_json(header, Some(problem.case_count()));
        let problem = follow("answering the samples", |caller| service.samples(problem, caller));
        let statement =
            problem.statement().with_context(|| format!("cannot read {}", problem.folder.show("statement.md")))?;
        if json {
            summary["statement"] = json!(statement);
            summary["signature"] = json!(problem.signature.as_ref().map(Signature::in_words));
            summary["time_limit_ms"] = json!(problem.limits.time.as_millis());
            summary["memory_limit_kib"] = json!(problem.limits.memory >> 10);
            summary["samples"] =
                problem.cases.iter().map(|case| sample_json(case, &problem)).collect::<Result<_, _>>()?;
            output::print_json(&summary)?;
        } else {
            output::print(&page(&problem, statement, header.complexity.as_deref()))?;
        }
        Ok(Exit::Success)
    }
}

fn sample_json(case: &Case<Option<Answer>>, problem: &Problem) -> std::io::Result<serde_json::Value> {
    let expected = case.expected.as_ref().map(answers::to_json).transpose()?;
    Ok(
        json!({ "id": case.id, "input": case.input.preview(problem.signature.as_ref(), usize::MAX), "expected": expected }),
    )
}

fn page(problem: &Problem, statement: Option<String>, target: Option<&str>) -> String {
    let statement = statement.unwrap_or_default();
    let heading =
        if statement.trim_start().starts_with("# ") { String::new() } else { format!("# {}\n\n", problem.title) };
    let task = problem
        .signature
        .as_ref()
        .map_or("Read standard input, and print to standard output.".to_owned(), Signature::in_words);
    let limits = words::limits(problem.limits.time.as_secs_f64() * 1000.0, problem.limits.memory, target);
    let mut page = format!("{heading}{statement}").trim().to_owned();
    page += &format!("\n\n## What to write\n\n{task}\n\n{limits}\n");
    if !problem.cases.is_empty() {
        page += "\n## Samples\n";
    }
    let gap = if problem.signature.is_some() { ' ' } else { '\n' };
    for case in &problem.cases {
        page += &format!(
            "\n{}\nInput:{gap}{}\n",
            case.id,
            case.input.preview(problem.signature.as_ref(), SHOWN).trim_end()
        );
        if let Some(expected) = &case.expected {
            page += &format!("Output:{gap}{}\n", expected.preview(SHOWN).trim_end());
        }
    }
    page
}
