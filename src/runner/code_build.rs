//! Building source code, and telling whose fault it is if that fails.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::code::Code;
use super::program::Protocol;
use super::unbuilt::MAX_COMPLAINT;
use super::{Engine, Program, Unbuilt};
use crate::files::File;
use crate::language::obstacles::defeats_landlock;
use crate::language::{
    Build, BuildError, Builder, Cache, Isolation, Language, Recipe, Staged, Toolchain, Warmth, Words, shows_shortage,
};
use crate::text::shorten;
use crate::value::Signature;

/// Builds `code`. A failure that is the machine's is tried once more. If `toolchain` is too old for it and the
/// language's spare one is not, that decides.
pub(super) fn build_code<'e>(
    engine: &'e Engine,
    code: &Code<'e>,
    toolchain: &Arc<Toolchain>,
    signature: Option<&Signature>,
    origin: Option<&Path>,
) -> Result<Program<'e>, Unbuilt> {
    engine.builder()?;
    engine.check_readable(&toolchain.readable, origin)?;
    let (recipe, files) = stage(code, signature)?;
    engine.check_usable(toolchain, makes_a_program(recipe))?;
    let (language, adapter) = (code.language, code.language.adapter());
    let attempt = || build_staged(engine, code, toolchain, signature, recipe, &files, None);
    let points_at_source = |output: &str| {
        let mut names = code.beside.iter().map(|file| &file.name).chain([&language.declaration.source]);
        names.any(|name| [":", "\"", "("].iter().any(|mark| output.contains(&format!("{name}{mark}"))))
    };
    let built = match attempt() {
        Err(BuildError::Failed(output)) if points_at_source(&output) && !shows_shortage(&output) => {
            Err(BuildError::Failed(output))
        }
        Err(_) => {
            engine.cache()?.distrust();
            attempt()
        }
        built => built,
    };
    let output = match built {
        Ok(program) => return Ok(program),
        Err(BuildError::Failed(output)) => output,
        Err(machines_fault) => return Err(Unbuilt::Judge(machines_fault.to_string())),
    };
    if code.text != language.declaration.self_test && !language.declaration.self_test.is_empty() {
        let mut control = self_test_code(language);
        // Output that names no line may be the machine's doing, which a build from the cache would not show.
        if !points_at_source(&output) {
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
            control.beside.push(File { name: "built-at".to_owned(), bytes: now.as_nanos().to_le_bytes().into() });
        }
        build_code(engine, &control, toolchain, None, None)
            .map_err(|why| Unbuilt::Judge(broken_toolchain(engine, language, toolchain, &why.to_string())))?;
    }
    if shows_shortage(&output) && !points_at_source(&output) {
        return Err(Unbuilt::Judge(format!(
            "this machine did not let the compiler finish\n{}",
            shorten(&output, MAX_COMPLAINT)
        )));
    }
    let gap_of = |toolchain: &Toolchain| adapter.gap(code.source(), &output, &toolchain.version);
    let Some(gap) = gap_of(toolchain) else { return Err(complaint(code, &adapter.tidy_build_output(&output))) };
    if let Some(spare) = engine.installed(language)?.spare.as_ref().filter(|spare| gap_of(spare).is_none())
        && spare.identity != toolchain.identity
        && let decided @ (Ok(_) | Err(Unbuilt::Compile(_))) = build_code(engine, code, spare, signature, origin)
    {
        engine.note_use(language, spare);
        return decided;
    }
    Err(Unbuilt::Toolchain(gap))
}

