//! Running build commands in the sandbox, once per distinct input.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::warm::{WarmCompiler, WarmCompilers, Warmth};
use super::{Cache, Command, Staged, Words};
use crate::files::{self, File};
use crate::sandbox::{
    Breach, Cancel, Cell, Ending, Feed, Finished, Limits, Pool, Profile, Sandbox, Usage, signal_in_words,
};
use crate::text::{Fingerprint, byte_size};

/// With fewer free bytes than this, a failed build is put down to the disk.
const NEARLY_FULL: u64 = 8 << 20;

impl From<Staged> for File {
    fn from(staged: Staged) -> File {
        File { name: staged.name, bytes: staged.text.into_bytes() }
    }
}

/// All that decides what a build makes.
pub struct Build<'a> {
    /// The toolchain's identity.
    pub identity: &'a str,
    pub files: &'a [File],
    pub commands: &'a [Command],
    pub words: &'a Words,
    pub readable: &'a [PathBuf],
    /// How its compiler can be kept running, if it can.
    pub warmth: Option<Warmth<'a>>,
}

/// Why a build made nothing.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler's output, or the limit that it passed.
    #[error("{0}")]
    Failed(String),
    /// A command could not be started.
    #[error("{0}")]
    Stopped(String),
    #[error("{0}")]
    Judge(#[from] io::Error),
}

/// The means to build.
pub struct Builder<'a> {
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub pool: &'a Pool,
    pub warm: &'a WarmCompilers,
    pub cancel: &'a Cancel,
    /// What the limits on a build's time are multiplied by.
    pub time_factor: f64,
}

impl Builder<'_> {
    /// What each command of a build may use.
    pub fn limits(&self) -> Limits {
        let cpu = Duration::from_secs(30).mul_f64(self.time_factor);
        Limits {
            interrupt: None,
            cpu,
            wall: cpu * 4,
            memory: 2 << 30,
            stack: 64 << 20,
            output: [4 << 20; 3],
            scratch: 1 << 30,
            processes: 64,
            threads: 1024,
            baseline: Usage::default(),
            overhead: Usage::default(),
        }
    }

    /// The folder that holds the files and what the commands made of them.
    pub fn build(&self, build: &Build<'_>) -> Result<PathBuf, BuildError> {
        // An unconfined build may have read what a confined one cannot, so they never share an entry.
        let recipe = (build.commands, build.words, self.sandbox.confines());
        let start = Fingerprint::default().with(build.identity).with_json(&recipe);
        let key = build.files.iter().fold(start, |key, file| key.with(&file.name).with(&file.bytes)).finish();
        self.cache.entry(&key, self.cancel, |entry| self.fill(entry, build))
    }

    /// Builds into the new folder `entry`, which need not be in the cache.
    pub fn fill(&self, entry: &Path, build: &Build<'_>) -> Result<(), BuildError> {
        let _seat = self.pool.take(1, self.cancel)?;
        // A build that fails in a warm compiler runs again here, so that whose fault it is gets told in one way.
        if self.fill_warmly(entry, build).is_some() {
            return Ok(());
        }
        let mut cell = self.sandbox.cell(Profile::Build, build.readable, self.cancel)?;
        let (scratch, folder) = (cell.scratch().path().to_owned(), lay_out(&cell, build)?);
        let limits = self.limits();
        for mut launch in build.commands.iter().filter_map(|command| build.words.launch(command, &scratch)) {
            make_executable(&folder)?;
            launch.folder = Some(folder.clone());
            let finished = cell.run(&launch, Feed::default(), &limits)?;
            if let Some(breach @ Breach::Wall { starved: true }) = finished.breach {
                return Err(io::Error::other(format!(
                    "the machine is overloaded: the build {}",
                    breach.describe(&finished.usage, &limits)
                ))
                .into());
            }
            if !finished.succeeded() {
                if rustix::fs::statvfs(&folder).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < NEARLY_FULL) {
                    return Err(io::Error::other(format!(
                        "the disk that holds {} is full",
                        self.cache.path().display()
                    ))
                    .into());
                }
                let said = complaint(&finished, &limits, &launch.argv[0].display().to_string())
                    .replace(&format!("{}/", folder.display()), "");
                return Err(match (finished.breach, finished.ending) {
                    (
                        None,
                        Ending::NotStarted(libc::EAGAIN | libc::ENOMEM)
                        | Ending::Signalled(libc::SIGKILL | libc::SIGTERM),
                    ) => io::Error::other(said).into(),
                    (None, Ending::NotStarted(_)) => BuildError::Stopped(said),
                    _ => BuildError::Failed(said),
                });
            }
        }
        keep(&folder, entry)
    }

    /// `None` unless it has worked.
    fn fill_warmly(&self, entry: &Path, build: &Build<'_>) -> Option<()> {
        let ([command], warmth) = (build.commands, build.warmth?) else { return None };
        let server = if let Warmth::ServedBy(server) = warmth { server } else { command };
        let launch = build.words.launch(server, Path::new(""))?;
        let key = Fingerprint::default().with(format!("{launch:?} {:?}", build.readable)).finish();
        let mut compiler = self.warm.take(&key, || {
            let cell = self.sandbox.cell(Profile::Build, build.readable, self.cancel).ok()?;
            let launch = build.words.launch(server, cell.scratch().path())?;
            WarmCompiler::start(cell, warmth, &launch, &self.limits())
        })?;
        compiler.cell.cancel = self.cancel.clone();
        compiler.cell.scratch().wipe().ok()?;
        let folder = lay_out(&compiler.cell, build).ok()?;
        let (is_built, compiler) = compiler.build(&build.words.launch(command, Path::new(""))?, &self.limits())?;
        let is_kept = is_built && keep(&folder, entry).is_ok();
        self.warm.put_back(&key, compiler);
        is_kept.then_some(())
    }
}

