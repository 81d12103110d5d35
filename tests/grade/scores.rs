//! How cases become a score, under either scheme.

use serde_json::Value;

use crate::support::{Desk, installed};
use crate::{echo_problem, verdicts};

const SPEED: &str = "[limits]\ntime = '50ms'\n[groups]\nsmall = {}\nlarge = { speed = true }\n";
const LONG: [&str; 3] = ["slow-long-1", "slow-long-2", "fine-long-3"];
/// Echoes a line, but loops on a `slow` one and takes 400 ms on a `late` one.
const UNEVEN: &str = "import time\nline = input()\nwhile 'slow' in line: pass\nbegan = time.process_time()\n\
    while 'late' in line and time.process_time() < began + 0.4: pass\nprint(line)";

/// The score of an answer sheet that gives these answers to the cases of `echo`, and a wrong one to the others.
fn sheet_score(desk: &Desk, answers: &[(&str, &str)]) -> Value {
    let listed = desk.write("echo.answers.toml", "").grade(&["echo.answers.toml"]);
    let line = |case: &Value| {
        let answer = answers.iter().find(|(id, _)| case["id"] == *id).map_or("wrong", |(_, answer)| answer);
        format!("{} = '{answer}'\n", case["id"])
    };
    let sheet: String = listed["cases"].as_array().unwrap().iter().map(line).collect();
    desk.write("echo.answers.toml", sheet).grade(&["echo.answers.toml"])["score"].take()
}

#[test]
fn a_partial_score_rises_from_a_constant_answer_and_samples_earn_nothing() {
    let desk = echo_problem("", &[("sample", &["s", "t"]), ("hidden", &["a", "b", "c", "s"])]);
    let known = [("sample/s", "s"), ("sample/t", "t"), ("hidden/s", "s")];
    let hidden = [("hidden/a", "a"), ("hidden/b", "b"), ("hidden/c", "c")];
    let scores = [0, 1, 2, 3].map(|right| sheet_score(&desk, &[&known, &hidden[..right]].concat()));
    assert_eq!(scores, [0.0, 0.0, 45.0, 100.0]);
    assert_eq!(sheet_score(&desk, &hidden), 90.0);
}

#[test]
fn a_blank_costs_its_share_and_no_more() {
    let sheet = |last: u32| -> String { (5..=last).map(|n| format!("'small/n{n}' = {}\n", n % 6 != 1)).collect() };
    let desk = Desk::new();
    let graded = |last| desk.write("fib.answers.toml", sheet(last)).run(&["grade", "fib.answers.toml"]);
    graded(10).prints("Correctness 6.3%: 6 of 96 hidden cases passed, and 90 left blank.");
    graded(6).prints("Correctness 0%: 2 of 96 hidden cases passed, and 94 left blank; a constant answer passes 2");
}

#[test]
fn samples_count_only_where_hidden_cases_cannot_tell() {
    let samples = [("sample/a", "a"), ("sample/b", "b")];
    assert_eq!(sheet_score(&echo_problem("", &[("sample", &["a", "b", "c"])]), &samples), 45.0);
    let desk = echo_problem("", &[("sample", &["a", "b"]), ("hidden", &["h"])]);
    assert_eq!(sheet_score(&desk, &samples), 0.0);
    assert_eq!(sheet_score(&desk, &[("sample/a", "a"), ("hidden/h", "h")]), 45.0);
}

#[test]
fn a_constant_earns_nothing_however_it_is_compared() {
    if !installed("python3") {
        return;
    }
    let pairs =
        "[function]\nname = 'f'\nparams = [{ name = 'n', type = 'int' }]\nreturns = 'int[]'\n[compare]\norder = 'any'";
    let length = "[function]\nname = 'f'\nparams = [{ name = 'a', type = 'int[]' }]\nreturns = 'int'\nin_place = 'a'";
    let class = "[class]\nname = 'C'\nmethods = [{ name = 'get', returns = 'int' }]";
    let calls = |gets: usize| format!("[\"C\"{}]\n[[]{}]", ",\"get\"".repeat(gets), ",[]".repeat(gets));
    let (one, two, three) = (calls(1), calls(2), calls(3));
    for (settings, cases, code) in [
        (pairs, [("1", "[0,1]"), ("2", "[1,0]"), ("3", "[5,6]")], "def f(n): return [0, 1]"),
        (length, [("[4,4]", "[4]"), ("[5,5]", "[5]"), ("[1,2]", "[1,2]")], "def f(a): return 1"),
        (
            class,
            [(&one, "'[null,0]'"), (&two, "'[null,0,0]'"), (&three, "'[null,0,0,1]'")],
            "class C:\n def get(s): return 0",
        ),
    ] {
        let desk = echo_problem(settings, &[]);
        let cases = cases.map(|(input, expected)| format!("[[case]]\ninput = '''{input}'''\nexpected = {expected}\n"));
        let result = desk.write("problems/echo/cases/hidden.toml", cases.concat()).write("a.py", code).grade(&["a.py"]);
        assert_eq!((&result["passed"], &result["score"]), (&2.into(), &0.0.into()), "{result:#}");
    }
}

#[test]
fn a_time_out_costs_speed_only_in_a_speed_group() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem(SPEED, &[("small", &["a", "b"]), ("large", &LONG)]);
    let ran = desk.write("echo.py", UNEVEN).run(&["grade", "echo.py"]);
    ran.prints("Correctness 100%: 3 of 3 hidden cases").prints("Speed 11.1%: 1 of 3").prints("Score 63.3: ");
    let desk = echo_problem("[limits]\ntime = '50ms'", &[("small", &["a", "b"]), ("large", &LONG)]);
    desk.write("echo.py", UNEVEN).run(&["grade", "echo.py"]).prints("Speed not tested: ").prints("Score 45: ");
}