/// Builds `code` with checks for undefined behaviour, if its recipe has any. The inner error says why it goes without.
pub(super) fn build_checked<'e>(
    engine: &'e Engine,
    code: &Code<'e>,
    toolchain: &Arc<Toolchain>,
    signature: Option<&Signature>,
) -> Result<Option<Result<Arc<Program<'e>>, String>>, Unbuilt> {
    let (recipe, files) = stage(code, signature)?;
    let Some(recipe) = &recipe.checked else { return Ok(None) };
    engine.check_usable(toolchain, makes_a_program(recipe))?;
    if let Some(remedy) = missing_checks(engine, code.language, toolchain)? {
        return Ok(Some(Err(remedy)));
    }
    let attempt = || build_staged(engine, code, toolchain, signature, recipe, &files, None);
    match attempt() {
        Ok(program) => Ok(Some(Ok(Arc::new(program)))),
        Err(BuildError::Failed(output)) if !shows_shortage(&output) => {
            Ok(Some(Err("it does not build with the checks".to_owned())))
        }
        Err(_) => attempt().map(|program| Some(Ok(Arc::new(program)))).map_err(|why| Unbuilt::Judge(why.to_string())),
    }
}

/// What to install, if a language's checks for undefined behaviour do not work here.
fn missing_checks(engine: &Engine, language: &Language, toolchain: &Toolchain) -> Result<Option<String>, Unbuilt> {
    let support = prepare(engine, language, toolchain).map_err(|why| Unbuilt::Judge(why.to_string()))?;
    Ok(std::fs::read_to_string(support.join("cannot-check")).ok().map(|remedy| remedy.trim().to_owned()))
}

/// Like [`missing_checks`], but looks again, since they may have been installed in the meantime.
pub fn look_for_checks(engine: &Engine, language: &Language, toolchain: &Toolchain) -> Result<Option<String>, Unbuilt> {
    if missing_checks(engine, language, toolchain)?.is_some() {
        engine
            .cache()?
            .discard(&prepare(engine, language, toolchain).map_err(|why| Unbuilt::Judge(why.to_string()))?)?;
    }
    missing_checks(engine, language, toolchain)
}

/// The program that a language declares as its self-test.
pub(super) fn self_test_code(language: &Language) -> Code<'_> {
    Code::new(language, &language.declaration.source, language.declaration.self_test.clone())
}

fn complaint(code: &Code, text: &str) -> Unbuilt {
    Unbuilt::Compile(
        shorten(&text.replace(&code.language.declaration.source, &code.file_name), MAX_COMPLAINT).into_owned(),
    )
}

fn broken_toolchain(engine: &Engine, language: &Language, toolchain: &Toolchain, said: &str) -> String {
    let (name, said) = (&language.declaration.name, shorten(said, MAX_COMPLAINT));
    let places = engine.cache().map(Cache::path).into_iter().chain(toolchain.tools.values().map(PathBuf::as_path));
    let advice = match places.filter(|_| !engine.options.unconfined).find_map(defeats_landlock) {
        Some(why) => format!("{why}, so keep the cache and the toolchain on Linux's own disk"),
        None => "see `deskjudge doctor`".to_owned(),
    };
    format!("the {name} toolchain does not work here; {advice}\n{said}")
}

/// Whether what runs is the build's own product.
fn makes_a_program(recipe: &Recipe) -> bool {
    recipe.run.first().is_some_and(|program| program.starts_with("{build}"))
}

