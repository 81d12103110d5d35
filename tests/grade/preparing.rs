//! What a problem's reference and validators say is found out once.

use serde_json::Value;

use crate::support::{Desk, installed};
use crate::{echo_problem, verdicts};

/// The expected answers as an answer sheet is marked against them.
fn expected(desk: &Desk) -> Vec<Value> {
    let result = desk.write("echo.answers.toml", "").grade(&["echo.answers.toml"]);
    result["cases"].as_array().unwrap().iter().map(|case| case["expected"].clone()).collect()
}

#[test]
fn a_reference_runs_once_for_each_input_until_it_is_edited() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem("reference = 'clock.py'", &[]);
    // It answers differently on every run; the long answer is kept in a file of its own.
    let clock = "import time\nprint(time.time_ns(), 'x' * int(input()))";
    desk.write("problems/echo/clock.py", clock)
        .write("problems/echo/cases/a.toml", "case = [{input = 1}, {input = 99999}]");
    let first = expected(&desk);
    desk.write("problems/echo/cases/b.toml", "case = [{input = 2}]");
    assert_eq!(expected(&desk)[..2], first);
    desk.write("problems/echo/clock.py", format!("{clock} # edited"));
    assert_ne!(expected(&desk)[0], first[0]);
}

#[test]
fn a_case_that_the_validator_refuses_is_named_and_does_not_count() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem("validator = 'valid.py'", &[("sample", &["a", "b"]), ("odd", &["bad"])]);
    desk.write("problems/echo/valid.py", "assert len(input()) == 1").write("echo.py", "print(input()[0])");
    desk.run(&["grade", "echo.py"]).exits(0).notes("odd/bad is not a valid input").prints("score 100, 2 of 2");
    desk.run(&["check"]).exits(1).prints("odd/bad is not a valid input");
    desk.write("problems/echo/valid.py", "input()");
    assert_eq!(verdicts(&desk.grade(&["echo.py"])), ["AC", "AC", "WA"]);
    desk.write("problems/echo/valid.py", "assert False");
    desk.run(&["grade", "echo.py"]).exits(2).notes("every case is refused");
}

#[test]
fn a_folder_is_graded_whatever_litter_it_holds_but_no_link_leads_out_of_it() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem("", &[("sample", &["a"])]);
    desk.write("work/main.py", "print(input())").write("work/.venv/bin/activate", "");
    std::os::unix::fs::symlink("/bin/sh", desk.path("work/.venv/bin/python")).unwrap();
    assert_eq!(desk.grade(&["work"])["verdict"], "AC");
    std::os::unix::fs::symlink(desk.path("problems/echo/cases/sample.toml"), desk.path("work/key")).unwrap();
    desk.run(&["grade", "work"]).exits(1).prints("`key`: the link leads outside the folder");
}
