//! Building a plugin, with the programs that it may use.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::plugin::Plugin;
use super::program::Protocol;
use super::unbuilt::MAX_COMPLAINT;
use super::{Engine, Program, Unbuilt};
use crate::language::{Build, BuildError, Command, Isolation, Overhead, Toolchain, find_on_path, in_word};
use crate::text::{decode_lossy, shorten};
use crate::value::Signature;

/// What a plugin may read and execute besides a language's toolchain: the system's own programs.
const SYSTEM_PROGRAMS: &[&str] = &[
    "/bin",
    "/usr/bin",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/share",
    "/etc/perl",
];

impl Plugin {
    /// The programs that a plugin's commands start with, as a toolchain with each under its own name.
    /// The plugin chooses among what any plugin may use, and so cannot widen the sandbox.
    pub(super) fn tools(&self, engine: &Engine) -> Result<Toolchain, Unbuilt> {
        let system: Vec<_> =
            SYSTEM_PROGRAMS.iter().filter_map(|folder| Path::new(folder).canonicalize().ok()).collect();
        let mut all = Toolchain::default();
        all.readable.clone_from(&system);
        for name in [&self.run, &self.build]
            .into_iter()
            .filter_map(|command| command.first())
            .filter(|name| !name.contains('/'))
        {
            let declared = engine.languages().iter().find_map(|language| {
                let (tool, _) = language.declaration.tools.iter().find(|(_, programs)| programs.contains(name))?;
                // A plugin names a command, so it gets what that command starts.
                let toolchain = engine.installed(language).ok()?.usual.clone();
                Some((toolchain.tools.get(tool)?.clone(), toolchain))
            });
            let in_system =
                || SYSTEM_PROGRAMS.iter().map(|folder| Path::new(folder).join(name)).find(|path| path.is_file());
            let allowed = |path: &PathBuf| {
                engine.options.unconfined
                    || path.canonicalize().is_ok_and(|real| system.iter().any(|folder| real.starts_with(folder)))
            };
            let path = if let Some((path, toolchain)) = declared {
                all.identity += &toolchain.identity_for(&self.words());
                all.readable.extend(toolchain.readable.iter().cloned());
                all.words.adopt(&toolchain.words);
                path
            } else if self.files.iter().any(|file| file.name == *name)
                || self.build.contains(name) && self.build[0] != *name
            {
                continue;
            } else {
                find_on_path(name).filter(allowed).or_else(in_system).ok_or_else(|| {
                    Unbuilt::Toolchain(format!(
                        "`{name}` is not among the system's programs; install it there, or declare it in languages.toml"
                    ))
                })?
            };
            all.identity += &format!("{} {}", path.display(), path.metadata().map_or(0, |file| file.mtime()));
            all.tools.insert(name.clone(), path);
        }
        Ok(all)
    }

    /// The words of its files. Their language is not known, so any may name a package that it imports.
    fn words(&self) -> BTreeSet<String> {
        let words = |text: String| text.split(|c| !in_word(c)).map(str::to_owned).collect::<BTreeSet<_>>();
        self.files.iter().flat_map(|file| words(decode_lossy(&file.bytes))).collect()
    }

    pub(super) fn build<'e>(
        &self,
        engine: &'e Engine,
        signature: Option<&Signature>,
        origin: Option<&Path>,
    ) -> Result<Program<'e>, Unbuilt> {
        let toolchain = Arc::new(self.tools(engine)?);
        engine.check_usable(&toolchain, !self.build.is_empty())?;
        let (Toolchain { identity, tools, words, .. }, mut readable) = (&*toolchain, toolchain.readable.clone());
        engine.check_readable(&readable, origin)?;
        let resolve = |command: &Command| {
            let program =
                command.first().map(|name| tools.get(name).map_or(name.clone(), |path| path.display().to_string()));
            program.into_iter().chain(command.iter().skip(1).cloned()).collect::<Command>()
        };
        let build = Build {
            identity,
            files: &self.files,
            commands: &[resolve(&self.build)],
            words,
            readable: &readable,
            warmth: None,
        };
        let folder = engine.builder()?.build(&build).map_err(|error| match error {
            // A plugin names its own commands, so one that cannot start is its fault.
            BuildError::Failed(output) | BuildError::Stopped(output) => {
                Unbuilt::Compile(shorten(&output, MAX_COMPLAINT).into_owned())
            }
            BuildError::Judge(error) => error.into(),
        })?;
        readable.push(folder.clone());
        Ok(Program {
            engine,
            code: None,
            overhead: Overhead::default(),
            checked: None,
            signature: signature.cloned(),
            protocol: if self.speaks_json { Protocol::Json } else { Protocol::Standard },
            isolation: Isolation::Process,
            slow_start: false,
            run: resolve(&self.run),
            words: words.clone(),
            toolchain: toolchain.clone(),
            readable,
            folder,

            symbols: Mutex::default(),
            mode: engine.mode,
        })
    }
}
