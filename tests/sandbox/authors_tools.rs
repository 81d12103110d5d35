//! Checkers, validators and generators are confined as submissions are.

use crate::support::{Desk, has_sandbox, installed};

#[test]
fn an_authors_programs_cannot_read_outside() {
    if !has_sandbox() || !installed("python3") {
        return;
    }
    for (settings, finish, command) in [
        ("[compare]\nchecker = 'tool.py'", "print('AC')", &["grade", "probe.py"][..]),
        ("validator = 'tool.py'", "", &["grade", "probe.py", "--input", "2"]),
        ("generator = 'tool.py'", "print(7)", &["gen", "probe", "--count", "1"]),
    ] {
        let desk = Desk::new();
        desk.write("secret.txt", "x").write("probe.py", "print(1)").write("problems/probe/right.py", "print(1)");
        desk.write(
            "problems/probe/problem.toml",
            format!("format = 1\ntitle = 'Probe'\nreference = 'right.py'\n{settings}"),
        );
        desk.write("problems/probe/cases/sample.toml", "[[case]]\ninput = '1'");
        desk.write("problems/probe/tool.py", format!("open({:?})\n{finish}", desk.path("secret.txt")));
        let confined = desk.run(command);
        assert!(
            confined.code != Some(0) && (confined.stdout + &confined.stderr).contains("PermissionError"),
            "{settings}"
        );
        desk.run(&[command, &["--no-sandbox"]].concat()).exits(0);
    }
}
