//! The flags that every command takes.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;

use crate::runner::EngineOptions;
use crate::service::Service;

/// What `--format` names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Markdown,
    Junit,
    Html,
    Gradescope,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// The folder of problems [default: the nearest problems/ upward]; the built-in ones lie beneath it
    #[arg(long, global = true, value_name = "DIR")]
    pub problems: Option<PathBuf>,
    /// How to print results; grade, batch and report know all formats, history also csv and html, the others text and json
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// How many cases run at once [default: the number of cores]
    #[arg(long, short, global = true, value_name = "N", value_parser = positive)]
    pub jobs: Option<NonZeroUsize>,
    /// Multiply every time limit, for a slow machine
    #[arg(long, global = true, value_name = "FACTOR", default_value_t = 1.0, value_parser = time_factor)]
    pub time_factor: f64,
    /// Run code without confinement; limits still apply, and every report says so
    #[arg(long, global = true)]
    pub no_sandbox: bool,
    /// Do not check C and C++ for undefined behaviour
    #[arg(long, global = true)]
    pub no_sanitize: bool,
    /// Give every case a process of its own, in every language; slower
    #[arg(long, global = true)]
    pub isolate: bool,
    /// A file that changes compilers or adds languages [default: ~/.config/deskjudge/languages.toml]
    #[arg(long, global = true, value_name = "FILE")]
    pub languages: Option<PathBuf>,
}

impl Shared {
    /// The judge, as these flags set it.
    pub fn service(&self) -> Service {
        let Shared { time_factor, jobs, no_sandbox: unconfined, .. } = *self;
        Service::new(
            EngineOptions {
                unconfined,
                time_factor,
                sanitize: !self.no_sanitize,
                isolate: self.isolate,
                jobs,
                problems: self.problems.clone(),
            },
            self.languages.clone(),
        )
    }

    /// Whether to print JSON, for a command that knows only text and JSON.
    pub fn wants_json(&self) -> anyhow::Result<bool> {
        anyhow::ensure!(
            matches!(self.format, Format::Text | Format::Json),
            "this command prints only `--format text` or `--format json`"
        );
        Ok(self.format == Format::Json)
    }
}

fn time_factor(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|factor| (0.01..=1000.0).contains(factor))
        .ok_or_else(|| "use a number from 0.01 to 1000".to_owned())
}

/// Reads a flag's count.
pub fn positive(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().map_err(|_| "use a whole number of 1 or more".to_owned())
}
