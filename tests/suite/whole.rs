//! The whole suite that `gen` makes.

use serde_json::Value;

use crate::problem;
use crate::support::{Desk, installed};

const WINDOW: &str = "def f(a, k):
    total = best = sum(a[:k])
    for i in range(k, len(a)):
        total += a[i] - a[i - k]
        best = max(best, total)
    return best
";
const SMALL: &str = "problems/f/cases/small.toml";
const LARGE: &str = "problems/f/cases/large.toml";

/// The best sum of `k` neighbours among up to `longest` numbers.
fn window(longest: usize, bottom: &str) -> Desk {
    let rules = format!("rules = ['1 <= k <= a.length <= {longest}', '-100 <= a[i] <= 100']");
    let params = r#"{ name = "a", type = "int[]" }, { name = "k", type = "int" }"#;
    let desk = problem(&rules, params, "int", WINDOW, bottom);
    desk.write("problems/f/cases/sample.toml", "case = [{ input = 'a = [2,1,4,3], k = 2', expected = 7 }]");
    desk
}

fn generate(desk: &Desk) -> Value {
    desk.run(&["gen", "f", "--suite-size", "60", "--format", "json"]).exits(0).json()
}

fn added(summary: &Value) -> usize {
    summary["groups"].as_array().unwrap().iter().map(|group| group["added"].as_array().unwrap().len()).sum()
}

fn grade(desk: &Desk, code: &str) -> Value {
    desk.write("mine.py", code).grade(&["mine.py", "--problem", "f"])
}

fn change(desk: &Desk, file: &str, from: &str, to: &str) {
    let text = desk.read(file);
    assert!(text.contains(from), "{from} is not in:\n{text}");
    desk.write(file, text.replacen(from, to, 1));
}

#[test]
fn it_passes_right_code_and_fails_wrong_and_slow_code_within_their_bands() {
    if !installed("python3") {
        return;
    }
    let desk = window(30_000, "[limits]\ntime = '300ms'");
    assert_eq!(
        generate(&desk)["edits"]["survivors"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| !it["counterexample"].is_null())
            .count(),
        0
    );
    assert!(desk.read(LARGE).contains("shape = \"sorted\"") && desk.read(LARGE).len() < 3000);
    let sums = "def f(a, k):\n    s = [0, *accumulate(a)]\n    return max(FLOOR + [s[i + k] - s[i] for i in range(len(a) - k + 1)])\n";
    assert_eq!(grade(&desk, &sums.replace("FLOOR", "[]"))["verdict"], "AC");
    assert_eq!(grade(&desk, &sums.replace("FLOOR", "[0]"))["verdict"], "WA");
    let slow =
        grade(&desk, "def f(a, k):\n    return max(sum(x for x in a[i:i + k]) for i in range(len(a) - k + 1))\n");
    assert!(slow["verdict"] == "TLE" && (50.0..=70.0).contains(&slow["score"].as_f64().unwrap()), "{}", slow["score"]);
    let only_tiny = grade(&desk, "def f(a, k):\n    return max(sum(a[:k]), sum(a[-k:]))\n");
    assert!(only_tiny["score"].as_f64().unwrap() < 75.0, "{}", only_tiny["score"]);
}

#[test]
fn a_rare_answer_gets_its_share() {
    if !installed("python3") {
        return;
    }
    let rules = "rules = ['1 <= s.length <= 40', 's consists of lowercase English letters']";
    let desk = problem(
        rules,
        r#"{ name = "s", type = "string" }"#,
        "bool",
        "def f(s): return len(s) > 3 and s == s[::-1]\n",
        "",
    );
    generate(&desk);
    let checked = desk.run(&["check", "--no-edits", "--format", "json"]).exits(0).json()["problems"][0].take();
    assert!(checked["constant"]["passed"].as_f64().unwrap() < 0.66 * checked["cases"].as_f64().unwrap(), "{checked}");
}

