//! What users stored must open whole in every later release. The files under `format-1/` and
//! `release-0.1/` were written by the first one, and are never edited.

mod support;

use serde_json::json;
use support::Desk;

#[test]
fn a_workspace_of_format_1_grades_as_it_did() {
    let desk = Desk::new();
    let results = desk.copy("tests/format-1", "").run(&["batch", "session", "--format", "json"]).exits(0).json();
    let submissions = results["submissions"].as_array().unwrap();
    let scores: Vec<_> = submissions.iter().map(|result| json!([result["verdict"], result["score"]])).collect();
    assert_eq!(json!(scores), json!([["AC", 100.0], ["WA", 62.5], ["WA", 25.0], ["WA", 75.0], ["MISSING", 0.0]]));
    assert_eq!(submissions[2]["mistake"]["hint"], "Where does the range start?");
    let second = json!({"id": "c02", "name": "Second candidate", "notes": "Try one element.", "score_override": 70.0, "reveal": true});
    assert_eq!((&results["session"]["candidates"][1], &results["session"]["counting"]), (&second, &json!("last")));
}

fn desk_with_released_shards() -> Desk {
    let desk = Desk::new();
    desk.copy("tests/format-1", "").copy("tests/release-0.1", "old");
    desk
}

#[test]
fn released_shards_merge_with_each_other_and_with_new_ones() {
    let desk = desk_with_released_shards();
    let old = desk.run(&["report", "old/part-1.json", "old/part-2.json", "--format", "csv"]);
    assert_eq!(old.exits(0).stderr, "");
    let regrade = || desk.run(&["batch", "session", "--shard", "2/2", "--out", "new"]).exits(0).stdout.clone();
    regrade();
    let mixed = desk.run(&["report", "old/part-1.json", "new", "--format", "csv"]);
    assert_eq!(mixed.exits(0).notes("cannot be compared").stdout, old.stdout);

    desk.write("problems/spread/cases/more.toml", "[[case]]\ninput = { nums = [7, 9] }\nexpected = 2");
    regrade();
    desk.run(&["report", "old/part-1.json", "new"]).exits(2).notes("different versions of spread");
}

#[test]
fn a_released_report_folder_is_regraded_without_a_move() {
    let desk = desk_with_released_shards();
    desk.write("out/results.json", desk.read("old/part-1.json"));
    desk.run(&["batch", "session", "--shard", "1/2", "--out", "out"]).exits(0).prints("No verdict or score has moved");
}

#[test]
fn the_fingerprint_of_a_problem_stays_the_same_from_release_to_release() {
    let results = desk_with_released_shards().run(&["batch", "session", "--format", "json"]).exits(0).json();
    let problem = &results["problems"][0];
    assert_eq!(json!([problem["hash_version"], problem["hash"]]), json!([1, "47c91d5aaee44d35113185ee9ede3b28"]));
}
