//! Finding a language's real tools, past any version manager's shim, and filling in commands.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde::{Deserialize, Serialize};

use super::{Cache, Command, Declaration};
use crate::sandbox::{Launch, largest_stack};
use crate::text::Fingerprint;

/// Variables with which version managers choose a toolchain, or its libraries.
const SELECTORS: [&str; 9] = [
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "RUSTUP_TOOLCHAIN",
    "JAVA_HOME",
    "GOROOT",
    "GOPATH",
    "GOMODCACHE",
    "NODE_PATH",
    "NPM_CONFIG_PREFIX",
];

/// A language's tools on this machine.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Toolchain {
    pub version: String,
    /// Changes when the declaration or any tool does.
    pub identity: String,
    /// What builds and runs may read, without links.
    pub readable: Vec<PathBuf>,
    /// Paths that `locate` named and that are not there. Once one is, the toolchain is examined again.
    pub awaited: Vec<PathBuf>,
    pub tools: BTreeMap<String, PathBuf>,
    /// The values of `{NAME}` and `{root}`, and the declared environment.
    pub words: Words,
}

/// The first executable file called `name` on `PATH`. Relative entries are passed over, since a
/// candidate's folder may be the working one, and so are compiler caches, which need the home folder.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_cache =
        |path: &Path| path.canonicalize().is_ok_and(|real| real.ends_with("ccache") || real.ends_with("sccache"));
    std::env::split_paths(&folders)
        .map(|folder| folder.join(name))
        .find(|path| path.is_absolute() && is_executable(path) && !is_cache(path))
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

fn identify(declaration: &Declaration, tools: &BTreeMap<String, PathBuf>) -> Fingerprint {
    let stamps: Vec<_> =
        tools.values().map(|tool| (tool, tool.metadata().ok().map(|file| (file.size(), file.mtime())))).collect();
    Fingerprint::default().with(env!("CARGO_PKG_VERSION")).with_json(declaration).with_json(&stamps)
}

impl Toolchain {
    pub(super) fn find(declaration: &Declaration, cache: &Cache) -> Result<Toolchain, String> {
        let missing = |why: String| {
            let remedy = if declaration.install.is_empty() { "install it" } else { &declaration.install };
            format!("{} is not installed ({why}); {remedy}", declaration.name)
        };
        let mut tools = BTreeMap::new();
        for (name, programs) in &declaration.tools {
            if let Some(path) = programs.iter().find_map(|program| find_on_path(program)) {
                tools.insert(name.clone(), path);
            } else if !declaration.optional_tools.contains(name) {
                return Err(missing(format!("no `{}` on PATH", programs.first().unwrap_or(name))));
            }
        }
        let key = identify(declaration, &tools).with_json(&SELECTORS.map(std::env::var_os)).finish();
        let recalled = cache.recall(&key).and_then(|bytes| serde_json::from_slice::<Toolchain>(&bytes).ok());
        if let Some(known) =
            recalled.filter(|known| known.identity == identify(declaration, &known.tools).with(&known.version).finish())
            && !known.awaited.iter().any(|path| path.exists())
        {
            return Ok(known);
        }
        let toolchain = Toolchain::examine(declaration, tools).map_err(missing)?;
        if let Ok(bytes) = serde_json::to_vec(&toolchain) {
            cache.remember(&key, &bytes);
        }
        Ok(toolchain)
    }

    fn examine(declaration: &Declaration, mut tools: BTreeMap<String, PathBuf>) -> Result<Toolchain, String> {
        let mut words = Words::of(declaration, &tools, "");
        let mut located = words.ask(&declaration.locate)?;
        if let Some(root) = located.first().cloned() {
            let on_path = tools.clone();
            for tool in tools.values_mut() {
                let real = Path::new(&root).join("bin").join(tool.file_name().unwrap_or_default());
                if is_executable(&real) {
                    *tool = real;
                }
            }
            words = Words::of(declaration, &tools, &root);
            if tools != on_path {
                located = words.ask(&declaration.locate)?;
            }
        }
        let (paths, variables): (Vec<_>, Vec<_>) = located.iter().skip(1).partition(|line| line.starts_with('/'));
        for (name, value) in variables.iter().filter_map(|line| line.split_once('=')) {
            words.env.insert(name.to_owned(), value.to_owned());
        }
        let awaited = paths.iter().map(PathBuf::from).filter(|path| !path.exists()).collect();
        let version =
            words.ask(&declaration.version)?.into_iter().next().unwrap_or_else(|| "version unknown".to_owned());
        let declared = declaration
            .read
            .iter()
            .flat_map(|pattern| glob::glob(&words.fill(pattern)).into_iter().flatten().flatten());
        let all = declared.chain(paths.iter().map(PathBuf::from)).chain(tools.values().cloned());
        let readable = all.filter(|path| path.is_absolute()).filter_map(|path| path.canonicalize().ok()).collect();
        let identity = identify(declaration, &tools).with(&version).finish();
        Ok(Toolchain { version, identity, readable, awaited, tools, words })
    }
}