#[test]
fn check_shows_an_edit_that_passes_and_gen_adds_the_case_for_it() {
    if !installed("python3") {
        return;
    }
    let desk = window(20, "");
    desk.run(&["check"])
        .exits(0)
        .prints("a wrong edit of the reference passes every case (line")
        .prints("it fails on a = [");
    desk.run(&["gen", "f", "--suite-size", "10"]).exits(0).prints("small edits of the reference");
    let checked = desk.run(&["check"]);
    assert!(!checked.exits(0).prints("small edits of the reference").stdout.contains("warning"), "{}", checked.stdout);
}

#[test]
fn a_second_run_changes_nothing_and_a_new_rule_loses_nothing_of_the_authors() {
    if !installed("python3") {
        return;
    }
    let desk = window(300, "# the end");
    generate(&desk);
    let before = [SMALL, LARGE, "problems/f/problem.toml"].map(|file| desk.read(file));
    assert_eq!(added(&generate(&desk)), 0);
    assert_eq!([SMALL, LARGE, "problems/f/problem.toml"].map(|file| desk.read(file)), before);
    assert!(before[2].contains("# the end") && before[2].contains("large = { speed = true }"), "{}", before[2]);

    desk.run(&["add", "f", "a = [71,72,73], k = 2", "--group", "small"]).exits(0);
    change(&desk, SMALL, "{ a = [0], k = 1 }, expected = 0 },", "{ a = [77,77], k = 1 } }, # edited");
    change(&desk, LARGE, "sizes = [300]", "sizes = [299]");
    change(&desk, "problems/f/problem.toml", "-100 <=", "1 <=");
    desk.write("mine.py", WINDOW).run(&["grade", "mine.py"]).exits(0).notes("no longer fit the problem");
    generate(&desk);
    let small = desk.read(SMALL);
    assert!(["[71, 72, 73]", "[77,77]", "# edited"].iter().all(|kept| small.contains(kept)), "{small}");
    assert!(!small.contains("[-") && desk.read(LARGE).contains("sizes = [299]"), "{small}");
    assert_eq!(desk.run(&["grade", "mine.py"]).exits(0).stderr, "");
}

#[test]
fn a_recipe_that_draws_otherwise_is_tried_anew() {
    if !installed("python3") {
        return;
    }
    let desk = window(300, "");
    generate(&desk);
    let total = grade(&desk, WINDOW)["total"].take();
    change(&desk, "problems/f/problem.toml", "<= 100'", "<= 1000'");
    let graded = grade(&desk, WINDOW);
    assert!(graded["verdict"] == "AC" && graded["total"] == total, "{graded}");
    desk.run(&["check", "--no-edits"]).exits(0).prints("is another input than `gen` made");

    change(&desk, "problems/f/right.py", "    total =", "    assert max(a) <= 100\n    total =");
    desk.run(&["grade", "mine.py"]).exits(0).notes("left out of the score").notes("AssertionError");
}

#[test]
fn a_new_rule_on_the_answer_holds_for_the_cases_that_there_are() {
    if !installed("python3") {
        return;
    }
    let desk = window(50, "");
    generate(&desk);
    let capped = WINDOW.replace("return best", "return min(best, 150)");
    assert_eq!(grade(&desk, &capped)["verdict"], "WA");
    change(&desk, "problems/f/problem.toml", "rules = [", "rules = ['answer <= 150', ");
    desk.run(&["grade", "mine.py", "--problem", "f"]).exits(0).notes("answer <= 150");
    desk.run(&["add", "f", "a = [99,99], k = 2"]).exits(2).notes("answer <= 150");
}

