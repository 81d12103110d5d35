//! `deskjudge new`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde_json::json;

use super::{Exit, JudgeFault, Shared, output};
use crate::author::add::NewCase;
use crate::author::scaffold::{self, Outline};
use crate::judge;
use crate::problem::{Folder, Library, clash, limits, read_example};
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
    /// A right solution in any language, which is tried on the samples, is copied in and gives the expected answers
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
        let make = || -> anyhow::Result<_> {
            clash::check_new_id(&problems, id).map_err(anyhow::Error::msg)?;
            self.try_reference(&files, shared)?;
            Ok(Folder::Disk(scaffold::create(&problems, id, &files)?))
        };
        let folder = make().with_context(|| format!("cannot make `{id}`"))?;
        clash::clashes(&problems, id).iter().for_each(|clash| output::note(&format!("warning: {clash}")));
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

    /// Runs the reference on the samples, in a copy of the problem that is thrown away.
    fn try_reference(&self, files: &[(String, Vec<u8>)], shared: &Shared) -> anyhow::Result<()> {
        if self.reference.is_none() {
            return Ok(());
        }
        let engine = shared.engine()?;
        let scratch = engine.scratch().context(JudgeFault)?;
        let copy = Folder::Disk(scaffold::create(scratch.path(), &self.id, files)?).show("");
        let tidy = |message: String| anyhow!(message.replace(&copy, ""));
        let loaded = Library::locate(Some(scratch.path()))?.load(&self.id);
        match judge::complete(&engine, &mut loaded.map_err(|found| tidy(found.to_string()))?) {
            Err(judge::Error::Author(why)) if self.example.is_empty() => Err(tidy(format!(
                "{}\nIt was tried with a placeholder input; --example gives it a real one.",
                why.trim_end()
            ))),
            Err(judge::Error::Author(why)) => Err(tidy(why)),
            other => Ok(other?),
        }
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