#[test]
fn finishing_only_the_samples_is_slowness_only_if_all_else_is_large() {
    if installed("python3") {
        let settings = SPEED.replace("small = {}\n", "");
        for (samples, score) in [(["a", "b"], 60.0), (["a-long-one", "b"], 0.0)] {
            let desk = echo_problem(&settings, &[("sample", &samples), ("large", &LONG[..1])]);
            assert_eq!(desk.write("echo.py", UNEVEN).grade(&["echo.py"])["score"], score);
        }
    }
}

#[test]
fn skipping_after_time_outs_never_changes_a_score() {
    if !installed("python3") {
        return;
    }
    let lines = ["slow1", "slow2", "slow3", "a", "b", "c", "late", "longer"];
    for (group, later, score) in [
        ("{ weight = 1 }", ["SKIP"; 5], 0.0),
        ("{ scoring = 'each' }", ["AC"; 5], 62.5),
        ("{}", ["AC", "AC", "AC", "SKIP", "AC"], 38.57),
        ("{ speed = true }", ["AC", "AC", "AC", "SKIP", "SKIP"], 63.75),
    ] {
        let settings = format!("[limits]\ntime = '200ms'\n[groups]\nhidden = {group}");
        let desk = echo_problem(&settings, &[("hidden", &lines)]);
        let result = desk.write("echo.py", UNEVEN).grade(&["echo.py", "--jobs", "5"]);
        assert_eq!((&verdicts(&result)[3..], &result["score"]), (&later[..], &score.into()), "{group}");
        let result = desk.grade(&["echo.py", "--all", "--jobs", "1"]);
        assert_eq!((&verdicts(&result)[3..], &result["score"]), (&["AC"; 5][..], &score.into()), "{group}");
    }
}

#[test]
fn weights_keep_their_meaning_unless_partial_is_stated() {
    let weights = "[groups]\nsample = { weight = 30 }\nhidden = { weight = 40 }";
    let desk = |head: &str| echo_problem(&format!("{head}\n{weights}"), &[("sample", &["s"]), ("hidden", &["h"])]);
    let answers = [("sample/s", "s"), ("hidden/h", "h")];
    assert_eq!(sheet_score(&desk(""), &answers[..1]), 42.86);

    let short = desk("max_score = 100");
    assert_eq!([sheet_score(&short, &answers[..1]), sheet_score(&short, &answers)], [30.0, 70.0]);
    assert_eq!(short.grade(&["echo.answers.toml", "--samples"])["score"], 100.0);
    desk("max_score = 69").run(&["check"]).exits(2).notes("problem.toml:3").notes("use at least 70");

    let partial = desk("scoring = 'partial'");
    assert_eq!(sheet_score(&partial, &answers[..1]), 0.0);
    partial.run(&["grade", "echo.answers.toml"]).prints("its weights have no effect");
}

#[test]
fn check_holds_scores_to_their_bands_on_request() {
    if !installed("python3") {
        return;
    }
    let solution = "[[solutions]]\nfile = 'slow.py'\nverdict = 'TLE'";
    let desk = |settings: &str| {
        let desk = echo_problem(&format!("{settings}{solution}"), &[("small", &["a", "b"]), ("large", &LONG)]);
        desk.write("problems/echo/slow.py", UNEVEN);
        desk
    };
    desk(SPEED).run(&["check", "--scores"]).exits(0).prints("score 63.3");
    let unmarked = desk(&SPEED.replace("speed = true", ""));
    unmarked.run(&["check"]).exits(0);
    unmarked.run(&["check", "--scores"]).exits(1).prints("too slow, scores 45, and not 50 to 70");
    let weighted = desk(&SPEED.replace("speed = true", "weight = 1"));
    weighted.run(&["check", "--scores"]).exits(1).prints("scores 95.24");
}

#[test]
fn a_real_mistake_does_not_hide_a_later_leak_in_a_shared_process() {
    if installed("javac") {
        let desk = Desk::new();
        // Wrong on 5 by itself, and on 8 only in a process that has served 7.
        let body = "if (n == 7) System.setProperty(\"seen\", \"yes\");
            return n != 5 && n % 6 != 1 && (n != 8 || System.getProperty(\"seen\") == null);";
        desk.write("Mine.java", format!("class Solution {{ boolean findGameWinner(int n) {{ {body} }} }}"));
        let result = desk.grade(&["Mine.java", "--case", "small", "--jobs", "1"]);
        assert_eq!(verdicts(&result)[..4], ["WA", "AC", "AC", "AC"]);
    }
}

#[test]
fn giving_up_on_large_inputs_earns_no_speed() {
    if !installed("python3") {
        return;
    }
    let desk = echo_problem(SPEED, &[("small", &["a", "b", "c", "d", "e", "f"]), ("large", &LONG)]);
    for (on_large, speed) in
        [("print('fine-long-3')", 0.0), ("raise KeyError", 0.0), ("print(line.replace('1', ''))", 1.0)]
    {
        desk.write("echo.py", format!("line = input()\nif 'long' in line: {on_large}\nelse: print(line)"));
        assert_eq!(desk.grade(&["echo.py", "--time-factor", "40"])["breakdown"]["speed"], speed, "{on_large}");
    }
}

#[test]
fn a_blank_sheet_is_not_explained_by_another_scheme() {
    let desk = Desk::new();
    desk.write("fib.answers.toml", desk.run(&["start", "fib", "--lang", "answers"]).stdout);
    desk.run(&["grade", "fib.answers.toml"]).exits(1).prints("Score 0: no case was answered.");
}
