//! Tests of whole comparisons.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::value::{Blob, Class, Function, Method, Returns, Type, Value};

const ICPC: TextRule = TextRule::Tokens { case_sensitive: false, space_change_sensitive: false };

fn rules(order: Order, tolerance: Option<f64>) -> Rules {
    Rules { order, absolute_tolerance: tolerance, ..Rules::default() }
}

fn under(text: TextRule) -> Rules {
    Rules { text, ..Rules::default() }
}

fn values(rules: &Rules, ty: &str, expected: &str, actual: &str) -> Option<Difference> {
    let returns = Returns::Value(ty.parse().unwrap());
    let signature = Signature::Function(Function::new("f", Vec::new(), returns));
    let [expected, actual] = [expected, actual].map(|text| Answer::of(text.parse().unwrap()));
    rules.compare(&expected, &actual, Some(&signature)).unwrap()
}

fn texts(rules: &Rules, expected: &str, actual: &str) -> Option<Difference> {
    let [expected, actual] = [expected, actual].map(|text| Answer::Text(text.to_owned().into()));
    rules.compare(&expected, &actual, None).unwrap()
}

#[track_caller]
fn says(difference: Option<Difference>, message: &str) {
    assert_eq!(difference.map(|difference| difference.message).as_deref(), Some(message));
}

#[test]
fn infinity_and_nan_agree_only_with_themselves() {
    let loose = Rules { relative_tolerance: Some(1e-5), ..rules(Order::Exact, Some(1e-5)) };
    for (expected, actual) in [("inf", "0.0"), ("inf", "nan"), ("inf", "-inf"), ("1.0", "nan"), ("nan", "1.0")] {
        assert!(values(&loose, "double", expected, actual).is_some(), "{expected} {actual}");
        assert!(texts(&loose, expected, actual).is_some(), "{expected} {actual}");
    }
    assert_eq!(values(&loose, "double[]", "[inf,nan,0.0,1e9]", "[inf,nan,-0.0,1000000001.0]"), None);
    assert_eq!(texts(&loose, "inf 0.5", "inf 0.500001\n"), None);
}

#[test]
fn integers_get_no_tolerance_except_under_the_icpc_rule() {
    let loose = rules(Order::Exact, Some(2.0));
    says(values(&loose, "int", "5", "6"), "expected 5, got 6");
    says(texts(&loose, "5", "6"), "line 1: expected `5`, got `6`");
    assert_eq!(texts(&loose, "5", "5.1"), None);
    assert_eq!(texts(&Rules { text: ICPC, ..loose }, "5", "6"), None);
}

#[test]
fn order_is_free_only_where_the_rule_says() {
    let (any, deep) = (rules(Order::Any, None), rules(Order::AnyDeep, None));
    assert_eq!(values(&deep, "int[][]", "[[1,2],[3]]", "[[3],[2,1]]"), None);
    says(values(&any, "int[][]", "[[1,2],[3]]", "[[3],[2,1]]"), "[1,2] is missing");
    says(
        values(&any, "int[]", "[1,2]", "[2,1,1]"),
        "1 is in the answer twice, but should be there once (the length is 3, not 2)",
    );
    says(
        values(&any, "int[]", "[1,1,1]", "[1,1]"),
        "1 is in the answer twice, but should be there 3 times (the length is 2, not 3)",
    );
    says(values(&any, "int[]", "[1,2]", "[2,0,1]"), "0 should not be in the answer (the length is 3, not 2)");
    assert!(values(&deep, "TreeNode", "[1,2,3]", "[1,3,2]").is_some());
    assert!(values(&deep, "TreeNode[]", "[[1,2,3],[4]]", "[[4],[1,3,2]]").is_some());
    assert_eq!(values(&deep, "TreeNode[]", "[[1,2,3],[4]]", "[[4],[1,2,3]]"), None);
}

#[test]
fn the_results_of_a_class_keep_their_order() {
    let method = Method { name: "all".into(), params: Vec::new(), returns: Some(Type::Int.array()) };
    let class = Signature::Class(Class { name: "Bag".into(), constructor: Vec::new(), methods: vec![method] });
    let answer = |text: &str| Answer::of(text.parse().unwrap());
    let compare = |actual| rules(Order::Any, None).compare(&answer("[null,[1,2],[3]]"), &answer(actual), Some(&class));
    assert_eq!(compare("[null,[2,1],[3]]").unwrap(), None);
    assert!(compare("[null,[3],[1,2]]").unwrap().is_some());
}

#[test]
fn a_tolerance_does_not_strand_a_row() {
    let loose = rules(Order::Any, Some(0.15));
    assert_eq!(values(&loose, "double[][]", "[[0.0,0.1],[0.1,0.0]]", "[[0.0,0.0],[0.1,0.2]]"), None);
    assert_eq!(texts(&loose, "0.0 0.1\n0.1 0.0", "0.0 0.0\n0.1 0.2"), None);
}

#[test]
fn a_long_array_gets_a_short_diff_at_its_first_difference() {
    let list = |skip| Value::from((0..10_000).filter(|n| *n != skip).collect::<Vec<i64>>()).to_string();
    let difference = values(&Rules::default(), "int[]", &list(-1), &list(5000)).unwrap();
    assert_eq!(difference.message, "at [5000]: expected 5000, got 5001 (the length is 9999, not 10000)");
    assert_eq!(
        difference.diff.unwrap(),
        "--- expected\n+++ actual\n@@ element [5000] @@\n 4998\n 4999\n-5000\n 5001\n 5002\n"
    );
}

