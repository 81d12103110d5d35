//! When a runtime serves many cases and when it must not, and `--isolate` in a regrade.

use std::collections::HashSet;

use crate::desk;
use crate::support::{Desk, installed};

fn gives_each_case_a_process(tool: &str, file: &str, code: &str) {
    if !installed(tool) {
        return;
    }
    let desk = desk(3);
    desk.write(file, code);
    let processes = |flags: &[&str]| {
        let result = desk.grade(&[&[file, "--jobs", "1"], flags].concat());
        assert_eq!(result["verdict"], "AC", "{result:#}");
        let printed = result["cases"].as_array().unwrap().iter().map(|case| case["printed"].to_string());
        printed.collect::<HashSet<_>>().len()
    };
    assert_eq!((processes(&[]), processes(&["--isolate"])), (1, 3));
}

#[test]
fn java_gives_each_case_a_process() {
    let code = "class Solution { int f(TreeNode root, int n) {
        System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime());
        return n;
    } }";
    gives_each_case_a_process("javac", "a.java", code);
}

#[test]
fn javascript_gives_each_case_a_process() {
    gives_each_case_a_process("node", "a.js", "function f(root, n) { console.log(process.pid); return n; }");
}

#[test]
fn a_regrade_reuses_only_results_of_the_same_mode() {
    if !installed("python3") {
        return;
    }
    let desk = desk(1);
    desk.write("class/c01/p.py", "import time\ndef f(root, n):\n    print(time.time_ns())\n    return n");
    let printed = |flags: &[&str]| {
        let results = desk.run(&[&["batch", "class", "--format", "json"], flags].concat()).json();
        results["submissions"][0]["cases"][0]["printed"].as_str().unwrap().to_owned()
    };
    let [first, again, isolated, isolated_again] = [&[][..], &[], &["--isolate"], &["--isolate"]].map(printed);
    assert_eq!((&first, &isolated), (&again, &isolated_again));
    assert_ne!(first, isolated);
}

/// How many processes gave the results. Each case prints the id of its own.
fn processes(desk: &Desk, code: &str) -> usize {
    let result = desk.write("a.java", code).grade(&["a.java", "--jobs", "1"]);
    HashSet::<_>::from_iter(result["cases"].as_array().unwrap().iter().map(|case| case["printed"].to_string())).len()
}

#[test]
fn each_failure_runs_alone_only_if_the_file_could_leave_something_behind() {
    if installed("javac") {
        let desk = desk(6);
        let wrong = "class Solution { int f(TreeNode root, int n) {
            System.out.println(ProcessHandle.current().pid());
            return -n;
        } }";
        for code in [wrong, &wrong.replace("-n", "root.left.left.val")] {
            assert_eq!(processes(&desk, code), 1);
            assert_eq!(processes(&desk, &code.replace("return", "System.setProperty(\"a\", \"b\"); return")), 6);
        }
        assert_eq!(processes(&desk, &wrong.replace("-n;", "g(n); } int g(int n) { return g(n) + 1;")), 6);
    }
}

#[test]
fn large_cases_share_a_runtime_but_gain_no_memory_by_that() {
    if !installed("javac") {
        return;
    }
    let desk = desk(1);
    let case = |n: usize| format!("[[case]]\ninput = 'root = {:?}, n = {n}'\nexpected = {n}\n", vec![1_000_000; n]);
    desk.write("problems/p/cases/sample.toml", [1, 40_000, 2].map(case).concat());
    let holding = |mib: usize| {
        format!(
            "class Solution {{ int f(TreeNode root, int n) {{
                System.out.println(ProcessHandle.current().pid());
                byte[][] held = new byte[n == 2 ? {mib} * 16 : 0][1 << 16];
                return held.length < 0 ? 0 : n;
            }} }}"
        )
    };
    let growing = desk.write("a.java", holding(170)).grade(&["a.java", "--jobs", "1"]);
    assert_eq!([0, 1, 2].map(|at| growing["cases"][at]["verdict"].as_str().unwrap()), ["AC", "AC", "MLE"]);
    desk.write("problems/p/problem.toml", desk.read("problems/p/problem.toml").replace("64MiB", "256MiB"));
    assert_eq!(processes(&desk, &holding(1)), 1);
}

#[test]
fn supplied_functions_and_round_trips_need_no_runtime_for_each_case() {
    if !installed("node") || !installed("python3") {
        return;
    }
    let desk = Desk::new();
    let printed = |problem: &str, code: &str| {
        let result = desk.write("a.js", code).grade(&["a.js", "--problem", problem, "--case", "edges", "--jobs", "1"]);
        assert_eq!(result["verdict"], "AC", "{result:#}");
        let cases = result["cases"].as_array().unwrap();
        assert!(cases.len() > 2);
        HashSet::<_>::from_iter(
            cases.iter().flat_map(|case| case["printed"].as_str().unwrap().lines().map(str::to_owned)),
        )
        .len()
    };
    let search = "var solution = (isBad) => (n) => {
        console.log(process.pid);
        let low = 1;
        while (low < n) { const middle = Math.floor((low + n) / 2); if (isBad(middle)) n = middle; else low = middle + 1; }
        return low;
    };";
    assert_eq!(printed("first-bad-version", search), 1);
    let codec = "function serialize(root) { console.log(process.pid); return JSON.stringify(root); }
        function deserialize(text) { console.log(process.pid); return JSON.parse(text); }";
    assert_eq!(printed("serialize-and-deserialize-binary-tree", codec), 2);
}