/// The recipe for `code`, and the files that it builds.
pub(super) fn stage<'e>(code: &Code<'e>, signature: Option<&Signature>) -> Result<(&'e Recipe, Vec<File>), Unbuilt> {
    let (declaration, adapter) = (&code.language.declaration, code.language.adapter());
    let (staged, recipe) = match (signature, &declaration.function) {
        _ if code.text.trim().is_empty() => {
            let wanted = signature.map_or("a program".to_owned(), |signature| format!("`{}`", signature.name()));
            return Err(complaint(code, &format!("the file is empty; {wanted} was expected")));
        }
        (Some(signature), Some(recipe)) if code.is_function => {
            (adapter.stage_function(code.source(), signature), recipe)
        }
        (_, None) if code.is_function => {
            return Err(complaint(code, &format!("{} takes whole programs only", declaration.name)));
        }
        (Some(wanted), _) if !code.shape(signature).has_entry_point => {
            return Err(complaint(
                code,
                &format!("the file defines neither `{}` nor a program's entry point", wanted.name()),
            ));
        }
        _ => (adapter.stage_program(code.source()), &declaration.program),
    };
    Ok((recipe, with_neighbours(code, staged.map_err(|why| complaint(code, &why))?, recipe)?))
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

/// Builds into the cache, or else `into` a new folder.
pub(super) fn build_staged<'e>(
    engine: &'e Engine,
    code: &Code<'e>,
    toolchain: &Arc<Toolchain>,
    signature: Option<&Signature>,
    recipe: &Recipe,
    files: &[File],
    into: Option<&Path>,
) -> Result<Program<'e>, BuildError> {
    let (builder, support) = (engine.builder()?, prepare(engine, code.language, toolchain)?);
    let words = build_words(engine, &builder, code.language, toolchain, files).with("support", support.display());
    // A fork server keeps cases apart by confining them, so without confinement each gets a process.
    let can_fork = builder.sandbox.confines() && !support.join("cannot-fork").exists();
    let isolation =
        if recipe.isolation == Isolation::Fork && !can_fork { Isolation::Process } else { recipe.isolation };
    let mut readable = [&toolchain.readable[..], &[support]].concat();
    let served = code.language.declaration.compile_server.as_ref().map(Warmth::ServedBy);
    let warmth = served.or((recipe.build_forks && can_fork).then_some(Warmth::Forks));
    let identity = &toolchain.identity_for(&code.imports());
    let build = Build { identity, files, commands: &recipe.build, words: &words, readable: &readable, warmth };
    let folder = match into {
        Some(folder) => builder.fill(folder, &build).map(|()| folder.to_owned())?,
        None => builder.build(&build)?,
    };
    readable.push(folder.clone());
    Ok(Program {
        engine,
        code: Some(code.clone()),
        toolchain: toolchain.clone(),
        signature: signature.cloned(),
        protocol: if code.is_function { Protocol::Driver } else { Protocol::Standard },
        isolation,
        slow_start: recipe.slow_start && isolation == Isolation::Process,
        overhead: recipe.overhead,
        run: recipe.run.clone(),
        words: words.with("build", folder.display()),
        readable,
        folder,
        symbols: Mutex::default(),
        mode: engine.mode,
        checked: None,
    })
}

/// What the placeholders stand for while `files` are built.
fn build_words(
    engine: &Engine,
    builder: &Builder,
    language: &Language,
    toolchain: &Toolchain,
    files: &[File],
) -> Words {
    let mut words = toolchain.words.clone().with_memory(builder.limits().memory, 0, 0);
    let is_source = |file: &&File| engine.languages().for_file(&file.name).is_some_and(|own| own.id == language.id);
    // A name must not read as an option or as a file of options.
    let as_word = |file: &File| {
        if file.name.starts_with(['-', '@']) { format!("./{}", file.name) } else { file.name.clone() }
    };
    words.sources = files.iter().filter(is_source).map(as_word).collect();
    words
}

/// Builds what all submissions in a language share. A failure here is never a candidate's.
fn prepare(engine: &Engine, language: &Language, toolchain: &Toolchain) -> Result<PathBuf, BuildError> {
    let builder = engine.builder()?;
    let files: Vec<File> = language.adapter().stage_support().into_iter().map(File::from).collect();
    let words = build_words(engine, &builder, language, toolchain, &files).with("support", ".");
    let (identity, commands) = (&toolchain.identity_for(&BTreeSet::new()), &language.declaration.prepare);
    let patient = Builder { time_factor: builder.time_factor.max(1.0) * 10.0, ..builder };
    let built = patient.build(&Build {
        identity,
        files: &files,
        commands,
        words: &words,
        readable: &toolchain.readable,
        warmth: None,
    });
    let support = built
        .map_err(|error| BuildError::Stopped(broken_toolchain(engine, language, toolchain, &error.to_string())))?;
    builder.cache.trust(&support);
    Ok(support)
}
