//! Finding all of a language's toolchains on this machine, and noticing when they change.
//!
//! Asking compilers for their versions takes longer than grading. So what was found is kept with the stamps of every path
//! that bore on it, and a few dozen `stat` calls notice any change.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::programs::{fixed_part, is_usable, matching, path_folders};
use super::release::{Release, is_preview, product};
use super::toolchain::{Tools, stamp};
use super::{Cache, Declaration, Toolchain};
use crate::text::Fingerprint;

/// With the value `path`, no toolchain is looked for but the usual one.
const CHOICE: &str = "DESKJUDGE_TOOLCHAINS";

/// What bears on the choice in any language, as a declaration's `chosen_by` does in one. pyenv and its like keep
/// their choice beside their shims.
const CHOSEN_BY: [&str; 5] = [CHOICE, "PATH", "HOME", "~/.tool-versions", "~/.config/mise/config.toml"];

/// A language's toolchains on this machine.
#[derive(Serialize, Deserialize)]
pub struct Installed {
    /// The one that its commands start when they are typed.
    pub usual: Arc<Toolchain>,
    /// Later releases of the same product, the newest first.
    pub newer: Vec<Arc<Toolchain>>,
    /// The newest of another product, as Clang is beside GCC. It may have what the others lack.
    pub spare: Option<Arc<Toolchain>>,
    /// The programs that were found for the usual one, if it takes running them to learn where they lead.
    wrappers: Option<Tools>,
    /// While none of these paths changes, a new search would find the same.
    witnesses: BTreeSet<PathBuf>,
    stamps: String,
}

impl Installed {
    /// The error says what is missing and how to get it. A wrapper script is run again if `distrusts_wrappers`.
    pub(super) fn find(
        declaration: &Declaration,
        cache: &Cache,
        distrusts_wrappers: bool,
    ) -> Result<Installed, String> {
        let places: Vec<_> = patterns(declaration).chain(chosen_by(declaration)).map(fixed_part).collect();
        let variables: Vec<_> = chosen_by(declaration).map(std::env::var_os).collect();
        let key = Fingerprint::default().with(env!("CARGO_PKG_VERSION")).with_json(declaration);
        let key = key.with(format!("{places:?} {variables:?}")).finish();
        let leads_where_it_did = |known: &Installed| {
            let wrappers = known.wrappers.as_ref().filter(|_| distrusts_wrappers);
            wrappers.is_none_or(|it| {
                Toolchain::examine(declaration, it).is_ok_and(|it| it.identity == known.usual.identity)
            })
        };
        let recalled = cache.recall(&key).and_then(|bytes| serde_json::from_slice::<Installed>(&bytes).ok());
        if let Some(known) = recalled.filter(|it| it.stamps == stamps(&it.witnesses) && leads_where_it_did(it)) {
            return Ok(known);
        }
        let found = Installed::search(declaration).map_err(|why| {
            let remedy = if declaration.install.is_empty() { "install it" } else { &declaration.install };
            format!("{} {why}; {remedy}", declaration.name)
        })?;
        if let Ok(bytes) = serde_json::to_vec(&found) {
            cache.remember(&key, &bytes);
        }
        Ok(found)
    }

    fn search(declaration: &Declaration) -> Result<Installed, String> {
        let (named, usual) = usual(declaration)?;
        let is_stated =
            usual.as_ref().is_ok_and(|it| it.is_stated) || std::env::var(CHOICE).is_ok_and(|it| it == "path");
        let candidates = if is_stated { Vec::new() } else { alternatives(declaration, &named) };
        let examine = |(_, tools): &(String, Tools)| suitable(declaration, tools).ok().map(Arc::new);
        let version =
            usual.as_ref().map(|usual| &usual.version).ok().or(candidates.first().map(|(version, _)| version));
        let (own, others): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|(other, _)| version.is_some_and(|it| product(it) == product(other)));
        let least = usual.as_ref().ok().and_then(|usual| Release::of(&usual.version));
        let mut newer: Vec<_> = own.into_iter().filter(|(it, _)| Release::of(it) > least).filter_map(examine).collect();
        let spare = others.into_iter().find_map(examine);
        let wrappers = (usual.is_ok() && has_a_wrapper(declaration, &named)).then(|| named.clone());
        let usual = usual.map(Arc::new).or_else(|why| newer.pop().ok_or(why))?;

