//! The session that ships with the project.

use crate::support::{Desk, installed, repository};
use crate::{assert_ungraded, batch, marks};

#[test]
fn the_demo_shows_every_kind_the_common_verdicts_and_named_mistakes() {
    if !["python3", "cc", "javac", "node", "rustc", "perl"].into_iter().all(installed) {
        return;
    }
    let results = batch(&Desk::new(), repository("submissions/demo").to_str().unwrap(), &[]);
    let verdicts: Vec<_> = marks(&results).iter().map(|mark| mark.rsplit(' ').next().unwrap().to_owned()).collect();
    assert_eq!(verdicts, ["AC", "AC", "WA", "WA", "AC", "MISSING", "RE", "AC", "MISSING", "TLE", "CE", "AC"]);
    let submissions = results["submissions"].as_array().unwrap();
    for kind in ["outputs", "function", "program", "plugin"] {
        assert!(submissions.iter().any(|it| it["kind"] == kind), "{kind}");
    }
    for mistake in ["parent side", "n % 3", ">= n / 2"] {
        let names = |it: &serde_json::Value| it["mistake"]["name"].as_str().is_some_and(|name| name.contains(mistake));
        assert!(submissions.iter().any(names), "{mistake}");
    }
    assert_ungraded(&results, &[("c05/notes.txt", "not an answer file")]);
}
