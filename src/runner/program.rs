//! Building a recognised submission into something that can be run.

use std::collections::HashMap;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::recognise::Code;
use super::unbuilt::MAX_COMPLAINT;
use super::{Engine, Recognised, Unbuilt};
use crate::files::File;
use crate::language::{Build, BuildError, Builder, Command, Isolation, Language, Recipe, Staged, Toolchain, Words};
use crate::text::{Fingerprint, shorten};
use crate::value::Signature;

/// How a program is given a case, and how it answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    /// Standard input and standard output.
    Standard,
    /// The driver protocol.
    Driver,
    /// One line of JSON each way.
    Json,
}

/// A built submission.
pub struct Program<'e> {
    pub(super) engine: &'e Engine,
    /// `None` for a plugin.
    pub(super) language: Option<&'e Language>,
    pub(super) signature: Option<Signature>,
    pub(super) protocol: Protocol,
    pub(super) isolation: Isolation,
    pub(super) slow_start: bool,
    pub(super) run: Command,
    pub(super) words: Words,
    pub(super) readable: Vec<PathBuf>,
    /// The folder that the build filled.
    pub(super) folder: PathBuf,
    pub(super) file_name: String,
    /// What `symbolize` said about each list of addresses; a bug tends to crash every case alike.
    pub(super) symbols: Mutex<HashMap<Vec<String>, String>>,
}

impl<'e> Recognised<'e> {
    /// A hash of all in the submission and its toolchain that a result depends on. Nothing is built.
    pub fn identity(&self, engine: &Engine) -> Result<Fingerprint, Unbuilt> {
        let (tools, files) = match self {
            Recognised::Code(code) => {
                (format!("{}{}", engine.toolchain(code.language)?.identity, code.file_name), &code.beside)
            }
            Recognised::Plugin(plugin) => (plugin.tools(engine)?.identity, &plugin.files),
        };
        let settings = (self.kind(), engine.protection(), engine.options.time_factor);
        let start = Fingerprint::default().with(tools).with_json(&settings).with(self.text());
        Ok(files.iter().fold(start, |key, file| key.with(&file.name).with(&file.bytes)))
    }

    /// Builds it, or finds it in the cache. `origin` is the folder that it came from.
    pub fn build(
        &self,
        engine: &'e Engine,
        signature: Option<&Signature>,
        origin: Option<&Path>,
    ) -> Result<Program<'e>, Unbuilt> {
        match self {
            Recognised::Code(code) => build_code(engine, code, signature, origin),
            Recognised::Plugin(plugin) => plugin.build(engine, signature, origin),
        }
    }
}

fn build_code<'e>(
    engine: &'e Engine,
    code: &Code<'e>,
    signature: Option<&Signature>,
    origin: Option<&Path>,
) -> Result<Program<'e>, Unbuilt> {
    let builder = &engine.builder()?;
    let (declaration, adapter) = (&code.language.declaration, code.language.adapter());
    let toolchain = engine.toolchain(code.language)?;
    engine.check_readable(&toolchain.readable, origin)?;
    let complain = |text: String| {
        Unbuilt::Compile(shorten(&text.replace(&declaration.source, &code.file_name), MAX_COMPLAINT).into_owned())
    };
    let (staged, recipe, protocol) = match (signature, &declaration.function) {
        _ if code.text.trim().is_empty() => {
            let wanted = signature.map_or("a program".to_owned(), |signature| format!("`{}`", signature.name()));
            return Err(complain(format!("the file is empty; {wanted} was expected")));
        }
        (Some(signature), Some(recipe)) if code.is_function => {
            (adapter.stage_function(code.source(), signature), recipe, Protocol::Driver)
        }
        (_, None) if code.is_function => {
            return Err(complain(format!("{} takes whole programs only", declaration.name)));
        }
        (Some(signature), _) if !code.shape(signature).has_entry_point => {
            return Err(complain(format!(
                "the file defines neither `{}` nor a program's entry point",
                signature.name()
            )));
        }
        _ => (adapter.stage_program(code.source()), &declaration.program, Protocol::Standard),
    };
    let files = with_neighbours(code, staged.map_err(complain)?, recipe)?;
    let support = prepare(engine, builder, code.language, toolchain)?;
    let words = build_words(engine, builder, code.language, toolchain, &files).with("support", support.display());
    // A fork server keeps cases apart by confining them, so without confinement each gets a process.
    let can_fork = builder.sandbox.confines() && !support.join("cannot-fork").exists();
    let isolation =
        if recipe.isolation == Isolation::Fork && !can_fork { Isolation::Process } else { recipe.isolation };
    let mut readable = [&toolchain.readable[..], &[support]].concat();
    let build = Build {
        identity: &toolchain.identity,
        files: &files,
        commands: &recipe.build,
        words: &words,
        readable: &readable,
    };
    let folder = builder.build(&build).map_err(|error| match error {
        BuildError::Failed(output) => {
            toolchain_fault(engine, code).unwrap_or_else(|| complain(adapter.tidy_build_output(&output)))
        }
        BuildError::Stopped(why) => Unbuilt::Judge(why),
        BuildError::Judge(error) => error.into(),
    })?;
    readable.push(folder.clone());
    Ok(Program {
        engine,
        language: Some(code.language),
        signature: signature.cloned(),
        protocol,
        isolation,
        slow_start: recipe.slow_start && isolation == Isolation::Process,
        run: recipe.run.clone(),
        words: words.with("build", folder.display()),
        readable,
        folder,
        file_name: code.file_name.clone(),
        symbols: Mutex::default(),
    })
}

