//! From a folder to a session: its files, its settings, and the slips that would make nonsense of both.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context as _, bail, ensure};

use super::entry::{Context, Entry, Placed, Placement, folders_of};
use super::handed_in::Session;
use super::layout::{is_installed, is_table, open_folder, sessions_inside};
use super::people::People;
use super::roles::{Fate, sort_out};
use super::{downloads, forms, inferred, order, sorting, stated};
use crate::files::{FileTree, FoundFile, Submission, Walk, inside, read_limited};
use crate::outcome::SessionRecord;
use crate::problem::{Header, Library};
use crate::runner::Engine;
use crate::session::{Roster, Settings};

const LARGEST_SETTINGS: u64 = 16 << 20;

/// Where a session's parts are.
pub struct Place<'a> {
    /// Its folder or archive.
    pub folder: &'a Path,
    /// Replaces its own `session.toml`.
    pub settings: Option<&'a Path>,
    /// Tells the reports, which may lie inside it.
    pub is_report: &'a dyn Fn(&Path) -> bool,
    /// Where archives are unpacked. It must last as long as the session is used.
    pub scratch: &'a Path,
}

/// Finds out who handed in what. If `only` names problems, the session is cut down to those.
pub fn open(place: &Place, only: &[String], library: &Library, engine: &Engine) -> anyhow::Result<Session> {
    let session = look(place, only, library, engine)?;
    if session.problems.is_empty() || (session.record.assigned.is_empty() && !session.lists_candidates) {
        let reasons = session.record.ungraded.iter().take(10).map(|file| format!("\n  {}: {}", file.file, file.reason));
        let (folder, reasons): (_, String) = (place.folder.display(), reasons.collect());
        bail!("{folder} holds nothing to grade; name files like c01/PROBLEM.py or c01_PROBLEM.py{reasons}");
    }
    Ok(session)
}

/// Like [`open`], for a session that may have no problem or candidate yet.
pub fn look(place: &Place, only: &[String], library: &Library, engine: &Engine) -> anyhow::Result<Session> {
    let (folder, unset) = (place.folder.display(), Settings::default());
    let context = Context { engine, library, settings: &unset, roster: &Roster::new(&unset), set: &[] };
    let tree = open_folder(place.folder, place.scratch, place.is_report, context);
    let mut tree = tree.with_context(|| format!("cannot read the session {folder}"))?;
    let settings = read_settings(place, &tree, library)?;
    let mut ids = Vec::new();
    for name in only {
        let id = &library.find(name)?.id;
        ids.extend((!ids.contains(id)).then(|| id.clone()));
    }
    let is_settings = |file: &FoundFile| file.name.eq_ignore_ascii_case(Settings::FILE);
    let is_stated = tree.files.iter().any(is_settings) || settings.pattern.is_some() || !settings.candidates.is_empty();
    let is_gradebook =
        |file: &FoundFile| settings.gradebook.is_some() && file.path.canonicalize().ok() == settings.gradebook;
    tree.files.retain(|file| !is_settings(file) && !is_gradebook(file));
    let set = if settings.problems.is_empty() { &ids } else { &settings.problems };
    let context =
        Context { engine, library: &library.raising(set), settings: &settings, roster: &Roster::new(&settings), set };

    let responses = open_forms(&mut tree, place, engine)?;
    let (files, people, pattern) = place_all(&tree, responses, context);
    let inner = if is_stated || tree.is_unpacked { Vec::new() } else { sessions_inside(&files, context) };
    let inner: Vec<_> = inner.iter().map(|name| place.folder.join(name).display().to_string()).collect();
    ensure!(
        inner.is_empty(),
        "{folder} seems to hold sessions, not candidates; did you mean {}?\n  \
         If {folder} is the session, put a session.toml into it; an empty one will do.",
        inner.join(" or "),
    );
    let absent = settings.files.iter().filter(|it| !files.iter().any(|file| it.covers(&file.entry.name)));
    let mut warnings: Vec<_> =
        absent.map(|it| format!("`files` names {}, which is not in the session", it.path)).collect();
    let unlisted: Vec<&str> = people.records[settings.candidates.len()..].iter().map(|it| it.id.as_str()).collect();
    if settings.has_roster && !unlisted.is_empty() {
        warnings.push(format!("not on the roster, but graded: {}", unlisted.join(", ")));
    }
    let session = sorting::sort(files, people, if ids.is_empty() { set } else { &ids }, context);
    for candidate in settings.candidates.iter().filter(|_| only.is_empty()) {
        for problem in candidate.problems.keys().filter(|id| !session.problems.contains(id)) {
            warnings.push(format!(
                "what session.toml says about {} on {problem} is left out, as nobody handed that in; \
                 list it under `problems`",
                candidate.id
            ));
        }
    }
    let session = Session { is_fixed: !settings.problems.is_empty() && settings.files.is_empty(), ..session };
    let Settings { title, date, rubric, counting, complexity, fix, fix_credit, candidates, .. } = settings;
    let (title, partial) = (title.unwrap_or(tree.name), !only.is_empty());
    let record = SessionRecord { title, date, rubric, counting, pattern, partial, ..session.record };
    Ok(Session {
        record,
        warnings,
        wants_complexity: complexity,
        wants_fix: fix,
        fix_credit,
        lists_candidates: !candidates.is_empty(),
        ..session
    })
}

