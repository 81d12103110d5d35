//! `deskjudge gen`

use std::collections::HashMap;

use super::answers::note_new_group;
use super::progress::follow;
use super::shared::positive;
use super::{Exit, Shared, output};
use crate::author::add::{self, Appended};
use crate::author::generate::Plan;
use crate::report::words::count;
use crate::service::authoring::Made;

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
    let json = shared.wants_json()?;
    anyhow::ensure!(!(json && arguments.dry_run), "--dry-run prints TOML; leave out `--format json`");

    let Arguments { group, seed, .. } = arguments;
    let plan =
        Plan { group, count: arguments.count as usize, seed: *seed, max_size: arguments.max_size.map(usize::from) };
    let made =
        follow("generating", |caller| shared.service().generate(&arguments.problem, &plan, arguments.dry_run, caller))?;
    if made.cases.len() < plan.count {
        let found = count(made.cases.len(), "valid input");
        output::note(&format!("note: only {found} turned up that the problem does not have yet"));
    }
    let Some(appended @ Appended { file, added, duplicates, .. }) = &made.appended else {
        output::print(&add::to_toml(&made.new_cases(), made.problem.signature.as_ref())?)?;
        return Ok(Exit::Success);
    };
    if json {
        output::print_json(
            &serde_json::json!({ "problem": made.problem.id, "file": file, "seed": seed, "added": added, "duplicates": duplicates }),
        )?;
    } else if added.is_empty() && !duplicates.is_empty() {
        output::print(&format!("{file} already has the cases of seed {seed}; another --seed gives others\n"))?;
    } else if added.is_empty() {
        output::print(&format!("nothing was added (seed {seed})\n"))?;
    } else {
        output::print(&format!("added {} to {file} (seed {seed})\n{}", count(added.len(), "case"), spread(&made)))?;
    }
    note_new_group(appended);
    Ok(Exit::Success)
}

/// A line on the sizes and answers of the new cases.
fn spread(Made { problem, cases, .. }: &Made) -> String {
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
    format!("sizes {} to {}; answers: {answers}\n", problem.size_of(&first.input), problem.size_of(&last.input))
}
