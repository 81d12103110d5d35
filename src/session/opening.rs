//! From a folder to a session: its files, its settings, and the slips that would make nonsense of both.

use std::path::Path;

use anyhow::{Context, bail};

use super::downloads::Stated;
use super::entry;
use super::intake::take_in;
use super::layout::{is_table, open_folder, sessions_inside};
use super::{Session, Settings, tables};
use crate::files::{FileTree, FoundFile, inside, read_limited};
use crate::problem::Library;
use crate::runner::Engine;

const LARGEST_SETTINGS: u64 = 16 << 20;

/// Where a session's parts are.
pub struct Place<'a> {
    /// Its folder or zip.
    pub folder: &'a Path,
    /// Replaces its own `session.toml`.
    pub settings: Option<&'a Path>,
    /// Where its reports go, which may be inside it.
    pub out: &'a Path,
    /// Where zips are unpacked. It must last as long as the session is used.
    pub scratch: &'a Path,
}

/// Finds out who handed in what. If `only` names problems, the session is cut down to those.
pub fn open(place: &Place, only: &[String], library: &Library, engine: &Engine) -> anyhow::Result<Session> {
    let session = look(place, only, library, engine)?;
    let handed_in = session.candidates.iter().any(|candidate| !candidate.attempts.is_empty());
    if session.problems.is_empty() || (!handed_in && session.settings.candidates.is_empty()) {
        let reasons = session.ungraded.iter().take(10).map(|file| format!("\n  {}: {}", file.file, file.reason));
        let (folder, reasons): (_, String) = (place.folder.display(), reasons.collect());
        bail!("{folder} holds nothing to grade; name files like c01/PROBLEM.py or c01_PROBLEM.py{reasons}");
    }
    Ok(session)
}

/// Like [`open`], for a session that may have no problem or candidate yet.
pub fn look(place: &Place, only: &[String], library: &Library, engine: &Engine) -> anyhow::Result<Session> {
    let folder = place.folder.display();
    let tree = open_folder(place.folder, place.out, place.scratch, library);
    let mut tree = tree.with_context(|| format!("cannot read the session {folder}"))?;
    let settings = read_settings(place, &tree, library)?;
    let mut ids = Vec::new();
    for name in only {
        let id = &library.find(name)?.id;
        if !ids.contains(id) {
            ids.push(id.clone());
        }
    }
    let has_settings = tree.files.iter().any(|file| file.name.eq_ignore_ascii_case(Settings::FILE));
    let is_gradebook =
        |file: &FoundFile| settings.gradebook.is_some() && file.path.canonicalize().ok() == settings.gradebook;
    tree.files.retain(|file| !file.name.eq_ignore_ascii_case(Settings::FILE) && !is_gradebook(file));
    let responses = open_forms(&mut tree, place, engine)?;
    let set = if settings.problems.is_empty() { &ids } else { &settings.problems };
    let library = &library.raising(set);
    let mut session = take_in(&tree, &responses, &ids, entry::Context { engine, library, settings: &settings, set });
    for assignment in &settings.files {
        let mut names = tree.files.iter().chain(responses.iter().map(|(file, _)| file));
        if !names.any(|file| assignment.covers(&file.name)) {
            session.warnings.push(format!("`files` names {}, which is not in the session", assignment.path));
        }
    }
    let inner = sessions_inside(&tree, session.candidates.len(), library);
    if !inner.is_empty() && !has_settings && settings.pattern.is_none() && settings.candidates.is_empty() {
        let paths: Vec<_> = inner.iter().map(|name| place.folder.join(name).display().to_string()).collect();
        bail!(
            "{folder} seems to hold sessions, not candidates; did you mean {}?\n  \
             If {folder} is the session, put a session.toml into it; an empty one will do.",
            paths.join(" or "),
        );
    }

    let is_listed = |id: &&str| settings.candidates.iter().any(|listed| listed.id == *id);
    let unlisted: Vec<&str> = session.candidates.iter().map(|it| &*it.record.id).filter(|id| !is_listed(id)).collect();
    if settings.has_roster && !unlisted.is_empty() {
        session.warnings.push(format!("not on the roster, but graded: {}", unlisted.join(", ")));
    }
    for candidate in settings.candidates.iter().filter(|_| only.is_empty()) {
        for problem in candidate.problems.keys().filter(|id| !session.problems.contains(id)) {
            session.warnings.push(format!(
                "what session.toml says about {} on {problem} is left out, as nobody handed that in; \
                 list it under `problems`",
                candidate.id
            ));
        }
    }
    session.settings = Settings { title: settings.title.or(Some(tree.name)), ..settings };
    Ok(session)
}

/// Takes each form's responses at the top of the session out of `tree`, and returns their cells of code.
fn open_forms(tree: &mut FileTree, place: &Place, engine: &Engine) -> anyhow::Result<Vec<(FoundFile, Stated)>> {
    let mut responses = Vec::new();
    for file in std::mem::take(&mut tree.files) {
        let is_at_top = file.name.split('/').rev().skip(1).all(|folder| folder.ends_with(".csv.zip"));
        let mut cells = Vec::new();
        if is_table(&file.name) && is_at_top {
            let read = tables::responses(&file, place.scratch, engine.languages());
            cells = read.with_context(|| format!("cannot read {}", file.name))?;
        }
        if !cells.is_empty() {
            tree.folders.retain(|folder| inside(&file.name, folder).is_none());
            responses.append(&mut cells);
        } else if file.path == place.folder {
            bail!(
                "{} is not a form's responses; it needs a column headed Name, Email or ID, and one of code",
                file.name
            );
        } else {
            tree.files.push(file);
        }
    }
    Ok(responses)
}

fn read_settings(place: &Place, tree: &FileTree, library: &Library) -> anyhow::Result<Settings> {
    let is_settings = |name: &str| name.eq_ignore_ascii_case(Settings::FILE);
    let (shown, path) = match (place.settings, tree.files.iter().find(|file| is_settings(&file.name))) {
        (Some(path), _) => (path.to_owned(), path),
        (None, Some(file)) => (place.folder.join(&file.name), file.path.as_path()),
        (None, None) => match tree.refused.iter().find(|refusal| is_settings(&refusal.name)) {
            Some(refusal) => bail!("{}: {}; name the file with --session", refusal.name, refusal.reason),
            None => return Ok(Settings::default()),
        },
    };
    let bytes = read_limited(path, LARGEST_SETTINGS).with_context(|| format!("cannot read {}", shown.display()))?;
    Ok(Settings::read(&shown.to_string_lossy(), &bytes, path.parent().unwrap_or(path), library)?)
}