/// What the placeholders stand for while `files` are built.
fn build_words(
    engine: &Engine,
    builder: &Builder<'_>,
    language: &Language,
    toolchain: &Toolchain,
    files: &[File],
) -> Words {
    let mut words = toolchain.words.clone().with_memory(builder.limits().memory, 0);
    let is_source = |file: &&File| engine.languages().for_file(&file.name).is_some_and(|own| own.id == language.id);
    // A name must not read as an option or as a file of options.
    let as_word = |file: &File| {
        if file.name.starts_with(['-', '@']) { format!("./{}", file.name) } else { file.name.clone() }
    };
    words.sources = files.iter().filter(is_source).map(as_word).collect();
    words
}

/// Builds what all submissions in a language share. A failure here is never a candidate's.
fn prepare(
    engine: &Engine,
    builder: &Builder<'_>,
    language: &Language,
    toolchain: &Toolchain,
) -> Result<PathBuf, Unbuilt> {
    let files: Vec<File> = language.adapter().stage_support().into_iter().map(File::from).collect();
    let (commands, words) =
        (&language.declaration.prepare, build_words(engine, builder, language, toolchain, &files).with("support", "."));
    let patient = Builder { time_factor: builder.time_factor.max(1.0) * 10.0, ..*builder };
    let built = patient.build(&Build {
        identity: &toolchain.identity,
        files: &files,
        commands,
        words: &words,
        readable: &toolchain.readable,
    });
    built.map_err(|error| broken_toolchain(language, &error.to_string()))
}

/// A toolchain that cannot build its own self-test must not cost `code` a compile error.
fn toolchain_fault(engine: &Engine, code: &Code<'_>) -> Option<Unbuilt> {
    let self_test = &code.language.declaration.self_test;
    if self_test.is_empty() || code.text == *self_test {
        return None;
    }
    let failure = build_self_test(engine, code.language).err()?;
    Some(broken_toolchain(code.language, &failure.to_string()))
}

/// Builds the program that a language declares as its self-test.
pub(super) fn build_self_test<'e>(engine: &'e Engine, language: &'e Language) -> Result<Program<'e>, Unbuilt> {
    let code = Code::new(language, &language.declaration.source, language.declaration.self_test.clone());
    build_code(engine, &code, None, None)
}

fn broken_toolchain(language: &Language, said: &str) -> Unbuilt {
    let (name, said) = (&language.declaration.name, shorten(said, MAX_COMPLAINT));
    Unbuilt::Judge(format!("the {name} toolchain does not work here; see `deskjudge doctor`\n{said}"))
}

/// The staged files with the others of a folder, one of which may have the name that the main file
/// is staged under.
fn with_neighbours(code: &Code<'_>, staged: Vec<Staged>, recipe: &Recipe) -> Result<Vec<File>, Unbuilt> {
    let takes_any_name = recipe.build.iter().flatten().any(|word| word == "{sources}");
    let mut files = code.beside.clone();
    for mut file in staged.into_iter().map(File::from) {
        if code.beside.iter().any(|other| other.name == file.name) {
            if !takes_any_name || file.name != code.language.declaration.source {
                return Err(Unbuilt::Compile(format!(
                    "the name `{}` is kept for the main file; rename that file",
                    file.name
                )));
            }
            file.name.clone_from(&code.file_name);
        }
        files.push(file);
    }
    Ok(files)
}
