//! Grading a Rust function in-process: the library's public face.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use crate::judge;
use crate::outcome::{SubmissionResult, Verdict};
use crate::problem::{Library, Prepared, Selection, Toolbox};
use crate::runner::{Engine, EngineOptions, NoAnswer, Run};

use crate::value::{Answer, Input, Value};

/// A solution that is graded in this process. Any `Fn(&[Value]) -> Value` is one.
///
/// It runs with no sandbox and no limits, so it must be code that you trust.
pub trait Solver {
    /// The answer to one case. `arguments` are in the order of the problem's signature. For a
    /// standard-input problem there is one, the input's text, and the answer is the text to print.
    fn solve(&self, arguments: &[Value]) -> Value;
}

impl<F: Fn(&[Value]) -> Value> Solver for F {
    fn solve(&self, arguments: &[Value]) -> Value {
        self(arguments)
    }
}

/// Why a problem could not be loaded or graded. Its text gives file, line and remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl std::fmt::Display) -> Error {
    Error(cause.to_string())
}

/// A problem with its cases and their expected answers.
pub struct Problem {
    inner: Prepared,
    engine: Engine,
}

/// How a [`Solver`] did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict of the first failing case.
    pub verdict: Verdict,
    /// From 0 to 100, by the problem's `scoring`.
    pub score: f64,
    /// The number of accepted cases.
    pub passed: usize,
    /// Every case, in case order.
    pub cases: Vec<CaseGrade>,
}

/// How a [`Solver`] did on one case.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CaseGrade {
    /// `GROUP/NAME`.
    pub id: String,
    /// A panic is [`Verdict::RuntimeError`].
    pub verdict: Verdict,
    /// Why it failed.
    pub message: Option<String>,
}

impl Problem {
    /// One of the built-in problems, by id, alias or title.
    pub fn built_in(name: &str) -> Result<Problem, Error> {
        Problem::from_library(&Library::embedded(), name)
    }

    /// A problem in the folder of problems `problems`, by id, alias or title. Its reference and its
    /// checker, if they are files, run in the sandbox.
    pub fn load(problems: impl AsRef<Path>, name: &str) -> Result<Problem, Error> {
        Problem::from_library(&Library::locate(Some(problems.as_ref())).map_err(error)?, name)
    }

    fn from_library(library: &Library, name: &str) -> Result<Problem, Error> {
        let problems = library.folder().map(Path::to_owned);
        let engine = Engine::new(EngineOptions { problems, ..EngineOptions::default() }, None);
        let loaded = library.load(&library.find(name).map_err(error)?.id).map_err(error)?;
        let inner = Prepared::new(&engine, loaded, &Selection::All, None).map_err(error)?;
        Ok(Problem { inner, engine })
    }

    /// Runs `solver` on every case, in order, on this thread.
    pub fn grade(&self, solver: &impl Solver) -> Result<Grade, Error> {
        let mut toolbox = Toolbox::new(&self.engine, &self.inner);
        let marked =
            self.inner.cases.iter().map(|case| Ok(judge::mark(&mut toolbox, case, self.run(solver, &case.input)?)));
        let result = judge::scored(SubmissionResult::default(), &self.inner, marked.collect::<Result<_, _>>()?);
        let score = result.score.ok_or_else(|| error(result.message.unwrap_or_default()))?;
        let cases = result.cases.iter().map(|case| CaseGrade {
            id: case.id.clone(),
            verdict: case.verdict,
            message: case.message.clone(),
        });
        Ok(Grade { verdict: result.verdict, score, passed: result.passed, cases: cases.collect() })
    }

    fn run(&self, solver: &impl Solver, input: &Input) -> Result<Run, Error> {
        let arguments = match input {
            Input::Arguments(arguments) => arguments.to_vec(),
            Input::Text(text) => vec![Value::Str(text.to_text().map_err(error)?)],
        };
        let began = Instant::now();
        let answer: Result<Answer, NoAnswer> = match catch_unwind(AssertUnwindSafe(|| solver.solve(&arguments))) {
            Ok(value) => crate::runner::conform(self.inner.signature.as_ref(), input, value),
            Err(panic) => {
                let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Err(NoAnswer::new(Verdict::RuntimeError, format!("panicked: {}", said.unwrap_or("no message"))))
            }
        };
        let mut run = Run::of(answer);
        run.usage.wall = began.elapsed();
        Ok(run)
    }
}
