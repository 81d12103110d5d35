//! `deskjudge init`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::{Exit, Shared, output};
use crate::author::scaffold;
use crate::problem::Library;
use crate::session::Settings;

const SESSION: &str = "submissions/session-1";
const SETTINGS: &str = r#"# This session's settings. Every key is optional; remove a `#` to use one.
format = 1
# title = "Session 1"
# problems = ["binary-tree-coloring-game", "fibonacci-tree-game"]  # default: those that anybody handed in
# roster = ["c01", "c02"]  # who is expected
# attempts = "last"        # default: "best"
# reveal = true            # feedback pages show a failing case even if it is hidden

# [weights]
# fibonacci-tree-game = 2

# [candidates.c01]
# notes = "Shown in the report and on the feedback page."
"#;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Where to make it [default: here]. Nothing that exists is changed
    dir: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let (root, games) = (self.dir.unwrap_or_default(), Library::embedded());
        let (problems, session) = (root.join("problems"), root.join(SESSION));
        let (mut made, mut kept) = (Vec::new(), Vec::new());
        for id in games.headers().iter().map(|header| &header.id) {
            let shown = problems.join(id).display().to_string();
            match games.files_of(id).read_tree("").and_then(|files| scaffold::create(&problems, id, &files)) {
                Ok(_) => made.push(shown),
                Err(error) if error.kind() == ErrorKind::AlreadyExists && problems.is_dir() => kept.push(shown),
                Err(error) => return Err(error).context(format!("cannot make {shown}")),
            }
        }
        if session.is_dir() { &mut kept } else { &mut made }.push(session.display().to_string());
        std::fs::create_dir_all(&session).with_context(|| format!("cannot make {}", session.display()))?;
        let settings = session.join(Settings::FILE);
        let shown = settings.display().to_string();
        match File::create_new(&settings).and_then(|mut file| file.write_all(SETTINGS.as_bytes())) {
            Ok(()) => made.push(shown),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => kept.push(shown),
            Err(error) => return Err(error).context(format!("cannot make {shown}")),
        }
        if json {
            output::print_json(&json!({ "made": made, "kept": kept }))?;
        } else {
            let lines = made.iter().map(|path| format!("made {path}\n"));
            output::print(
                &lines.chain(kept.iter().map(|path| format!("kept {path}, which exists\n"))).collect::<String>(),
            )?;
            output::note(&format!(
                "In the workspace, put each candidate's files in {SESSION}/NAME/, then run `deskjudge batch {SESSION}`."
            ));
        }
        Ok(Exit::Success)
    }
}
