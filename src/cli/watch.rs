//! `grade --watch`: doing something again whenever files are saved.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use notify::{RecursiveMode, Watcher};

use super::{Exit, exit, output};
use crate::files::{Content, Submission};
use crate::runner::plugin_files;
use crate::sandbox::Cancel;
use crate::service::{JudgeFault, Service};

/// An editor's save is several events; this much quiet ends it.
const SETTLE: Duration = Duration::from_millis(50);

/// Runs `grade` now and after each change, until the user interrupts or nobody reads the output.
/// A change cancels a grade that is still running.
pub fn repeat(
    service: &Service,
    files: &[PathBuf],
    grade: impl Fn(&Cancel) -> anyhow::Result<Exit> + Sync,
) -> anyhow::Result<Exit> {
    let (sender, events) = mpsc::channel();
    let on_event = move |event: notify::Result<notify::Event>| {
        // Grading reads the files, which must not count as a change.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).context(JudgeFault)?;
    for file in files {
        // Editors save by replacing the file, so its folder is what lasts.
        let real = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real);
        watcher
            .watch(folder, RecursiveMode::NonRecursive)
            .with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    let (mut graded, mut last) = (contents(service, files), Exit::Success);
    while !output::reader_has_gone() {
        if std::io::stdout().is_terminal() {
            output::clear_screen();
        }
        let cancel = Cancel::default();
        last = std::thread::scope(|scope| {
            let grading = scope.spawn(|| {
                let ended = grade(&cancel);
                cancel.check().ok()?;
                let exit = ended.unwrap_or_else(|error| exit::complain(&error));
                output::note("Watching for changes; Ctrl-C stops.");
                Some(exit)
            });
            while !output::reader_has_gone() && events.recv().is_ok() {
                while events.recv_timeout(SETTLE).is_ok() && contents(service, files) != graded {}
                let now = contents(service, files);
                if now != graded {
                    graded = now;
                    break;
                }
            }
            cancel.cancel();
            grading.join().ok().flatten().unwrap_or(last)
        });
    }
    Ok(last)
}

/// What the files hold, with their helpers and the files of a plugin or a folder.
fn contents(service: &Service, files: &[PathBuf]) -> Vec<Vec<u8>> {
    let mut contents = Vec::new();
    for submission in files.iter().filter_map(|file| Submission::open(file).ok()) {
        let parts = match &submission.content {
            Content::File { .. } => [plugin_files(&submission), service.neighbours_used(&submission)].concat(),
            Content::Folder(folder) => Submission::read_folder(folder).unwrap_or_default(),
        };
        contents.push(submission.bytes().to_vec());
        contents.extend(parts.into_iter().map(|part| part.bytes));
    }
    contents
}
