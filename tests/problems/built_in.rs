//! The built-in problems beneath a workspace, and guides.

use crate::support::{Desk, has_sandbox, installed};
use crate::{desk_with, function};

const FIBONACCI: &str = "fibonacci-tree-game";
const GAME: &str = "def findGameWinner(n):\n    return n % 6 != 1\n";
const TWO_SUM: &str = "def twoSum(nums, target):\n    return [0, 1]\n";
const SEARCH: &str = "def search(nums, target):\n    return -1\n";
const PROGRAM: &str = "def search(n):\n    return n\nprint(search(input()))\n";
const GUIDE: &str = "## Idea\nSecret.\n## Hints\n1. One\n2. Two\n3. Three\n## Follow-up questions\n- Why?\n";

fn workspace() -> Desk {
    desk_with(&function("type = \"int\"", "int"), "[[case]]\ninput = 1\nexpected = 1\n")
}

#[test]
fn a_built_in_lies_beneath_the_workspace_until_it_is_copied() {
    let desk = workspace();
    desk.run(&["solve", "2005", "n = 3"]).exits(0).prints("true");
    assert!(!desk.run(&["list"]).exits(0).stdout.contains(FIBONACCI));
    desk.run(&["list", "--all"]).exits(0).prints(FIBONACCI);
    desk.run(&["copy", "2005"]).exits(0);
    let statement = format!("problems/{FIBONACCI}/statement.md");
    desk.write(&statement, "Mine now.");
    desk.run(&["copy", "2005"]).exits(2).notes("already exists");
    desk.run(&["show", "2005"]).exits(0).prints("Mine now.");
}

#[test]
fn the_workspace_wins_an_alias_and_can_be_filtered() {
    let desk = workspace();
    let header = "aliases = [\"2005\"]\ntags = [\"Odd One\"]\ndifficulty = \"easy\"\n";
    desk.write("problems/p/problem.toml", format!("{header}{}", function("type = \"int\"", "int")));
    assert_eq!(desk.run(&["show", "2005", "--format", "json"]).json()["id"], "p");
    let listed = |level| desk.run(&["list", "--tag", "odd-one", "--difficulty", level, "--format", "json"]).json();
    assert_eq!((listed("Easy")[0]["id"].as_str(), listed("hard").as_array().unwrap().len()), (Some("p"), 0));
}

#[test]
fn a_refusal_says_what_would_work() {
    let desk = workspace();
    desk.run(&["add", "2005", "n = 3"]).exits(2).notes(&format!("`deskjudge copy {FIBONACCI}`"));
    desk.run(&["list", "--tag", "graphs"]).exits(0).notes(" graph, ").notes("difficulties: easy, hard, medium");
    desk.run(&["show", "0020"]).exits(2).notes("did you mean `20`?");
    desk.run(&["show", "2"]).exits(2).notes("`deskjudge list --all`");
}

#[test]
fn a_copy_that_shares_a_name_with_the_workspaces_problem_says_so() {
    let desk = workspace();
    desk.write("problems/p/problem.toml", format!("aliases = [\"3\"]\n{}", function("type = \"int\"", "int")));
    desk.run(&["copy", "3"]).exits(0).notes("p is called `3` too");
}

/// The problem that `grade` takes a file for, or its complaint.
fn told(desk: &Desk, file: &str, code: &str) -> String {
    let ran = desk.write(file, code).run(&["grade", file, "--samples", "--format", "json"]);
    if ran.code == Some(2) { ran.stderr } else { ran.json()["submissions"][0]["problem"].as_str().unwrap().to_owned() }
}

#[test]
fn a_function_outranks_a_number_and_a_common_word() {
    if !has_sandbox() || !installed("python3") {
        return;
    }
    let (bare, whole) = (Desk::new(), Desk::new());
    whole.copy("problems", "problems");
    let with_helper = format!("{SEARCH}{GAME}");
    for desk in [&bare, &whole] {
        for (file, code, problem) in [
            ("student_1_fib.py", GAME, FIBONACCI),
            ("student_1_fib.py", PROGRAM, FIBONACCI),
            ("student_1.py", GAME, FIBONACCI),
            ("student_2005.py", TWO_SUM, "two-sum"),
            ("student_3.py", TWO_SUM, "two-sum"),
            ("two_sum.py", PROGRAM, "two-sum"),
            ("0001.py", PROGRAM, "two-sum"),
            ("mine.py", SEARCH, "search-in-rotated-sorted-array"),
            ("plain_search.py", &with_helper, FIBONACCI),
            ("student_33.py", &with_helper, FIBONACCI),
            ("2005.py", PROGRAM, FIBONACCI),
            ("plain_search.py", PROGRAM, "neither its name nor a function"),
            ("fib.py", TWO_SUM, "its name says fibonacci-tree-game, but it defines the function of two-sum"),
            ("coin_change.py", TWO_SUM, "its name says coin-change, but it defines the function of two-sum"),
        ] {
            let told = told(desk, file, code);
            assert!(told.contains(problem), "{file}: {told}");
        }
    }
    assert!(told(&bare, "student_1.py", PROGRAM).contains("neither its name nor a function"));
}

