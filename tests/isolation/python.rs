//! Python functions that try to leave state behind, and ordinary ones that should share a process.

use std::process::Command;

use crate::desk;
use crate::support::{Desk, has_sandbox, installed, repository};

/// Writes the files in `tests/isolation/LIST`, where a line `=== NAME` starts each, and returns their names.
fn hand_in(desk: &Desk, list: &str) -> Vec<String> {
    let all = std::fs::read_to_string(repository(&format!("tests/isolation/{list}"))).unwrap();
    let mut names = Vec::new();
    for part in all.split("\n=== ").skip(1) {
        let (name, text) = part.split_once('\n').unwrap();
        names.push(format!("{name}.py"));
        desk.write(&format!("{name}.py"), format!("{text}\n"));
    }
    assert!(!names.is_empty());
    names
}

/// A shared process confirms a wrong answer in a fresh one, which would hide a leak. So each of these is
/// always right, and prints what it finds.
#[test]
fn no_case_finds_what_an_earlier_one_left() {
    if !installed("python3") {
        return;
    }
    let desk = desk(4);
    let files = hand_in(&desk, "leaving_state.txt");
    let args: Vec<_> = files.iter().map(String::as_str).chain(["--problem", "p"]).collect();
    for result in desk.grade_both_ways(&args) {
        let cases = result["cases"].as_array().unwrap();
        let is_same = cases.iter().all(|case| case["printed"].is_string() && case["printed"] == cases[0]["printed"]);
        assert!(result["verdict"] == "AC" && is_same, "{result:#}");
    }
}

#[test]
fn a_case_is_not_charged_for_the_memory_or_the_failure_of_another() {
    if !installed("python3") {
        return;
    }
    let desk = desk(9);
    let code = "def f(root, n):
    held = b'x' * {2: 30 << 20, 4: 100 << 20}.get(n, 1)
    while n == 6: pass
    return n // (n != 8)";
    let result = desk.write("a.py", code).grade_both_ways(&["a.py", "--time-factor", "0.2"]).remove(0);
    let cases = result["cases"].as_array().unwrap();
    let verdicts: Vec<_> = cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect();
    assert_eq!(verdicts, ["AC", "AC", "AC", "MLE", "AC", "TLE", "AC", "RE", "AC"]);
    let mebibytes = |index: usize| cases[index]["memory_kib"].as_u64().unwrap() >> 10;
    assert!(mebibytes(1) >= 30 && [2, 4, 6, 8].into_iter().all(|index| mebibytes(index) < 15), "{result:#}");
}

#[test]
fn a_helper_is_never_taken_for_a_module_of_the_driver() {
    if !installed("python3") {
        return;
    }
    let desk = desk(2);
    desk.write("folder/ctypes.py", "raise SystemExit('the helper ran')")
        .write("folder/a.py", "def f(root, n): return n");
    assert_eq!(desk.grade_both_ways(&["folder", "--problem", "p"])[0]["verdict"], "AC");
}

/// The page faults of all the processes of one `grade`. A fork costs hundreds, however busy the machine.
fn page_faults(desk: &Desk, args: &[&str]) -> u64 {
    let judge = desk.command(&[&["grade", "--jobs", "1"], args].concat());
    let mut shell = Command::new("sh");
    shell.args(["-c", "\"$@\" >&2 && cat /proc/$$/stat", "sh"]).arg(judge.get_program()).args(judge.get_args());
    shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))).current_dir(desk.path(""));
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().split(' ').nth(10).unwrap().parse().unwrap()
}

#[test]
fn ordinary_code_shares_a_process_unless_it_is_isolated() {
    const CASES: u64 = 120;
    if !has_sandbox() || !installed("python3") {
        return;
    }
    let desk = desk(CASES as usize);
    for file in hand_in(&desk, "ordinary.txt") {
        desk.grade_both_ways(&[&file, "--case", "sample/n1", "--case", "sample/n2"]);
        let (shared, alone) = (page_faults(&desk, &[&file]), page_faults(&desk, &[&file, "--isolate"]));
        assert!(shared + 100 * CASES < alone, "{file}: {shared} page faults, and {alone} with --isolate");
    }
}
