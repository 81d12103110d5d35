//! What the machine does to a submission is `JE`, and is never kept.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::echo_problem;
use crate::support::{Desk, Ran, installed};

const ECHO: &str = "#include <stdio.h>\nint main() { putchar(getchar()); }";

fn batch(desk: &Desk, flags: &[&str]) -> Value {
    let mut command = desk.command(&[&["batch", "s", "--format", "json"], flags].concat());
    Ran::from(command.env("DESKJUDGE_CACHE", desk.path("cache")).output().unwrap()).json()["submissions"][0].take()
}

#[test]
fn a_damaged_build_is_made_again() {
    if !installed("gcc") {
        return;
    }
    let desk = echo_problem("sanitize = false", &[("sample", &["a"])]);
    assert_eq!(batch(desk.write("s/c01/echo.c", ECHO), &[])["verdict"], "AC");
    for damaged in ["solution", "crash.o"] {
        let files = walkdir::WalkDir::new(desk.path("cache")).into_iter().map(Result::unwrap);
        let files: Vec<_> = files.filter(|file| file.file_name() == damaged).collect();
        assert!(!files.is_empty());
        for file in files {
            std::fs::write(file.path(), vec![0; file.metadata().unwrap().len() as usize]).unwrap();
        }
        assert_eq!(batch(&desk, &["--rerun"])["verdict"], "AC");
        assert_eq!(batch(desk.write("s/c01/echo.c", format!("{ECHO} // {damaged}")), &[])["verdict"], "AC");
    }
}

#[test]
fn a_compiler_that_the_machine_stops_gives_no_score_until_it_works_again() {
    let (desk, tools) = (echo_problem("", &[("sample", &["a"])]), Desk::new());
    let (compiler, switch) = (tools.path("compile"), tools.path("stopped"));
    let script = format!("#!/bin/sh\n[ -e {} ] && exit 7\nread line < a.sh\n[ \"$line\" != bad ]", switch.display());
    std::fs::set_permissions(tools.write("compile", script).path("compile"), PermissionsExt::from_mode(0o755)).unwrap();
    let language = format!(
        "[shell]\nname = 'Shell'\nextensions = ['sh']\nsource = 'a.sh'\nself_test = 'echo ok'\n\
         tools = {{ sh = ['sh'], compile = ['{}'] }}\nprogram = {{ build = [['{{compile}}']], run = ['{{sh}}', '{{build}}/a.sh'] }}",
        compiler.display()
    );
    desk.write(".config/deskjudge/languages.toml", language);
    assert_eq!(batch(desk.write("s/c01/echo.sh", "bad\n"), &[])["verdict"], "CE");
    tools.write("stopped", "");
    let stopped = batch(desk.write("s/c01/echo.sh", "echo a\n"), &[]);
    assert_eq!((&stopped["verdict"], &stopped["score"]), (&"JE".into(), &Value::Null));
    std::fs::remove_file(switch).unwrap();
    assert_eq!(batch(&desk, &[])["verdict"], "AC");
}

/// The processes below `judge` that run a built `solution`.
#[cfg(target_os = "linux")]
fn cases_of(judge: &std::process::Child) -> Vec<i32> {
    let parent = |pid: i32| -> Option<i32> {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()
    };
    let pids = std::path::Path::new("/proc")
        .read_dir()
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let is_solution =
        |pid: &i32| std::fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|name| name == "solution\n");
    pids.filter(is_solution).filter(|pid| parent(*pid).and_then(parent) == Some(judge.id() as i32)).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn a_case_that_is_killed_from_outside_is_tried_again_and_then_is_no_fault_of_its_own() {
    use rustix::process::{Pid, Signal, kill_process};
    if !installed("gcc") {
        return;
    }
    let desk = echo_problem("sanitize = false\nlimits.time = '60s'", &[("sample", &["a"])]);
    desk.write("waits.c", "#include <unistd.h>\nint main() { pause(); }");
    let mut judge =
        desk.command(&["grade", "waits.c", "--format", "json"]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut killed = std::collections::HashSet::new();
    while judge.try_wait().unwrap().is_none() {
        for pid in cases_of(&judge) {
            if killed.insert(pid) {
                kill_process(Pid::from_raw(pid).unwrap(), Signal::KILL).unwrap();
            }
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let result = Ran::from(judge.wait_with_output().unwrap()).exits(3).json();
    assert_eq!((killed.len(), &result["submissions"][0]["verdict"]), (2, &"JE".into()));
    desk.write("own.c", "#include <signal.h>\nint main() { raise(SIGKILL); }");
    assert_eq!(desk.grade(&["own.c"])["verdict"], "RE");
}

#[test]
fn code_cannot_blame_the_machine() {
    if installed("gcc") {
        let desk = echo_problem("", &[("sample", &["a"])]);
        desk.write("builds.c", "#error Resource temporarily unavailable\nint main() {}");
        desk.write("runs.c", "#include <stdio.h>\nint main() { fputs(\"Cannot allocate memory\", stderr); return 1; }");
        assert_eq!(["builds.c", "runs.c"].map(|file| desk.grade(&[file])["verdict"].take()), ["CE", "RE"]);
    }
}
