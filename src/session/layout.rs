//! Finds the top of a session in a folder or a zip.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use super::tree::{FileTree, Limits, inside, is_zip};
use super::{Settings, Store, names};
use crate::problem::{Header, Library};

const LIMITS: Limits = Limits { entries: 100_000, file_size: 16 << 20, total_size: 1 << 30 };

/// Lists a session, without the report folders and the problems that may lie in it. Zips are
/// unpacked under `scratch`.
pub fn open_folder(path: &Path, out: &Path, scratch: &Path, library: &Library) -> io::Result<FileTree> {
    let (problems, out) = (library.folder().and_then(|folder| folder.canonicalize().ok()), out.canonicalize().ok());
    let skip = |path: &Path| Store::owns(path, out.as_deref()) || Some(path) == problems.as_deref();
    let mut tree = FileTree::open(path, scratch, LIMITS, &skip)?;
    while tree.is_unpacked && tree.only_folder().is_some_and(|folder| is_wrapper(&tree, folder, library)) {
        tree.enter_only_folder();
    }
    tree.open_inner_zips(scratch, LIMITS);
    Ok(tree)
}

/// Whether a zip's only folder is the session's, and not its only candidate's.
fn is_wrapper(tree: &FileTree, folder: &str, library: &Library) -> bool {
    let files: Vec<&str> = tree.under(folder).into_iter().map(|(name, _)| name).collect();
    if files.iter().any(|name| name.eq_ignore_ascii_case(Settings::FILE)) {
        return true;
    }
    let names_a_problem = |name: &str| !library.named_in(name).is_empty();
    let inner: Vec<&str> = tree.folders.iter().filter_map(|name| inside(name, folder)).collect();
    let has_folders = inner.iter().any(|name| tree.name == folder || !names_a_problem(name));
    let flat_owner = |name: &&str| {
        let problem = *library.named_in(name).first()?;
        names::candidate_in(names::without_ending(name), &names_of(problem)).map(names::key)
    };
    let owners: HashSet<String> = files.iter().filter_map(flat_owner).collect();
    let has_flat_files = owners.len() > 1 || (tree.name == folder && owners.iter().any(|o| *o != names::key(folder)));
    has_folders || has_flat_files || files.iter().any(|name| is_zip(name))
}

/// Everything that a file name may call a problem.
pub(super) fn names_of(problem: &Header) -> Vec<String> {
    let function = problem.signature.as_ref().map(|signature| signature.name().to_owned());
    [&problem.id, &problem.title].into_iter().chain(&problem.aliases).cloned().chain(function).collect()
}
