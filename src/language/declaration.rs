//! The part of a language that is data: `language.toml`, which users can override.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::sandbox::Interrupt;

/// A command and its arguments. These are replaced inside a word:
///
/// - `{NAME}`: the real path of the tool `NAME`
/// - `{root}`: the toolchain's folder, which `locate` printed
/// - `{support}`: the folder that `prepare` filled
/// - `{build}`: the folder that `build` filled (not in `build` itself, which runs inside it)
/// - `{memory_mib}`, `{memory_kib}`: the memory limit; `{heap_mib}`: it plus half of `memory_slack_mib`
///   and the driver's `overhead`;
///   `{stack_kib}`: seven eighths of the stack that a run can have
///
/// The word `{sources}` becomes every staged file with one of the language's endings.
pub type Command = Vec<String>;

/// How a language is found, built and run.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    /// The name that people see.
    pub name: String,
    /// Other names for `--lang`.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// File endings, in lower case and without the dot.
    pub extensions: Vec<String>,
    /// The name under which a submission is built, such as `solution.cpp`.
    pub source: String,
    /// What to install when a tool is missing.
    #[serde(default)]
    pub install: String,
    /// For each tool, the programs to look for, in order: names on `PATH`, or paths. A path may start with `~` or
    /// `$NAME`, and `*` matches within one name.
    pub tools: BTreeMap<String, Vec<String>>,
    /// Where other releases may be, of which the newest that works is used. Stating `tools` drops the built-in ones.
    pub alternatives: Option<Alternatives>,
    /// The environment variables and the files that decide what `locate` prints. It is asked again when one changes.
    #[serde(default)]
    pub chosen_by: Vec<String>,
    /// The oldest release that will do, such as `3.9`.
    #[serde(default)]
    pub least: String,
    /// Tools that may be missing. A command that needs one is then left out.
    #[serde(default)]
    pub optional_tools: Vec<String>,
    /// Prints the toolchain's folder, and perhaps more lines: a path to read, `packages PATH` for a folder of
    /// installed packages, `NAME=VALUE` for the environment of builds and runs, or `stated` if the user has chosen
    /// this toolchain, so that no other is looked for. It runs unconfined. A tool found in that folder's `bin`
    /// replaces the one on `PATH`, which may be a version manager's shim.
    #[serde(default)]
    pub locate: Command,
    /// Prints the version on its first line.
    #[serde(default)]
    pub version: Command,
    /// Paths that builds and runs may read and execute, besides the tools, what `locate` printed
    /// after its first line, and the system's libraries. `*` matches within one name.
    #[serde(default)]
    pub read: Vec<String>,
    /// Folders of installed packages. When one that a submission imports changes, it is built and graded again.
    #[serde(default)]
    pub packages: Vec<String>,
    /// The packages in such folders that count as imported by every submission.
    #[serde(default)]
    pub supplied_packages: Vec<String>,
    /// The environment of builds and runs.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// How it is run while complexity is measured.
    #[serde(default)]
    pub probing: Probing,
    /// The time limit is multiplied by this.
    #[serde(default = "one")]
    pub time_factor: f64,
    /// Resident memory allowed beyond the limit, for a runtime whose heap flag enforces the limit.
    #[serde(default)]
    pub memory_slack_mib: u64,
    /// Text on standard error that shows that a crash was for lack of memory.
    #[serde(default)]
    pub out_of_memory: Vec<String>,
    /// Commands that run once per toolchain, to build what every submission shares.
    #[serde(default)]
    pub prepare: Vec<Command>,
    /// A compiler that is kept running, and is sent each build's one command. Any change to the language turns it off.
    pub compile_server: Option<Command>,
    /// Turns the addresses of a crash into files and lines.
    #[serde(default)]
    pub symbolize: Command,
    /// The signal on which a run that is out of time reports where it was. Without one, it is just killed.
    pub interrupt: Option<Interrupt>,
    /// A program that prints `ok`. `doctor` runs it, and it measures the runtime's start.
    #[serde(default)]
    pub self_test: String,
    /// For a source file with its own entry point.
    pub program: Recipe,
    /// For a source file with the problem's function.
    pub function: Option<Recipe>,
}

/// Where other releases of a toolchain may be.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Alternatives {
    /// The tool that the programs stand for. Other tools are taken from beside it, if they are there.
    pub tool: String,
    /// Names on `PATH` and paths, as in `tools`. Every program that fits one is asked for its version.
    pub programs: Vec<String>,
}

/// What measuring complexity needs to know about a runtime.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Probing {
    /// What the environment gains while time is measured, so that the same work always takes as long.
    pub time: BTreeMap<String, String>,
    /// What it gains while memory is measured.
    pub memory: BTreeMap<String, String>,
    /// What follows the first word of a function's run command while either is measured.
    pub function_flags: Vec<String>,
    /// The bytes by which the driver's figure for the memory of a call may be off.
    pub memory_noise: u64,
    /// The size of input from which an integer or a stack frame for each element would show in that figure.
    pub memory_shows_from: u64,
    /// Whether the peak memory of its process includes garbage, and so says little about what a program needs.
    pub keeps_garbage: bool,
}

/// How one kind of submission is built and run.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Commands that run in the folder of staged files.
    #[serde(default)]
    pub build: Vec<Command>,
    /// Whether the one build command can be kept running and fork for each build, as that of Python does.
    #[serde(default)]
    pub build_forks: bool,
    /// Runs one case, or serves many.
    pub run: Command,
    /// How cases are kept apart.
    #[serde(default)]
    pub isolation: Isolation,
    /// Whether the runtime's start is measured with `self_test` and left out of time and memory.
    #[serde(default)]
    pub slow_start: bool,
    /// The most that the driver may need for itself.
    #[serde(default)]
    pub overhead: Overhead,
    /// A second build, with checks for undefined behaviour. Its runs are not timed. It is left out
    /// where the checks are not installed, which `prepare` says with a file `cannot-check` that holds the remedy.
    pub checked: Option<Box<Recipe>>,
}

/// The most that a driver may need for each byte of a case's arguments and expected answer.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Overhead {
    /// Of CPU time, before `--time-factor`.
    pub nanoseconds: u64,
    /// Of memory, the arguments themselves included.
    pub bytes: u64,
}

/// How cases are kept apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    /// A new process for each.
    #[default]
    Process,
    /// A fork of a warm runtime that has run no submitted code. Each case gets a new process
    /// instead if the runtime cannot confine its forks, which `prepare` says with a file `cannot-fork`.
    /// The runtime may let small cases share a fork, if their code can leave nothing behind.
    Fork,
    /// A fresh class loader or context in one process.
    Shared,
}

fn one() -> f64 {
    1.0
}
