//! `--complexity`, as its users run it. No test here depends on how long a run takes: the fitting is
//! tested in `src/growth/tests.rs`, on the measurements in `recorded.jsonl`.

mod languages;
mod probing;
mod showing;
#[path = "../support/mod.rs"]
mod support;

use support::Desk;

const RIGHT: &str = "def total(nums):\n    return sum(nums)\n";

/// A desk with the problem `total`, whose constraints stop at 10 numbers. `more` goes before its function.
fn desk_with(more: &str) -> Desk {
    let desk = Desk::new();
    let function = "[function]\nname = \"total\"\nreturns = \"int\"\n\
        params = [{ name = \"nums\", type = \"int[]\", min = 0, max = 9, max_length = 10 }]\n";
    let manifest = format!("format = 1\ncomplexity = \"O(n) <time>\"\nreference = \"right.py\"\n{more}\n{function}");
    desk.write("problems/total/problem.toml", manifest).write("problems/total/right.py", RIGHT);
    desk.write("problems/total/cases/sample.toml", "[[case]]\ninput = \"[1,2]\"\n\n[[case]]\ninput = \"[4]\"\n");
    desk
}
