use serde_json::{Value, json};

use crate::*;

#[test]
fn the_page_needs_no_script_for_its_statistics_and_no_other_file() {
    let page = written(&session()).read("out/index.html");
    assert_in_order(
        &page,
        &[
            "href=\"feedback/c01.html\"",
            "not counted: c01/fib_1.py",
            "override; measured 12.5",
            "Solved by 1 of 3",
            "would pass 60% of the cases",
            "Cases that most people failed",
            "sample/n1",
            "c03/plan.docx",
            "Python 3.11.2",
        ],
    );
    assert!(
        ![" src=", "<link rel=\"stylesheet", "@import", "url(", "href=\"http"].iter().any(|load| page.contains(load))
    );
    assert!(!printed(&session(), "html").contains("href=\"feedback/"), "printed alone, it has no feedback pages");
}

/// 300 candidates by 2 problems. Each has a long source, and prints something different on every case.
fn noisy_class(cases: usize) -> Value {
    let id = |case: usize| format!("large/n{case}");
    let problem = |name: &str| {
        let cases = (0..cases).map(|case| json!({"id": id(case), "group": "large", "input": "n = 1", "size": case}));
        json!({"id": name, "title": name, "cases": cases.collect::<Vec<_>>()})
    };
    let submission = |number: usize| {
        let printed = |case| format!("{number} {case} {}", "<".repeat(600));
        let results = (0..cases).map(|case| json!({"id": id(case), "verdict": "WA", "printed": printed(case)}));
        json!({
            "candidate": format!("c{}", number / 2), "problem": if number.is_multiple_of(2) { "p" } else { "q" },
            "file": format!("{number}.py"), "language": "python", "verdict": "WA", "score": 0.0, "passed": 0,
            "total": cases, "source": format!("# file {number}\n{}", "x = a < b\n".repeat(1500)),
            "cases": results.collect::<Vec<_>>(),
        })
    };
    json!({"format": 1, "problems": [problem("p"), problem("q")], "submissions": (0..600).map(submission).collect::<Vec<_>>()})
}

#[test]
fn a_large_class_that_prints_a_lot_still_makes_a_small_page() {
    let page = printed(&noisy_class(6), "html");
    // The rest of the 10 MB is for what grows with the number of cases: their times and drawings.
    assert!(page.len() < 7_000_000, "{} bytes", page.len());
    assert!(
        page.contains("# file 599") && page.contains("599 0 "),
        "every source and smallest failure keeps its start"
    );
}