/// What the placeholders in a declared command stand for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Words {
    values: BTreeMap<String, String>,
    /// Optional tools that are not installed.
    absent: Vec<String>,
    env: BTreeMap<String, String>,
    /// The value of `PATH`.
    folders: Vec<String>,
    pub sources: Vec<String>,
}

impl Words {
    fn of(declaration: &Declaration, tools: &BTreeMap<String, PathBuf>, root: &str) -> Words {
        let mut words = Words { env: declaration.env.clone(), ..Words::default() }.with("root", root);
        for (name, tool) in tools {
            words = words.with(name, tool.display());
            words.folders.extend(tool.parent().map(|folder| folder.display().to_string()));
        }
        words.absent = declaration.tools.keys().filter(|name| !tools.contains_key(*name)).cloned().collect();
        words
    }

    /// Gives `{name}` a value.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Words {
        self.values.insert(name.to_owned(), value.to_string());
        self
    }

    /// Gives the placeholders for memory their values.
    #[must_use]
    pub fn with_memory(self, limit: u64, slack_mib: u64, overhead_mib: u64) -> Words {
        let (mib, kib) = (limit.div_ceil(1 << 20), limit >> 10);
        self.with("memory_mib", mib)
            .with("memory_kib", kib)
            .with("stack_kib", (largest_stack(limit) >> 10) / 8 * 7)
            .with("heap_mib", mib + slack_mib / 2 + overhead_mib)
    }

    /// Takes over another toolchain's folders and environment.
    pub fn adopt(&mut self, other: &Words) {
        self.folders.extend(other.folders.iter().cloned());
        self.env.extend(
            other
                .env
                .iter()
                .map(|(name, value)| (name.clone(), other.fill(value)))
                .filter(|(_, value)| !value.contains('{')),
        );
    }

    /// In one pass, so that braces inside a path stay as they are.
    fn fill(&self, word: &str) -> String {
        let mut pieces = word.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((self.values.get(name)?, rest))) {
                Some((value, rest)) => filled.extend([value, rest]),
                None => filled.extend(["{", piece]),
            }
        }
        filled
    }

    /// `None` if the command is empty or needs a tool that is absent.
    fn argv(&self, command: &Command) -> Option<Vec<OsString>> {
        let needs_absent = |word: &String| self.absent.iter().any(|name| word.contains(&format!("{{{name}}}")));
        let expand = |word: &String| if word == "{sources}" { self.sources.clone() } else { vec![self.fill(word)] };
        (!command.is_empty() && !command.iter().any(needs_absent))
            .then(|| command.iter().flat_map(expand).map(OsString::from).collect())
    }

    /// The command with its whole environment. `None` if it is empty or needs a tool that is absent.
    pub fn launch(&self, command: &Command, scratch: &Path) -> Option<Launch> {
        let path = [&self.folders[..], &["/usr/local/bin:/usr/bin:/bin".to_owned()]].concat().join(":");
        let mut env: BTreeMap<OsString, OsString> = BTreeMap::from([
            ("PATH".into(), path.into()),
            ("HOME".into(), scratch.into()),
            ("TMPDIR".into(), scratch.into()),
            ("LANG".into(), "C.UTF-8".into()),
        ]);
        env.extend(self.env.iter().map(|(name, value)| (name.into(), self.fill(value).into())));
        Some(Launch { argv: self.argv(command)?, env: env.into_iter().collect(), folder: None })
    }

    /// Runs a declared question unconfined, and returns the lines that it prints. It runs in `/`,
    /// since a file in a candidate's folder could tell a version manager what to execute.
    fn ask(&self, command: &Command) -> Result<Vec<String>, String> {
        let Some((program, arguments)) =
            self.argv(command).and_then(|argv| Some((argv.first()?.clone(), argv[1..].to_vec())))
        else {
            return Ok(Vec::new());
        };
        let failed =
            |why: &str| format!("`{}` fails: {}", program.display(), why.lines().next().unwrap_or("no message"));
        let asked = std::process::Command::new(&program)
            .args(arguments)
            .current_dir("/")
            .env("PWD", "/")
            .stdin(Stdio::null())
            .output();
        let output = asked.map_err(|error| failed(&error.to_string()))?;
        if !output.status.success() {
            return Err(failed(&String::from_utf8_lossy(&output.stderr)));
        }
        let said = if output.stdout.is_empty() { output.stderr } else { output.stdout };
        Ok(String::from_utf8_lossy(&said)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_placeholders_are_filled_and_only_once() {
        let words = Words::default().with("a", "{b}").with("b", "x");
        assert_eq!(words.fill("{a}/{b}/{c}/{"), "{b}/x/{c}/{");
    }
}
