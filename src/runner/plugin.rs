//! Plugins: `NAME.plugin.toml`, and the files that it names.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use super::Submission;
use super::recognise::read_folder;
use crate::language::{Command, File};
use crate::outcome::{Kind, refuse_newer_format};
use crate::text::{decode, read_limited};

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

pub fn is_plugin(submission: &Submission) -> bool {
    let name = submission.file_name().to_lowercase();
    submission.kind.map_or(
        name.ends_with(".toml") && name.split(|c: char| !c.is_alphabetic()).any(|word| word == "plugin"),
        |kind| kind == Kind::Plugin,
    )
}

/// The files that a plugin would be run with; none for anything else.
pub fn plugin_files(submission: &Submission) -> Vec<PathBuf> {
    let Some(folder) = submission.folder.as_deref().filter(|_| is_plugin(submission)) else { return Vec::new() };
    Plugin::read(submission, None)
        .map(|plugin| plugin.files.iter().map(|file| folder.join(&file.name)).collect())
        .unwrap_or_default()
}

impl Plugin {
    pub(super) fn read(submission: &Submission, problems: Option<&Path>) -> Result<Plugin, String> {
        let name = submission.file_name();
        let text = decode(&submission.bytes).map_err(|why| format!("{name}: {why}"))?;
        let format = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
        format.map_or(Ok(()), refuse_newer_format).map_err(|why| format!("{name}: {why}"))?;
        let manifest: Manifest = toml::from_str(&text).map_err(|error| format!("{name}: {error}"))?;
        if manifest.run.is_empty() || manifest.run.iter().chain(&manifest.build).any(|word| word.contains('\0')) {
            return Err(format!("{name}: `run` must be a command, such as [\"perl\", \"solve.pl\"]"));
        }
        let mut files = Vec::new();
        if let Some(folder) = &submission.folder {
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
    let files = match path.is_dir() {
        true => read_folder(&path, &format!("{name}/")),
        false => read_limited(&path, Submission::MAX_SIZE).map(|bytes| vec![File { name, bytes }]),
    };
    let files = files.map_err(|error| error.to_string())?;
    let holds_report = in_report || files.iter().any(|file| file.name.ends_with("/results.json"));
    if holds_report || problems.is_some_and(|problems| path.starts_with(&problems) || problems.starts_with(&path)) {
        return Err("it holds problems or results, which no submission may read".to_owned());
    }
    Ok(files)
}
