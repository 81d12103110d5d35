//! `deskjudge new`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde_json::json;

use super::{Exit, Shared, output};
use crate::author::add::NewCase;
use crate::author::scaffold::{self, Outline};
use crate::problem::{Folder, Library, limits, read_example};
use crate::text::read_limited;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The name of its folder, such as two-sum
    id: String,
    /// LeetCode's Python, Java or C++ starter line, or a design class's whole starter [default: a standard-input problem]
    #[arg(long, value_name = "CODE")]
    signature: Option<String>,
    /// The name that people see [default: from the id]
    #[arg(long)]
    title: Option<String>,
    /// A right solution in any language, which is copied in and gives the expected answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A sample as pasted from a problem page; may be repeated [default: a placeholder]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    example: Vec<String>,
}

impl Arguments {
    pub fn run(self, shared: &Shared) -> anyhow::Result<Exit> {
        let json = shared.wants_json()?;
        let problems = Library::destination(shared.problems.as_deref());
        let is_first = !problems.exists() && shared.problems.is_none();
        let (id, files) = (&self.id, self.outline()?.files()?);
        let folder =
            Folder::Disk(scaffold::create(&problems, id, &files).with_context(|| format!("cannot make `{id}`"))?);
        let made: Vec<_> = files.iter().map(|(name, _)| folder.show(name)).collect();
        if json {
            output::print_json(&json!({ "id": id, "made": made }))?;
            return Ok(Exit::Success);
        }
        output::print(&made.iter().map(|path| format!("made {path}\n")).collect::<String>())?;
        let sample = if self.example.is_empty() { "replace the placeholder sample, " } else { "" };
        output::note(&format!(
            "Next: write the statement, {sample}add cases with `deskjudge add {id} INPUT`, and run `deskjudge check {id}`."
        ));
        if is_first {
            output::note(
                "note: problems/ now takes the place of the built-in games; `deskjudge init` copies them into it",
            );
        }
        Ok(Exit::Success)
    }

    fn outline(&self) -> anyhow::Result<Outline> {
        let signature = self.signature.as_deref().map(scaffold::parse_signature).transpose();
        let signature = signature.map_err(|why| anyhow!("--signature: {why}"))?;
        let mut samples: Vec<NewCase> = Vec::new();
        for (text, number) in self.example.iter().zip(1..) {
            let (input, expected) =
                read_example(text, signature.as_ref()).map_err(|why| anyhow!("example {number}: {why}"))?;
            ensure!(
                expected.is_some() || self.reference.is_some(),
                "example {number} needs its `Output:`, or give --reference"
            );
            samples.push(NewCase { name: Some(format!("example-{number}")), input, expected });
        }
        let reference = self.reference.as_deref().map(read_reference).transpose()?;
        Ok(Outline { id: self.id.clone(), title: self.title.clone(), signature, reference, samples })
    }
}

fn read_reference(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let bytes = read_limited(path, limits::FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
}
