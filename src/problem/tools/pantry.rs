//! The inputs that recipes have made, kept in the cache as the bytes that programs and drivers are sent.
//!
//! Making, reading and checking a large input takes far longer than solving it, and is done once.

use std::io;
use std::os::unix::fs::MetadataExt;

use super::memo::{Finding, Memo};
use crate::problem::Definition;
use crate::runner::Engine;
use crate::text::Fingerprint;
use crate::value::{Blob, Exchange, Input};

/// An input with its [`Input::fingerprint`].
pub type Hashed = (Input, String);

/// The made inputs of one problem.
pub struct Pantry<'p> {
    problem: &'p Definition,
    memo: Memo,
    /// What another build or other settings have drawn, checked or laid out is made again, and replaced.
    read_by: String,
}

impl<'p> Pantry<'p> {
    pub fn open(engine: &Engine, problem: &'p Definition) -> io::Result<Pantry<'p>> {
        let mut read_by = Fingerprint::default();
        if problem.signature.is_some() {
            let build = std::env::current_exe().and_then(|path| path.metadata()).ok();
            read_by = read_by
                .with(env!("CARGO_PKG_VERSION"))
                .with_json(&build.map(|file| (file.size(), file.mtime(), file.mtime_nsec())))
                .with(problem.folder.read("problem.toml").unwrap_or_default());
        }
        Ok(Pantry { problem, memo: Memo::open(engine, problem.inputs_hash().with("made"))?, read_by: read_by.finish() })
    }

    /// The input that is kept under `key`.
    pub fn take(&self, key: &str) -> Option<Hashed> {
        let Finding::Made { hash, size, read_by } = self.memo.findings.get(key)? else { return None };
        if *read_by != self.read_by {
            return None;
        }
        let input = match &self.problem.signature {
            None => Input::Text(self.memo.output(&stdin_key(key, hash))?),
            Some(signature) => {
                let request = self.memo.bytes(&request_key(key, hash)).map(Blob::Memory);
                Input::written(signature, self.memo.bytes(&stdin_key(key, hash))?, *size, request)?
            }
        };
        Some((input, hash.clone()))
    }

    /// Keeps an input that obeys the rules. [`Pantry::save`] makes that last.
    pub fn put(&mut self, key: &str, (input, hash): &Hashed, request: Option<&Blob>) -> io::Result<()> {
        self.memo.keep(&stdin_key(key, hash), &input.to_stdin())?;
        if let Some(request) = request {
            self.memo.keep(&request_key(key, hash), request)?;
        }
        let (hash, size, read_by) = (hash.clone(), self.problem.size_of(input), self.read_by.clone());
        self.memo.findings.insert(key.to_owned(), Finding::Made { hash, size, read_by });
        Ok(())
    }

    pub fn save(&self) {
        self.memo.save();
    }
}

/// What a driver is sent for `input`, if that is worth keeping.
pub fn laid_out(problem: &Definition, input: &Input) -> Option<Blob> {
    let signature = problem.signature.as_ref()?;
    let is_round_trip = signature.function().is_some_and(|function| function.round_trip.is_some());
    Exchange::new(signature, input, None).filter(|it| it.needs_layout() && !is_round_trip)?.request().ok()
}

/// The hash is in the name, so that a file which another judge is reading never changes.
fn stdin_key(key: &str, hash: &str) -> String {
    format!("{key:.16}-{hash:.16}")
}

fn request_key(key: &str, hash: &str) -> String {
    stdin_key(key, hash) + "-request"
}
