//! A file's kind and language, told without running anything.

use std::io;
use std::path::Path;

use super::plugin::{self, Plugin};
use super::{Engine, Submission, fence};
use crate::language::{File, Language, Shape, Source};
use crate::outcome::Kind;
use crate::text::{byte_size, decode_lossy, read_limited};
use crate::value::{Class, Signature};

/// A submission that can be built.
pub enum Recognised<'e> {
    Code(Code<'e>),
    Plugin(Plugin),
}

/// Source code in a known language.
pub struct Code<'e> {
    pub language: &'e Language,
    pub(super) is_function: bool,
    pub(super) text: String,
    /// The main file's name, for messages.
    pub(super) file_name: String,
    /// Further files that the build sees.
    pub(super) beside: Vec<File>,
}

impl Code<'_> {
    pub(super) fn source(&self) -> Source<'_> {
        Source { text: &self.text, stem: self.file_name.split('.').next().unwrap_or_default() }
    }

    pub(super) fn shape(&self, signature: &Signature) -> Shape {
        self.language.adapter().inspect(self.source(), signature)
    }
}

impl Recognised<'_> {
    pub fn kind(&self) -> Kind {
        match self {
            Recognised::Code(code) if code.is_function => Kind::Function,
            Recognised::Code(_) => Kind::Program,
            Recognised::Plugin(_) => Kind::Plugin,
        }
    }

    /// The language's id, or `plugin`.
    pub fn language(&self) -> &str {
        match self {
            Recognised::Code(code) => &code.language.id,
            Recognised::Plugin(_) => "plugin",
        }
    }

    /// The text that a report shows.
    pub fn text(&self) -> &str {
        match self {
            Recognised::Code(code) => &code.text,
            Recognised::Plugin(plugin) => &plugin.text,
        }
    }

    /// Whether it defines this function or class.
    pub fn defines(&self, signature: &Signature) -> bool {
        matches!(self, Recognised::Code(code) if code.shape(signature).defines_signature)
    }

    /// Lets the build see more files, such as the header beside a checker.
    pub fn add_files(&mut self, files: impl IntoIterator<Item = File>) {
        if let Recognised::Code(code) = self {
            code.beside.extend(files);
        }
    }
}

impl Engine {
    /// Whether the file is a plugin, or code in a known language.
    pub fn can_run(&self, submission: &Submission) -> bool {
        plugin::is_plugin(submission) || submission.as_folder().is_some() || self.code_in(submission, None).is_ok()
    }

    /// Tells what `submission` is, for a problem with this signature. The error says why it is nothing.
    pub fn recognise(&self, submission: &Submission, signature: Option<&Signature>) -> Result<Recognised<'_>, String> {
        if plugin::is_plugin(submission) {
            return Plugin::read(submission, self.settings.problems.as_deref()).map(Recognised::Plugin);
        }
        let mut code = match submission.as_folder() {
            None => self.code_in(submission, signature)?,
            Some(folder) => {
                let files =
                    read_folder(folder, "").map_err(|error| format!("cannot read {}: {error}", submission.name))?;
                if files.iter().any(|file| file.name == "run" || file.name == "build") {
                    return Ok(Recognised::Plugin(Plugin::from_scripts(files)));
                }
                self.code_among(files)?
            }
        };
        code.is_function = match (submission.kind, signature) {
            (Some(Kind::Function), None) => {
                return Err("this problem has no function; it takes a program that reads standard input".to_owned());
            }
            (Some(kind), _) => kind == Kind::Function,
            (None, signature) => signature.is_some_and(|signature| code.shape(signature).defines_signature),
        };
        Ok(Recognised::Code(code))
    }

    fn code_in(&self, submission: &Submission, signature: Option<&Signature>) -> Result<Code<'_>, String> {
        let (name, text) = (submission.file_name(), decode_lossy(&submission.bytes));
        let code = |language, text| Code {
            language,
            is_function: false,
            text,
            file_name: name.to_owned(),
            beside: Vec::new(),
        };
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_message = ["md", "markdown", "txt"].iter().any(|known| known.eq_ignore_ascii_case(ending));
        // Editors and mail programs turn `a.py` into `a.py.txt`.
        let named = self.languages().for_file(if is_message { stem } else { name });
        let mut fenced = Vec::new();
        if named.map_or(is_message, |_| fence::wraps_source(&text)) {
            let language_of = |word: &str| self.languages().by_name(word).or(named.filter(|_| word.is_empty()));
            fenced.extend(
                fence::blocks(&text)
                    .into_iter()
                    .filter_map(|block| Some(code(language_of(block.language)?, block.code))),
            );
        }
        // Of several blocks, the last with the function; else the longest.
        let with_function =
            fenced.iter().rposition(|code| signature.is_some_and(|signature| code.shape(signature).defines_signature));
        let chosen = with_function.or_else(|| (0..fenced.len()).max_by_key(|index| fenced[*index].text.trim().len()));
        chosen.map(|index| fenced.swap_remove(index)).or_else(|| Some(code(named?, text.clone()))).ok_or_else(|| {
            let endings: Vec<_> = self
                .languages()
                .iter()
                .filter_map(|language| language.declaration.extensions.first())
                .map(|e| format!(".{e}"))
                .collect();
            format!(
                "`{name}` is in no known language; its name must end with {}, .plugin.toml, or .answers.toml, .answers.json, .answers.csv or .answers.txt",
                endings.join(", ")
            )
        })
    }

    /// A program of several files. Its main file has an entry point; `main` by name or by guard is preferred.
    fn code_among(&self, mut files: Vec<File>) -> Result<Code<'_>, String> {
        let nothing = Signature::Class(Class { name: "?".to_owned(), constructor: Vec::new(), methods: Vec::new() });
        let sources = files.iter().filter(|file| !file.name.contains('/')).filter_map(|file| {
            let (language, text) = (self.languages().for_file(&file.name)?, decode_lossy(&file.bytes));
            Some(Code { language, is_function: false, text, file_name: file.name.clone(), beside: Vec::new() })
        });
        let rank = |code: &Code<'_>| {
            let named_main = code.source().stem.trim_matches('_').eq_ignore_ascii_case("main");
            (code.shape(&nothing).has_entry_point, named_main, code.text.contains("__main__"))
        };
        let mut main = sources.max_by_key(rank).ok_or("the folder holds no source file in a known language")?;
        files.retain(|file| file.name != main.file_name);
        main.beside = files;
        Ok(main)
    }
}

/// The regular files under `folder`, named `prefix` and their path. Links are refused.
pub(super) fn read_folder(folder: &Path, prefix: &str) -> io::Result<Vec<File>> {
    const MAX_FILES: usize = 1000;
    let (mut files, mut size) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(folder).min_depth(1) {
        let entry = entry.map_err(io::Error::other)?;
        let name = format!("{prefix}{}", entry.path().strip_prefix(folder).unwrap_or(entry.path()).display());
        if entry.path_is_symlink() {
            return Err(io::Error::other(format!("`{name}` is a link")));
        }
        if entry.file_type().is_file() && !name.split('/').any(|part| part.starts_with('.')) {
            let bytes = read_limited(entry.path(), Submission::MAX_SIZE)?;
            size += bytes.len() as u64;
            files.push(File { name, bytes });
        }
        if files.len() > MAX_FILES || size > Submission::MAX_SIZE {
            return Err(io::Error::other(format!(
                "it holds more than {MAX_FILES} files or {}",
                byte_size(Submission::MAX_SIZE)
            )));
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
