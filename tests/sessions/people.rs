//! Whose each file is.

use serde_json::Value;

use crate::archive::zip;
use crate::support::Desk;
use crate::{RIGHT, column, plan, session};

/// Asserts whose each of these solutions is, and returns the plan.
#[track_caller]
fn assert_owners(settings: &str, expected: &[(&str, &str)]) -> Value {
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
        [("LC 2005 - cy.py", "cy"), ("Q1_fib_eve.py", "eve")],
        [("Ann Doe - Acme Screen - fib.py", "Ann Doe"), ("Bob Roe - Acme Screen - fib v2.py", "Bob Roe")],
        [("Ann_Doe_fib.py", "Ann_Doe"), ("Bob_Doe_fib.py", "Bob_Doe")],
        [("Ann Main_fib.py", "Ann Main"), ("Ann_Old_fib.py", "Ann_Old")],
        [("ann@example.com_fib.py", "ann@example.com"), ("ann@example.org_fib.py", "ann@example.org")],
        [("fib_js.py", "js"), ("fib_dp.py", "dp")],
        [("1班-张三-2005.py", "1班-张三"), ("1班-李四-2005.py", "1班-李四")],
        [("2004_fib.py", "2004"), ("2005_fib.py", "2005")],
        [("1145_fib.py", "1145"), ("1146.py", "1146")],
        [("student_1_fib.py", "student_1"), ("student_2_fib.py", "student_2")],
        [("python/ann_fib.py", "ann"), ("python/bob_fib.py", "bob")],
    ] {
        assert!(assert_owners("", &files)["doubts"].is_null(), "{files:?}");
    }
}

#[test]
fn an_only_candidate_keeps_their_attempts_with_a_doubt() {
    let plan = assert_owners("", &[("ann_fib_dp.py", "ann"), ("ann_fib_memo.py", "ann"), ("ann_fib.py", "ann")]);
    assert!(column(&plan, "doubts", "doubt")[0].contains("one person"));
}

#[test]
fn downloads_are_read_by_their_layout() {
    for files in [
        [("doeann_3141_200001_fib.py", "doeann"), ("lowdee_LATE_1145_200005_solution-1.py", "lowdee")],
        [("doeann_311_200001_fib.py", "doeann 311"), ("doeann_312_200002_fib.py", "doeann 312")],
        [
            ("Ann Doe_4411_assignsubmission_file_/fib.py", "Ann Doe"),
            ("Bob Roe_12_assignsubmission_file_a.py", "Bob Roe"),
        ],
        [("R 1_adoe_attempt_2024-03-03-11-00-00_a.py", "adoe"), ("R 1_broe_attempt_2024-03-03-12-00-00_a.py", "broe")],
        [("311-42 - Ann Doe - Mar 3, 2024 1100 AM/fib.py", "Ann Doe"), ("bob/fib.py", "bob")],
        [("Copy of fib - Ann Doe.py", "Ann Doe"), ("mine(1) - Bob Roe.py", "Bob Roe")],
        [("fibonacci-tree-game-adoe/solution.py", "adoe"), ("fibonacci-tree-game-broe/solution.py", "broe")],
        [("download/doeann_311_200001_fib.py", "doeann"), ("download/roebob_312_200002_fib.py", "roebob")],
    ] {
        assert_owners("", &files);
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
