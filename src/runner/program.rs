//! A built submission.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::code::Code;
use super::{Engine, Mode};
use crate::language::{Command, Isolation, Language, Overhead, Toolchain, Words};
use crate::text::decode_lossy;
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
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) signature: Option<Signature>,
    pub(super) protocol: Protocol,
    pub(super) isolation: Isolation,
    pub(super) slow_start: bool,
    pub(super) mode: Mode,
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

    /// Whether its runtime takes long to start, as it must again after every failure.
    pub fn starts_slowly(&self) -> bool {
        self.slow_start && self.isolation != Isolation::Fork
    }

    /// Whether each case starts a runtime only because there is no sandbox to keep forks apart.
    pub fn would_fork_if_confined(&self) -> bool {
        self.starts_slowly() && self.language().is_some_and(|it| it.declaration.program.isolation == Isolation::Fork)
    }

    /// Whether each case gets a process of its own, even where cases could share one.
    pub(super) fn must_be_alone(&self) -> bool {
        self.engine.options.isolate && self.mode.guards_a_score()
    }

    /// Whether its cases share a process only once its source has been found to leave nothing behind.
    pub fn shares_only_if_harmless(&self) -> bool {
        self.isolation == Isolation::Fork
    }

    /// Whether nothing that a case leaves behind can reach a later one in the same process.
    pub fn leaves_nothing_behind(&self) -> bool {
        let is_harmless = |code: &Code| {
            let Some(names) = code.language.adapter().lasting_names() else { return false };
            let has_one = |text: &str| names.split_whitespace().any(|name| text.contains(name));
            !has_one(&code.text) && !code.beside.iter().any(|helper| has_one(&decode_lossy(&helper.bytes)))
        };
        self.shares_only_if_harmless() || self.code.as_ref().is_some_and(is_harmless)
    }

    /// Whether one process of its runtime serves many cases, and has to start again after a crash.
    pub fn shares_a_runtime(&self) -> bool {
        self.isolation == Isolation::Shared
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
