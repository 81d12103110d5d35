//! Where a wrong answer differs is saved as fields.

use serde_json::{Value, json};

use crate::support::Desk;

/// The results of a sheet that gives `actual` to a problem with one case.
fn graded(manifest: &str, input: &str, expected: &str, actual: &str) -> Value {
    let desk = Desk::new();
    desk.write("problems/p/problem.toml", manifest).write("p.answers.toml", format!("'sample/a' = {actual}"));
    desk.write("problems/p/cases/sample.toml", format!("[[case]]\nname = 'a'\ninput = {input}\nexpected = {expected}"));
    desk.run(&["grade", "p.answers.toml", "--format", "json"]).exits(1).json()
}

fn mismatch(returns: &str, expected: &str, actual: &str) -> Value {
    let manifest =
        format!("function = {{ name = 'f', params = [{{ name = 'n', type = 'int' }}], returns = '{returns}' }}");
    graded(if returns.is_empty() { "" } else { &manifest }, "1", expected, actual)["submissions"][0]["cases"][0]["mismatch"].take()
}

#[test]
fn an_element_comes_with_its_path_and_its_neighbours() {
    assert_eq!(mismatch("int", "1", "2"), json!({"whole": true}));
    assert_eq!(
        mismatch("int[][]", "[[0], [1,2,3,4,5,6]]", "[[0], [1,2,3,4,9]]"),
        json!({
            "path": [1, 4],
            "expected": {"before": "[…,2,3,4,", "at": "5", "after": ",6]"},
            "actual": {"before": "[…,2,3,4,", "at": "9", "after": "]"},
        })
    );
}

#[test]
fn a_word_comes_with_its_line_and_column() {
    assert_eq!(
        mismatch("", r#""a\nb é c d\n""#, r#""a\nb é x d\n""#),
        json!({
            "line": 2, "column": 6,
            "expected": {"before": "b é ", "at": "c", "after": " d"},
            "actual": {"before": "b é ", "at": "x", "after": " d"},
        })
    );
}

#[test]
fn the_size_of_a_design_class_input_is_its_calls() {
    let manifest = "class = { name = 'A', methods = [{ name = 'get', params = [], returns = 'int' }] }";
    let results = graded(manifest, "{ calls = ['A', 'get'], args = [[], []] }", "'[null,1]'", "'[null,2]'");
    assert_eq!(results["problems"][0]["cases"][0]["size"], 2);
    assert_eq!(results["submissions"][0]["cases"][0]["mismatch"]["path"], json!([1]));
}
