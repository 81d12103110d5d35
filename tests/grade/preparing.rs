//! What a problem's reference and validators say is found out once.

use serde_json::Value;

use crate::support::{Desk, Ran, installed};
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
    let desk = echo_problem("validator = 'valid.py'", &[("sample", &["a", "b"]), ("odd", &["c", "bad"])]);
    desk.write("problems/echo/valid.py", "assert len(input()) == 1").write("echo.py", "print(input()[0])");
    desk.run(&["grade", "echo.py"]).exits(0).notes("odd/bad is not a valid input").prints("3 of 3");
    desk.run(&["check"]).exits(1).prints("odd/bad is not a valid input");
    desk.write("problems/echo/valid.py", "input()");
    assert_eq!(verdicts(&desk.grade(&["echo.py"])), ["AC", "AC", "AC", "WA"]);
    desk.write("problems/echo/valid.py", "assert input() in 'ab'");
    desk.run(&["grade", "echo.py"]).exits(2).notes("in the group odd, every case is refused");
}

#[test]
fn a_validator_that_fails_stops_the_grading_every_time() {
    if !installed("python3") {
        return;
    }
    let settings = "validator = 'valid.py'";
    let desk = echo_problem(settings, &[("sample", &["a"]), ("hidden", &["b", "c"])]);
    desk.write("s/c01/echo.py", "print('a')");
    for (source, why) in
        [("if input() == 'c': TYPO", "NameError"), ("def (", "SyntaxError"), ("import absent", "absent")]
    {
        desk.write("problems/echo/valid.py", source);
        for command in [&["batch", "s", "--out", "out"][..], &["grade", "s/c01/echo.py"], &["check"]] {
            let ran = desk.run(command);
            assert!(ran.code != Some(0) && (ran.stdout + &ran.stderr).contains(why), "{command:?} {source}");
        }
        assert!(!desk.path("out/results.json").exists());
    }
}

#[test]
fn a_script_that_breaks_has_refused_nothing() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem("validator = 'valid'", &[("sample", &["a", "b"])]);
    desk.write("echo.answers.toml", "'sample/a' = 'a'").write("problems/echo/valid/inner.py", "TYPO");
    for (command, code) in [
        ("echo 'cannot run: 2 letters' >&2; exit 1", 0),
        ("python3 -c 'assert False'", 0),
        ("python3 inner.py", 2),
        ("no-such-command", 2),
        (": ${UNSET?}", 2),
    ] {
        desk.write("problems/echo/valid/run", format!("#!/bin/sh\nread line\n[ $line = a ] && exit 0\n{command}\n"));
        let told = if code == 0 { "sample/b is not a valid input" } else { "the validator valid crashed" };
        desk.run(&["grade", "echo.answers.toml"]).exits(code).notes(told);
    }
}

#[test]
fn a_process_that_has_met_a_hidden_case_serves_no_visible_one() {
    if !installed("java") {
        return;
    }
    let desk = Desk::new();
    let function = "[function]\nname = 'f'\nparams = [{ name = 'n', type = 'int' }]\nreturns = 'int'";
    desk.write("problems/p/problem.toml", format!("{function}\n[groups]\nhidden = {{}}\nopen = {{ visible = true }}"));
    desk.write("problems/p/cases/hidden.toml", "case = [{ input = '987', expected = 0 }]");
    desk.write("problems/p/cases/open.toml", "case = [{ input = '1', expected = 0 }]");
    let body = "System.out.print(System.setProperty(\"last\", \"\" + n)); return 0;";
    desk.write("p.java", format!("class Solution {{ int f(int n) {{ {body} }} }}"));
    assert_eq!(desk.grade(&["p.java", "--jobs", "1"])["cases"][1]["printed"], "null");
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

/// A problem whose function gives back a map of lists, on an input that differs each time that it is generated.
fn generated(rule: &str) -> String {
    format!(
        "format = 1\nreference = 'right.py'\ngenerator = 'make.py'\nrules = ['{rule}']\n[function]\nname = 'f'\n\
         params = [{{ name = 'head', type = 'ListNode' }}, {{ name = 'ids', type = 'map<int,int>' }}]\nreturns = 'map<int,int>'"
    )
}

#[test]
fn a_made_input_is_kept_until_it_is_damaged_or_the_rules_change() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    let right = "def f(head, ids): return {key + 1: head.val for key in ids}";
    desk.write("problems/p/problem.toml", generated("1 <= head.length"))
        .write("problems/p/make.py", "import time\nprint([time.time_ns() % 10**9] * 9000, {7: 1}, sep='\\n')")
        .write("problems/p/right.py", right)
        .write("problems/p/cases/large.toml", "[[recipe]]\nname = 'made'\nsizes = [9000]")
        .write("p.py", right);
    let grade = || {
        Ran::from(
            desk.command(&["grade", "p.py", "--format", "json"])
                .env("DESKJUDGE_CACHE", desk.path("cache"))
                .output()
                .unwrap(),
        )
    };
    let answer = || {
        let result = grade().json()["submissions"][0].take();
        assert_eq!(result["verdict"], "AC", "{result}");
        result["cases"][0]["actual"]["8"].as_i64().unwrap()
    };
    let first = answer();
    assert_eq!(answer(), first);
    let damage = |is_wanted: fn(&str) -> bool| {
        let files = walkdir::WalkDir::new(desk.path("cache")).into_iter().map(|entry| entry.unwrap().into_path());
        let long = files.filter(|path| {
            std::fs::read_to_string(path).is_ok_and(|it| it.len() > 50_000 && it.starts_with('[') && is_wanted(&it))
        });
        assert_eq!(long.map(|path| std::fs::write(path, "[[5],[-1],0,[7,1]]\n").unwrap()).count(), 1);
    };
    damage(|request| request.starts_with("[["));
    assert_eq!(answer(), first);
    damage(|input| !input.starts_with("[["));
    assert_ne!(answer(), first);
    desk.write("problems/p/problem.toml", generated("head.length <= 100"));
    grade().exits(2).notes("large/made-9000");
}

#[test]
fn the_expected_answer_itself_passes_only_if_todays_checker_accepts_it() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem("[compare]\nchecker = 'check.py'", &[("all", &["good", "bad"])]);
    let checker = |word: &str| format!("import sys\nprint('AC' if '{word}' in open(sys.argv[2]).read() else 'WA')");
    desk.write("problems/echo/check.py", checker("good")).write("echo.py", "print(input())");
    for _ in 0..2 {
        assert_eq!(verdicts(&desk.grade(&["echo.py"])), ["AC", "WA"]);
    }
    desk.write("problems/echo/check.py", checker("bad"));
    assert_eq!(verdicts(&desk.grade(&["echo.py"])), ["WA", "AC"]);
}