/// Gives each file its placement and its candidate. Also returns the pattern that was inferred, if one was.
fn place_all<'a>(
    tree: &FileTree,
    responses: Vec<(Entry, Placement<'a>)>,
    context: Context<'a>,
) -> (Vec<Placed<'a>>, People<'a>, Option<String>) {
    let mut entries = Entry::all(tree, context);
    let downloaded = downloads::place(&entries, context);
    let mut downloads = HashSet::from_iter(responses.first().map(|_| ""));
    for (entry, placement) in entries.iter().zip(&downloaded).filter_map(|(entry, it)| Some((entry, it.as_ref()?))) {
        downloads.extend(folders_of(&entry.path[..placement.home.as_ref().unwrap_or(&entry.path).len()]).chain([""]));
    }
    let stated = stated::place(&entries, downloaded, context);
    let rest: Vec<&Entry> =
        entries.iter().zip(&stated).filter(|(_, it)| it.is_none()).map(|(entry, _)| entry).collect();
    let (mut inferred, pattern) = inferred::place(&rest, &tree.name, &downloads, context);
    if context.settings.pattern.is_some() {
        inferred.iter_mut().for_each(|it| it.doubts.push("its name does not fit `pattern`".to_owned()));
    }
    let (mut inferred, has_download) = (inferred.into_iter(), !downloads.is_empty());
    let mut placements: Vec<_> = stated.into_iter().filter_map(|it| it.or_else(|| inferred.next())).collect();
    for (entry, placement) in responses {
        entries.push(entry);
        placements.push(placement);
    }
    placements.iter_mut().zip(&entries).for_each(|(placement, entry)| stated::overrule(placement, entry, context));
    let (people, owners) = People::of(&placements, context);
    let files = entries
        .into_iter()
        .zip(placements)
        .zip(owners)
        .map(|((entry, at), owner)| Placed::new(entry, at, owner, context));
    // If it were stated, it would outrank the download.
    (files.collect(), people, pattern.filter(|_| context.settings.pattern.is_none() && !has_download))
}

/// The attempts at `problem` in one candidate's folder, from the first to the last, just as a session would find them.
pub fn attempts_in(folder: &Path, problem: &Header, library: &Library, engine: &Engine) -> Vec<Submission> {
    let (settings, set) = (Settings::default(), std::slice::from_ref(&problem.id));
    let context =
        Context { engine, library: &library.raising(set), settings: &settings, roster: &Roster::new(&settings), set };
    let place = |entry: Entry| {
        let placement = Placement { home: Some(String::new()), own: entry.path.clone(), ..Placement::default() };
        Placed::new(entry, placement, None, context)
    };
    let files: Vec<Placed> = Entry::all(&own_folder(folder), context).into_iter().map(place).collect();
    let mut attempts = Vec::new();
    for fate in sort_out(&Vec::from_iter(&files), Some(problem), context) {
        if let Fate::Attempt { problem: told, submission, .. } = fate {
            attempts.extend((told.id == problem.id).then_some(submission));
        }
    }
    attempts.sort_by(|a, b| order::compare(&order::order_of("", &a.name), &order::order_of("", &b.name)));
    attempts
}

/// The problem that the files in one candidate's folder tell, if that is just one.
pub fn problem_in(folder: &Path, library: &Library, engine: &Engine) -> Option<String> {
    let (settings, tree) = (Settings::default(), own_folder(folder));
    let context = Context { engine, library, settings: &settings, roster: &Roster::new(&settings), set: &[] };
    let told = |entry: &Entry| Some(entry.tells(&format!("{}/{}", tree.name, entry.path), context)?.id.clone());
    let told: HashSet<String> = Entry::all(&tree, context).iter().filter_map(told).collect();
    told.iter().next().filter(|_| told.len() == 1).cloned()
}

/// It is empty if anything is refused, which grading the folder as a whole then reports.
fn own_folder(folder: &Path) -> FileTree {
    let walk = Walk { skip: &is_installed, ..Walk::within(Submission::QUOTA) };
    FileTree::of_folder(folder, &walk).and_then(FileTree::whole).unwrap_or_default()
}

/// Takes each form's responses at the top of the session out of `tree`, and returns their cells of code.
fn open_forms<'a>(tree: &mut FileTree, place: &Place, engine: &Engine) -> anyhow::Result<Vec<(Entry, Placement<'a>)>> {
    let mut responses = Vec::new();
    for file in std::mem::take(&mut tree.files) {
        let is_at_top = file.name.split('/').rev().skip(1).all(|folder| folder.ends_with(".csv.zip"));
        let mut cells = Vec::new();
        if is_table(&file.name) && is_at_top {
            let bytes = file.read().with_context(|| format!("cannot read {}", file.name))?;
            cells = forms::responses(&file.name, &bytes, engine);
        }
        if cells.is_empty() {
            let needs = "it needs a column headed Name, Email or ID, and one of code";
            ensure!(file.path != place.folder, "{} is not a form's responses; {needs}", file.name);
            tree.files.push(file);
        } else {
            tree.folders.retain(|folder| inside(&file.name, folder).is_none());
            responses.append(&mut cells);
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
