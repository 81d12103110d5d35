//! `session.toml`, and the flags that decide scores and exit codes.

use serde_json::json;

use crate::support::{Desk, installed};
use crate::{RIGHT, answers, batch, desk, marks};

#[test]
fn the_roster_names_people_and_whoever_is_absent_is_missing() {
    let desk = desk();
    let settings = "title = 'Round'\nproblems = [7001]\nroster = ['c1', 2]\nreveal = true\n\
                    [candidates.C1]\nname = 'First Sample'\nnotes = 'n'\nscore_override = 5\nreveal = false\n";
    desk.write("s/session.toml", settings).write("s/first_sample_double.answers.toml", answers(2, 6));
    desk.write("s/c3/double.answers.toml", answers(2, 6));
    let ran = desk.run(&["batch", "s", "--format", "json"]);
    let results = ran.exits(0).notes("not on the roster, but graded: c3").json();
    assert_eq!(marks(&results), ["2 double MISSING", "c1 double AC", "c3 double AC"]);
    assert_eq!(results["session"]["title"], "Round");
    let candidates = json!([
        {"id": "2", "reveal": true},
        {"id": "c1", "name": "First Sample", "notes": "n", "score_override": 5.0},
        {"id": "c3", "reveal": true},
    ]);
    assert_eq!(results["session"]["candidates"], candidates);
    assert!(desk.path("deskjudge-report/feedback/c1.html").is_file());
}

#[test]
fn the_best_or_the_last_attempt_counts_whatever_the_files_ages() {
    let desk = desk();
    for (name, hidden) in [("double_v10", 0), ("double_v2", 6), ("double", 0)] {
        desk.write(&format!("s/c1/{name}.answers.toml"), answers(2, hidden));
    }
    let best = batch(&desk, "s", &[]);
    assert_eq!(best["submissions"].as_array().unwrap().len(), 3);
    assert_eq!(marks(&best), ["c1 double AC"]);
    desk.write("other.toml", "attempts = 'last'");
    assert_eq!(marks(&batch(&desk, "s", &["--session", "other.toml"])), ["c1 double WA"]);
}

#[test]
fn fail_under_looks_at_the_weighted_total_and_its_override() {
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(2, 6)).write("s/c1/square.answers.toml", answers(0, 0));
    desk.write("s/session.toml", "[weights]\n7001 = 3");
    desk.run(&["batch", "s", "--fail-under", "75"]).exits(0);
    desk.run(&["batch", "s", "--fail-under", "76"]).exits(1).notes("c1 scored 75");
    desk.write("s/session.toml", "[candidates.c1]\nscore_override = 80");
    desk.run(&["batch", "s", "--fail-under", "76"]).exits(0);
}

#[test]
fn every_mistake_in_the_settings_is_reported_with_its_line() {
    let desk = desk();
    let settings = "titel = 'x'\nproblems = ['doubel']\nroster = ['c1', 'C1']\n[weights]\nsquare = -1\n\
                    [candidates.c1]\nscore_override = 101\n";
    let ran = desk.write("s/session.toml", settings).run(&["batch", "s"]);
    ran.exits(2).notes("did you mean `title`?").notes("did you mean `double`?");
    for line in [1, 2, 3, 5, 7] {
        ran.notes(&format!("session.toml:{line}:"));
    }
    desk.write("s/session.toml", "format = 2\nnew = 1").run(&["batch", "s"]).exits(2).notes("format 2");
}

#[test]
fn a_reference_replaces_the_expected_answers_and_is_recorded() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    let tutorial = RIGHT.replace("% 6 != 1", "% 3 != 0");
    desk.write("s/c1/fib.py", &tutorial).write("tutorial.py", &tutorial);
    assert_eq!(marks(&batch(&desk, "s", &[])), ["c1 fibonacci-tree-game WA"]);
    let results = batch(&desk, "s", &["--reference", "tutorial.py"]);
    assert_eq!(marks(&results), ["c1 fibonacci-tree-game AC"]);
    assert_eq!(results["problems"][0]["reference_override"], "tutorial.py");
}

#[test]
fn a_judge_error_exits_with_3_after_the_reports_are_written() {
    if !installed("python3") {
        return;
    }
    let desk = desk();
    let manifest = desk.read("problems/double/problem.toml") + "[compare]\nchecker = 'check.py'\n";
    desk.write("problems/double/problem.toml", manifest).write("problems/double/check.py", "raise SystemExit(9)");
    desk.write("s/c1/double.answers.toml", answers(2, 7)).run(&["batch", "s", "--out", "out"]).exits(3);
    assert!(desk.read("out/results.json").contains("\"JE\""));
}

#[test]
fn a_language_that_is_not_installed_is_skipped_and_the_batch_goes_on() {
    let desk = desk();
    desk.write("s/c1/double.go", "package main\nfunc main() {}").write("s/c2/double.answers.toml", answers(2, 6));
    let mut command = desk.command(&["batch", "s", "--format", "json"]);
    let ran = crate::support::Ran::from(command.env("PATH", desk.path("empty")).output().unwrap());
    let results = ran.exits(0).json();
    assert_eq!(marks(&results), ["c1 double SKIP", "c2 double AC"]);
    assert!(results["submissions"][0]["score"].is_null());
}
