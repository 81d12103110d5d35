//! `--samples`, `--case` and `--input` run only what they name, and show nothing else.

use crate::support::{Desk, installed};

fn graded_ids(flags: &[&str]) -> Vec<String> {
    let desk = Desk::new();
    desk.write("a.py", "def findGameWinner(n): return True");
    let ran = desk.run(&[&["grade", "a.py", "--format", "json"], flags].concat());
    assert!(!ran.stdout.contains("large/"), "{}", ran.stdout);
    ran.json()["submissions"][0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_flag_runs_just_its_cases() {
    if installed("python3") {
        assert_eq!(graded_ids(&["--samples"]), ["sample/n1", "sample/n2", "sample/n3", "sample/n4"]);
        assert_eq!(graded_ids(&["--case", "small/n7", "--case", "sample/n2"]), ["sample/n2", "small/n7"]);
        assert_eq!(graded_ids(&["--case", "small"]).len(), 9);
        assert_eq!(graded_ids(&["--input", "n = 97"]), ["input/given"]);
    }
}

#[test]
fn a_bad_selection_is_wrong_usage() {
    let desk = Desk::new();
    desk.write("1145.py", "");
    desk.run(&["grade", "1145.py", "--case", "nothing"]).exits(2).notes("no case `nothing`");
    desk.run(&["grade", "1145.py", "--input", "root = [1], n = 3, x = 1"]).exits(2).notes("--input");
    desk.run(&["grade", "1145.py", "--input", "Input: root = [1], n = 1, x = 1\nOutput: true"])
        .exits(2)
        .notes("not the right answer");
}

#[test]
fn slips_are_named() {
    if installed("python3") {
        let desk = Desk::new();
        desk.write("2005.py", " \n").write("a.py", "def findGameWinner(n): return True");
        desk.run(&["grade", "2005.py"]).exits(1).prints("the file is empty; `findGameWinner` was expected");
        desk.run(&["grade", "a.py", "--case", "n1"]).exits(2).notes("did you mean `sample/n1`?");
        let misdirected = desk.run(&["grade", "a.py", "--problem", "1145", "--samples"]);
        misdirected.notes("looks like an answer to fibonacci-tree-game").notes("not the full verdict");
    }
}
