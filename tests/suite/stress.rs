use serde_json::Value;

use crate::support::{Desk, installed};
use crate::{COLORING, largest};

fn failure(desk: &Desk, file: &str, seed: &str) -> Value {
    desk.run(&["stress", file, "--seed", seed, "--format", "json"]).exits(1).json()["failure"].take()
}

#[test]
fn forgetting_the_parent_side_shrinks_to_three_nodes() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    desk.copy(&format!("{COLORING}/solutions/forgets_parent.py"), "wrong.py");
    for seed in ["1", "2", "3"] {
        let found = failure(&desk, "wrong.py", seed);
        assert_eq!(found["size"], 3);
        let input = found["input"].as_str().unwrap();
        desk.run(&["solve", "coloring", input]).exits(0).prints("true");
    }
    desk.run(&["stress", "wrong.py", "--seed", "1"]).exits(1).prints("(seed 1)").prints("parent side 2");
}

#[test]
fn a_fault_above_forty_nodes_shrinks_to_forty_one() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    desk.copy(&format!("{COLORING}/solutions/one_pass.py"), "right.py");
    desk.write(
        "wrong.py",
        desk.read("right.py").replace("return max(regions) > n // 2", "return n > 40 or max(regions) > n // 2"),
    );
    // Few runs make the sizes leap, so that there is something to shrink. Unconfined Python is slow at that.
    let flags = ["--seed", "1", "--runs", "12", "--shrink-time", "600", "--format", "json"];
    let found = desk.run(&[&["stress", "wrong.py"], &flags[..]].concat()).exits(1).json();
    assert!(found["failure"]["found_at_size"].as_u64() > Some(41), "{found}");
    assert_eq!((&found["failure"]["size"], &found["failure"]["shrinking"]), (&41.into(), &"minimal".into()));
    desk.run(&["stress", "right.py", "--runs", "50"]).exits(0).prints("agrees with the reference");
}

#[test]
fn a_counterexample_stays_valid_and_can_be_saved() {
    if !installed("python3") {
        return;
    }
    let desk = largest("validator = 'valid.py'", "");
    desk.write("problems/f/valid.py", "raise SystemExit(input().count(',') < 1)\n");
    desk.write("f.py", "def f(a): return max(a + [0])\n");
    desk.run(&["stress", "f.py", "--seed", "1", "--save"]).exits(1).prints("a = [-1,-1]\n").notes("saved as stress/");
    assert_eq!(desk.grade(&["f.py"])["verdict"], "WA");
}

#[test]
fn a_crash_is_a_failure_but_a_compile_error_is_not() {
    if !installed("python3") {
        return;
    }
    let desk = largest("", "");
    let found = failure(desk.write("f.py", "def f(a): return max(a) // (len(a) < 3)\n"), "f.py", "1");
    assert_eq!((&found["verdict"], &found["input"]), (&"RE".into(), &"a = [0,0,0]".into()));
    desk.write("f.py", "def f(a): return (\n").run(&["stress", "f.py"]).exits(2).notes("SyntaxError");
}

#[test]
fn a_class_loses_the_calls_that_do_not_matter() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    let manifest = r#"format = 1
        title = "Bag"
        reference = "right.py"
        [class]
        name = "Bag"
        methods = [
          { name = "put", params = [{ name = "x", type = "int", min = 1, max = 9 }], returns = "void" },
          { name = "size", params = [], returns = "int" },
        ]"#;
    let right = "class Bag:\n  def __init__(self): self.all = []\n  def put(self, x): self.all.append(x)\n  def size(self): return len(self.all)\n";
    desk.write("problems/bag/problem.toml", manifest).write("problems/bag/right.py", right);
    desk.write("bag.py", right.replace("len(self.all)", "len(set(self.all))"));
    assert_eq!(failure(&desk, "bag.py", "1")["input"], r#"calls = ["Bag","put","put","size"], args = [[],[1],[1],[]]"#);
}

#[test]
fn plain_text_needs_a_generator_and_shrinks_under_a_validator() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    let manifest = |extra: &str| format!("format = 1\ntitle = 'Sum'\nreference = 'right.py'\n{extra}");
    desk.write("problems/sum/right.py", "input()\nprint(sum(map(int, input().split())))\n");
    desk.write("sum.py", "input()\nprint(sum(set(map(int, input().split()))))\n");
    desk.write("problems/sum/problem.toml", manifest("")).run(&["stress", "sum.py"]).exits(2).notes("generator =");
    desk.write("problems/sum/make.py", "print(6)\nprint(1, 5, 2, 3, 5, 4)\n");
    desk.write("problems/sum/problem.toml", manifest("generator = 'make.py'"));
    assert_eq!(failure(&desk, "sum.py", "1")["shrinking"], "no-validator");
    desk.write("problems/sum/valid.py", "assert int(input()) == len(input().split()) > 0\n");
    desk.write("problems/sum/problem.toml", manifest("generator = 'make.py'\nvalidator = 'valid.py'"));
    assert_eq!(failure(&desk, "sum.py", "1")["input"], "2\n5 5\n");
}

#[test]
fn an_answer_sheet_cannot_be_stressed() {
    let desk = Desk::new();
    desk.write("fib.answers.csv", "").run(&["stress", "fib.answers.csv"]).exits(2).notes("cannot be stressed");
}
