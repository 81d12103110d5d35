//! Plugins: `NAME.plugin.toml`, and the files that it names.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use crate::document::TomlText;
use crate::files::{File, Submission, read_limited};
use crate::language::Command;
use crate::text::decode;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: Option<u32>,
    run: Command,
    #[serde(default)]
    build: Command,
    #[serde(default)]
    files: Vec<String>,
}

/// Commands, and a copy of the files that they need.
pub struct Plugin {
    pub(super) text: String,
    pub(super) run: Command,
    /// Empty if there is nothing to build.
    pub(super) build: Command,
    pub(super) files: Vec<File>,
    /// Whether it speaks JSON. A folder with a `run` script reads and prints as a program does.
    pub(super) speaks_json: bool,
}

/// The files that a plugin would be run with, named from its folder; none for anything else.
pub fn plugin_files(submission: &Submission) -> Vec<File> {
    match submission.is_plugin().then(|| Plugin::read(submission, None)) {
        Some(Ok(plugin)) => plugin.files,
        _ => Vec::new(),
    }
}

/// Where those files are.
pub fn plugin_paths(submission: &Submission) -> Vec<PathBuf> {
    let Some(folder) = submission.origin() else { return Vec::new() };
    plugin_files(submission).iter().map(|file| folder.join(&file.name)).collect()
}

impl Plugin {
    pub(super) fn read(submission: &Submission, problems: Option<&Path>) -> Result<Plugin, String> {
        let name = submission.file_name();
        let text = decode(submission.bytes()).map_err(|why| format!("{name}: {why}"))?;
        let manifest: Manifest = TomlText::new(name, text.clone()).read().map_err(|found| found.to_string())?;
        if manifest.run.is_empty() || manifest.run.iter().chain(&manifest.build).any(|word| word.contains('\0')) {
            return Err(format!("{name}: `run` must be a command, such as [\"perl\", \"solve.pl\"]"));
        }
        let mut files = Vec::new();
        if let Some(folder) = submission.origin() {
            let is_file = |word: &&String| inside(word).is_some() && folder.join(word).is_file();
            for word in manifest.run.iter().chain(&manifest.build).filter(is_file).chain(&manifest.files) {
                files
                    .extend(copy(folder, word, problems).map_err(|why| format!("{name}: cannot use `{word}`: {why}"))?);
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup_by(|a, b| a.name == b.name);
        Ok(Plugin { text, run: manifest.run, build: manifest.build, files, speaks_json: true })
    }

    /// A folder with a `run` script, a `build` script or both, as problem packages have them.
    pub(super) fn from_scripts(files: Vec<File>) -> Plugin {
        let build = files.iter().filter(|file| file.name == "build").map(|_| "./build".to_owned()).collect();
        Plugin { text: String::new(), run: vec!["./run".to_owned()], build, files, speaks_json: false }
    }
}

/// `word` as a plain path below a folder, unless it is the folder itself or could lead out of it.
fn inside(word: &str) -> Option<PathBuf> {
    let parts = Path::new(word).components().filter(|part| *part != Component::CurDir);
    let path: PathBuf =
        parts.map(|part| matches!(part, Component::Normal(_)).then_some(part)).collect::<Option<_>>()?;
    (path != Path::new("")).then_some(path)
}

fn copy(folder: &Path, word: &str, problems: Option<&Path>) -> Result<Vec<File>, String> {
    let relative = inside(word).ok_or("a plugin may name only files and folders inside its own folder")?;
    let folder = folder.canonicalize().map_err(|error| error.to_string())?;
    let path = folder.join(&relative);
    if path.canonicalize().map_err(|error| error.to_string())? != path {
        return Err("it is a link, or lies behind one".to_owned());
    }
    // A plugin that is graded from the top of a workspace has the problems and reports below it.
    let problems =
        problems.and_then(|problems| problems.canonicalize().ok()).filter(|problems| !folder.starts_with(problems));
    let in_report = path
        .ancestors()
        .take_while(|above| *above != folder)
        .any(|above| above.ends_with("results.json") || above.join("results.json").exists());
    let name = relative.display().to_string();
    let files = if path.is_dir() {
        let below = |file: File| File { name: format!("{name}/{}", file.name), ..file };
        Submission::read_folder(&path).map(|files| files.into_iter().map(below).collect())
    } else {
        read_limited(&path, Submission::MAX_SIZE).map(|bytes| vec![File { name, bytes }])
    };
    let files = files.map_err(|error| error.to_string())?;
    let holds_report = in_report || files.iter().any(|file| file.name.ends_with("/results.json"));
    if holds_report || problems.is_some_and(|problems| path.starts_with(&problems) || problems.starts_with(&path)) {
        return Err("it holds problems or results, which no submission may read".to_owned());
    }
    Ok(files)
}
