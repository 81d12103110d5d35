//! `grade --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::support::Desk;

#[test]
fn each_save_is_graded_again() {
    let desk = Desk::new();
    desk.write("2005.answers.toml", "'sample/n1' = true");
    let mut command = desk.command(&["grade", "2005.answers.toml", "--case", "sample/n1", "--watch"]);
    let mut judge = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(judge.stdout.take().unwrap());
    std::thread::spawn(move || {
        for line in stdout.lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    let sees = |verdict: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok()).any(|line| line.starts_with(verdict))
    };
    let first = sees("WA");
    // As editors save: a new file takes the old one's place.
    desk.write("draft", "'sample/n1' = false");
    std::fs::rename(desk.path("draft"), desk.path("2005.answers.toml")).unwrap();
    let second = sees("AC");
    judge.kill().and_then(|()| judge.wait()).unwrap();
    assert_eq!((first, second), (true, true));
}
