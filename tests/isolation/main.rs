//! Cases that share a process must come out as they would alone.
//!
//! The samples in `languages`, `shapes` and `sandbox` are graded in both modes where they are.

mod bank;
mod builds;
mod python;
mod runtimes;
#[path = "../support/mod.rs"]
mod support;

use support::Desk;

/// A desk with the problem `p`, whose function `f(root, n)` must return `n`, for `n` from 1 to `cases`.
fn desk(cases: usize) -> Desk {
    let desk = Desk::new();
    let params = "[{ name = 'root', type = 'TreeNode' }, { name = 'n', type = 'int' }]";
    let function = format!("[function]\nname = 'f'\nparams = {params}\nreturns = 'int'\n");
    desk.write("problems/p/problem.toml", format!("format = 1\n{function}[limits]\nmemory = '64MiB'\n"));
    let case = |n| format!("[[case]]\nname = 'n{n}'\ninput = 'root = [1,2,3], n = {n}'\nexpected = {n}\n");
    desk.write("problems/p/cases/sample.toml", (1..=cases).map(case).collect::<String>());
    desk
}
