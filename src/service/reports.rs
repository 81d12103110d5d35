//! Saved results, and the folder that reports are written to.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{io, thread};

use anyhow::{Context, bail};

use super::{Caller, JudgeFault, Service, read};
use crate::archive::{Store, Traits, merge};
use crate::diagnose::similar;
use crate::language::Languages;
use crate::outcome::Results;
use crate::report;
use crate::report::json::Unreadable;
use crate::session::attempts::mark_gaps;

/// The most that one `results.json` may hold.
pub const LARGEST_RESULTS: u64 = 4 << 30;

/// Results, and where their session is if that is known.
pub struct Saved {
    pub results: Results,
    pub source: Option<PathBuf>,
}

impl Saved {
    /// Reads a `results.json`.
    pub fn read(path: &Path) -> anyhow::Result<Saved> {
        let results = report::json::parse(&read(path, LARGEST_RESULTS)?).context(path.display().to_string())?;
        Ok(Saved { results, source: Store::source_of(path) })
    }

    /// What a report folder holds, unless that is nothing or is damaged.
    pub fn in_store(store: &Store, caller: &Caller) -> anyhow::Result<Option<Saved>> {
        let Some(path) = store.saved_results() else { return Ok(None) };
        match Saved::read(&path) {
            Err(error) if matches!(error.downcast_ref(), Some(Unreadable::Malformed(_))) => {
                caller.note(&format!("warning: {error:#}; it is put aside, and what it held must be graded again"));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    pub fn traits(&self) -> Traits {
        Traits::of(&self.results, self.source.clone())
    }
}

impl Service {
    /// Reads saved results and joins them. Each path is a `results.json`, or the folder that holds one.
    /// Parts of different sessions are refused, unless they are to be taken `as_one`.
    pub fn merge(&self, paths: &[PathBuf], as_one: bool, caller: &Caller) -> anyhow::Result<Saved> {
        let (mut parts, mut source) = (Vec::new(), None);
        let mut sessions: Vec<(String, Traits)> = Vec::new();
        for path in paths {
            let path = if path.is_dir() { path.join("results.json") } else { path.clone() };
            let (name, part) = (path.display().to_string(), Saved::read(&path)?);
            // What `grade` saved is of no session, and joins any.
            if part.results.session.is_some() && !as_one {
                let traits = part.traits();
                if let Some((first_name, first)) = sessions.first()
                    && !sessions.iter().any(|(_, known)| known.belongs_with(&traits))
                {
                    bail!(
                        "{first_name} (`{}`) and {name} (`{}`) are of different sessions, and one scoreboard cannot \
                         hold both.\n  `deskjudge history` shows candidates across sessions. \
                         If these are parts of one session, add --as-one.",
                        first.session.title,
                        traits.session.title,
                    );
                }
                sessions.push((name.clone(), traits));
            }
            source = part.source.or(source);
            parts.push((name, part.results));
        }
        let mut merged = merge(parts).map_err(anyhow::Error::msg)?;
        // Sessions that are taken as one may have set different problems.
        if paths.len() > 1 && !as_one {
            mark_gaps(&mut merged.results);
        }
        if paths.len() > 1 {
            merged.results.similar = similar::find(&merged.results, &Languages::built_in());
        }
        caller.warn(merged.warnings);
        Ok(Saved { results: merged.results, source })
    }

    /// Writes every report into `folder`.
    pub fn publish(&self, saved: &Saved, folder: &Path, caller: &Caller) -> anyhow::Result<()> {
        let store = open_store(folder, caller)?;
        let present = Saved::in_store(&store, caller)?.map(|present| present.traits());
        publish(&store, folder, present.as_ref(), saved, caller)
    }
}

/// Takes the folder, once no other command is writing to it.
pub fn open_store(folder: &Path, caller: &Caller) -> anyhow::Result<Store> {
    let waiting = || caller.note(&format!("waiting for another deskjudge to finish with {}", folder.display()));
    Store::open(folder, &caller.cancel, waiting)
        .with_context(|| format!("cannot write reports to {}", folder.display()))
}

/// Writes the reports of `saved`. The `present` ones are set aside first if they are of another session, or of more of it.
pub fn publish(
    store: &Store,
    folder: &Path,
    present: Option<&Traits>,
    saved: &Saved,
    caller: &Caller,
) -> anyhow::Result<()> {
    let write = || {
        let traits = saved.traits();
        if let Some(present) = present.filter(|it| !it.belongs_with(&traits) || !traits.covers(it)) {
            let (title, is_same) = (&present.session.title, present.belongs_with(&traits));
            let why = if is_same { "with results that these lack" } else { "which seems to be another session" };
            let (folder, kept) = (folder.display(), store.set_aside(title)?);
            caller.note(&format!("{folder} held the reports of `{title}`, {why}; they are kept in {}", kept.display()));
        }
        let keep_results = present.is_some_and(|present| present.outlasts(&traits));
        note_copies(&write_reports(store, &saved.results, keep_results)?, caller);
        store.set_source(saved.source.as_deref())
    };
    write().with_context(|| format!("cannot write reports to {}", folder.display())).context(JudgeFault)
}

/// Makes the reports side by side, and writes them as they come, since those of a large class would fill the memory
/// together. `results.json` is first, so that a full disk costs it last. Returns the copies that were kept.
fn write_reports(store: &Store, results: &Results, keep_results: bool) -> io::Result<Vec<PathBuf>> {
    const WAITING: usize = 64;
    let (sender, made) = mpsc::sync_channel(WAITING);
    let for_pages = sender.clone();
    let mut copies = thread::scope(|scope| {
        scope.spawn(move || report::exports(results).try_for_each(|file| sender.send(file)));
        scope.spawn(move || report::html::pages(results).try_for_each(|file| for_pages.send(file)));
        let first = ("results.json".to_owned(), report::json::render(results));
        store.publish([first].into_iter().chain(made), keep_results)
    })?;
    copies.sort();
    Ok(copies)
}

/// Says where the files are that held something which their new versions do not.
pub fn note_copies(copies: &[PathBuf], caller: &Caller) {
    let (results, others): (Vec<_>, Vec<_>) = copies.iter().partition(|copy| copy.ends_with("results.json"));
    for copy in results {
        caller.note(&format!(
            "the earlier results hold code or notes that the new ones lack; they are kept as {}",
            copy.display()
        ));
    }
    if let [first, more @ ..] = &others[..] {
        let more = if more.is_empty() { String::new() } else { format!(", with {} more", more.len()) };
        caller.note(&format!(
            "a file that deskjudge had not written like that was in the way; it is kept as {}{more}",
            first.display()
        ));
    }
}
