//! `batch` given something other than what was meant.

use crate::support::Desk;
use crate::{answers, assert_ungraded, batch, desk, marks};

#[test]
fn a_folder_several_levels_too_high_is_refused() {
    let (desk, sheet) = (Desk::new(), "'sample/n1' = false");
    desk.write("s/export/week 4/c01/fib.answers.toml", sheet).write("s/export/week 4/c02/fib.answers.toml", sheet);
    desk.run(&["batch", "s", "--dry-run"]).exits(2).notes("did you mean s/export/week 4?");
    desk.write("t/c01/work/old/fib.answers.toml", sheet).write("t/c01/work/final/fib.answers.toml", sheet);
    desk.run(&["batch", "t", "--dry-run"]).exits(0);
}

#[test]
fn a_folder_one_level_too_high_is_refused() {
    let desk = desk();
    desk.write("all/one/c1/double.answers.toml", answers(2, 6)).write("all/one/c2/double.answers.toml", answers(0, 0));
    desk.write("all/readme.pdf", "").run(&["batch", "all"]).exits(2).notes("did you mean all/one?");
    desk.write("all/two/session.toml", "").write("all/two/c1_double.answers.toml", answers(2, 6));
    desk.run(&["batch", "all"]).exits(2).notes("did you mean all/one or all/two?");
    assert_eq!(marks(&batch(desk.write("all/session.toml", ""), "all", &[])), ["one double AC", "two double AC"]);
}

#[test]
fn an_only_candidate_may_have_a_folder_per_problem() {
    let desk = desk();
    desk.write("s/c1/double/a.answers.toml", answers(2, 6)).write("s/c1/7002/a.answers.toml", answers(1, 9));
    assert_eq!(marks(&batch(&desk, "s", &[])), ["c1 double AC", "c1 square AC"]);
}

#[test]
fn a_workspace_is_pointed_out_from_outside_it() {
    let (desk, session) = (Desk::new(), "ws/submissions/session-1");
    desk.run(&["init", "ws"]).exits(0);
    desk.write(&format!("{session}/c01/fib.answers.toml"), "\"sample/n1\" = false");
    desk.run(&["batch", "ws/submissions"]).exits(2).notes("did you mean ws/submissions/session-1?");
    desk.run(&["batch", session]).exits(0).notes("built-in games").notes("--problems ws/problems");

    let settings = format!("{session}/session.toml");
    desk.write(&settings, desk.read(&settings).replace("\n# ", "\n"));
    let ran = desk.run(&["batch", session, "--problems", "ws/problems"]);
    assert!(!ran.exits(0).prints("c02").stderr.contains("built-in"));
    desk.run(&["init", "ws"]).exits(0).prints(&format!("kept {settings}"));
}

#[test]
fn the_others_work_can_show_that_there_is_one_problem() {
    let desk = desk();
    desk.write("s/c1/double.answers.toml", answers(2, 6)).write("s/c2/mine.answers.toml", answers(2, 0));
    let results = batch(desk.write("s/stray.answers.toml", answers(2, 6)), "s", &[]);
    assert_eq!(marks(&results), ["c1 double AC", "c2 double WA"]);
    assert_ungraded(&results, &[("stray.answers.toml", "problem")]);
    let results = batch(desk.write("s/c1/square.answers.toml", answers(1, 9)), "s", &[]);
    assert_ungraded(&results, &[("c2/mine.answers.toml", "problem"), ("stray.answers.toml", "problem")]);
}

#[test]
fn one_file_and_no_jobs_are_refused_in_plain_words() {
    let desk = Desk::new();
    desk.write("fib.py", "print(1)").run(&["batch", "fib.py"]).exits(2).notes("deskjudge grade fib.py");
    desk.write("s.zip", "?").run(&["batch", "s.zip"]).exits(2).notes("not a zip, or it is damaged");
    desk.run(&["batch", ".", "-j", "0"]).exits(2).notes("1 or more");
}
