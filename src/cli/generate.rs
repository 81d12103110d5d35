//! `deskjudge gen`

use std::collections::HashMap;

use super::add::note_new_group;
use super::progress::Progress;
use super::shared::positive;
use super::{Exit, Shared, output};
use crate::author::add::{self, NewCase};
use crate::author::generate::{Generated, Plan, generate};
use crate::judge::{Event, Examiner};
use crate::report::words::count;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The problem's id, alias or title
    problem: String,
    /// How many cases to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The group to append them to
    #[arg(long, short, default_value = "generated")]
    group: String,
    /// The size of the largest input [default: what the constraints allow, else 100]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_size: Option<std::num::NonZeroUsize>,
    /// Print the cases as TOML and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let (json, library) = (shared.wants_json()?, shared.library()?);
    let problem = library.load_draft(&library.find(&arguments.problem)?.id)?;
    anyhow::ensure!(!(json && arguments.dry_run), "--dry-run prints TOML; leave out `--format json`");
    if !arguments.dry_run {
        add::writable(&problem)?;
    }
    let Arguments { group, seed, .. } = arguments;
    let plan =
        Plan { group, count: arguments.count as usize, seed: *seed, max_size: arguments.max_size.map(usize::from) };
    let engine = shared.engine()?;
    let made = {
        let progress = Progress::new("generating");
        progress.on(&Event::Planned { cases: plan.count });
        generate(&problem, &mut Examiner::new(&engine, &problem), &plan, || progress.on(&Event::Advanced { cases: 1 }))?
    };
    if made.len() < plan.count {
        output::note(&format!(
            "note: only {} turned up that the problem does not have yet",
            count(made.len(), "valid input")
        ));
    }
    let new_case =
        |case: &Generated| NewCase { name: None, input: case.input.clone(), expected: Some(case.expected.clone()) };
    let cases: Vec<_> = made.iter().map(new_case).collect();
    if arguments.dry_run {
        output::print(&add::to_toml(&cases, problem.signature.as_ref())?)?;
        return Ok(Exit::Success);
    }
    let add::Appended { file, added, duplicates } = add::append(&problem, group, &cases)?;
    if json {
        output::print_json(
            &serde_json::json!({ "problem": problem.id, "file": file, "seed": seed, "added": added, "duplicates": duplicates }),
        )?;
    } else if added.is_empty() && !duplicates.is_empty() {
        output::print(&format!("{file} already has the cases of seed {seed}; another --seed gives others\n"))?;
    } else if added.is_empty() {
        output::print(&format!("nothing was added (seed {seed})\n"))?;
    } else {
        output::print(&format!("added {} to {file} (seed {seed})\n{}", count(added.len(), "case"), spread(&made)))?;
    }
    if !added.is_empty() {
        note_new_group(&problem, group);
    }
    Ok(Exit::Success)
}

/// A line on the sizes and answers of `cases`, which are in order of size.
fn spread(cases: &[Generated]) -> String {
    let (Some(first), Some(last)) = (cases.first(), cases.last()) else { return String::new() };
    let mut uses: HashMap<_, (usize, String)> = HashMap::new();
    for case in cases {
        let shown = || (0, case.expected.preview(20).trim_end().replace('\n', " "));
        uses.entry(case.expected.fingerprint().ok()).or_insert_with(shown).0 += 1;
    }
    let mut answers: Vec<_> = uses.into_values().collect();
    answers.sort_by(|a, b| b.cmp(a));
    let answers = match answers.len() {
        ..=3 => answers.iter().map(|(uses, answer)| format!("{uses} × {answer}")).collect::<Vec<_>>().join(", "),
        many => format!("{many} different ones"),
    };
    format!("sizes {} to {}; answers: {answers}\n", first.input.size(), last.input.size())
}
