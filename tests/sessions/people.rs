//! Whose each file is.

use serde_json::Value;

use crate::archive::zip;
use crate::support::Desk;
use crate::{RIGHT, column, plan, session};

/// Asserts whose each of these solutions is, and returns the plan.
#[track_caller]
pub fn assert_owners(settings: &str, expected: &[(&str, &str)]) -> Value {
    let desk = session(&expected.iter().map(|(file, _)| (*file, RIGHT)).collect::<Vec<_>>());
    let plan = plan(desk.write("s/session.toml", settings), "s");
    let mut found: Vec<_> =
        column(&plan, "assigned", "file").into_iter().zip(column(&plan, "assigned", "candidate")).collect();
    let mut expected = expected.to_vec();
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{plan:#}");
    plan
}

#[test]
fn what_all_names_share_is_noise_and_what_varies_is_the_person() {
    for files in [
        [("round1_fib_ann.py", "ann"), ("round1_fib_bob.py", "bob")],
        [("acme_fib_ann.py", "ann"), ("acme_fib_bob.py", "bob")],
        [("cs101_ann_fib.py", "ann"), ("cs101_bob_fib.py", "bob")],
        [("LC 2005 - cy.py", "cy"), ("LC 2005 - eve.py", "eve")],
        [("Q1_fib_cy.py", "cy"), ("Q2_fib_eve.py", "eve")],
        [("c01fib.py", "c01"), ("c02fib2.py", "c02")],
        [("annfib.py", "ann"), ("BobFib.py", "Bob")],
        [("fib_ann_v2.py", "ann"), ("fib_bob_final (2).py", "bob")],
        [("Ann Doe - Acme Screen - fib.py", "Ann Doe"), ("Bob Roe - Acme Screen - fib v2.py", "Bob Roe")],
        [("Ann_Doe_fib.py", "Ann_Doe"), ("Bob_Doe_fib.py", "Bob_Doe")],
        [("Ann Main_fib.py", "Ann Main"), ("Ann_Old_fib.py", "Ann_Old")],
        [("ann@example.com_fib.py", "ann@example.com"), ("ann@example.org_fib.py", "ann@example.org")],
        [("fib_js.py", "js"), ("fib_dp.py", "dp")],
        [("1班-张三-2005.py", "1班-张三"), ("1班-李四-2005.py", "1班-李四")],
        [("2004_fib.py", "2004"), ("2005_fib.py", "2005")],
        [("1145_fib.py", "1145"), ("1146_fib.py", "1146")],
        [("student_1_fib.py", "student_1"), ("student_2_fib.py", "student_2")],
        [("python/ann_fib.py", "ann"), ("python/bob_fib.py", "bob")],
    ] {
        let inferred = assert_owners("", &files);
        let stated = assert_owners(&format!("pattern = {}", inferred["pattern"]), &files);
        assert!(inferred["doubts"].is_null() && stated["doubts"].is_null(), "{inferred:#} {stated:#}");
    }
}

#[test]
fn a_name_that_does_not_fit_the_others_is_a_doubt() {
    let plan = assert_owners("", &[("ann_fib.py", "ann"), ("bob_fib.py", "bob"), ("Q1_fib_eve.py", "eve")]);
    assert_eq!(column(&plan, "doubts", "file"), ["Q1_fib_eve.py"]);
    let desk = session(&[("ann_fib.py", RIGHT), ("bob_fib.py", RIGHT)]);
    desk.run(&["batch", "s", "--dry-run"]).prints(r#"pattern = "{candidate}_{problem}""#);
    let plan = assert_owners("", &[("ann_fib_lee.py", "ann"), ("bob_fib_roe.py", "bob")]);
    assert!(column(&plan, "doubts", "doubt")[0].contains("may as well be `lee`"), "{plan:#}");
}

#[test]
fn a_stated_pattern_cuts_at_the_problem_and_states_it() {
    let files = [("Ann_Doe_fib.py", "Ann_Doe"), ("Ann_Roe_fib_v2.py", "Ann_Roe"), ("cy_two_sum.py", "cy")];
    let plan = assert_owners("pattern = '{candidate}_{problem}'\nproblems = [1, 2005]", &files);
    assert_eq!(column(&plan, "assigned", "problem")[2], "two-sum");
    assert_eq!(column(&plan, "doubts", "file"), ["cy_two_sum.py"]);
}

#[test]
fn a_folder_for_a_language_is_no_candidate_unless_its_peers_are() {
    let in_c = "bool findGameWinner(int n) { return n % 6 != 1; }";
    let in_go = "func findGameWinner(n int) bool { return n%6 != 1 }";
    for (files, candidates) in [
        (&[("c/ann_fib.c", in_c), ("go/bob_fib.go", in_go), ("cy/fib.py", RIGHT)][..], &["ann", "bob", "cy"][..]),
        (&[("c/ann/fib.c", in_c), ("go/bob/fib.go", in_go)], &["ann", "bob"]),
        (&[("c/fib.c", in_c), ("go/fib.go", in_go), ("ann/fib.py", RIGHT)], &["ann"]),
        (&[("ann/fib.py", RIGHT), ("hard/fib.py", RIGHT)], &["ann", "hard"]),
        (&[("b/fib.c", in_c), ("c/fib.c", in_c), ("go/fib.py", RIGHT)], &["b", "c", "go"]),
    ] {
        assert_eq!(column(&plan(&session(files), "s"), "candidates", "id"), candidates);
    }
}

#[test]
fn one_persons_practice_is_no_class() {
    let (sum, stack) = ("def twoSum(nums, target): pass", "def isValid(s): pass");
    for names in [
        ["fib_matrix.py", "two_sum_hash.py", "valid_parentheses_stack.py"],
        ["dp/fib.py", "arrays/two_sum.py", "stack/20.py"],
        ["2005-fibonacci-tree-game/main.py", "0001-two-sum/0001-two-sum.py", "0020-valid-parentheses/solution.py"],
    ] {
        let plan = plan(&session(&[(names[0], RIGHT), (names[1], sum), (names[2], stack)]), "s");
        assert_eq!(column(&plan, "assigned", "candidate"), ["s"; 3], "{plan:#}");
        assert!(column(&plan, "doubts", "doubt")[0].contains("one person's practice"));
    }
}

#[test]
fn an_only_candidate_keeps_their_attempts_with_a_doubt() {
    let plan = assert_owners("", &[("ann_fib_dp.py", "ann"), ("ann_fib_memo.py", "ann"), ("ann_fib.py", "ann")]);
    assert!(column(&plan, "doubts", "doubt")[0].contains("one person"));
}

#[test]
fn uploads_to_a_form_and_classroom_repositories_have_patterns_too() {
    for files in [
        [("Copy of fib - Ann Doe.py", "Ann Doe"), ("mine(1) - Bob Roe.py", "Bob Roe")],
        [("alpha - Ann Doe.py", "Ann Doe"), ("beta - Bob Roe(1).py", "Bob Roe")],
        [("fibonacci-tree-game-adoe/solution.py", "adoe"), ("fibonacci-tree-game-broe/solution.py", "broe")],
    ] {
        let plan = assert_owners("", &files);
        assert!(plan["doubts"].is_null(), "{plan:#}");
    }
}

#[test]
fn zips_inside_a_download_and_a_folder_around_names_are_opened() {
    let desk = Desk::new();
    desk.write("s/doeann_311_500001_work.zip", zip(&[("work/fib.py", RIGHT.to_owned())]));
    desk.write("s/fib-broe-main.zip", zip(&[("fib-broe-main/solution.py", RIGHT.to_owned())]));
    assert_eq!(column(&plan(&desk, "s"), "assigned", "candidate"), ["broe", "doeann"]);
    desk.write("t.zip", zip(&[("Submissions/ann.py", RIGHT.to_owned()), ("Submissions/bob.py", RIGHT.to_owned())]));
    assert_eq!(column(&plan(&desk, "t.zip"), "assigned", "candidate"), ["ann", "bob"]);
}

#[test]
fn the_listed_are_found_wherever_they_stand() {
    let settings = "roster = ['c1', 'c10', 'bob']\n[candidates.c2]\nname = 'Ann Doe'";
    let files = [
        ("x_fib_c1.py", "c1"),
        ("c1_mine_fib.py", "c1"),
        ("fib_c10.py", "c10"),
        ("Doe, Ann - fib.py", "c2"),
        ("doeann_311_200001_fib.py", "c2"),
        ("monday/bob/fib.py", "bob"),
    ];
    assert_owners(settings, &files);
    assert_owners("roster = [1, 2]", &[("acme_fib_1.py", "1"), ("acme_fib_2.py", "2")]);
}

#[test]
fn similar_names_stay_apart_and_every_report_says_so() {
    let plan = assert_owners("roster = ['Ann']", &[("Ann_fib.py", "Ann"), ("Ann-Marie_fib.py", "Ann-Marie")]);
    assert_eq!(column(&plan, "doubts", "file"), ["Ann-Marie_fib.py"]);
    let desk = crate::desk();
    for name in ["Ann", "Ann Lee"] {
        desk.write(&format!("s/{name}_double.answers.toml"), crate::answers(2, 6));
    }
    desk.run(&["batch", "s", "--out", "out"]).exits(0).prints("kept apart from Ann");
    desk.run(&["batch", "s", "--out", "out", "--format", "junit"]).notes("kept apart from Ann");
    for file in ["results.json", "results.csv", "summary.md", "index.html"] {
        assert!(desk.read(&format!("out/{file}")).contains("kept apart from Ann"), "{file}");
    }
}

#[test]
fn a_numbered_upload_is_an_attempt_only_beside_the_first() {
    let plan = assert_owners("", &[("1111.py", "1111"), ("1111-2.py", "1111"), ("2222-2.py", "2222-2")]);
    assert_eq!(column(&plan, "doubts", "file"), ["1111-2.py"]);
}

#[test]
fn a_dry_run_gives_its_reasons_and_writes_nothing() {
    let desk = session(&[("c1/fib.py", RIGHT), ("c1/cv.pdf", "")]);
    desk.run(&["batch", "s", "--dry-run"]).exits(0).prints("the folder `c1`").prints("function").prints("c1/cv.pdf");
    assert!(!desk.path("deskjudge-report").exists());
}

#[test]
fn folders_that_sort_the_work_and_the_interviewers_own_files_are_nobody() {
    let files = [
        "ann_fib.py",
        "bob_fib.py",
        "late/cy_fib.py",
        "Python Solutions/dee/fib.py",
        "answer key/fib.py",
        "model_solution.py",
    ];
    let plan = plan(&session(&files.map(|name| (name, RIGHT))), "s");
    assert_eq!(column(&plan, "candidates", "id"), ["ann", "bob", "cy", "dee"]);
    assert_eq!(column(&plan, "ungraded", "file"), files[4..]);
}

#[test]
fn a_folder_of_late_peoples_folders_is_nobody() {
    let files = ["c01/fib.py", "c02/fib.py", "late/c02/fib.py", "late/c03/fib.py"];
    let plan = plan(&session(&files.map(|name| (name, RIGHT))), "s");
    assert_eq!(column(&plan, "assigned", "candidate"), ["c01", "c02", "c02", "c03"]);
}

#[test]
fn a_word_that_goes_with_one_problem_is_no_part_of_the_person() {
    let sum = "def twoSum(nums, target): pass";
    let desk = session(&[("ann_A.py", RIGHT), ("bob_A.py", RIGHT), ("ann_乙.py", sum), ("bob_乙.py", sum)]);
    let plan = plan(&desk, "s");
    assert_eq!(column(&plan, "assigned", "candidate"), ["ann", "ann", "bob", "bob"]);
    assert_eq!((plan["pattern"].as_str(), plan.get("doubts")), (Some("{candidate}_*"), None));
}
