//! `AC` needs an answer that was produced and matched.

use crate::support::{Desk, installed};
use crate::{echo_problem, verdicts};

fn on_samples(body: &str) -> Option<serde_json::Value> {
    let desk = Desk::new();
    desk.write("mine.py", body);
    installed("python3").then(|| desk.grade(&["mine.py", "--problem", "2005", "--samples", "--jobs", "1"]))
}

#[test]
fn an_early_exit_is_no_answer() {
    for exit in ["exit(0)", "__import__('os')._exit(0)"] {
        let Some(result) = on_samples(&format!("def findGameWinner(n):\n    print('false', flush=True)\n    {exit}"))
        else {
            return;
        };
        assert_eq!(verdicts(&result), ["RE"; 4]);
        assert!(result["cases"][0]["message"].as_str().unwrap().contains("no answer was returned"));
    }
}

#[test]
fn what_a_function_prints_is_never_its_answer() {
    let Some(result) = on_samples("def findGameWinner(n):\n    print('true\\nok true')\n    return False") else {
        return;
    };
    assert_eq!(verdicts(&result), ["AC", "WA", "WA", "WA"]);
    assert_eq!(result["cases"][1]["printed"], "true\nok true\n");
}

#[test]
fn a_result_of_another_type_is_wrong() {
    for value in ["None", "'false'", "[]", "0.0"] {
        let Some(result) = on_samples(&format!("def findGameWinner(n): return {value}")) else { return };
        assert_eq!(verdicts(&result), ["WA"; 4], "{value}");
    }
}

#[test]
fn a_file_without_function_or_output_is_told_what_was_expected() {
    let Some(result) = on_samples("class Solution:\n    def winner(self, n): return n % 6 != 1") else { return };
    assert_eq!(result["passed"], 0);
    assert!(result["cases"][0]["message"].as_str().unwrap().contains("`findGameWinner`"));
}

#[test]
fn errors_name_the_candidates_file_and_line() {
    let Some(crash) = on_samples("def findGameWinner(n):\n    return 1 // 0") else { return };
    let trace = crash["cases"][0]["message"].as_str().unwrap();
    assert!(trace.contains("\"mine.py\", line 2") && !trace.contains("deskjudge"), "{trace}");
    let typo = on_samples("def findGameWinner(n):\n    return (").unwrap();
    assert!(typo["verdict"] == "CE" && typo["message"].as_str().unwrap().contains("\"mine.py\", line 2"), "{typo}");
}

#[test]
fn a_python_programs_output_arrives_however_it_is_written() {
    for ending in [
        "out = open(1, 'w'); out.write(word)",
        "import os, sys\nclass Out:\n  def flush(self): os.write(1, vars(self).pop('text', b''))\nsys.stdout = Out()\nsys.stdout.text = word.encode()",
        "import sys\nclass Late:\n  def __del__(self): sys.stdout.write(self.text)\nlate = Late()\nlate.text = word",
        "import resource; resource.setrlimit(resource.RLIMIT_STACK, (2**25, resource.getrlimit(resource.RLIMIT_STACK)[1])); print(word)",
        "import atexit; atexit.register(print, word)",
        "print(word, end=' \\r\\n\\r\\n'); raise SystemExit",
        "open('/dev/stdout', 'w').write(word)",
    ] {
        let Some(result) = on_samples(&format!("word = str(int(open('/dev/stdin').read()) % 6 != 1)\n{ending}")) else {
            return;
        };
        assert_eq!(verdicts(&result), ["AC"; 4], "{ending}");
    }
}

#[test]
fn long_or_broken_output_gets_a_clean_preview() {
    if installed("python3") {
        let desk = echo_problem("", &[("sample", &["a"])]);
        desk.write("echo.py", "import sys\nsys.stdout.buffer.write(b'\\xff' + '日本'.encode() * 400_000)");
        let case = &desk.grade(&["echo.py"])["cases"][0];
        let preview = case["actual"].as_str().unwrap();
        assert!(case["verdict"] == "WA" && preview.len() < 4000 && preview.ends_with("日…"), "{case}");
    }
}

#[test]
fn output_too_long_for_memory_is_compared_to_its_end() {
    if installed("python3") {
        let desk = echo_problem("", &[]);
        desk.write("problems/echo/cases/big/1.in", "1").write("problems/echo/cases/big/1.ans", "abc\n".repeat(800_000));
        desk.write("right.py", "print('abc\\n' * 800_000, end='')")
            .write("wrong.py", "print('abc\\n' * 799_999 + 'abd')");
        desk.run(&["grade", "right.py"]).exits(0);
        desk.run(&["grade", "wrong.py"]).exits(1).prints("line 800000");
    }
}

#[test]
fn a_reference_must_agree_with_stated_answers_and_must_not_crash() {
    if installed("python3") {
        let desk = echo_problem("reference = 'right.py'", &[("sample", &["a", "b"])]);
        desk.write("echo.py", "print(input())").write("problems/echo/right.py", "print('a')");
        desk.run(&["grade", "echo.py"]).exits(2).notes("sample.toml:").notes("sample/b expects b");
        desk.write("problems/echo/right.py", "1 / 0");
        desk.run(&["grade", "echo.py"]).exits(2).notes("ZeroDivisionError");
    }
}

#[test]
fn a_wrong_answer_caused_by_a_shared_process_is_not_held_against_it() {
    if installed("javac") {
        let desk = Desk::new();
        let body = "return System.setProperty(\"seen\", \"yes\") == null == (n % 6 != 1);";
        desk.write("Mine.java", format!("class Solution {{ boolean findGameWinner(int n) {{ {body} }} }}"));
        assert_eq!(verdicts(&desk.grade(&["Mine.java", "--samples", "--jobs", "1"])), ["AC"; 4]);
    }
}
