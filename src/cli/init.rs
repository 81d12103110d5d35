//! `deskjudge init`

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::{Exit, Shared, output};
use crate::author::scaffold;
use crate::problem::Library;

const SESSION: &str = "submissions/session-1";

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
