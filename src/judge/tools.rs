//! The programs that come with a problem: solutions, checkers, validators and generators.

use std::path::PathBuf;
use std::sync::Arc;

use super::Error;
use crate::language::File;
use crate::problem::Problem;
use crate::runner::{Allowance, Engine, Program, Recognised, Submission, Unbuilt, Worker};
use crate::value::Signature;

/// What each case of `problem` may use.
pub fn allowance(problem: &Problem) -> Allowance {
    Allowance { time: problem.limits.time, memory: problem.limits.memory, output: problem.limits.output }
}

/// Opens a file or a folder that belongs to `problem`.
pub fn solution(problem: &Problem, relative: &str) -> Result<Submission, Error> {
    let name = problem.folder.show(relative);
    let opened = match problem.folder.on_disk() {
        Some(folder) => Submission::open(&folder.join(relative)),
        None => problem.folder.read(relative).map(|bytes| Submission {
            name: name.clone(),
            bytes,
            folder: None,
            kind: None,
        }),
    };
    opened.map_err(|error| Error::Author(format!("{name}: {error}")))
}

/// Builds a submission whose failure to build is an error, not a verdict.
pub fn build<'e>(
    engine: &'e Engine,
    submission: &Submission,
    signature: Option<&Signature>,
) -> Result<Arc<Program<'e>>, Error> {
    build_with(engine, submission, signature, |_| ())
}

fn build_with<'e>(
    engine: &'e Engine,
    submission: &Submission,
    signature: Option<&Signature>,
    amend: impl FnOnce(&mut Recognised<'e>),
) -> Result<Arc<Program<'e>>, Error> {
    let built = engine.recognise(submission, signature).map_err(Unbuilt::Compile).and_then(|mut recognised| {
        amend(&mut recognised);
        engine.build(&recognised, signature, submission.folder.as_deref())
    });
    built.map(Arc::new).map_err(|unbuilt| match unbuilt {
        Unbuilt::Compile(output) => Error::Author(format!("{} cannot be built:\n{output}", submission.name)),
        other => Error::Judge(format!("{} cannot be run: {other}", submission.name)),
    })
}

/// The C and C++ headers beside a tool of one file, as `testlib.h` lies beside a checker.
pub fn headers_beside(problem: &Problem, relative: &str) -> Vec<File> {
    let Some(path) = problem.folder.on_disk().map(|folder| folder.join(relative)).filter(|path| path.is_file()) else {
        return Vec::new();
    };
    let siblings = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let headers =
        siblings.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "h" || ending == "hpp"));
    let mut files: Vec<_> = headers
        .filter_map(|entry| {
            let bytes = crate::text::read_limited(&entry.path(), Submission::MAX_SIZE).ok()?;
            Some(File { name: entry.file_name().into_string().ok()?, bytes })
        })
        .collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files
}

/// Builds a checker, a validator or a generator, and gives it a worker.
pub fn start<'e>(
    engine: &'e Engine,
    problem: &Problem,
    relative: &str,
    also_readable: &[PathBuf],
) -> Result<Worker<'e>, Error> {
    let program = build_with(engine, &solution(problem, relative)?, None, |tool| {
        tool.add_files(headers_beside(problem, relative))
    })?;
    Ok(Worker::new(program, Allowance::TOOL, also_readable)?)
}
