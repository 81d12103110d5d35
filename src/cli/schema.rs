//! `deskjudge schema`

use super::{Exit, output};
use crate::language::Languages;
use crate::{problem, report, session};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The kind of file
    #[arg(value_enum, default_value_t)]
    file: File,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum File {
    /// problem.toml
    #[default]
    Problem,
    /// cases/GROUP.toml
    Cases,
    /// PROBLEM.answers.toml and PROBLEM.answers.json
    Answers,
    /// session.toml
    Session,
    /// languages.toml
    Languages,
    /// results.json
    Results,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<Exit> {
        output::print_json(&match self.file {
            File::Problem => problem::schema::problem(),
            File::Cases => problem::schema::cases(),
            File::Answers => problem::schema::answers(),
            File::Session => session::Settings::schema(),
            File::Languages => Languages::schema(),
            File::Results => report::json::schema(),
        })?;
        Ok(Exit::Success)
    }
}
