//! A built submission.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::code::Code;
use super::code_build::{build_checked, build_code};
use super::{Aim, Engine, Recognised, Unbuilt};
use crate::language::{Command, Isolation, Language, Overhead, Words};
use crate::text::Fingerprint;
use crate::value::Signature;

/// What one case may use, as a problem states it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaseLimits {
    /// CPU time, before the language's factor and `--time-factor`.
    pub time: Duration,
    /// Whether `time` holds for every language alike, without their factors.
    pub is_time_exact: bool,
    /// Bytes.
    pub memory: u64,
    /// Bytes.
    pub output: u64,
}

impl CaseLimits {
    /// For an author's checker, validator or generator.
    pub const TOOL: CaseLimits =
        CaseLimits { time: Duration::from_secs(10), is_time_exact: false, memory: 2 << 30, output: 256 << 20 };
}

impl Default for CaseLimits {
    fn default() -> CaseLimits {
        CaseLimits { time: Duration::from_secs(1), is_time_exact: false, memory: 256 << 20, output: 64 << 20 }
    }
}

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
    pub(super) code: Option<Code<'e>>,
    pub(super) signature: Option<Signature>,
    pub(super) protocol: Protocol,
    pub(super) isolation: Isolation,
    pub(super) slow_start: bool,
    /// What is being measured, if its growth is.
    pub(super) probed: Option<Aim>,
    pub(super) overhead: Overhead,
    pub(super) run: Command,
    pub(super) words: Words,
    pub(super) readable: Vec<PathBuf>,
    /// The folder that the build filled.
    pub(super) folder: PathBuf,
    /// What `symbolize` said about each list of addresses; a bug tends to crash every case alike.
    pub(super) symbols: Mutex<HashMap<Vec<String>, String>>,
    /// The same code with checks for undefined behaviour, or why it has none although its language does.
    pub(super) checked: Option<Result<Arc<Program<'e>>, String>>,
}

impl<'e> Program<'e> {
    pub(super) fn language(&self) -> Option<&'e Language> {
        self.code.as_ref().map(|code| code.language)
    }

    /// Whether a driver calls it.
    pub fn is_function(&self) -> bool {
        self.protocol == Protocol::Driver
    }

    /// Whether each case gets a process of its own, even where cases could share one. Probes measure in the
    /// same way with and without `--isolate`: a fork for each, or else a runtime that stays warm.
    pub(super) fn must_be_alone(&self) -> bool {
        self.engine.options.isolate && self.probed.is_none()
    }

    /// The limit on CPU time after all factors.
    pub fn time_limit(&self, stated: CaseLimits) -> Duration {
        let language = self.language().filter(|_| !stated.is_time_exact);
        stated.time.mul_f64(language.map_or(1.0, |it| it.declaration.time_factor) * self.engine.options.time_factor)
    }

    /// Why it is not checked for undefined behaviour, if it should have been.
    pub fn unchecked_because(&self) -> Option<&String> {
        self.checked.as_ref()?.as_ref().err()
    }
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
        let settings = (self.kind(), engine.protection(), engine.options.time_factor, engine.options.sanitize);
        let mut start = Fingerprint::default().with(tools).with_json(&settings).with(self.text());
        // Added only when set, so that results which were saved without it stay good.
        if engine.options.isolate {
            start = start.with("isolated");
        }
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

    /// Like [`Recognised::build`], and at the same time with checks for undefined behaviour, unless they are switched off.
    pub fn build_with_checks(
        &self,
        engine: &'e Engine,
        signature: Option<&Signature>,
        origin: Option<&Path>,
    ) -> Result<Program<'e>, Unbuilt> {
        match self {
            Recognised::Code(code)
                if engine.options.sanitize && code.language.declaration.program.checked.is_some() =>
            {
                std::thread::scope(|scope| {
                    let checked = scope.spawn(|| build_checked(engine, code, signature));
                    let plain = self.build(engine, signature, origin)?;
                    let checked = checked.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                    Ok(Program { checked, ..plain })
                })
            }
            _ => self.build(engine, signature, origin),
        }
    }
}
