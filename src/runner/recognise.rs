//! A file's kind and language, told without running anything.

use super::plugin::Plugin;
use super::{Engine, Unbuilt, fence};
use crate::files::{Content, File, Kind, Submission};
use crate::language::{Language, Languages, Shape, Source};
use crate::text::decode_lossy;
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

impl<'e> Code<'e> {
    /// A program of one file.
    pub(super) fn new(language: &'e Language, file_name: &str, text: String) -> Code<'e> {
        Code { language, is_function: false, text, file_name: file_name.to_owned(), beside: Vec::new() }
    }
    pub(super) fn source(&self) -> Source<'_> {
        Source { text: &self.text, stem: self.file_name.split('.').next().unwrap_or_default(), helpers: &self.beside }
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

/// Whether it is an answer sheet, a plugin, a folder, or code in a known language.
pub fn can_grade(engine: &Engine, submission: &Submission) -> bool {
    submission.is_sheet()
        || submission.is_plugin()
        || matches!(submission.content, Content::Folder(_))
        || code_in(engine.languages(), submission, None).is_ok()
}

impl<'e> Recognised<'e> {
    /// Tells what `submission` is, for a problem with this signature. The error says why it is nothing.
    pub fn of(engine: &'e Engine, submission: &Submission, signature: Option<&Signature>) -> Result<Self, Unbuilt> {
        Recognised::tell(engine, submission, signature).map_err(Unbuilt::Compile)
    }

    fn tell(engine: &'e Engine, submission: &Submission, signature: Option<&Signature>) -> Result<Self, String> {
        if submission.is_plugin() {
            return Plugin::read(submission, engine.options.problems.as_deref()).map(Recognised::Plugin);
        }
        let mut code = match &submission.content {
            Content::File { .. } => {
                Code { beside: submission.helpers.clone(), ..code_in(engine.languages(), submission, signature)? }
            }
            Content::Folder(folder) => {
                let files = Submission::read_folder(folder)
                    .map_err(|error| format!("cannot read {}: {error}", submission.name))?;
                if files.iter().any(|file| file.name == "run" || file.name == "build") {
                    return Ok(Recognised::Plugin(Plugin::from_scripts(files)));
                }
                code_among(engine.languages(), files)?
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
}

fn code_in<'e>(
    languages: &'e Languages,
    submission: &Submission,
    signature: Option<&Signature>,
) -> Result<Code<'e>, String> {
    let (name, text) = (submission.file_name(), decode_lossy(submission.bytes()));
    let code = |language, text| Code::new(language, name, text);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_message = ["md", "markdown", "txt"].iter().any(|known| known.eq_ignore_ascii_case(ending));
    // Editors and mail programs turn `a.py` into `a.py.txt`.
    let named = languages.for_file(if is_message { stem } else { name });
    let mut fenced = Vec::new();
    if named.map_or(is_message, |_| fence::wraps_source(&text)) {
        let language_of = |word: &str| languages.by_name(word).or(named.filter(|_| word.is_empty()));
        fenced.extend(
            fence::blocks(&text).into_iter().filter_map(|block| Some(code(language_of(block.language)?, block.code))),
        );
    }
    // Of several blocks, the last with the function; else the longest.
    let with_function =
        fenced.iter().rposition(|code| signature.is_some_and(|signature| code.shape(signature).defines_signature));
    let chosen = with_function.or_else(|| (0..fenced.len()).max_by_key(|index| fenced[*index].text.trim().len()));
    chosen.map(|index| fenced.swap_remove(index)).or_else(|| Some(code(named?, text.clone()))).ok_or_else(|| {
            let endings: Vec<_> = languages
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
fn code_among(languages: &Languages, mut files: Vec<File>) -> Result<Code<'_>, String> {
    let nothing = Signature::Class(Class { name: "?".to_owned(), constructor: Vec::new(), methods: Vec::new() });
    let sources = files
        .iter()
        .filter(|file| !file.name.contains('/'))
        .filter_map(|file| Some(Code::new(languages.for_file(&file.name)?, &file.name, decode_lossy(&file.bytes))));
    let rank = |code: &Code<'_>| {
        let named_main = code.source().stem.trim_matches('_').eq_ignore_ascii_case("main");
        (code.shape(&nothing).has_entry_point, named_main, code.text.contains("__main__"))
    };
    let mut main = sources.max_by_key(rank).ok_or("the folder holds no source file in a known language")?;
    files.retain(|file| file.name != main.file_name);
    main.beside = files;
    Ok(main)
}
