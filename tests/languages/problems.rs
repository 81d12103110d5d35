//! The small problems that the samples solve.

use crate::support::Desk;

/// Writes a problem from the end of its `problem.toml` and its cases' names, inputs and answers.
pub fn write(desk: &Desk, id: &str, declaration: &str, cases: &[(String, String, String)]) {
    // The time limit is generous, because these tests share the machine with compilers.
    let manifest = format!("format = 1\ntitle = \"{id}\"\n[limits]\ntime = \"5s\"\nmemory = \"128MiB\"\n{declaration}");
    let quote = |text: &str| serde_json::to_string(text).unwrap();
    let case = |(name, input, expected): &(String, String, String)| {
        format!("[[case]]\nname = \"{name}\"\ninput = {}\nexpected = {}\n", quote(input), quote(expected))
    };
    desk.write(&format!("problems/{id}/problem.toml"), manifest)
        .write(&format!("problems/{id}/statement.md"), "For tests.\n")
        .write(&format!("problems/{id}/cases/sample.toml"), cases.iter().map(case).collect::<String>());
}

/// A method of a design class, with one parameter called `value` unless its type is empty.
pub fn method(name: &str, param: &str, returns: &str) -> String {
    let params = if param.is_empty() { String::new() } else { format!("{{ name = \"value\", type = \"{param}\" }}") };
    format!("[[class.methods]]\nname = \"{name}\"\nparams = [{params}]\nreturns = \"{returns}\"\n")
}

/// A list of 100,000 sevens.
pub fn long_list() -> String {
    format!("[7{}]", ",7".repeat(99_999))
}

/// A tree of 100,000 nodes, each the right child of the last.
pub fn deep_tree() -> String {
    format!("[7{}]", ",null,7".repeat(99_999))
}

/// `left`, the sum of a tree's leftmost path; `flip`, which reverses a grid's rows in place; and
/// `add`, the sum of two numbers on standard input.
pub fn write_small_ones(desk: &Desk) {
    let cases = |cases: &[(&str, &str)]| -> Vec<_> {
        let numbered = cases.iter().enumerate();
        numbered
            .map(|(index, (input, expected))| (format!("n{index}"), input.to_string(), expected.to_string()))
            .collect()
    };
    let left =
        "[function]\nname = \"sumLeft\"\nparams = [{ name = \"root\", type = \"TreeNode\" }]\nreturns = \"int\"\n";
    write(desk, "left", left, &cases(&[("[1,2,4,8,16]", "11"), ("[]", "0"), ("[5,null,6]", "5")]));
    let flip = "[function]\nname = \"flipRows\"\nparams = [{ name = \"grid\", type = \"char[][]\" }]\n\
        returns = \"void\"\nin_place = \"grid\"\n";
    write(desk, "flip", flip, &cases(&[(r#"[["a","b"],["c","\""]]"#, r#"[["b","a"],["\"","c"]]"#), ("[]", "[]")]));
    write(desk, "add", "", &cases(&[("1 2\n", "3\n"), ("40 2\n", "42\n")]));
}