#[test]
fn lines_forgive_only_endings_and_trailing_space() {
    let lines = Rules::default();
    assert_eq!(texts(&lines, "a b\n\nc\n", "a b \t\r\n \r\nc\r\n\r\n"), None);
    says(texts(&lines, "a b", "a  b"), "line 1, column 4: expected the white space \" \", got \"  \"");
    says(texts(&lines, "a b", "a\nb"), "line 1, column 3: expected `b`, got the end of the line");
    says(texts(&lines, "a\nb", "a"), "line 1, column 2: the output ends, but `b` should follow");
    says(texts(&lines, "a", "a\nb"), "line 2: expected the end of the output, got `b`");
    assert!(texts(&under(TextRule::Exact), "a\n", "a\r\n").is_some());
    let diff = texts(&lines, "1\n2\n3\n4\n5\n", "1\n2\n3\nx\n5\n").unwrap().diff.unwrap();
    assert_eq!(diff, "--- expected\n+++ actual\n@@ line 4 @@\n 2\n 3\n-4\n+x\n 5\n");
}

#[test]
fn the_icpc_flags_each_tighten_one_thing() {
    let flags =
        |case_sensitive, space_change_sensitive| under(TextRule::Tokens { case_sensitive, space_change_sensitive });
    assert_eq!(texts(&under(ICPC), "Yes 1\n", "\x0b yes\n\n1"), None);
    assert!(texts(&flags(true, false), "Yes", "yes").is_some());
    assert!(texts(&flags(false, true), "Yes\n", "yes").is_some());
    assert_eq!(texts(&flags(false, true), "Yes\n", "yes\n"), None);
    assert!(texts(&under(ICPC), "1.0", "1").is_some());
    let either = Rules { text: ICPC, relative_tolerance: Some(0.01), ..rules(Order::Exact, Some(0.01)) };
    assert_eq!(texts(&either, "0 1000", ".005 1.005E3"), None);
    assert!(texts(&either, "16", "0x10").is_some());
}

#[test]
fn a_word_longer_than_any_buffer_is_compared_to_its_end() {
    let word = "é".repeat(100_000);
    let file = |text: String| {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&path, text).unwrap();
        Answer::Text(Blob::Temporary(path.into()))
    };
    let compare = |actual| under(ICPC).compare(&file(format!("{word}a")), &file(actual), None).unwrap();
    assert_eq!(compare(format!(" {word}A\r\n")), None);
    let message = compare(format!("{word}b")).unwrap().message;
    assert!(message.ends_with("first differ at byte 200001") && message.len() < 300, "{message}");
}

#[test]
fn lines_in_any_order_name_the_stray_one() {
    let (any, deep) = (rules(Order::Any, None), rules(Order::AnyDeep, None));
    assert_eq!(texts(&any, "a b\nc\n", "c\r\na b"), None);
    says(texts(&any, "a b\nc\n", "c\nb a"), "the line `a b` is missing");
    says(texts(&any, "a\n", "a\na\n"), "line 2: `a` should not be in the output, or not so often");
    assert_eq!(texts(&deep, "a b\nc\n", "c\nb a"), None);
    assert!(texts(&deep, "a b\nc d\n", "a c\nb d").is_some());
}

/// Tries every pairing.
fn can_pair(expected: &[[i8; 2]], actual: &[[i8; 2]]) -> bool {
    let Some((first, rest)) = expected.split_first() else { return actual.is_empty() };
    (0..actual.len()).any(|index| {
        first.iter().zip(actual[index]).all(|(a, b)| (a - b).abs() <= 1)
            && can_pair(rest, &[&actual[..index], &actual[index + 1..]].concat())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_order_under_a_tolerance_finds_a_pairing_if_there_is_one(
        pairs in prop::collection::vec(([0i8..4, 0i8..4], [0i8..4, 0i8..4]), 0..7),
        flat: bool,
    ) {
        let level = |[a, b]: [i8; 2]| [a, if flat { 0 } else { b }];
        let (expected, actual): (Vec<_>, Vec<_>) = pairs.into_iter().map(|(e, a)| (level(e), level(a))).unzip();
        let (loose, possible) = (rules(Order::Any, Some(1.0)), can_pair(&expected, &actual));
        let row = |[a, b]: &[i8; 2]| if flat { format!("{a}.0,") } else { format!("[{a}.0,{b}.0],") };
        let array = |rows: &[[i8; 2]]| format!("[{}]", rows.iter().map(row).collect::<String>());
        let ty = if flat { "double[]" } else { "double[][]" };
        prop_assert_eq!(values(&loose, ty, &array(&expected), &array(&actual)).is_none(), possible);
        let text = |rows: &[[i8; 2]]| rows.iter().map(|[a, b]| format!("{a}.0 {b}.0\n")).collect::<String>();
        prop_assert_eq!(texts(&loose, &text(&expected), &text(&actual)).is_none(), possible);
    }

    #[test]
    fn streaming_agrees_with_comparing_in_memory(shared in "[a \n]{0,6}", expected in "[aA \r\n]{0,3}", actual in "[aA \r\n]{0,3}") {
        let (expected, actual) = (format!("{shared}{expected}"), format!("{shared}{actual}"));
        let agree = |rules: Rules| texts(&rules, &expected, &actual).is_none();
        let same = |form: fn(&str) -> Vec<String>| form(&expected) == form(&actual);
        prop_assert_eq!(agree(under(TextRule::Exact)), expected == actual);
        let lines = same(|text| text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect());
        prop_assert_eq!(agree(Rules::default()), lines);
        prop_assert_eq!(agree(under(ICPC)), same(|text| text.split_whitespace().map(str::to_lowercase).collect()));
        let sorted_lines = same(|text| {
            let words = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
            let mut lines: Vec<_> = words.filter(|line| !line.is_empty()).collect();
            lines.sort();
            lines
        });
        prop_assert_eq!(agree(rules(Order::Any, None)), sorted_lines);
    }
}
