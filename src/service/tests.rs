//! What only a long-lived caller can see.

use std::num::NonZeroUsize;
use std::os::unix::fs::symlink;
use std::sync::Mutex;

use super::*;
use crate::outcome::{Results, Verdict};
use crate::sandbox::Protection;

/// A service with one seat, a problem `echo` of an hour's limit, and a language whose tool is `tool` in the folder.
fn service() -> (tempfile::TempDir, Service) {
    let folder = tempfile::tempdir().unwrap();
    let tool = folder.path().join("tool").display().to_string();
    let language = format!(
        "[shell]\nname = 'Shell'\nextensions = ['sh']\nsource = 'a.sh'\ntools.sh = ['{tool}']\nprogram.run = ['{{sh}}', '{{build}}/a.sh']"
    );
    let files = [
        ("problems/echo/problem.toml", "limits.time = '3600s'"),
        (
            "problems/echo/cases/sample.toml",
            "case = [{ name = 'a', input = 1, expected = 1 }, { name = 'b', input = 2, expected = 2 }]",
        ),
        ("languages.toml", &language),
    ];
    let files = files.map(|(name, text)| crate::files::File { name: name.to_owned(), bytes: text.into() });
    crate::files::write_all(folder.path(), &files).unwrap();
    let (problems, unconfined) = (Some(folder.path().join("problems")), Protection::detect().is_err());
    let options = EngineOptions { problems, unconfined, jobs: NonZeroUsize::new(1), ..EngineOptions::default() };
    let service = Service::new(options, Some(folder.path().join("languages.toml")));
    (folder, service)
}

fn grade(service: &Service, code: &str, cancel: &Cancel, on: &Listener) -> anyhow::Result<Results> {
    let submissions = vec![Submission::file("a.sh".to_owned(), code.into(), None)];
    service.grade(grade::Request { submissions, ..Default::default() }, &Caller { on, cancel: cancel.clone() })
}

#[test]
fn a_missing_toolchain_is_looked_for_again_and_events_name_each_case() {
    let ((folder, service), ran) = (service(), Mutex::new(Vec::new()));
    let on = |event: Event| {
        if let Event::Ran { file, case } = event {
            ran.lock().unwrap().push(format!("{file} {} {}", case.id, case.verdict));
        }
    };
    let verdict = || grade(&service, "echo 1", &Cancel::default(), &on).unwrap().submissions[0].verdict;
    assert_eq!(verdict(), Verdict::Skipped);
    symlink("/bin/sh", folder.path().join("tool")).unwrap();
    assert_eq!(verdict(), Verdict::WrongAnswer);
    assert_eq!(*ran.lock().unwrap(), ["a.sh sample/a AC", "a.sh sample/b WA"]);
}

#[test]
fn calls_share_one_pool_and_a_cancelled_one_gives_up_its_seat() {
    let (folder, service) = service();
    symlink("/bin/sh", folder.path().join("tool")).unwrap();
    let (endless, (sender, first_case)) = (Cancel::default(), std::sync::mpsc::channel());
    let on = |event: Event| match event {
        Event::Ran { .. } => sender.send(()).unwrap(),
        Event::Finished { .. } => panic!("a cancelled job has no result"),
        _ => {}
    };
    std::thread::scope(|scope| {
        let spinning = scope.spawn(|| grade(&service, "read n; while [ $n = 2 ]; do :; done", &endless, &on));
        first_case.recv().unwrap();
        // Another call gets the only seat until the endless case has it, and from then on must wait.
        let engine = service.engine.get().unwrap();
        let gets_the_seat = || {
            let impatient = Cancel::default();
            let later = impatient.clone();
            scope.spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(50));
                later.cancel();
            });
            engine.pool().take(1, &impatient).is_ok()
        };
        while gets_the_seat() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        endless.cancel();
        assert!(spinning.join().unwrap().is_err());
    });
    let next = grade(&service, "read n; echo $n", &Cancel::default(), &|_| {}).unwrap();
    assert_eq!(next.submissions[0].verdict, Verdict::Accepted);
}
