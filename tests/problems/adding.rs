//! `add`

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Desk, Ran};
use crate::{desk_with, function, utf16};

const EXTRA: &str = "problems/p/cases/extra.toml";
const TREE: &str = "root = [1,null,2,3], n = 3, x = 1";

fn coloring() -> Desk {
    let manifest = r#"reference = "builtin:coloring"
[function]
name = "f"
params = [{ name = "root", type = "TreeNode" }, { name = "n", type = "int" }, { name = "x", type = "int" }]
returns = "bool""#;
    desk_with(manifest, "[[case]]\nname = 'one'\ninput = 'root = [1], n = 1, x = 1'")
}

#[test]
fn a_pasted_example_is_appended_and_the_rest_of_the_file_is_kept() {
    let (desk, before) = (coloring(), "# Mine.\n[[case]]\n  input='[2,1,3] 3 2'   # spaced\n  expected = False");
    desk.write(EXTRA, before);
    let mut child = desk
        .command(&["add", "p", "-", "--name", "chain"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(&utf16(&format!("$ Input: {TREE}\n› Output: true"))).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(0).prints("added extra/chain");
    let added = "[[case]]\nname = \"chain\"\ninput = { root = \"[1,null,2,3]\", n = 3, x = 1 }\nexpected = true\n";
    assert_eq!(desk.read(EXTRA), format!("{before}\n\n{added}"));
}

#[test]
fn what_is_refused_leaves_the_files_untouched() {
    let desk = coloring();
    let before = desk.read("problems/p/cases/sample.toml");
    let add = |args: &[&str]| desk.run(&[&["add", "p"], args].concat());
    add(&["Inputroot = [1,null], n = 1, x = 1"]).exits(0).prints("a duplicate of sample/one");
    add(&[&format!("{TREE}\nOutputfalse")])
        .exits(2)
        .notes("the pasted output is false, but the reference answers true")
        .notes("y = 2");
    add(&["root = [1,2], n = 2, x = 1"]).exits(2).notes("odd");
    add(&[TREE, "--group", "sample", "--name", "one"]).exits(2).notes("there is already a case `sample/one`");
    add(&[TREE, "--group", "../up"]).exits(2).notes("cannot name a group");
    assert_eq!(desk.read("problems/p/cases/sample.toml"), before);
    assert_eq!(std::fs::read_dir(desk.path("problems/p/cases")).unwrap().count(), 1);
    Desk::new().run(&["add", "1145", TREE]).exits(2).notes("deskjudge init");
}

#[test]
fn a_file_keeps_its_encoding_and_its_layout() {
    let desk = coloring();
    desk.write(EXTRA, utf16("# é\n")).run(&["add", "p", TREE]).exits(0);
    let wanted = "# é\n\n[[case]]\ninput = { root = \"[1,null,2,3]\", n = 3, x = 1 }\nexpected = true\n";
    assert_eq!(std::fs::read(desk.path(EXTRA)).unwrap(), utf16(wanted));

    desk.write(EXTRA, "case = [\n  { input = '[2,1,3] 3 2' }, # mine\n]\n").run(&["add", "p", TREE]).exits(0);
    assert!(desk.read(EXTRA).contains("# mine"));
    assert_eq!(desk.run(&["list", "--format", "json"]).exits(0).json()[0]["cases"], 3);
}

#[test]
fn adds_at_once_lose_nothing_and_add_nothing_twice() {
    let desk = desk_with(&function("type = 'int'", "int"), "");
    let spawn = |n: u32| {
        desk.command(&["add", "p", &format!("{} Output: 1", n % 8), "-g", "extra"])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in (0..12).map(spawn).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(desk.read(EXTRA).matches("[[case]]").count(), 8);
}

#[test]
fn awkward_values_come_back_as_they_went_in() {
    for (ty, value) in [
        ("string", json!("True \"\"\" ''' \\ \r\n\u{a0}\u{0} # None")),
        ("string[]", json!(["", "null", "[1]"])),
        ("long[]", json!([i64::MIN, i64::MAX])),
        ("double[]", json!([0.1, 1e300, -5e-324])),
        ("TreeNode[]", json!([[], [1, null, 2]])),
    ] {
        let desk = desk_with(&function(&format!("type = '{ty}'"), ty), "");
        desk.run(&["add", "p", &format!("a = {value}\nOutput: {value}")]).exits(0);
        assert_eq!(desk.run(&["show", "p", "--format", "json"]).exits(0).json()["samples"][0]["expected"], value);
        desk.run(&["add", "p", &value.to_string()]).exits(0).prints("a duplicate");
    }
}

#[test]
fn without_a_reference_the_output_must_be_pasted() {
    let desk = desk_with("", "");
    desk.run(&["add", "p", "1 2"]).exits(2).notes("paste it after `Output:`");
    desk.run(&["add", "p", "Input\n1 2\nOutput\n3"]).exits(0);
    desk.run(&["show", "p"]).prints("Input:\n1 2\nOutput:\n3");
}

#[test]
fn a_group_in_another_letter_case_is_refused() {
    let desk = coloring();
    desk.run(&["add", "p", TREE, "--group", "Sample"]).exits(2).notes("did you mean `sample`?");
    desk.run(&["add", "p", TREE, "--group", "sample"]).exits(0).prints("added sample/");
}
