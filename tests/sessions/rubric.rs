//! The rubric, marks, notes and overrides.

use serde_json::json;

use crate::support::Desk;
use crate::{answers, batch, desk};

const SETTINGS: &str = r#"
date = 2026-03-02
[weights]
double = 3
[rubric]
testing = { max = 2 }
clarity = { max = 4, description = "Explains the idea first." }
[candidates.c1]
email = "c1@example.org"
marks = { Clarity = 3.5, testing = 1 }
notes = "Well paced."
private_notes = "SECRET-overall"
[candidates.c1.problems.7001]
notes = "Only a typo."
private_notes = "SECRET-double"
score_override = 80
[candidates.c2]
marks = { clarity = 1 }
"#;

/// `c1` gets half of `double` and all of `square`; `c2` all of `double`; `c3` has no marks.
fn marked() -> Desk {
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(2, 0)).write("s/c1/square.answers.toml", answers(1, 9));
    desk.write("s/c2/double.answers.toml", answers(2, 6)).write("s/c3/double.answers.toml", answers(0, 0));
    desk.write("s/session.toml", SETTINGS);
    desk
}

#[test]
fn the_results_hold_the_rubric_in_its_order_and_all_that_was_said() {
    let session = batch(&marked(), "s", &[])["session"].take();
    assert_eq!(session["date"], "2026-03-02");
    let rubric = json!([
        {"name": "testing", "max": 2.0},
        {"name": "clarity", "max": 4.0, "description": "Explains the idea first."},
    ]);
    assert_eq!(session["rubric"], rubric);
    let first = json!({
        "id": "c1", "email": "c1@example.org", "marks": {"clarity": 3.5, "testing": 1.0},
        "notes": "Well paced.", "private_notes": "SECRET-overall",
        "problems": {"double": {"notes": "Only a typo.", "private_notes": "SECRET-double", "score_override": 80.0}},
    });
    assert_eq!(session["candidates"][0], first);
}

#[test]
fn a_problems_override_counts_in_the_total_by_its_weight_and_marks_do_not() {
    let desk = marked();
    let ran = desk.run(&["batch", "s", "--fail-under", "86"]);
    ran.exits(1).notes("c1 scored 85,").prints("(override 80)").prints("85 (override; measured 62.5)");
    ran.prints("4.5/6").prints("1/4 (incomplete)").prints("c1, double: Only a typo.");
    desk.write("s/session.toml", SETTINGS.replace("email =", "score_override = 10\nemail ="));
    desk.run(&["batch", "s"]).exits(0).prints("10 (override; measured 62.5)");
}

#[test]
fn every_mistake_in_the_marks_is_reported_with_its_line() {
    let settings = "problems = ['double']\ndate = '3/2/26'\n[rubric]\nclarity = { max = 4 }\npace = { max = 0 }\n\
                    style = 3\n[candidates.c1]\nmarks = { clarty = 3 }\nemail = 'c1 at home'\n\
                    [candidates.c2]\nmarks = { clarity = 5 }\n[candidates.c2.problems.square]\nscore_override = nan\n";
    let ran = marked().write("s/session.toml", settings).run(&["batch", "s"]);
    ran.exits(2).notes("did you mean `clarity`?").notes("from 0 to 4").notes("{ max = 4 }");
    for line in [2, 5, 6, 8, 9, 11, 12, 13] {
        ran.notes(&format!("session.toml:{line}:"));
    }
}
