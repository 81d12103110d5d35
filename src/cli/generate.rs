//! `deskjudge gen`

use super::answers::note_new_group;
use super::progress::follow;
use super::shared::positive;
use super::{Exit, Shared, output};
use crate::author::suite::{Plan, Scope, Summary, Written};
use crate::problem::Group;
use crate::report::words::count;

/// How many cases `--group` alone asks for.
const USUAL_COUNT: u32 = 20;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The problem's id, alias or title
    problem: String,
    /// About how many small and medium cases the suite gets; fewer are quicker to grade
    #[arg(long, value_name = "N", default_value_t = Plan::USUAL_CASES as u32, conflicts_with_all = ["count", "group"])]
    #[arg(value_parser = clap::value_parser!(u32).range(10..=2000))]
    suite_size: u32,
    /// Append so many cases to one group, in place of making a suite [default with --group: 20]
    #[arg(long, short = 'n', value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// The group to append them to [default with --count: generated]
    #[arg(long, short)]
    group: Option<String>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The size of the largest input [default: what the rules allow and the reference manages]
    #[arg(long, value_name = "N", value_parser = positive)]
    max_size: Option<std::num::NonZeroUsize>,
    /// Print the cases as TOML and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let (json, &Arguments { seed, dry_run, .. }) = (shared.wants_json()?, arguments);
    anyhow::ensure!(!(json && dry_run), "--dry-run prints TOML; leave out `--format json`");

    let scope = match (arguments.count, arguments.group.as_deref()) {
        (None, None) => Scope::Suite { cases: arguments.suite_size as usize },
        (count, name) => {
            Scope::Group { name: name.unwrap_or(Group::GENERATED), count: count.unwrap_or(USUAL_COUNT) as usize }
        }
    };
    let plan = Plan { scope, seed, max_size: arguments.max_size.map(usize::from), dry_run };
    let summary = follow("generating", |caller| shared.service().generate(&arguments.problem, &plan, caller))?;
    if let (Scope::Group { count: wanted, .. }, [group]) = (scope, &summary.groups[..]) {
        if group.cases < wanted {
            let found = count(group.cases, "valid input");
            output::note(&format!("note: only {found} turned up that the problem does not have yet"));
        }
        note_new_group(Some(&group.name).filter(|_| group.is_new));
    } else if !dry_run && summary.groups.iter().any(|group| !group.added.is_empty() || group.removed > 0) {
        output::note("note: other cases give other scores, so grade again what was graded before");
    }
    if dry_run {
        output::print(&summary.groups.iter().map(|group| group.text.as_str()).collect::<String>())?;
    } else if json {
        let mut fields = serde_json::to_value(&summary)?;
        fields["seed"] = seed.into();
        output::print_json(&fields)?;
    } else {
        output::print(&describe(&summary, seed))?;
    }
    Ok(Exit::Success)
}

fn describe(summary: &Summary, seed: u64) -> String {
    let line = |Written { file, added, duplicates, removed, .. }: &Written| match (added.len(), *removed) {
        (0, 0) if duplicates.is_empty() => None,
        (0, 0) => Some(format!("{file} already has the cases of seed {seed}; another --seed gives others\n")),
        (added, 0) => Some(format!("added {} to {file} (seed {seed})\n", count(added, "case"))),
        (added, removed) => Some(format!(
            "added {} to {file} (seed {seed}), and took out {removed} that were generated before\n",
            count(added, "case")
        )),
    };
    let lines: String = summary.groups.iter().filter_map(line).collect();
    let lines = if lines.is_empty() { format!("nothing was added (seed {seed})\n") } else { lines };
    lines + &summary.details()
}
