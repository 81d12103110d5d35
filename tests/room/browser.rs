//! Both pages in headless Chromium.

use crate::page::{CTRL, Page, SHIFT};
use crate::*;

#[test]
fn an_interview_runs_from_an_empty_folder_to_its_reports() {
    let desk = workspace();
    std::fs::remove_dir_all(desk.path("round")).unwrap();
    let room = Room::start(&desk);
    let Some(mut interviewer) = Page::open(&room.interviewer()) else { return };
    interviewer.click("#add-candidate input", "");
    interviewer.write("c01\n");
    interviewer.wait_for("one('#add-problem option[value=double]') !== null");
    interviewer.run("type('#add-problem select', 'double')");
    interviewer.click("button", "Add problem");
    interviewer.shows("#set", "Closed");
    interviewer.click("#board button", "Link");
    let link = Link(interviewer.wait_for("one('dialog input')?.value").as_str().unwrap().to_owned());
    interviewer.click("dialog button", "Close");

    let mut candidate = Page::open(&link).unwrap();
    candidate.shows("#lobby", "as soon as the interviewer opens it");
    interviewer.click("#start", "");
    interviewer.click("dialog button", "Start");
    candidate.shows("#brief", "Return twice");
    candidate.shows("#clock", "left");
    let starter = candidate.code();
    interviewer.click("#board a", "c01");
    interviewer.watches(starter.as_str().unwrap());

    candidate.replace_code("class Solution:");
    candidate.write("\ndef double(self, n):\nreturn n * n");
    let squaring = "class Solution:\n    def double(self, n):\n        return n * n";
    interviewer.watches(squaring);
    candidate.key("Enter", CTRL);
    for page in [&mut candidate, &mut interviewer] {
        page.shows("#result", "1 of 2 cases passed");
        page.shows("#result [data-fact=actual]", "441");
    }
    interviewer.click("#release", "");
    candidate.shows("#hints", "First nudge.");
    assert_eq!(candidate.see("texts('.hint').length"), 1);

    candidate.click("[role=tab]", "Your own input");
    candidate.run("type('#input', 'n = 12')");
    candidate.click("#run-input", "");
    candidate.shows("#result [data-fact=output]", "144");

    let pasted = format!("{NEARLY}# {}", "from elsewhere ".repeat(20));
    candidate.replace_code(&pasted);
    candidate.click("#submit", "");
    candidate.shows("#result", "hidden cases are kept back");
    assert!(!candidate.see("document.documentElement.outerHTML").to_string().contains(HIDDEN[0]));
    interviewer.shows("#result [data-fact=expected]", HIDDEN[1]);
    interviewer.shows("#result", "Complexity:");

    interviewer.click("#start-replay", "");
    interviewer.shows("#play", "Play");
    interviewer.watches(&pasted);
    let pins = interviewer.see("all('.pins .pin').map((it) => it.classList[1])");
    assert_eq!(pins, json!(["run", "hint", "run", "paste", "submit"]));
    interviewer.run("one('.pins .hint').click()");
    interviewer.watches(squaring);

    interviewer.click("[role=tab]", "Marks and notes");
    interviewer.click("#marks summary", "");
    interviewer.click("#add-criterion input", "");
    interviewer.write("clarity\n");
    interviewer.click(".scale button", "3");
    interviewer.click("#private_notes", "");
    interviewer.write("Needed a hint.");
    interviewer.shows(".note", "Saved in session.toml");
    let marked = "[candidates.c01]\nmarks = { clarity = 3 }\nprivate_notes = \"Needed a hint.\"\n";
    eventually(|| desk.read("round/session.toml").contains(marked).then_some(()));

    interviewer.click("#end", "");
    interviewer.click("dialog button", "End");
    candidate.shows("#banners", "The time is up");
    assert_eq!(candidate.see("[one('.editor textarea').readOnly, one('#submit').disabled]"), json!([true, true]));
    interviewer.click("a", "Scoreboard");
    interviewer.shows("#board .cell", "1 submission · 2 runs · 1 hint");
    interviewer.click("#reports", "");
    let report = interviewer.wait_for("one('#banners a')?.href");
    interviewer.go_to(report.as_str().unwrap());
    interviewer.shows("main", "c01");
    assert_eq!(desk.read("round/c01/double/attempt-1/solution.py"), pasted);
}

