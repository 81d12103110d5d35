//! What users stored must open whole in every later release. The files under `format-1/` were
//! written by the first one, and are never edited.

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
