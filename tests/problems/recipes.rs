//! Cases that a generator makes from a recipe.

use crate::support::{Desk, has_sandbox, installed};
use crate::{desk_with, function};

const RECIPE: &str = "[[recipe]]\nname = \"up\"\nseed = 7\nsizes = [2, 9000]\nargs = [\"10\"]\n";
const GENERATOR: &str = "import sys\nseed, size, step = map(int, sys.argv[1:])\n\
    print([seed + step * i for i in range(size)])\n";

fn desk(recipe: &str) -> Desk {
    let signature = function("type = \"int[]\", max_length = 9000", "int");
    let manifest = format!("reference = \"right.py\"\ngenerator = \"make.py\"\n{signature}");
    let desk = desk_with(&manifest, "[[case]]\ninput = { a = [1] }\nexpected = 1\n");
    desk.write("problems/p/cases/large.toml", recipe).write("problems/p/make.py", GENERATOR);
    desk.write("problems/p/right.py", "def f(a):\n    return a[-1]\n");
    desk.write("short.py", "def f(a):\n    return a[-1] if len(a) < 100 else 0\n");
    desk
}

fn can_run() -> bool {
    has_sandbox() && installed("python3")
}

#[test]
fn a_recipe_gives_these_cases_and_follows_its_generator() {
    if !can_run() {
        return;
    }
    let desk = desk(RECIPE);
    for _ in ["made", "remembered"] {
        desk.run(&["start", "p", "--lang", "answers"]).exits(0).prints("up-2").prints("[7,17]").prints("up-9000");
        desk.run(&["grade", "short.py"]).exits(1);
        desk.run(&["grade", "short.py", "--case", "large/up-2"]).exits(0);
    }
    desk.write("p.answers.toml", "\"large/up-2\" = 17\n\"large/up-9000\" = 89997\n");
    desk.run(&["grade", "p.answers.toml", "--case", "large"]).exits(0);
    desk.write("problems/p/make.py", GENERATOR.replace("seed +", "seed -"));
    desk.run(&["start", "p", "--lang", "answers"]).exits(0).prints("[7,-3]");
}

#[test]
fn only_commands_that_need_the_cases_run_the_generator() {
    if !can_run() {
        return;
    }
    let desk = desk(RECIPE);
    desk.write("problems/p/make.py", "raise SystemExit(3)\n");
    assert_eq!(desk.run(&["list", "--format", "json"]).exits(0).json()[0]["cases"], 3);
    desk.run(&["show", "p"]).exits(0);
    desk.run(&["grade", "short.py", "--samples"]).exits(0);
    desk.run(&["grade", "short.py"]).exits(2).notes("large.toml:1: case large/up-2: the generator make.py");
    desk.run(&["start", "p", "--lang", "answers"]).exits(2).notes("the generator make.py");
}

#[test]
fn constraints_hold_for_made_cases() {
    if can_run() {
        desk(&RECIPE.replace("9000", "9001")).run(&["grade", "short.py"]).exits(2).notes("case large/up-9001");
    }
}

#[test]
fn a_bad_recipe_is_told_with_its_line() {
    for (right, wrong, said) in [
        ("name = \"up\"\n", "", "large.toml:1: this recipe has no `name`"),
        ("seed = 7", "seed = -7", "large.toml:3: `seed` is not a whole number"),
        ("seed = 7", "generator = \"gone.py\"", "large.toml:3: the generator `gone.py` cannot be read"),
        ("sizes", "size", "large.toml:4: unknown key `size`"),
        ("[2, 9000]", "[]", "large.toml:1: this recipe has no `sizes`"),
        ("[2, 9000]", "[2, 2]", "large.toml:1: duplicate id `large/up-2`"),
        ("[[recipe]]", "[recipe]", "start each recipe with [[recipe]]"),
    ] {
        desk(&RECIPE.replace(right, wrong)).run(&["list"]).exits(2).notes(said);
    }
}
