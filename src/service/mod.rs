//! The commands' work, as calls that take a request and give results. Nothing here prints.
//!
//! One [`Service`] may serve many calls at once and for a long time. They share its pool of cores,
//! and each reads the problems anew.

pub mod authoring;
pub mod batch;
pub mod doctor;
pub mod grade;
pub mod handout;
mod history;
mod regrade;
pub mod reports;
pub mod stress;
#[cfg(test)]
mod tests;
pub mod workspace;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, anyhow};

use crate::document::TomlText;
use crate::files::{Kind, Submission, read_limited};
use crate::judge::{Event, Listener};
use crate::language::Languages;
use crate::problem::{Fault, Header, Library, Prepared, Problem, Selection, identify, passed_over, rival};
use crate::runner::{Engine, EngineOptions};
use crate::sandbox::Cancel;

/// The judge, with the choices that all calls share.
pub struct Service {
    options: EngineOptions,
    languages: Option<PathBuf>,
    engine: OnceLock<Engine>,
}

/// Who made a call: how they follow it, and how they call it off.
pub struct Caller<'a> {
    pub on: &'a Listener<'a>,
    pub cancel: Cancel,
}

impl Caller<'_> {
    fn note(&self, text: &str) {
        (self.on)(Event::Note(text));
    }

    fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            self.note(&format!("warning: {warning}"));
        }
    }
}

/// Marks an error as the judge's own: `result.context(JudgeFault)`.
#[derive(Debug, thiserror::Error)]
#[error("the judge failed")]
pub struct JudgeFault;

/// Whether the judge is to blame for `error`, and not the request or a problem.
pub fn is_judges_fault(error: &anyhow::Error) -> bool {
    error.is::<JudgeFault>() || matches!(error.downcast_ref(), Some(Fault::Judge(_)))
}

impl Service {
    /// Without `options.problems` it looks for problems upward. `languages` replaces the user's usual `languages.toml`.
    pub fn new(options: EngineOptions, languages: Option<PathBuf>) -> Service {
        Service { options, languages, engine: OnceLock::new() }
    }

    /// The problems as they are now.
    pub fn library(&self) -> anyhow::Result<Library> {
        Ok(Library::locate(self.options.problems.as_deref())?)
    }

    /// Where a new problem goes.
    fn problems_folder(&self) -> PathBuf {
        Library::destination(self.options.problems.as_deref())
    }

    /// The problem called `name`, which may have no cases yet.
    fn draft(&self, name: &str, caller: &Caller) -> anyhow::Result<Problem> {
        let library = self.library()?;
        let problem = library.load_draft(&library.find(name)?.id)?;
        caller.warn(problem.load_warnings());
        Ok(problem)
    }

    pub fn engine(&self, caller: &Caller) -> anyhow::Result<Engine> {
        if let Some(engine) = self.engine.get() {
            return Ok(engine.cancelled_by(&caller.cancel));
        }
        let options = EngineOptions { problems: Some(self.problems_folder()), ..self.options.clone() };
        let engine = Engine::new(options, self.changed_languages()?);
        Ok(self.engine.get_or_init(|| engine).cancelled_by(&caller.cancel))
    }

    /// The file is never looked for in a workspace, since parts of it run unconfined.
    fn changed_languages(&self) -> anyhow::Result<Option<Languages>> {
        let configuration =
            std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let usual = configuration
            .or_else(|| Some(std::env::home_dir()?.join(".config")))
            .map(|folder| folder.join("deskjudge/languages.toml"));
        let Some(path) = self.languages.clone().or(usual.filter(|path| path.exists())) else { return Ok(None) };
        let text = TomlText::decode(&path.display().to_string(), &read(&path, 1 << 20)?)?;
        Ok(Some(Languages::with_changes(&text).map_err(anyhow::Error::msg)?))
    }
}

fn read(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    read_limited(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

/// Opens a file or a folder that the user named.
pub fn open(path: &Path, kind: Option<Kind>) -> anyhow::Result<Submission> {
    Ok(Submission { kind, ..Submission::open(path).with_context(|| format!("cannot read {}", path.display()))? })
}

/// The problem that `submission` is for: the one that is `named`, or else the one that its name or its function tells.
fn choose<'l>(
    engine: &Engine,
    library: &'l Library,
    submission: &Submission,
    named: Option<&str>,
    caller: &Caller,
) -> anyhow::Result<&'l Header> {
    let Some(name) = named else {
        let file = &submission.name;
        let header =
            identify(engine, library, submission).map_err(|why| anyhow!("{file}: {why}, or give --problem"))?;
        if let Some(Header { id, .. }) = passed_over(engine, library, submission, header) {
            let only = &header.id;
            caller.note(&format!(
                "warning: {file} is taken for {only}, the workspace's only problem; if it is for {id}, give --problem {id}"
            ));
        }
        return Ok(header);
    };
    let header = library.find(name)?;
    if let Some(other) = rival(engine, library, submission, header) {
        caller.note(&format!("warning: {} looks like an answer to {}", submission.name, other.id));
    }
    Ok(header)
}

/// Makes a problem ready to grade with, and passes on its warnings.
pub fn prepare(
    engine: &Engine,
    problem: Problem,
    selection: &Selection,
    reference: Option<&Submission>,
    caller: &Caller,
) -> anyhow::Result<Prepared> {
    let prepared = Prepared::new(engine, problem, selection, reference)?;
    caller.warn(prepared.warnings());
    Ok(prepared)
}
