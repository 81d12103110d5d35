//! `deskjudge import`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::progress::follow;
use super::{Exit, Shared, output};
use crate::author::import::{Imported, Request};
use crate::author::scaffold::parse_signature;

use crate::report::words::count;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A package or a folder of NAME.in and NAME.out (or a zip of either), a .json file, or a page saved as text
    path: PathBuf,
    /// The new problem's id [default: from its folder or its title]
    #[arg(long)]
    id: Option<String>,
    /// For a saved page: the function, as LeetCode's Python, Java or C++ starter declares it
    #[arg(long, value_name = "LINE")]
    signature: Option<String>,
    /// The time limit [default: the source's, else derived from its accepted solutions]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let json = shared.wants_json()?;
    let signature = arguments.signature.as_deref().map(parse_signature).transpose();
    let request = Request {
        path: &arguments.path,

        id: arguments.id.as_deref(),
        signature: signature.map_err(anyhow::Error::msg).context("--signature")?,
        time_limit: arguments.time_limit,
    };
    let imported = follow("running the package's solutions", |caller| shared.service().import(&request, caller))?;
    if json { output::print_json(&imported) } else { output::print(&describe(&imported)) }?;

    Ok(Exit::Success)
}

fn describe(imported: &Imported) -> String {
    let Imported { id, folder, cases, solutions, notes, left_out } = imported;
    let mut text = format!("Imported {folder}: {}, {}\n", count(*cases, "case"), count(*solutions, "solution"));
    for (heading, lines) in [("Notes", notes), ("Not carried over", left_out)] {
        if !lines.is_empty() {
            text += &format!("\n{heading}:\n");
            text.extend(lines.iter().map(|line| format!("  - {}\n", line.replace('\n', "\n    "))));
        }
    }
    text + &format!("\nNext: deskjudge check {id}\n")
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "use a number of seconds, such as 2 or 0.5".to_owned())
}
