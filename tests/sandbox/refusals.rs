//! Where code cannot be run safely, and where a build goes too far.

use crate::support::{Desk, Ran, has_sandbox, installed};

fn without_landlock(desk: &Desk, arguments: &[&str]) -> Ran {
    desk.command_as_typed(arguments).env("DESKJUDGE_LANDLOCK_ABI", "0").output().unwrap().into()
}

#[test]
fn without_confinement_code_is_refused_unless_asked_for() {
    if !installed("python3") {
        return;
    }
    let desk = Desk::new();
    desk.write("2005.py", "print('false')").write("2005.answers.toml", "'sample/n1' = false");
    let grade = |more: &[&str]| without_landlock(&desk, &[&["grade", "--case", "sample/n1"], more].concat());
    grade(&["2005.py"]).exits(3).prints("no Landlock").prints("--no-sandbox");
    grade(&["2005.py", "--no-sandbox"]).exits(0).prints("unconfined");
    grade(&["2005.answers.toml"]).exits(0);
    without_landlock(&desk, &["doctor"]).exits(1).prints("no Landlock").prints("untested");
}

#[test]
fn limits_hold_without_the_sandbox() {
    if installed("python3") {
        let desk = Desk::new();
        desk.write("2005.py", "import time\nwhile time.process_time() < 5: pass");
        assert_eq!(
            desk.grade(&["2005.py", "--case", "sample/n1", "--no-sandbox", "--time-factor", "0.05"])["verdict"],
            "TLE"
        );
    }
}

#[test]
fn a_workspace_under_a_toolchain_is_refused() {
    if has_sandbox() && installed("python3") {
        let desk = Desk::new();
        desk.write("2005.py", "print('false')")
            .write("wide.toml", format!("[python]\nread = ['{}']", desk.path("").display()));
        desk.run(&["grade", "2005.py", "--languages", "wide.toml"]).exits(3).prints("lies under");
    }
}

#[test]
fn a_plugin_cannot_stage_the_problems_or_a_link() {
    let desk = Desk::new();
    desk.copy("problems/fibonacci-tree-game", "problems/fibonacci-tree-game").write("out/results.json", "{}");
    std::os::unix::fs::symlink(desk.path("out/results.json"), desk.path("link")).unwrap();
    for (file, why) in [
        ("problems", "holds problems"),
        ("out/results.json", "or results"),
        ("link", "is a link"),
        (".", "inside its own"),
    ] {
        desk.write("2005.plugin.toml", format!("run = ['true']\nfiles = ['{file}']"));
        desk.run(&["grade", "2005.plugin.toml"]).exits(1).prints("CE").prints(why);
    }
}

#[test]
fn a_build_has_limits_too() {
    if !installed("perl") {
        return;
    }
    let desk = Desk::new();
    for (script, factor, limit) in [
        ("1 while (times)[0] < 5", "0.05", "of CPU time; the limit is 1.5 s"),
        ("push @kept, q(x) x 1e7 for 1..230; sleep 1", "2", "of memory; the limit is 2 GiB"),
        ("print q(x) x 5e6", "1", "of output; the limit is 4 MiB"),
    ] {
        desk.write("2005.plugin.toml", format!("build = ['perl', '-e', '{script}']\nrun = ['true']"));
        desk.run(&["grade", "2005.plugin.toml", "--time-factor", factor]).exits(1).prints("CE").prints(limit);
    }
}

#[test]
fn a_candidates_text_cannot_steer_the_terminal() {
    if installed("python3") {
        let desk = Desk::new();
        desk.write(
            "\x1b]0;2005.py",
            "def findGameWinner(n):\n    print('\\x1b[2J\\x9b\\x07')\n    raise ValueError('\\x1b[31m')",
        );
        for format in ["text", "json", "csv", "markdown", "junit"] {
            let mut command = desk.command(&["grade", "\x1b]0;2005.py", "--samples", "--format", format]);
            let ran = Ran::from(command.output().unwrap());
            ran.exits(1).prints("2005");
            assert!(!ran.stdout.contains(['\x1b', '\u{9b}', '\x07']), "{format}: {:?}", ran.stdout);
        }
    }
}

#[test]
fn doctor_names_what_is_missing_and_what_is_broken() {
    let desk = Desk::new();
    let language = |id: &str, tool: &str| {
        format!(
            "[{id}]\nname = '{id}'\nextensions = ['{id}']\nsource = 'a.{id}'\ninstall = 'get {id}'\nself_test = 'ok'\ntools.it = ['{tool}']\nprogram.run = ['{{it}}', '{{build}}/a.{id}']\n"
        )
    };
    desk.write("own.toml", language("good", "cat") + &language("bad", "false") + &language("absent", "no-such-tool"));
    for tool in ["cat", "false"] {
        std::fs::create_dir_all(desk.path("bin")).unwrap();
        std::os::unix::fs::symlink(format!("/bin/{tool}"), desk.path(&format!("bin/{tool}"))).unwrap();
    }
    let ran = Ran::from(
        desk.command(&["doctor", "--languages", "own.toml", "--format", "json"])
            .env("PATH", desk.path("bin"))
            .output()
            .unwrap(),
    );
    let findings = ran.exits(1).prints("get absent").json();
    let status = |id: &str| {
        findings["languages"].as_array().unwrap().iter().find(|found| found["id"] == id).unwrap()["status"].clone()
    };
    assert_eq!(
        [status("good"), status("bad"), status("absent"), status("python")],
        ["ok", "broken", "missing", "missing"]
    );
    if has_sandbox() {
        ran.prints("Landlock ABI");
    }
}
