//! What a program has said about each case, kept in the cache under a hash of that program.
//!
//! Anything damaged or missing is simply found out again, and a failure to save costs only time.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::files::write_atomically;
use crate::runner::Engine;
use crate::text::Fingerprint;
use crate::value::{Answer, Blob};

/// A longer answer gets a file of its own.
const INLINE: u64 = 16 << 10;

/// What was found out about one case.
#[derive(Clone, Serialize, Deserialize)]
pub enum Finding {
    /// The input is valid, or the stated answer is right.
    Confirmed,
    /// A refusal, or what the reference printed.
    Text(String),
    /// An answer in a file of its own, with its checksum.
    Stored(u128),
}

/// The findings of one program, by the key of each case.
pub struct Memo {
    folder: PathBuf,
    pub findings: HashMap<String, Finding>,
}

impl Memo {
    pub fn open(engine: &Engine, program: Fingerprint) -> std::io::Result<Memo> {
        let folder = engine.cache()?.findings(&program.finish())?;
        let saved = std::fs::read_to_string(folder.join("findings")).unwrap_or_default();
        let whole = saved.split_once('\n').filter(|(hash, json)| *hash == Fingerprint::default().with(json).finish());
        let findings = whole.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default();
        Ok(Memo { folder, findings })
    }

    pub fn save(&self) {
        let json = serde_json::to_string(&self.findings).unwrap_or_default();
        let text = format!("{}\n{json}", Fingerprint::default().with(&json).finish());
        let _ = write_atomically(&self.folder.join("findings"), text.as_bytes());
    }

    /// What a program that gave the answer remembered under `key` would print.
    pub fn output(&self, key: &str) -> Option<Blob> {
        match self.findings.get(key)? {
            Finding::Confirmed => None,
            Finding::Text(text) => Some(text.clone().into()),
            Finding::Stored(checksum) => {
                let file = Blob::File(self.folder.join(key));
                (Answer::Text(file.clone()).checksum().ok()? == *checksum).then_some(file)
            }
        }
    }

    /// Remembers an answer under `key`.
    pub fn keep(&mut self, key: &str, answer: &Answer) -> std::io::Result<()> {
        let output = answer.to_stdout();
        let finding = if output.size() <= INLINE
            && let Ok(text) = std::io::read_to_string(output.open()?)
        {
            Finding::Text(text)
        } else {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            std::io::copy(&mut output.open()?, &mut file)?;
            file.persist(self.folder.join(key))?;
            Finding::Stored(answer.checksum()?)
        };
        self.findings.insert(key.to_owned(), finding);
        Ok(())
    }
}
