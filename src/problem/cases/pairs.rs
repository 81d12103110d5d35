//! Cases that are a `NAME.in` with its `NAME.out` or `NAME.ans`.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::{Reader, Stated, split_extension, unreadable};
use crate::compare::TextRule;
use crate::files::{check_size, read_limited};
use crate::problem::{Diagnostic, limits};
use crate::text::decode;
use crate::value::{Answer, Blob, Input, Reading, Signature, paste};

/// Larger files stay on disk.
const IN_MEMORY: u64 = 16 << 10;

/// The `cases/` folder, on disk and as messages show it.
struct Place<'a> {
    root: &'a Path,
    shown: &'a str,
}

impl Place<'_> {
    fn show(&self, path: &str) -> String {
        format!("{}/{path}", self.shown)
    }

    fn blob(&self, path: &str, exact: bool) -> Result<Blob, Diagnostic> {
        read_data(&self.root.join(path), exact).map_err(|why| unreadable(&self.show(path), &why))
    }

    /// Reads a file of values with `read`.
    fn parse<T>(&self, path: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T, Diagnostic> {
        let bytes = read_limited(&self.root.join(path), limits::FILE_BYTES)
            .map_err(|why| unreadable(&self.show(path), &why))?;
        let parsed = decode(&bytes).map_err(|why| why.to_string()).and_then(|text| read(&text));
        parsed.map_err(|why| Diagnostic::new(&self.show(path), 1, why, "write one value a line, in LeetCode notation"))
    }
}

impl Reader<'_> {
    /// `paths` are relative to `cases/`.
    pub(super) fn read_pairs(&mut self, paths: &[&str]) {
        let folder = &self.manifest.problem.folder;
        // The built-in problems have only TOML cases.
        let Some(root) = folder.on_disk().filter(|_| !paths.is_empty()) else { return };
        let place = Place { root: &root.join("cases"), shown: &folder.show("cases") };
        let (inputs, outputs): (Vec<&str>, Vec<&str>) = paths.iter().partition(|path| split_extension(path).1 == "in");
        let mut answers = HashMap::new();
        for path in &outputs {
            if let Some(other) = answers.insert(split_extension(path).0, *path) {
                self.found.push(Diagnostic::new(
                    &place.show(path),
                    0,
                    format!("{other} answers the same case"),
                    "keep one of the two",
                ));
            }
        }
        for path in inputs {
            let stem = split_extension(path).0;
            let file: Arc<str> = place.show(path).into();
            let pair = self.read_pair(&place, path, answers.remove(stem));
            if let Some((input, expected)) = self.found.keep(pair) {
                let name = stem.split_once('/').map(|(_, name)| name);
                self.admit(Stated { name, input, expected, file: &file, line: 1, input_line: 1, expected_line: 1 });
            }
        }
        for path in outputs {
            let stem = split_extension(path).0;
            if answers.contains_key(stem) {
                self.found.push(Diagnostic::new(
                    &place.show(path),
                    0,
                    "this answer has no input",
                    format!("add {stem}.in, or remove it"),
                ));
            }
        }
    }

    fn read_pair(
        &self,
        place: &Place,
        input: &str,
        answer: Option<&str>,
    ) -> Result<(Input, Option<Answer>), Diagnostic> {
        let problem = &self.manifest.problem;
        if let Some(signature) = &problem.signature {
            return read_values(place, input, answer, signature);
        }
        let exact = problem.rules.text == TextRule::Exact;
        let answer = answer.map(|path| place.blob(path, exact)).transpose()?;
        Ok((Input::Text(place.blob(input, exact)?), answer.map(Answer::Text)))
    }
}

fn read_values(
    place: &Place,
    input: &str,
    answer: Option<&str>,
    signature: &Signature,
) -> Result<(Input, Option<Answer>), Diagnostic> {
    let pasted = place.parse(input, |text| paste::parse(text, signature))?;
    let read = |path| place.parse(path, |text| signature.read_answer(&pasted.arguments, text, Reading::Typed));
    let expected = answer.map(read).transpose()?.or(pasted.output);
    Ok((Input::of(pasted.arguments), expected.map(Answer::of)))
}

/// Standard input or output. Unless it is to be `exact`, text saved on Windows becomes plain UTF-8
/// with `\n`, as programs expect.
fn read_data(path: &Path, exact: bool) -> io::Result<Blob> {
    let metadata = path.metadata()?;
    check_size(metadata.len(), limits::DATA_BYTES)?;
    if metadata.is_file() && metadata.len() > IN_MEMORY {
        // A large file is held in memory only if its start shows that decoding would change it.
        let mut head = Vec::new();
        std::fs::File::open(path)?.take(IN_MEMORY).read_to_end(&mut head)?;
        let is_plain = encoding_rs::Encoding::for_bom(&head).is_none() && !head.contains(&b'\r');
        if exact || is_plain || metadata.len() > limits::FILE_BYTES {
            return Ok(Blob::File(path.to_owned()));
        }
    }
    let bytes = read_limited(path, limits::FILE_BYTES)?;
    Ok(match decode(&bytes) {
        Ok(text) if !exact => text.into(),
        _ => Blob::Memory(bytes.into()),
    })
}
