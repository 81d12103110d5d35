//! Files that are built by a compiler that is kept running.

use serde_json::Value;

use crate::desk;
use crate::support::{Desk, has_sandbox, installed};

/// Python's own build, but for a process of its own that finds the word `forked` in the file.
const REFUSING_A_PROCESS_OF_ITS_OWN: &str = r#"
format = 1
[python]
function.build = [["{python}", "-S", "-B", "-c", """
import os, runpy, sys
if os.path.exists('solution.py') and 'forked' in open('solution.py').read():
    sys.exit('solution.py: built in a process of its own')
sys.path[0] = sys.argv[1]
runpy.run_module('deskjudge_compile', run_name='__main__')
""", "{support}"]]
"#;

/// Grades the files one after another in one run, asserts the verdict of each, and returns the submissions.
#[track_caller]
fn grade_in_turn(desk: &Desk, files: &[(&str, String, &str)], flags: &[&str]) -> Value {
    let mut arguments = [&["grade", "--problem", "p", "-j", "1", "--format", "json"], flags].concat();
    for (name, text, _) in files {
        desk.write(name, text);
        arguments.push(name);
    }
    let results = desk.run(&arguments).json()["submissions"].take();
    for (index, (name, _, verdict)) in files.iter().enumerate() {
        assert_eq!(results[index]["verdict"], *verdict, "{name}: {}", results[index]);
    }
    results
}

#[test]
fn later_builds_are_forks_and_each_gets_its_own_files_alone() {
    if !has_sandbox() {
        return;
    }
    let desk = desk(3);
    desk.write("languages.toml", REFUSING_A_PROCESS_OF_ITS_OWN);
    // The cache outlives a test, and a file that it knows is not built.
    let right = |remark: &str| format!("def f(root, n):\n    return n  # {remark} {}\n", desk.path("").display());
    let files = [
        ("a.py", right("first"), "AC"),
        ("b.py", right("second"), "AC"),
        ("c.py", right("forked"), "AC"),
        ("d.py", right("broken") + "def g(:\n", "CE"),
        ("e.py", right("forked and wrong").replace("return n", "return -n"), "WA"),
        ("f.py", right("forked after failures"), "AC"),
    ];
    let results = grade_in_turn(&desk, &files, &["--languages", "languages.toml"]);
    assert!(results[3]["message"].as_str().unwrap().contains("SyntaxError"));
}

#[test]
fn later_java_files_see_nothing_of_earlier_ones() {
    if !installed("javac") {
        return;
    }
    let desk = desk(2);
    let class = |body: &str| {
        format!(
            "class Solution {{ int f(TreeNode root, int n) {{ return {body}; }} }} // {}\n",
            desk.path("").display()
        )
    };
    let files = [
        ("a.java", class("n + 0"), "AC"),
        ("b.java", class("0 + n"), "AC"),
        ("c.java", class("Same.as(n)") + "class Same { static int as(int é) { return é; } }", "AC"),
        ("d.java", class("Same.as(n)"), "CE"),
        ("e.java", class("root.left.left.val"), "RE"),
        ("f.java", class("-n"), "WA"),
    ];
    let results = grade_in_turn(&desk, &files, &[]);
    assert!(results[4]["cases"][0]["message"].as_str().unwrap().contains("e.java:1"), "{}", results[4]);
}
