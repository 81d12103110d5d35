//! Every Python solution of the built-in problems, right or wrong.

use std::fs;
use std::path::Path;

use crate::support::{Desk, installed, repository};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Grades every `parts`th problem, from the one at `first`.
fn compare(first: usize, parts: usize) {
    if !installed("python3") {
        return;
    }
    let (desk, problems) = (Desk::new(), repository("problems"));
    let mut compared = 0;
    for id in names_in(&problems).into_iter().skip(first).step_by(parts) {
        let solutions = problems.join(&id).join("solutions");
        let files = names_in(&solutions).into_iter().filter(|name| name.ends_with(".py"));
        let mut args: Vec<_> = files.map(|name| solutions.join(name).display().to_string()).collect();
        if args.is_empty() {
            continue;
        }
        compared += args.len();
        // A large case has its own process in both modes, and hundreds of generated ones show no more than dozens do.
        let cases = problems.join(&id).join("cases");
        let is_few =
            |name: &&String| fs::read_to_string(cases.join(name)).unwrap_or_default().matches("gen-").count() < 100;
        for group in names_in(&cases).iter().filter(|name| !name.starts_with("large")).filter(is_few) {
            args.extend(["--case".to_owned(), group.trim_end_matches(".toml").to_owned()]);
        }
        args.extend(
            ["--problem", &id, "--problems", problems.to_str().unwrap(), "--time-factor", "0.05"].map(str::to_owned),
        );
        desk.grade_both_ways(&args.iter().map(String::as_str).collect::<Vec<_>>());
    }
    assert!(compared > 30, "only {compared} solutions were found");
}

#[test]
fn the_first_half_comes_out_alike() {
    compare(0, 2);
}

#[test]
fn the_second_half_comes_out_alike() {
    compare(1, 2);
}
