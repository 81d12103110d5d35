//! Finds the top of a session in a folder or a zip.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::names::{self, Name};
use super::{Settings, Store, downloads};
use crate::files::{FileTree, FoundFile, Quota, Walk, check_size, inside, is_litter, is_zip};
use crate::problem::Library;

const QUOTA: Quota = Quota { entries: 100_000, file_size: 16 << 20, total_size: 1 << 30 };

/// Lists a session, without the report folders and the problems that may lie in it. Zips are
/// unpacked under `scratch`.
pub fn open_folder(path: &Path, out: &Path, scratch: &Path, library: &Library) -> io::Result<FileTree> {
    let (problems, out) = (library.folder().and_then(|folder| folder.canonicalize().ok()), out.canonicalize().ok());
    let skip =
        |path: &Path| Store::owns(path, out.as_deref()) || Some(path) == problems.as_deref() || is_installed(path);
    if is_table(&path.to_string_lossy()) && path.is_file() {
        let size = path.metadata()?.len();
        check_size(size, QUOTA.file_size)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = FoundFile { name: name.clone(), path: path.to_owned(), size, target: None };
        return Ok(FileTree {
            name: names::without_ending(&name).to_owned(),
            files: vec![file],
            ..FileTree::default()
        });
    }
    let walk = Walk { skip: &skip, ..Walk::within(QUOTA) };
    let mut tree = FileTree::open(path, scratch, &walk)?;
    while tree.is_unpacked && tree.only_folder().is_some_and(|folder| is_wrapper(&tree, folder, library)) {
        tree.enter_only_folder();
    }
    tree.open_inner_zips(scratch, &walk);
    Ok(tree)
}

/// Whether the name is that of a spreadsheet that can be read.
pub fn is_table(name: &str) -> bool {
    [".csv", ".tsv"].iter().any(|ending| name.to_lowercase().ends_with(ending))
}

/// Whether `session` could have a candidate's folder called `name`, and would look into it.
pub fn can_be_a_home(session: &Path, name: &str) -> bool {
    let path = session.join(name);
    let is_plain = name.len() <= 100 && name.chars().all(|c| c.is_alphanumeric() || " -_.@+".contains(c));
    let is_passed_over = is_litter(name) || is_installed(&path) || Store::owns(&path, None);
    let is_taken = is_zip(name) || name.eq_ignore_ascii_case(Settings::FILE);
    is_plain && !is_passed_over && !is_taken && path.symlink_metadata().ok().is_none_or(|found| found.is_dir())
}

/// Whether a package manager or a build tool filled this folder.
fn is_installed(path: &Path) -> bool {
    ["node_modules", "venv", "site-packages", "CMakeFiles"].iter().any(|name| path.ends_with(name))
        || ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt"].iter().any(|mark| path.join(mark).exists())
}

/// Whether a zip's only folder is the session's, and not its only candidate's.
fn is_wrapper(tree: &FileTree, folder: &str, library: &Library) -> bool {
    let files: Vec<&str> = tree.under(folder).into_iter().map(|(name, _)| name).collect();
    if files.iter().any(|name| name.eq_ignore_ascii_case(Settings::FILE)) {
        return true;
    }
    if downloads::read(folder).is_some() {
        return false;
    }
    if names::is_collection(folder) || files.iter().any(|name| downloads::read(name).is_some()) {
        return true;
    }
    let names_a_problem = |name: &str| !library.named_in(name).is_empty();
    let inner: Vec<&str> = tree.folders.iter().filter_map(|name| inside(name, folder)).collect();
    let has_folders = inner.iter().any(|name| tree.name == folder || !names_a_problem(name));
    let flat_owner = |name: &&str| {
        let problem = *library.named_in(name).first()?;
        Some(Name::read(names::without_ending(name), Some(problem)).person()).filter(|person| !person.is_empty())
    };
    let owners: HashSet<String> = files.iter().filter_map(flat_owner).collect();
    let has_flat_files = owners.len() > 1 || (tree.name == folder && owners.iter().any(|o| *o != names::key(folder)));
    has_folders || has_flat_files || files.iter().any(|name| is_zip(name))
}

/// The top folders, if they are sessions and would be mistaken for the tree's `candidates`.
pub fn sessions_inside<'t>(tree: &'t FileTree, candidates: usize, library: &Library) -> Vec<&'t str> {
    let is_settings = |name: &str| name.eq_ignore_ascii_case(Settings::FILE);
    let has_settings = |top: &&str| tree.under(top).iter().any(|(name, _)| is_settings(name));
    let has_candidates = |top: &&str| {
        let inner = tree.folders.iter().filter_map(|name| inside(name, top));
        inner.filter(|name| !name.contains('/') && library.named_in(name).is_empty()).count() > 1
    };
    let tops: Vec<&str> = tree.folders.iter().map(String::as_str).filter(|name| !name.contains('/')).collect();
    let is_too_high = !tree.is_unpacked
        && tops.len() == candidates
        && tops.iter().all(|top| {
            library.find_by_chance(top).is_none()
                && downloads::read(top).is_none()
                && (has_settings(top) || has_candidates(top))
        })
        && (tops.len() == 1 || tops.iter().any(has_settings));
    match &tops[..] {
        _ if is_too_high => tops,
        [only] if !tree.is_unpacked && candidates == 1 => session_far_inside(tree, only, library).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The first folder below `top` that has several folders, if more than one of those looks like a candidate's.
fn session_far_inside<'t>(tree: &'t FileTree, top: &'t str, library: &Library) -> Option<&'t str> {
    let mut folder = top;
    loop {
        let is_child = |name: &&String| inside(name, folder).is_some_and(|name| !name.contains('/'));
        let children: Vec<&String> = tree.folders.iter().filter(is_child).collect();
        if let [only] = children[..] {
            folder = only;
            continue;
        }
        let is_candidate = |child: &&&String| {
            let name = child.rsplit('/').next().unwrap_or_default();
            !Name::read(name, None).person().is_empty()
                && library.named_in(name).is_empty()
                && tree.under(child).iter().any(|(file, _)| !library.named_in(file).is_empty())
        };
        return (children.iter().filter(is_candidate).count() > 1).then_some(folder);
    }
}
