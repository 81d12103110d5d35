//! Checkers under each convention. Only a clear yes is `AC`.

use crate::echo_problem;
use crate::support::installed;

/// The verdict and message when the checker is `script`, the answer `a` and the output `A`.
fn checked(convention: &str, script: &str) -> (String, String) {
    let settings =
        format!("[compare]\nchecker = 'check.py'\nchecker_convention = '{convention}'\nchecker_args = ['flag']");
    let desk = echo_problem(&settings, &[("sample", &["a"])]);
    let prelude = "import sys\nread = lambda at: open(sys.argv[at]).read().strip()\nassert sys.argv[4:] == ['flag']\n";
    desk.write("problems/echo/check.py", format!("{prelude}{script}")).write("echo.py", "print('A')");
    let ran = desk.run(&["grade", "echo.py", "--format", "json"]);
    let result = &ran.json()["submissions"][0];
    assert_eq!(
        (ran.code == Some(3), result["score"].is_null()),
        (result["verdict"] == "JE", result["verdict"] == "JE")
    );
    (
        result["verdict"].as_str().unwrap().to_owned(),
        result["cases"][0]["message"].as_str().unwrap_or_default().to_owned(),
    )
}

fn holds(convention: &str, table: &[(&str, &str, &str)]) {
    for (script, verdict, said) in table.iter().filter(|_| installed("python3")) {
        let (given, message) = checked(convention, script);
        assert!(given == *verdict && message.contains(said), "{script}: {given} {message}");
    }
}

#[test]
fn our_convention_prints_its_verdict() {
    holds(
        "deskjudge",
        &[
            ("assert (read(1), read(2), read(3)) == ('a', 'A', 'a'); print('AC')", "AC", ""),
            ("print('WA not lower case')", "WA", "not lower case"),
            ("pass", "JE", "print AC or WA"),
            ("print('AC'); 1 / 0", "JE", "ZeroDivisionError"),
            ("(", "JE", "cannot be built"),
        ],
    );
}

#[test]
fn icpc_exits_with_42_or_43() {
    holds(
        "icpc",
        &[
            ("assert (read(1), read(2), input()) == ('a', 'a', 'A'); exit(42)", "AC", ""),
            ("open(sys.argv[3] + 'teammessage.txt', 'w').write('too loud'); exit(43)", "WA", "too loud"),
            ("exit(0)", "JE", "42"),
            ("exit(1)", "JE", "42"),
        ],
    );
}

#[test]
fn testlib_exits_with_0_to_3() {
    holds(
        "testlib",
        &[
            ("assert (read(1), read(2), read(3)) == ('a', 'A', 'a')", "AC", ""),
            ("exit('wrong answer: too loud')", "WA", "too loud"),
            ("exit(2)", "WA", ""),
            ("exit(3)", "JE", "code 3"),
            ("1 / 0", "JE", "ZeroDivisionError"),
        ],
    );
}

#[test]
fn a_checker_finds_the_header_beside_it() {
    if installed("gcc") {
        let desk = echo_problem("[compare]\nchecker = 'check.c'\nchecker_convention = 'icpc'", &[("sample", &["a"])]);
        desk.write("problems/echo/check.c", "#include \"codes.h\"\nint main(void) { return YES; }");
        desk.write("problems/echo/codes.h", "#define YES 42").write("echo.answers.toml", "'sample/a' = 'other'");
        desk.run(&["grade", "echo.answers.toml"]).exits(0);
    }
}

#[test]
fn testlibs_partial_results_are_never_accepted() {
    let says = |text: &str, code: u8| format!("print('{text}', file=sys.stderr); exit({code})");
    holds(
        "testlib",
        &[
            (&says("partially correct (0) no", 0), "WA", "score of 0"),
            (&says("points 0 no", 7), "WA", "score of 0"),
            (&says("points 0.5 half", 7), "JE", "the score 0.5"),
            (&says("ok 3 points", 0), "AC", ""),
        ],
    );
}
