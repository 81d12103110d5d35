//! What a program has said about each case, kept in the cache under a hash of that program.
//!
//! Anything damaged or missing is simply found out again, and a failure to save costs only time.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::write_atomically;
use crate::runner::Engine;
use crate::text::Fingerprint;
use crate::value::Blob;

/// A longer text gets a file of its own.
const INLINE: u64 = 16 << 10;

/// What was found out about one case.
#[derive(Clone, Serialize, Deserialize)]
pub enum Finding {
    /// The input is valid, or the stated answer is right.
    Confirmed,
    /// A refusal, or what the reference printed.
    Text(String),
    /// A text in a file of its own, with its checksum.
    Stored(u128),
    /// The hash and the size of an input that a recipe has made, and a hash of what read and checked it.
    Made { hash: String, size: u64, read_by: String },
}

/// The findings of one program, by the key of each case.
pub struct Memo {
    folder: PathBuf,
    pub findings: HashMap<String, Finding>,
}

impl Memo {
    pub fn open(engine: &Engine, program: Fingerprint) -> io::Result<Memo> {
        let folder = engine.cache()?.findings(&program.finish())?;
        Ok(Memo { findings: saved_in(&folder), folder })
    }

    /// What others have saved since it was opened stays.
    pub fn save(&self) {
        let mut findings = saved_in(&self.folder);
        findings.extend(self.findings.clone());
        let json = serde_json::to_string(&findings).unwrap_or_default();
        let text = format!("{}\n{json}", Fingerprint::default().with(&json).finish());
        let _ = write_atomically(&self.folder.join("findings"), text.as_bytes());
    }

    /// The text that is kept under `key`. A long one stays in its file.
    pub fn output(&self, key: &str) -> Option<Blob> {
        let Finding::Stored(checksum) = self.findings.get(key)? else { return self.bytes(key).map(Blob::Memory) };
        Some(Blob::File(self.folder.join(key))).filter(|file| file.checksum().ok() == Some(*checksum))
    }

    /// The text that is kept under `key`, in memory.
    pub fn bytes(&self, key: &str) -> Option<Arc<Vec<u8>>> {
        match self.findings.get(key)? {
            Finding::Text(text) => Some(Arc::new(text.clone().into_bytes())),
            Finding::Stored(checksum) => {
                let bytes = Arc::new(std::fs::read(self.folder.join(key)).ok()?);
                (Blob::Memory(bytes.clone()).checksum().ok()? == *checksum).then_some(bytes)
            }
            Finding::Confirmed | Finding::Made { .. } => None,
        }
    }

    /// Remembers a text under `key`.
    pub fn keep(&mut self, key: &str, text: &Blob) -> io::Result<()> {
        let finding = if text.size() <= INLINE
            && let Ok(text) = io::read_to_string(text.open()?)
        {
            Finding::Text(text)
        } else {
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            text.copy_to(&mut file)?;
            file.persist(self.folder.join(key))?;
            Finding::Stored(text.checksum()?)
        };
        self.findings.insert(key.to_owned(), finding);
        Ok(())
    }
}

fn saved_in(folder: &Path) -> HashMap<String, Finding> {
    let saved = std::fs::read_to_string(folder.join("findings")).unwrap_or_default();
    let whole = saved.split_once('\n').filter(|(hash, json)| *hash == Fingerprint::default().with(json).finish());
    whole.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default()
}