#[test]
fn the_editor_indents_comments_and_undoes() {
    let desk = workspace();
    let room = Room::start(&desk);
    let Some(mut page) = Page::open(&room.candidate("c01")) else { return };
    let starter = page.code();
    page.replace_code("if x:");
    page.write("\ny = 'a'\n");
    page.key("Backspace", 0);
    page.write("z\t1");
    let typed = "if x:\n    y = 'a'\nz   1";
    assert_eq!(page.code(), typed);
    assert_eq!(page.see("texts('.editor :is(.numbers, .keyword, .string)')"), json!(["1\n2\n3", "if", "'a'"]));

    page.key("a", CTRL);
    page.key("Tab", 0);
    assert_eq!(page.code(), "    if x:\n        y = 'a'\n    z   1");
    page.key("Tab", SHIFT);
    page.key("/", CTRL);
    assert_eq!(page.code(), "# if x:\n#     y = 'a'\n# z   1");
    page.key("z", CTRL);
    assert_eq!(page.code(), typed);
    page.click("#reset", "");
    assert_eq!(page.code(), starter);
    page.key("z", CTRL);
    assert_eq!(page.code(), typed);
    page.key("Escape", 0);
    page.key("Tab", 0);
    assert_eq!((page.code(), page.see("document.activeElement.matches('textarea')")), (json!(typed), json!(false)));

    page.replace_code("f() {");
    page.write("\nif (x) {\ny;\n}\n}");
    assert_eq!(page.code(), "f() {\n    if (x) {\n        y;\n    }\n}");
}

#[test]
fn text_survives_a_reload_a_lost_connection_a_restart_and_a_second_tab() {
    let desk = workspace();
    let room = Room::start(&desk);
    let Some(mut page) = Page::open(&room.candidate("c01")) else { return };
    page.replace_code("one");
    page.reload();
    page.has_saved("one");

    page.block_saving(true);
    page.replace_code("two");
    page.shows("#saved", "Offline; kept in this browser");
    page.reload();
    assert_eq!(page.code(), "two");
    page.block_saving(false);
    page.has_saved("two");

    drop(room);
    page.shows("#banners", "cannot be reached");
    page.replace_code("three");
    let room = Room::start(&desk);
    page.has_saved("three");
    page.wait_for("one('#banners').textContent === ''");

    let first = page.tab();
    page.add_tab(1280);
    page.go_to(&room.candidate("c01").0);
    page.has_saved("three");
    page.replace_code("four");
    page.has_saved("four");
    page.switch_to(&first);
    page.has_saved("four");

    // Both have changed it, so neither text is lost unasked.
    page.block_saving(true);
    page.replace_code("here");
    room.candidate("c01").post("draft", work("elsewhere")).json();
    page.block_saving(false);
    page.click("#conflict button", "Take the other's");
    page.has_saved("elsewhere");
    page.key("z", CTRL);
    page.has_saved("here");
    assert_eq!(room.candidate("c01").state()["problems"][0]["drafts"]["python"]["code"], "here");
}

#[test]
fn names_code_and_output_stay_text_and_a_wrong_list_is_drawn() {
    const MARKUP: &str = "<img src=x class=injected>";
    let desk = workspace();
    let settings = format!(
        "title = {MARKUP:?}\nproblems = [\"double\", \"reverse-linked-list\"]\n[rubric]\n{MARKUP:?} = {{ max = 4 }}\n\
         [candidates.{MARKUP:?}]\nname = {MARKUP:?}\nnotes = {MARKUP:?}\n"
    );
    desk.write("round/session.toml", settings);
    let room = Room::start(&desk);
    let Some(mut candidate) = Page::open(&room.candidate(MARKUP)) else { return };
    let mut interviewer = Page::open(&room.interviewer()).unwrap();
    candidate.shows("#who", MARKUP);
    candidate.replace_code(&RIGHT.replace("return 2 * n", &format!("print({MARKUP:?}); raise Exception({MARKUP:?})")));
    candidate.click("#submit", "");
    interviewer.click("#board a", MARKUP);
    interviewer.click("[role=tab]", "Marks and notes");
    interviewer.shows(".criterion", MARKUP);
    for page in [&mut candidate, &mut interviewer] {
        page.shows("#result [data-fact=printed]", MARKUP);
        page.shows("#editor", MARKUP);
        assert_eq!(page.see("all('img, .injected').length"), 0);
    }

    candidate.click("#problems a", "Reverse");
    candidate.shows("#editor", "reverseList");
    candidate.replace_code("class Solution:\n    def reverseList(self, head):\n        return head\n");
    candidate.click("#run", "");
    for page in [&mut candidate, &mut interviewer] {
        page.wait_for("one('#result .drawing .wrong') !== null");
    }
}
