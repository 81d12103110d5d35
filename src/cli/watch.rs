//! `grade --watch`: doing something again whenever files are saved.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Context;
use notify::{RecursiveMode, Watcher};

use super::{Exit, JudgeFault, exit, output};
use crate::runner::{Submission, plugin_files};

/// An editor's save is several events; this much quiet ends it.
const SETTLE: Duration = Duration::from_millis(50);

/// Runs `grade` now and after each change, until the user interrupts or nobody reads the output.
pub fn repeat(files: &[PathBuf], grade: impl Fn() -> anyhow::Result<Exit>) -> anyhow::Result<Exit> {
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
    let (mut graded, mut last) = (None, Exit::Success);
    while !output::reader_has_gone() {
        let now = Some(contents(files));
        if now != graded {
            graded = now;
            if std::io::stdout().is_terminal() {
                output::clear_screen();
            }
            last = grade().unwrap_or_else(|error| exit::complain(&error));
            output::note("Watching for changes; Ctrl-C stops.");
        }
        events.recv().context(JudgeFault)?;
        while events.recv_timeout(SETTLE).is_ok() && Some(contents(files)) != graded {}
    }
    Ok(last)
}

/// What the files hold, with those of a plugin or a folder.
fn contents(files: &[PathBuf]) -> Vec<Option<Vec<u8>>> {
    let parts = |file: &PathBuf| {
        let inside = file.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let named = Submission::open(file).map(|submission| plugin_files(&submission)).unwrap_or_default();
        inside.chain(named).chain([file.clone()])
    };
    files.iter().flat_map(parts).map(|path| crate::text::read_limited(&path, Submission::MAX_SIZE).ok()).collect()
}
