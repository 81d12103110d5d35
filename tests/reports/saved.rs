use serde_json::{Value, json};

use crate::*;

#[test]
fn format_1_opens_and_loses_nothing() {
    let again: Value = serde_json::from_str(&written(&session()).read("out/results.json")).unwrap();
    assert_holds(&again, &session(), "");
}

/// Later releases may add fields.
fn assert_holds(new: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => {
            for (key, old) in fields {
                assert_holds(&new[key], old, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            for (at, old) in items.iter().enumerate() {
                assert_holds(&new[at], old, &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

#[test]
fn reports_depend_on_the_saved_results_alone() {
    let desk = written(&session());
    desk.run(&["report", "out/results.json", "--out", "again"]).exits(0);
    for file in ["results.json", "results.csv", "summary.md", "junit.xml", "index.html", "feedback/c02.html"] {
        assert!(desk.read(&format!("out/{file}")) == desk.read(&format!("again/{file}")), "{file} differs");
    }
}

#[test]
fn a_file_with_only_the_required_fields_renders_in_every_format() {
    let results = json!({"format": 1, "submissions": [{
        "candidate": "c01", "problem": "p", "file": "c01/p.py", "language": "python", "verdict": "WA",
        "score": 0.0, "passed": 0, "total": 1, "cases": [{"id": "sample/n1", "verdict": "WA"}]}]});
    for format in ["text", "json", "markdown", "junit", "html", "gradescope", "csv"] {
        let report = printed(&results, format);
        assert!(report.contains("WA") || report.contains("wrong answer"), "{format}: {report}");
    }
}

#[test]
fn a_newer_format_is_refused_by_name_whatever_else_has_changed() {
    for newer in [json!({"format": 2, "submissions": []}), json!({"submissions": "elsewhere", "format": 2})] {
        desk_with(&newer).run(&["report", "saved.json"]).exits(2).notes("format 2").notes("upgrade");
    }
}

#[test]
fn half_a_file_is_refused_with_its_name() {
    Desk::new()
        .write("cut.json", &FORMAT_1[..200])
        .run(&["report", "cut.json"])
        .exits(2)
        .notes("cut.json")
        .notes("line");
}
