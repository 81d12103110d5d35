//! The built-in problems beneath a workspace, and guides.

use crate::support::{Desk, has_sandbox, installed};
use crate::{desk_with, function};

const FIBONACCI: &str = "fibonacci-tree-game";
const GAME: &str = "def findGameWinner(n):\n    return n % 6 != 1\n";
const GUIDE: &str = "## Idea\nSecret.\n## Hints\n1. One\n2. Two\n3. Three\n## Follow-up questions\n- Why?\n";

fn workspace() -> Desk {
    desk_with(&function("type = \"int\"", "int"), "[[case]]\ninput = 1\nexpected = 1\n")
}

#[test]
fn every_built_in_problem_loads_and_has_a_guide() {
    let desk = Desk::new();
    let listed = desk.run(&["list", "--all", "--format", "json"]).exits(0).json();
    assert!(listed.as_array().unwrap().len() >= 2);
    for problem in listed.as_array().unwrap() {
        desk.run(&["show", problem["id"].as_str().unwrap(), "--guide"]).exits(0).prints("## Hints");
    }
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
fn neither_a_number_nor_a_stray_function_outranks_the_only_problem() {
    if !has_sandbox() || !installed("python3") {
        return;
    }
    let desk = workspace();
    desk.write("student_1_2005.py", "print(1)\n").write("mine.py", GAME).write("fibonacci_tree_game.py", GAME);
    assert_eq!(desk.grade(&["student_1_2005.py"])["problem"], "p");
    assert_eq!(desk.grade(&["mine.py"])["problem"], "p");
    assert_eq!(desk.grade(&["fibonacci_tree_game.py", "--samples"])["problem"], FIBONACCI);
}

#[test]
fn a_session_has_a_built_in_only_when_it_sets_it() {
    if !has_sandbox() || !installed("python3") {
        return;
    }
    let desk = workspace();
    desk.write("s/c01/p.py", "def f(a):\n    return a\n").write("s/c02/fibonacci_tree_game.py", GAME);
    let problems = || desk.run(&["batch", "s", "--format", "json"]).json()["problems"].as_array().unwrap().len();
    assert_eq!(problems(), 1);
    desk.write("s/session.toml", "problems = [\"p\", \"2005\"]\n");
    assert_eq!(problems(), 2);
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
