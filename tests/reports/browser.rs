//! Uses the pages in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::*;

/// Opens a page, runs `steps` in it, and returns the values that they pass to `see`, and any error.
fn browse(desk: &Desk, page: &str, width: u32, steps: &str) -> Value {
    let watch = "<script>const seen = []; addEventListener('error', (event) => seen.push(event.message));</script>";
    let script = format!("<script>{}\ndrive(async () => {{ {steps} }});</script></body>", include_str!("drive.js"));
    desk.write(
        "driven.html",
        desk.read(page).replacen("<body>", &format!("<body>{watch}"), 1).replace("</body>", &script),
    );
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--virtual-time-budget=20000"]);
    chromium.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    if rustix::process::geteuid().is_root() {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--window-size={width},800")).arg("--dump-dom").arg(desk.path("driven.html"));
    let ran = support::Ran::from(chromium.output().unwrap());
    let seen = ran.stdout.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    serde_json::from_str(seen.map_or("", |(seen, _)| seen)).unwrap_or_else(|_| panic!("{}\n{}", ran.stdout, ran.stderr))
}

#[test]
fn the_scoreboard_sorts_and_filters_and_a_submission_opens_by_keyboard() {
    if !support::installed("chromium") {
        return;
    }
    let steps = r##"
        const names = () => see("#scoreboard tbody tr:not([hidden]) th b");
        seen.push(all("#overview .chart").length);
        all("#scoreboard thead button")[0].click(); all("#scoreboard thead button")[0].click(); names();
        all("#scoreboard thead button")[2].click(); names();
        type("#search", "TUTORIAL"); names();
        type("#search", ""); type("#verdict", "CE"); names();
        type("#verdict", "");
        await navigate(() => all('a[href="#s3"]')[0].click());
        see("#case h2, #case code"); see(".source .keyword");
        all('.grid [tabindex="0"]')[0].focus(); press("ArrowRight");
        see("#case code, #case .facts pre"); see("#case .tree text"); see("#case .why");
        await navigate(() => press("j"));
        see("#case .removed-line");
        await navigate(() => press("Escape"));
        seen.push(document.activeElement.hash);
    "##;
    let expected = json!([
        2,
        ["c04", "c03", "c02", "c01"],
        ["c01", "c02", "c03", "c04"],
        ["c02"],
        ["c03"],
        ["Smallest failing case", "sample/n1"],
        ["class", "def", "self", "return"],
        ["sample/n3", "n = 3", "true", "false"],
        ["4", "1", "2", "1"],
        ["Alice wins by removing the node at root.right.right."],
        ["-x\n"],
        "#s4",
    ]);
    assert_eq!(browse(&written(&session()), "out/index.html", 1280, steps), expected);
}

#[test]
fn hostile_text_neither_runs_nor_widens_a_narrow_window() {
    if !support::installed("chromium") {
        return;
    }
    let steps = r##"
        const harm = () => all("img").length + (document.title === "ran") + (document.documentElement.scrollWidth > innerWidth);
        seen.push(harm());
        for (const link of all('#scoreboard a[href^="#s"]')) {
            await navigate(() => link.click());
            seen.push(harm() + !all("#submission h1")[0].textContent.includes("onerror"));
        }
    "##;
    assert_eq!(browse(&written(&hostile::poisoned(session())), "out/index.html", 500, steps), Value::from(vec![0; 10]));
}