#[test]
fn the_only_problem_is_the_workspaces() {
    if !has_sandbox() || !installed("python3") {
        return;
    }
    let desk = workspace();
    for (file, code) in [("1.py", PROGRAM), ("two_sum.py", PROGRAM), ("mine.py", SEARCH), ("mine.py", "x = 1\n")] {
        assert_eq!(told(&desk, file, code), "p", "{file}");
    }
    assert_eq!(told(&desk, "mine.py", &format!("{TWO_SUM}print(input())\n")), "p");
    assert_eq!(told(&desk, "mine.py", TWO_SUM), "two-sum");
    assert_eq!(told(&desk, "33.py", SEARCH), "search-in-rotated-sorted-array");
    assert_eq!(told(&desk, "33.py", PROGRAM), "p");
    for file in ["1.py", "two_sum.py"] {
        desk.run(&["grade", file]).notes("the workspace's only problem; if it is for two-sum, give --problem two-sum");
    }
    assert_eq!(desk.write("1.py", "def f(a):\n    return 1\n").run(&["grade", "1.py"]).exits(0).stderr, "");
    assert!(!desk.run(&["grade", "mine.py", "--samples", "--problem", "1"]).stderr.contains("looks like"));
    desk.write("problems/p/problem.toml", function("type = \"int\"", "int").replace("\"f\"", "\"twoSum\""));
    assert_eq!(told(&desk, "two_sum.py", TWO_SUM), "p");
}

/// The problems and the number of candidates that `batch` finds in `s`.
fn planned(desk: &Desk) -> (String, usize) {
    let plan = desk.run(&["batch", "s", "--dry-run", "--format", "json"]).json();
    (plan["problems"].to_string(), plan["session"]["candidates"].as_array().unwrap().len())
}

#[test]
fn a_session_counts_a_built_in_problem_but_not_for_one_stray_file() {
    let desk = Desk::new();
    desk.write("s/c01/mine.py", TWO_SUM).write("s/c02/mine.py", GAME);
    assert_eq!(planned(&desk), (format!(r#"["{FIBONACCI}","two-sum"]"#), 2));
    desk.write("s/c03/mine.py", GAME);
    desk.write("s/c01/fib.py", GAME).run(&["batch", "s", "--dry-run"]).prints("only 1 of 3 handed in two-sum");
    desk.write("s/session.toml", "problems = [\"1\", \"2005\"]\n");
    assert_eq!(planned(&desk), (format!(r#"["two-sum","{FIBONACCI}"]"#), 3));
}

#[test]
fn a_number_and_a_common_function_together_outrank_the_only_problem_in_a_session() {
    for file in ["s/c01/33.py", "s/c01/33/solution.py", "s/c01_33.py"] {
        let desk = workspace();
        desk.write(file, SEARCH);
        assert_eq!(planned(&desk), (r#"["search-in-rotated-sorted-array"]"#.to_owned(), 1), "{file}");
    }
}

#[test]
fn the_numbers_of_problems_that_were_set_name_their_folders() {
    let desk = Desk::new();
    for candidate in ["c01", "c02", "c03"] {
        desk.write(&format!("s/1/{candidate}.py"), TWO_SUM).write(&format!("s/33/{candidate}.py"), SEARCH);
    }
    desk.write("s/session.toml", "problems = [\"1\", \"33\"]\n");
    assert_eq!(planned(&desk).1, 3);
}

#[test]
fn a_guide_is_shown_only_on_request_and_is_checked() {
    let desk = workspace();
    desk.run(&["show", "p", "--guide"]).exits(2).notes("has no guide.md");
    desk.write("problems/p/guide.md", GUIDE);
    assert!(!desk.run(&["show", "p", "--format", "json"]).exits(0).stdout.contains("Secret"));
    assert_eq!(desk.run(&["show", "p", "--guide", "--format", "json"]).json()["hints"][2], "Three");
    desk.write("problems/p/guide.md", GUIDE.replace("3. Three\n", ""));
    desk.run(&["check", "p"]).prints("guide.md:3: a guide has 3 hints, and this has 2");
}
