//! A file that can be read in several ways is graded in the one that works.

use serde_json::Value;

use crate::support::{Desk, installed};

fn grade(file: &str, code: &str, flags: &[&str]) -> Value {
    Desk::new().write(file, code).grade(&[&[file, "-p", "2005"], flags].concat())
}

#[track_caller]
fn assert_graded(result: &Value, kind: &str, verdict: &str, note: &str) {
    assert_eq!([&result["kind"], &result["verdict"]], [kind, verdict], "{}", result["message"]);
    assert!(result["notes"].to_string().contains(note), "{}", result["notes"]);
}

/// A function that looks up a table, which `main` fills from `first` on.
fn with_table(first: usize) -> String {
    format!(
        "#include <stdio.h>\n#include <stdbool.h>\nint table[101];\nbool findGameWinner(int n) {{ return n < {first} ? n % 6 != 1 : table[n]; }}\n\
         int main() {{ int n; scanf(\"%d\", &n); for (int i = 0; i < 101; i++) table[i] = i % 6 != 1;\n\
         puts(findGameWinner(n) ? \"true\" : \"false\"); }}"
    )
}

#[test]
fn a_function_that_needs_its_main_is_graded_as_a_program() {
    if installed("gcc") {
        assert_graded(&grade("a.c", &with_table(0), &[]), "program", "AC", "graded as a program");
        assert_graded(&grade("a.c", &with_table(0), &["--kind", "function"]), "function", "WA", "");
        // The visible cases cannot tell here, so the better full result counts.
        assert_graded(&grade("a.c", &with_table(50), &[]), "program", "AC", "graded as a program");
    }
}

#[test]
fn a_main_that_prints_the_right_answer_by_chance_does_not_excuse_a_wrong_function() {
    if installed("gcc") {
        let code = "bool findGameWinner(int n) { return false; }\nint main() { puts(\"true\"); }";
        assert_graded(&grade("a.c", code, &["--input", "n = 2"]), "function", "WA", "");
    }
}

#[test]
fn a_regrade_keeps_the_form_and_its_note() {
    if installed("gcc") {
        let desk = Desk::new();
        desk.write("s/c01/2005.c", with_table(0));
        let batch = || desk.run(&["batch", "s", "--format", "json"]).exits(0).json()["submissions"][0].take();
        let first = batch();
        assert_graded(&first, "program", "AC", "graded as a program");
        assert_eq!(batch(), first);
    }
}

#[test]
fn what_stands_outside_an_editors_markers_counts_only_if_it_helps() {
    if installed("python3") {
        let marked = |body| format!("# @lc code=start\ndef findGameWinner(n):\n    return {body}\n# @lc code=end\n");
        assert_graded(&grade("a.py", &(marked("n % 6 != 1") + "this is no Python"), &[]), "function", "AC", "markers");
        let needs_the_rest = grade("a.py", &(marked("n % PERIOD != 1") + "PERIOD = 6"), &[]);
        assert_eq!((&needs_the_rest["verdict"], &needs_the_rest["notes"]), (&"AC".into(), &Value::Null));
    }
}

#[test]
fn a_folder_is_graded_by_the_file_that_defines_the_function() {
    if installed("python3") {
        let desk = Desk::new();
        desk.write("w/src/fib.py", "from rule import wins\ndef findGameWinner(n): return wins(n)");
        desk.write("w/src/fib_old.py", "def findGameWinner(n): return True").write("w/README.md", "");
        desk.write("w/src/rule.py", "def wins(n): return n % 6 != 1");
        assert_graded(&desk.grade(&["w", "-p", "2005"]), "function", "AC", "src/fib.py was taken as the main file");
    }
}