/// Writes the files of `build` into a new folder of the cell's, and returns that.
fn lay_out(cell: &Cell, build: &Build<'_>) -> io::Result<PathBuf> {
    let folder = cell.scratch().path().join("build");
    fs::create_dir(&folder)?;
    files::write_all(&folder, build.files)?;
    Ok(folder)
}

/// Moves a finished build into the cache.
fn keep(folder: &Path, entry: &Path) -> Result<(), BuildError> {
    make_executable(folder)?;
    // Another judge may have made the same entry in the meantime.
    fs::rename(folder, entry).or_else(|error| if entry.is_dir() { Ok(()) } else { Err(error.into()) })
}

/// Whether a program's last words are those of one that the machine denied a process, memory or disk space.
pub fn shows_shortage(said: &str) -> bool {
    const SIGNS: [&str; 11] = [
        "uv_thread_create",
        "resource temporarily unavailable",
        "eagain",
        "cannot allocate memory",
        "unable to create native thread",
        "failed to create new os thread",
        "insufficient memory for the java runtime",
        "during initialization of vm",
        "signal terminated program",
        "too many open files",
        "no space left on device",
    ];
    let said = said.to_lowercase();
    SIGNS.iter().any(|sign| said.contains(sign))
}

/// A build cannot change modes itself, and archives lose them.
fn make_executable(folder: &Path) -> Result<(), BuildError> {
    for entry in walkdir::WalkDir::new(folder) {
        let entry =
            entry.map_err(|error| BuildError::Failed(format!("the build left its folder unreadable: {error}")))?;
        if !entry.path_is_symlink() {
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o700))?;
        }
    }
    Ok(())
}

fn complaint(finished: &Finished, limits: &Limits, program: &str) -> String {
    let said = format!("{}\n{}", finished.stdout.preview(32 << 10), finished.stderr);
    let how = match (finished.breach, finished.ending) {
        (Some(breach), _) => format!("the compiler {}", breach.describe(&finished.usage, limits)),
        (None, Ending::Signalled(libc::SIGXFSZ)) => {
            format!("the compiler wrote a file of over {}", byte_size(limits.scratch))
        }
        (None, Ending::Signalled(signal)) => format!("the compiler was ended by {}", signal_in_words(signal)),
        (None, Ending::NotStarted(errno)) => format!("cannot run `{program}`: {}", io::Error::from_raw_os_error(errno)),
        (None, Ending::Exited(code)) if said.trim().is_empty() => format!("`{program}` exited with code {code}"),
        (None, _) => String::new(),
    };
    format!("{how}\n{}", said.trim()).trim().to_owned()
}
