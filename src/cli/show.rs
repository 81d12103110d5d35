//! `deskjudge show`

use anyhow::Context;
use serde_json::json;

use super::progress::follow;
use super::{Exit, Shared, answers, list, output};
use crate::problem::{Case, Problem};
use crate::text::byte_size;
use crate::value::{Answer, Function, Param, Returns, Role, Signature, Type};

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
            summary["signature"] = json!(problem.signature.as_ref().map(declaration));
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
    let task =
        problem.signature.as_ref().map_or("Read standard input, and print to standard output.".to_owned(), declaration);
    let (time, memory) = (problem.limits.time, byte_size(problem.limits.memory));
    let mut page = format!("{heading}{statement}").trim().to_owned();
    page += &format!("\n\n## What to write\n\n{task}\n\nEach case may take {time:?} and {memory}.\n");
    if let Some(target) = target {
        page += &format!("Aim for {target}.\n");
    }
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

/// A signature in no particular language.
fn declaration(signature: &Signature) -> String {
    match signature {
        Signature::Function(function) => function_declaration(function),
        Signature::Class(class) => {
            let mut text = format!("class {}", call(&class.name, &class.constructor, None));
            for method in &class.methods {
                text += &format!("\n    {}", call(&method.name, &method.params, method.returns.as_ref()));
            }
            text
        }
    }
}

/// The call as a solution sees it.
fn call(name: &str, params: &[Param], returns: Option<&Type>) -> String {
    let mut passed = Vec::new();
    for param in params {
        let ty = match &param.role {
            Role::Passed => param.ty.to_string(),
            Role::NodeOf(index) => params[*index].ty.to_string(),
            Role::Supplies(class) => class.clone(),
            Role::Withheld | Role::CycleOf(_) | Role::SharedTailOf(_) => continue,
        };
        passed.push(format!("{}: {ty}", param.called.as_ref().unwrap_or(&param.name)));
    }
    format!("{name}({}){}", passed.join(", "), returns.map(|ty| format!(" -> {ty}")).unwrap_or_default())
}

fn function_declaration(function: &Function) -> String {
    let Function { name, params, returns, round_trip, supplied } = function;
    let plain = |returns: Option<&Type>| call(name, params, returns);
    let mut text = match (round_trip, returns) {
        (Some(trip), _) => {
            let back = function.result_type().map(Type::to_string).unwrap_or_default();
            let (class, there) = (&trip.class, plain(Some(&trip.through)));
            format!("class {class}\n    {there}\n    {}({}) -> {back}, which undoes {name}", trip.back, trip.through)
        }
        (_, Returns::Value(ty)) => plain(Some(ty)),
        (_, Returns::InPlace(at)) => format!("{}, which changes {}", plain(None), params[*at].name),
        (_, Returns::Length(at)) => format!("{} -> int, how many elements of {} count", plain(None), params[*at].name),
        (_, Returns::Label(ty)) => format!("{}, a given node, which the samples name by its value", plain(Some(ty))),
        (_, Returns::Position(ty)) => format!("{}, a given node, which the samples name by its index", plain(Some(ty))),
        (_, Returns::Copy(ty)) => format!("{}, a deep copy", plain(Some(ty))),
        (_, Returns::Supplied(_)) => plain(None),
    };
    for param in params {
        let meaning = match &param.role {
            Role::Passed => continue,
            Role::Withheld => "is not passed".to_owned(),
            Role::NodeOf(at) => format!("is the value of the node of {} that is passed", params[*at].name),
            Role::CycleOf(at) => format!("is the index to which the tail of {} links, or -1", params[*at].name),
            Role::SharedTailOf(at) => format!("counts the nodes of {} before the shared tail", params[*at].name),
            Role::Supplies(class) => format!("is reached only through the {class}"),
        };
        text += &format!("\nIn the samples, {} {meaning}.", param.name);
    }
    if let Some(supplied) = supplied {
        for method in &supplied.functions {
            text += &format!("\nYou may call {}.", call(&method.name, &method.params, method.returns.as_ref()));
        }
        if let Some(most) = supplied.max_calls {
            text += &format!("\nEach case allows {most} calls.");
        }
    }
    text
}
