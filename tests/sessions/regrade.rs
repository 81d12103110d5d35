//! A second batch into the same folder.

use std::os::unix::fs::MetadataExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::installed;
use crate::{answers, batch, desk, marks};

/// What it prints differs on every run, which shows whether a case was run or reused.
const NOISY: &str = "import os\ndef doubleIt(n):\n    print(os.urandom(8).hex())\n    return 0\n";

fn printed(result: &Value) -> Vec<&str> {
    result["cases"].as_array().unwrap().iter().map(|case| case["printed"].as_str().unwrap()).collect()
}

#[test]
fn only_what_changed_is_run_again() {
    if !installed("python3") {
        return;
    }
    let desk = desk();
    desk.write("s/c1/double.py", NOISY);
    let run = |flags| batch(&desk, "s", flags)["submissions"][0].take();
    let first = run(&[]);
    let inode = || desk.path("out/index.html").metadata().unwrap().ino();
    let before = inode();
    assert_eq!(run(&[]), first);
    assert_eq!(inode(), before, "an unchanged report is not written again");

    desk.write("problems/double/cases/hidden.toml", "[[case]]\nname = 'a'\ninput = { n = 4 }\nexpected = 8\n");
    let second = run(&[]);
    assert_eq!(printed(&second)[0], printed(&first)[0]);
    assert_ne!(printed(&second)[1], printed(&first)[1]);
    assert_ne!(printed(&run(&["--rerun"]))[0], printed(&first)[0]);
}

#[test]
fn whoever_moved_is_listed() {
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(0, 0)).write("s/c2/double.answers.toml", answers(2, 6));
    assert!(!desk.run(&["batch", "s"]).exits(0).stdout.contains("last batch"));
    desk.run(&["batch", "s"]).prints("No verdict or score has moved");
    let ran = desk.write("s/c1/double.answers.toml", answers(2, 6)).run(&["batch", "s"]);
    assert!(ran.stdout.ends_with("Moved since the last batch:\n  c1  double  WA 0 -> AC 100\n"), "{}", ran.stdout);
}

#[test]
fn a_killed_batch_loses_no_finished_submission() {
    if !installed("python3") {
        return;
    }
    let desk = desk();
    desk.write("s/c1/double.py", NOISY).write("s/c2/double.py", "import time\ndef doubleIt(n):\n    time.sleep(60)\n");
    let mut command = desk.command(&["batch", "s", "--out", "out", "--jobs", "1", "--time-factor", "20"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let journal = || std::fs::read_to_string(desk.path("out/.deskjudge/journal")).unwrap_or_default();
    let finished: Value = loop {
        assert!(child.try_wait().unwrap().is_none(), "the batch ended before it could be killed");
        match serde_json::from_str(&journal()) {
            Ok(result) => break result,
            Err(_) => std::thread::sleep(Duration::from_millis(20)),
        }
    };
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!desk.path("out/results.json").exists());

    desk.write("out/.deskjudge/journal", journal() + "\n{\"candidate\": \"cut o").write("s/c2/double.py", NOISY);
    let results = batch(&desk, "s", &["--time-factor", "20"]);
    assert_eq!(printed(&results["submissions"][0]), printed(&finished));
    assert_eq!(journal(), "");
}

#[test]
fn stale_pages_go_and_other_peoples_files_stay() {
    let desk = desk();
    for candidate in ["c1", "c2", "c3"] {
        desk.write(&format!("s/{candidate}_double.answers.toml"), answers(2, 6));
    }
    batch(&desk, "s", &[]);
    desk.write("out/feedback/c3.html", "edited").write("out/feedback/mine.html", "mine");
    for candidate in ["c2", "c3"] {
        std::fs::remove_file(desk.path(&format!("s/{candidate}_double.answers.toml"))).unwrap();
    }
    batch(&desk, "s", &[]);
    let exists = |name| desk.path(&format!("out/feedback/{name}.html")).exists();
    assert_eq!(["c1", "c2", "c3", "mine"].map(exists), [true, false, true, true]);
}

#[test]
fn a_folder_that_is_not_ours_to_write_is_refused() {
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(2, 6)).write("site/index.html", "mine").write("file", "");
    desk.run(&["batch", "s", "--out", "site"]).exits(2).notes("index.html is not from deskjudge");
    assert_eq!(desk.read("site/index.html"), "mine");
    desk.run(&["batch", "s", "--out", "file/out"]).exits(2).notes("cannot write reports to file/out");
}

#[test]
fn damaged_results_are_graded_again_and_newer_ones_are_kept() {
    let desk = desk();
    batch(desk.write("s/c1/double.answers.toml", answers(2, 6)), "s", &[]);
    desk.write("out/results.json", "{").run(&["batch", "s", "--out", "out"]).exits(0).notes("graded again");
    desk.write("out/results.json", r#"{"format": 2}"#).run(&["batch", "s", "--out", "out"]).exits(2).notes("format 2");
    assert_eq!(desk.read("out/results.json"), r#"{"format": 2}"#);
}

#[test]
fn a_second_batch_waits_for_the_first() {
    use std::io::{BufRead, BufReader};
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(2, 6)).write("out/.deskjudge/lock", "");
    let lock = std::fs::File::open(desk.path("out/.deskjudge/lock")).unwrap();
    lock.lock().unwrap();
    let mut command = desk.command(&["batch", "s", "--out", "out"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|line| line.unwrap().contains("waiting")));
    assert!(!desk.path("out/results.json").exists());
    lock.unlock().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(marks(&serde_json::from_str(&desk.read("out/results.json")).unwrap()), ["c1 double AC"]);
}