#[test]
fn doubtful_inputs_are_dropped_and_counted() {
    if !installed("python3") {
        return;
    }
    let rules = "rules = ['-20 <= n <= 20', 'answer <= 50']";
    let reference = "def f(n): return 2 ** 40 if n == 9 else 100 // n\n";
    let bottom = "[[solutions]]\nfile = 'other.py'\nverdict = 'AC'";
    let desk = problem(rules, r#"{ name = "n", type = "int" }"#, "int", reference, bottom);
    desk.write("problems/f/other.py", "def f(n): return 0 if n == -7 else 100 // n\n");
    let summary = generate(&desk);
    for (ground, input) in [("throws", "n = 0"), ("bad_result", "n = 1"), ("disagreement", "n = -7")] {
        assert_eq!(summary["dropped"][ground]["input"], input, "{summary}");
    }
    assert_eq!(added(&summary), 41 - 4, "{summary}");
}

#[test]
fn an_unfinished_checker_stops_it() {
    if !installed("python3") {
        return;
    }
    let desk = window(20, "[compare]\nchecker = 'checker.py'");
    desk.write("problems/f/checker.py", "raise NotImplementedError\n");
    desk.run(&["gen", "f"]).exits(2).notes("the checker checker.py gave no verdict");
    assert!(!desk.path(SMALL).exists());
}

#[test]
fn no_call_finds_a_class_empty_even_if_the_reference_lets_it_pass() {
    if !installed("python3") {
        return;
    }
    let manifest = "reference = 'right.py'
rules = ['0 <= x <= 9', 'at most 2000 calls will be made to push, pop and top', 'pop and top are only called when it is not empty']
[class]
name = 'Pile'
methods = [
  { name = 'push', params = [{ name = 'x', type = 'int' }], returns = 'void' },
  { name = 'pop', params = [], returns = 'void' },
  { name = 'top', params = [], returns = 'int' },
]";
    let strict = "class Pile:
    def __init__(self): self.items = []
    def push(self, x): self.items.append(x)
    def pop(self): del self.items[-1]
    def top(self): return self.items[-1]
";
    let lenient = strict
        .replace("items[-1]\n    def top", "items[-1:]\n    def top")
        .replace("return self.items", "return ([0] + self.items)");
    for reference in [strict, &lenient] {
        let desk = Desk::new();
        desk.write("problems/f/problem.toml", manifest).write("problems/f/right.py", reference);
        assert!(generate(&desk)["dropped_calls"].as_u64().unwrap() > 0);
        assert!(desk.read(LARGE).contains("stock = { pop = -1, push = 1, top = 0 }"), "{}", desk.read(LARGE));
        assert_eq!(grade(&desk, strict)["verdict"], "AC");
    }
}

#[test]
fn only_the_calls_that_a_validator_refuses_are_dropped_and_a_lack_of_large_cases_is_told() {
    if !installed("python3") {
        return;
    }
    let manifest = "reference = 'right.py'
validator = 'validate.py'
rules = ['0 <= x <= 9', 'at most 9000 calls will be made to lend and giveBack']
[class]
name = 'Shelf'
methods = [
  { name = 'lend', params = [{ name = 'x', type = 'int' }], returns = 'int' },
  { name = 'giveBack', params = [{ name = 'x', type = 'int' }], returns = 'int' },
]";
    let right = "class Shelf:
    def __init__(self): self.out = set()
    def lend(self, x): self.out.add(x); return len(self.out)
    def giveBack(self, x): self.out.discard(x); return len(self.out)
";
    let validator = "import json
calls, args, out = json.loads(input()), json.loads(input()), set()
for call, (x,) in zip(calls[1:], args[1:]):
    assert (x in out) == (call == 'giveBack')
    out ^= {x}
";
    let desk = Desk::new();
    desk.write("problems/f/problem.toml", manifest).write("problems/f/right.py", right);
    desk.write("problems/f/validate.py", validator);
    desk.run(&["gen", "f", "--suite-size", "60"]).exits(0).prints("slow code will pass");
    let written = desk.read(SMALL) + &desk.read("problems/f/cases/medium.toml");
    assert!(written.lines().filter(|case| case.matches("giveBack").count() >= 3).count() >= 5, "{written}");
}
