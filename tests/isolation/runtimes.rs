//! `--isolate` where a runtime would serve many cases, and in a regrade.

use std::collections::HashSet;

use crate::desk;
use crate::support::installed;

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
