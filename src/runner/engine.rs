//! What all runs of one command share. Each part is set up when first needed, so that grading an
//! answer file touches none of them.

use std::collections::HashMap;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, RwLock};

use crate::language::{Builder, Cache, Languages};
use crate::sandbox::{Protection, Sandbox, Scratch, Usage, most_cells, system_paths};

/// The user's choices.
pub struct Settings {
    /// Whether `--no-sandbox` was given.
    pub unconfined: bool,
    pub time_factor: f64,
    /// `None` for one per core.
    pub jobs: Option<NonZeroUsize>,
    /// `None` for the built-in ones.
    pub languages: Option<Languages>,
    /// The folder of problems, which no submission may read.
    pub problems: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { unconfined: false, time_factor: 1.0, jobs: None, languages: None, problems: None }
    }
}

/// The languages, the cache and the sandbox.
pub struct Engine {
    pub settings: Settings,
    built_in: OnceLock<Languages>,
    workshop: OnceLock<Result<(Cache, Sandbox), String>>,
    /// By language: what its runtime needs to start.
    pub(super) baselines: Mutex<HashMap<String, Usage>>,
    /// Every run holds this for reading; one that must run alone holds it for writing.
    pub(super) turn: RwLock<()>,
}

impl Engine {
    pub fn new(settings: Settings) -> Engine {
        Engine {
            settings,
            built_in: OnceLock::new(),
            workshop: OnceLock::new(),
            baselines: Mutex::default(),
            turn: RwLock::default(),
        }
    }

    pub fn languages(&self) -> &Languages {
        self.settings.languages.as_ref().unwrap_or_else(|| self.built_in.get_or_init(Languages::built_in))
    }

    /// How many cases run at once.
    pub fn jobs(&self) -> usize {
        self.settings
            .jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |jobs| jobs.get().min(most_cells()))
    }

    /// The confinement that code runs under, or why code is refused.
    pub fn protection(&self) -> Result<Option<Protection>, String> {
        if self.settings.unconfined {
            return Ok(None);
        }
        Protection::detect().map(Some).map_err(|why| {
            format!("code cannot be confined here: {why}. Give --no-sandbox to run it anyway, with limits only")
        })
    }

    /// The version of each toolchain that has been needed, by language.
    pub fn toolchains_in_use(&self) -> impl Iterator<Item = (String, String)> {
        let languages = self.settings.languages.as_ref().or(self.built_in.get()).into_iter().flat_map(Languages::iter);
        languages.filter_map(|language| Some((language.id.clone(), language.toolchain_in_use()?.version.clone())))
    }

    /// An empty folder that goes away when dropped, or with the next run if this one is killed.
    pub fn scratch(&self) -> io::Result<Scratch> {
        self.workshop()?.1.scratch()
    }

    pub fn cache(&self) -> io::Result<&Cache> {
        Ok(&self.workshop()?.0)
    }

    fn workshop(&self) -> io::Result<&(Cache, Sandbox)> {
        let open = || {
            let cache = Cache::open()?;
            let sandbox = Sandbox::new(self.protection().unwrap_or(None), &cache.path().join("scratch"))?;
            Ok((cache, sandbox))
        };
        self.workshop
            .get_or_init(|| open().map_err(|error: io::Error| error.to_string()))
            .as_ref()
            .map_err(|why| io::Error::other(why.clone()))
    }

    /// The only way to the sandbox, and so the one place that refuses to run unconfined unasked.
    pub(super) fn builder(&self) -> io::Result<Builder<'_>> {
        self.protection().map_err(io::Error::other)?;
        let (cache, sandbox) = self.workshop()?;
        Ok(Builder { sandbox, cache, time_factor: self.settings.time_factor })
    }

    /// Refuses paths that would show a submission the problems, its neighbours, the cache or the home folder.
    pub(super) fn check_readable(&self, readable: &[PathBuf], neighbours: Option<&Path>) -> io::Result<()> {
        if self.settings.unconfined {
            return Ok(());
        }
        let (working, home) = (std::env::current_dir().ok(), std::env::home_dir());
        let private = [
            self.settings.problems.as_deref(),
            neighbours,
            working.as_deref(),
            home.as_deref(),
            Some(self.cache()?.path()),
        ];
        let system: Vec<_> = system_paths().filter_map(|path| path.canonicalize().ok()).collect();
        for folder in private.into_iter().flatten().filter_map(|folder| folder.canonicalize().ok()) {
            if let Some(granted) = readable.iter().chain(&system).find(|granted| folder.starts_with(granted)) {
                let (folder, granted) = (folder.display(), granted.display());
                return Err(io::Error::other(format!(
                    "{folder} lies under {granted}, which submissions may read as part of their toolchain; move it elsewhere"
                )));
            }
        }
        Ok(())
    }
}
