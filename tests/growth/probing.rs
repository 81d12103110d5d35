//! Which inputs a submission is measured on, and what ends the measuring.

use serde_json::Value;

use crate::support::{Desk, installed};
use crate::{RIGHT, desk_with};

fn graded(desk: &Desk, code: &str) -> Value {
    desk.write("total.py", code).grade(&["total.py", "--complexity"])
}

fn largest(result: &Value) -> u64 {
    result["complexity"]["points"].as_array().unwrap().last().unwrap()["size"].as_u64().unwrap()
}

fn note(result: &Value) -> &str {
    result["complexity"]["note"].as_str().unwrap()
}

#[test]
fn inputs_keep_to_the_constraints_unless_the_problem_allows_more() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("");
    let within = graded(&desk, RIGHT);
    assert_eq!((largest(&within), &within["complexity"]["space"]), (10, &"unclear".into()));
    assert_eq!(desk.grade(&["total.py"]).get("complexity"), None);
    assert_eq!(largest(&graded(&desk_with("[growth]\nmax_size = 64"), RIGHT)), 64);
}

#[test]
fn a_failure_beyond_the_constraints_ends_the_measuring_and_costs_nothing() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("[growth]\nmax_size = 64");
    for (beyond, verdict) in [("-1", "WA"), ("1 // 0", "RE")] {
        let result =
            graded(&desk, &format!("def total(nums):\n    return sum(nums) if len(nums) < 20 else {beyond}\n"));
        assert_eq!((result["verdict"].as_str(), result["score"].as_f64()), (Some("AC"), Some(100.0)));
        assert_eq!(largest(&result), 16);
        assert!(note(&result).starts_with(&format!("it got {verdict} at size 32")), "{result}");
    }
}

#[test]
fn a_wrong_submission_is_not_measured() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write("total.py", "def total(nums):\n    return 3\n");
    desk.run(&["grade", "total.py", "--complexity"])
        .exits(1)
        .prints("Complexity: not measured: only code that is right");
}

#[test]
fn a_submission_that_is_only_too_slow_is_measured() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("[limits]\ntime = \"200ms\"");
    let result = graded(&desk, "def total(nums):\n    while nums in ([1, 2], [4]): pass\n    return sum(nums)\n");
    assert_eq!((result["verdict"].as_str(), result["passed"].as_u64()), (Some("TLE"), Some(0)));
    assert_eq!((largest(&result), result["complexity"]["grows"].as_str()), (10, Some("the size of nums")));
}

#[test]
fn a_reference_that_fails_beyond_the_constraints_ends_the_measuring_every_time() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("[growth]\nmax_size = 64");
    desk.write("problems/total/right.py", "def total(nums):\n    assert len(nums) < 20\n    return sum(nums)\n");
    for result in [graded(&desk, RIGHT), graded(&desk, RIGHT)] {
        assert!(largest(&result) == 16 && note(&result).starts_with("there is no input of size 32"), "{result}");
    }
}

#[test]
fn a_generator_gets_each_family_and_is_noticed_when_it_stops_growing() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("generator = \"make.py\"\n[growth]\nmax_size = 64\nfamilies = [\"1\", \"7\"]");
    desk.write("problems/total/make.py", "import sys\nprint([int(sys.argv[3])] * min(int(sys.argv[2]), 32))\n");
    assert_eq!(note(&graded(&desk, RIGHT)), "the inputs stop growing before size 64");
    let picky = graded(&desk, "def total(nums):\n    return 0 if nums[:8] == [7] * 8 else sum(nums)\n");
    assert!(note(&picky).starts_with("it got WA at size 8 (7)"), "{picky}");
}

#[test]
fn a_regrade_reuses_measurements_until_the_code_or_the_inputs_change() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("");
    desk.write("s/session.toml", "complexity = true\n").write("s/c01/total.py", RIGHT);
    let regraded_time = || {
        let mut results = desk.run(&["batch", "s", "--out", "out", "--format", "json"]).exits(0).json();
        let found = &mut results["submissions"][0]["complexity"];
        assert!(!found["reference"].as_array().unwrap().is_empty());
        let time = std::mem::replace(&mut found["points"][0]["cpu_ms"], 123456.0.into());
        desk.write("out/results.json", results.to_string());
        time
    };
    assert_ne!(regraded_time(), 123456.0);
    assert_eq!(regraded_time(), 123456.0);
    desk.write("s/c01/total.py", format!("{RIGHT}# changed\n"));
    assert_ne!(regraded_time(), 123456.0);
    desk.write("problems/total/problem.toml", desk.read("problems/total/problem.toml") + "[growth]\nmax_size = 20\n");
    assert_ne!(regraded_time(), 123456.0);
}

#[test]
fn a_mistake_in_the_growth_table_is_named() {
    for (line, message) in [
        ("grows = \"num\"", "there is no parameter `num`"),
        ("max_size = 1000000000", "`max_size` is out of range"),
        ("families = [\"sorted\"]", "families need a generator"),
    ] {
        desk_with(&format!("[growth]\n{line}")).run(&["show", "total"]).exits(2).notes(message);
    }
}

#[test]
fn check_measures_a_solution_that_declares_its_growth() {
    if !installed("python3") {
        return;
    }
    let desk = desk_with("[[solutions]]\nfile = \"right.py\"\nverdict = \"AC\"\nspace = \"linear\"");
    let ran = desk.run(&["check", "total"]);
    ran.exits(0).prints("right.py declares linear space, which could not be confirmed");
}

/// Python's memory is counted exactly, so these bands do not depend on the machine.
#[test]
fn check_confirms_a_true_declaration_and_fails_a_false_one() {
    if !installed("python3") {
        return;
    }
    let declaring = |band| {
        desk_with(&format!(
            "[growth]\nmax_size = 512\n[[solutions]]\nfile = \"right.py\"\nverdict = \"AC\"\nspace = \"{band}\""
        ))
    };
    declaring("sublinear").run(&["check", "total"]).exits(0).prints("AC   sublinear space");
    let desk = declaring("linear");
    desk.run(&["check", "total"]).exits(1).prints("right.py declares linear space, but it measures as sublinear");
    desk.run(&["check", "total", "--no-complexity"]).exits(0);
}

#[test]
fn a_runtime_gets_its_measuring_flags_only_while_it_is_measured() {
    if !installed("node") {
        return;
    }
    let code =
        "const total = (nums) => nums.reduce((a, b) => a + b, +process.execArgv.includes('--single-threaded-gc'))";
    let result = desk_with("").write("total.js", code).grade(&["total.js", "--complexity"]);
    assert_eq!(result["verdict"], "AC");
    assert!(note(&result).starts_with("it got WA at size"), "{result}");
}