        let mut witnesses = BTreeSet::from_iter(path_folders());
        witnesses.extend(patterns(declaration).chain(chosen_by(declaration)).filter_map(fixed_part));
        witnesses.extend(named.values().filter_map(|tool| Some(shims_above(tool)?.with_file_name("version"))));
        witnesses.extend(named.into_values().chain(candidates.into_iter().flat_map(|(_, tools)| tools.into_values())));
        witnesses.extend(newer.iter().chain(&spare).chain([&usual]).flat_map(|it| it.witnesses.iter().cloned()));
        Ok(Installed { usual, newer, spare, wrappers, stamps: stamps(&witnesses), witnesses })
    }
}

fn stamps(paths: &BTreeSet<PathBuf>) -> String {
    Fingerprint::default().with_json(&paths.iter().map(|path| stamp(path)).collect::<Vec<_>>()).finish()
}

fn chosen_by(declaration: &Declaration) -> impl Iterator<Item = &str> {
    declaration.chosen_by.iter().map(String::as_str).chain(CHOSEN_BY)
}

/// All the names and paths under which a tool is looked for.
fn patterns(declaration: &Declaration) -> impl Iterator<Item = &str> {
    let alternatives = declaration.alternatives.iter().flat_map(|it| &it.programs);
    declaration.tools.values().flatten().chain(alternatives).map(String::as_str)
}

/// The first program that is found for each tool, and the toolchain that they make or why it will not do.
fn usual(declaration: &Declaration) -> Result<(Tools, Result<Toolchain, String>), String> {
    let mut tools = Tools::new();
    for (name, programs) in &declaration.tools {
        if let Some(path) = programs.iter().find_map(|program| matching(program).into_iter().next()) {
            tools.insert(name.clone(), path);
        } else if !declaration.optional_tools.contains(name) {
            let program = programs.first().unwrap_or(name);
            return Err(format!(
                "is not installed (no `{program}`{})",
                if program.contains('/') { "" } else { " on PATH" }
            ));
        }
    }
    let toolchain = suitable(declaration, &tools);
    Ok((tools, toolchain))
}

fn suitable(declaration: &Declaration, tools: &Tools) -> Result<Toolchain, String> {
    let toolchain = Toolchain::examine(declaration, tools).map_err(|why| format!("is not installed ({why})"))?;
    match (Release::of(&toolchain.version), Release::of(&declaration.least)) {
        (Some(release), Some(least)) if release < least => {
            Err(format!("is too old here ({}, where {least} is needed)", toolchain.version))
        }
        _ => Ok(toolchain),
    }
}

/// The version and the tools of each other release that is installed, the newest first.
fn alternatives(declaration: &Declaration, usual: &Tools) -> Vec<(String, Tools)> {
    let Some(alternatives) = &declaration.alternatives else { return Vec::new() };
    let mut seen: HashSet<_> = usual.values().filter_map(|tool| tool.canonicalize().ok()).collect();
    let mut found: Vec<(String, Tools)> = Vec::new();
    for program in alternatives.programs.iter().flat_map(|pattern| matching(pattern)) {
        // What a shim leads to is found where its manager keeps it.
        if shims_above(&program).is_some() || !program.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let mut tools = usual.clone();
        for tool in tools.values_mut() {
            let sibling = program.with_file_name(tool.file_name().unwrap_or_default());
            if is_usable(&sibling) {
                *tool = sibling;
            }
        }
        tools.insert(alternatives.tool.clone(), program);
        let version = Toolchain::version_of(declaration, &tools).filter(|version| !is_preview(version));
        if let Some(version) = version.filter(|version| found.iter().all(|(known, _)| known != version)) {
            found.push((version, tools));
        }
    }
    found.sort_by_key(|(version, _)| std::cmp::Reverse(Release::of(version)));
    found
}

fn shims_above(tool: &Path) -> Option<&Path> {
    tool.parent().filter(|folder| folder.ends_with("shims"))
}

/// Whether a tool that is asked about the toolchain is a script of no known manager's, which may start anything.
fn has_a_wrapper(declaration: &Declaration, tools: &Tools) -> bool {
    let is_asked =
        |name: &str| declaration.locate.iter().chain(&declaration.version).any(|it| *it == format!("{{{name}}}"));
    let is_script = |tool: &Path| {
        let mut start = [0; 2];
        std::fs::File::open(tool).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
    };
    tools.iter().any(|(name, tool)| is_asked(name) && shims_above(tool).is_none() && is_script(tool))
}
