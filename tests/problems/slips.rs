//! Case files that are not what their author meant.

use crate::{desk_with, function};

const ONE_CASE: &str = "[[case]]\nname = 'a'\ninput = 1\nexpected = 1\n";

#[test]
fn every_command_warns_of_a_file_that_adds_no_case() {
    let desk = desk_with(&function("type = 'int'", "int"), ONE_CASE);
    desk.write("s/c01/p.answers.csv", "sample/a,1");
    let commands = [
        "list",
        "show p",
        "check p",
        "solve p 1",
        "add p 1",
        "start p --lang python",
        "start p --lang answers",
        "grade s/c01/p.answers.csv",
        "batch s --out out",
    ];
    for (file, warns) in [("#notes.txt", false), ("mine.txt", true), ("empty.toml", true)] {
        desk.write(&format!("problems/p/cases/{file}"), "# Input: a = 2");
        for command in commands {
            let ran = desk.run(&command.split(' ').collect::<Vec<_>>());
            let said = format!("{}{}", ran.exits(0).stdout, ran.stderr);
            assert_eq!(said.contains(&format!("{file} adds no case")), warns, "{command}: {said}");
        }
    }
}

#[test]
fn slips_in_toml_get_the_remedy_that_fits() {
    for (cases, remedy) in [
        ("[case]\ninput = 'x'\nexpected = 1\n[case]\ninput = 'y'\nexpected = 2\n", "start each one with [[case]]"),
        ("[[case]]\ninput = \"a = \"x\"\"\nexpected = 1\n", "double ones: input = 'a = \"x\"'"),
        ("[[case]]\ninput = 'x'\ninput = 'y'\n", "keep one of the two"),
    ] {
        desk_with(&function("type = 'string'", "int"), cases).run(&["show", "p"]).exits(2).notes(remedy);
    }
}

#[test]
fn a_stray_input_is_the_only_mistake_that_is_named() {
    let desk = desk_with("", "");
    let ran = desk.write("problems/p/cases/1.in", "1").run(&["show", "p"]);
    assert!(!ran.exits(2).notes("in no group").stderr.contains("has no cases"));
}

#[test]
fn a_call_without_arguments_may_have_a_null() {
    let class = "[class]\nname = 'Box'\nmethods = [{ name = 'get', returns = 'int' }]";
    let case = |args: &str| format!("[[case]]\ninput = '[\"Box\",\"get\"], {args}'\nexpected = '[null,3]'");
    desk_with(class, &case("[[],[null]]")).run(&["show", "p"]).exits(0).prints("[[],[]]");
    desk_with(class, &case("[[],[1]]")).run(&["show", "p"]).exits(2).notes("expected 0 argument(s)");
}
