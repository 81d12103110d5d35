//! Runs the commands that the README and the manual show, and follows their links.
//!
//! Each page gets an empty folder. A block opened with `file=PATH` is written there, and one with `append=PATH` is
//! added to that file. Each `$` line of a `console` block is run, and must exit with 0, unless the block opens with
//! a code for each of its commands, as in `console exit=0,1`. The lines below a command are all that it prints,
//! except that a line `...` stands for any number of lines.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use regex::Regex;
use support::{Desk, installed, repository};

/// Times, memory, a ratio of times, and versions.
static VARYING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\d.]+ (ms|s|KiB|MiB|GiB)\b|[\d.]+× the slowest .*|\d+\.\d+\.\d+").unwrap());

fn pages() -> Vec<PathBuf> {
    let manual = walkdir::WalkDir::new(repository("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let manual = manual.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    manual.chain(["README.md", "CHANGELOG.md"].map(repository)).collect()
}

/// Each fenced block's opening words and text.
fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut found, mut open) = (Vec::new(), None);
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))), _) => {
                open = Some((words.to_string(), String::new()))
            }
            (Event::Text(text), Some((_, body))) => body.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => found.extend(open.take()),
            _ => {}
        }
    }
    found
}

fn run(desk: &Desk, line: &str) -> (Option<i32>, String) {
    let template = desk.command(&[]);
    let flags: String = template.get_args().map(|flag| format!("{} ", flag.display())).collect();
    let script = format!("exec 2>&1\nset -eo pipefail\ndeskjudge() {{ \"$0\" {flags}\"$@\"; }}\n{line}");
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(script).arg(template.get_program()).current_dir(desk.path(""));
    let output = shell.envs(template.get_envs().filter_map(|(name, value)| Some((name, value?)))).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap().replace(desk.path("").to_str().unwrap(), ""))
}

/// The lines of `text`, without padding and what varies between runs and machines.
fn steady_lines(text: &str) -> Vec<String> {
    VARYING.replace_all(text, "#").lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn fits(shown: &[String], printed: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [gap, rest @ ..] if gap == "..." => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}

/// Returns the number of commands that were run, or what the first one to go wrong printed.
fn follow(page: &Path) -> Result<usize, String> {
    let (desk, mut commands) = (Desk::new(), 0);
    // Unconfined, reports say so and `gen` makes fewer cases, so only the exit codes can be held to the page.
    let is_confined = desk.command(&[]).get_args().all(|flag| flag != "--no-sandbox");
    for (words, body) in blocks(&std::fs::read_to_string(page).unwrap()) {
        if let Some((_, path)) = words.split_once(" file=") {
            desk.write(path, &body);
        } else if let Some((_, path)) = words.split_once(" append=") {
            desk.write(path, desk.read(path) + &body);
        } else if words.starts_with("console") {
            let body = format!("\n{body}");
            let steps: Vec<_> = body.split("\n$ ").skip(1).collect();
            let codes: Vec<i32> = match words.split_once(" exit=") {
                Some((_, codes)) => codes.split(',').map(|code| code.parse().unwrap()).collect(),
                None => vec![0; steps.len()],
            };
            assert_eq!(codes.len(), steps.len(), "{}: `{words}` needs a code for each command", page.display());
            for (step, wanted) in steps.into_iter().zip(codes) {
                let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                let (code, printed) = run(&desk, line);
                if code != Some(wanted) || (is_confined && !fits(&steady_lines(shown), &steady_lines(&printed))) {
                    return Err(format!(
                        "{}: $ {line}\n--- shown, with {wanted}:\n{shown}\n--- got, with {code:?}:\n{printed}",
                        page.display()
                    ));
                }
                commands += 1;
            }
        }
    }
    Ok(commands)
}

#[test]
fn every_command_prints_and_exits_as_its_page_shows() {
    if !["python3", "perl"].into_iter().all(installed) {
        return;
    }
    let (waiting, followed) = (Mutex::new(pages()), Mutex::new(Vec::new()));
    let next_page = || waiting.lock().unwrap().pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(page) = next_page() {
                    let outcome = follow(&page);
                    followed.lock().unwrap().push(outcome);
                }
            });
        }
    });
    let followed = followed.into_inner().unwrap();
    let faults: Vec<_> = followed.iter().filter_map(|page| page.clone().err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(followed.into_iter().flatten().sum::<usize>() >= 40);
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut found, mut open) = (Vec::new(), None);
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { .. }), _) => open = Some(String::new()),
            (Event::Text(text) | Event::Code(text), Some(anchor)) => {
                let text = text.to_lowercase().replace(' ', "-");
                anchor.extend(text.chars().filter(|it| it.is_alphanumeric() || matches!(it, '-' | '_')));
            }
            (Event::End(TagEnd::Heading(_)), _) => found.extend(open.take()),
            _ => {}
        }
    }
    found
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
            if !is_there && !file.contains("://") {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
