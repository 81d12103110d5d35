//! Asking an author's checker whether an answer is right.

use std::io;

use super::Fault;
use crate::compare::Difference;
use crate::problem::{Checker, Convention, Definition};
use crate::runner::{Conclusion, Engine, Worker};
use crate::sandbox::Scratch;
use crate::text::shorten;
use crate::value::{Answer, Blob, Input};

/// The most characters of a checker's message that are kept.
const MAX_MESSAGE: usize = 1000;

/// A built checker, and the folder in which it finds each case.
pub struct RunningChecker<'e> {
    checker: &'e Checker,
    worker: Worker<'e>,
    files: Scratch,
}

impl<'e> RunningChecker<'e> {
    pub fn start(engine: &'e Engine, problem: &Definition, checker: &'e Checker) -> Result<RunningChecker<'e>, Fault> {
        let files = engine.scratch()?;
        let worker =
            problem.start_tool(engine, &checker.tool.path, problem.validation_limits, &[files.path().to_owned()]);
        Ok(RunningChecker {
            checker,
            worker: worker.map_err(|error| Fault::Judge(format!("the checker {error}")))?,
            files,
        })
    }

    fn place(&self, name: &str, content: &Blob) -> io::Result<String> {
        let path = self.files.path().join(name);
        content.copy_to(&mut std::fs::File::create_new(&path)?)?;
        Ok(path.display().to_string())
    }

    /// `None` only if the checker said, in its convention's way, that the answer is right.
    pub fn check(&mut self, input: &Input, expected: &Answer, actual: &Answer) -> Result<Option<Difference>, Fault> {
        self.files.wipe()?;
        let (input, answer, output) =
            (self.place("input", &input.to_stdin())?, self.place("answer", &expected.to_stdout())?, actual.to_stdout());
        let (convention, feedback) = (self.checker.convention, self.worker.scratch());
        let (mut arguments, stdin) = match convention {
            Convention::Icpc => (vec![input, answer, format!("{}/", feedback.display())], Some(&output)),
            Convention::Deskjudge | Convention::Testlib => (vec![input, self.place("output", &output)?, answer], None),
        };
        arguments.extend(self.checker.tool.args.iter().cloned());
        let finished = self.worker.call(&arguments, stdin)?;
        // A checker's assertion may be about the expected answer, so only an exit is a verdict.
        let code = match self.worker.conclusion(&finished, &[42, 43]) {
            Conclusion::Exit(code) => Some(code),
            Conclusion::FailedAssertion { .. } | Conclusion::Crash => None,
        };
        let stdout = finished.stdout.preview(MAX_MESSAGE);
        let (word, rest) =
            stdout.trim().split_once(|c: char| c.is_whitespace() || c == ':').unwrap_or((stdout.trim(), ""));
        let told = |name: &str| {
            let path = Some(feedback.join(name)).filter(|path| convention == Convention::Icpc && path.is_file());
            path.map(|path| Blob::File(path).preview(MAX_MESSAGE).trim().to_owned())
        };
        // A case passes or fails, so only full marks pass, and a score on an unknown scale is no verdict.
        let said = finished.stderr.trim_start();
        let points = said.strip_prefix("points ").or(said.strip_prefix("partially correct (")).map(str::to_owned);
        let points = if convention == Convention::Testlib { points } else { told("score.txt") };
        let multiplier = told("score_multiplier.txt");
        let is_scored = code.is_some_and(|code| convention == Convention::Testlib || code == 42);
        if let Some(score) = points.as_ref().or(multiplier.as_ref()).filter(|_| is_scored) {
            let score = score.split([' ', ')', '\n']).next().unwrap_or_default();
            return match score.parse::<f64>() {
                Ok(1.0) if points.is_none() => Ok(None),
                Ok(0.0) => Ok(Some("the checker gave it a score of 0".to_owned().into())),
                _ => Err(Fault::Judge(format!(
                    "the checker {} gave the score {score}; a case passes or fails, so it must accept or reject",
                    self.checker.tool.path
                ))),
            };
        }
        let message = match (convention, code, word) {
            (Convention::Deskjudge, Some(0), "AC")
            | (Convention::Icpc, Some(42), _)
            | (Convention::Testlib, Some(0), _) => return Ok(None),
            (Convention::Deskjudge, Some(0), "WA") => rest.to_owned(),
            (Convention::Icpc, Some(43), _) => told("teammessage.txt").unwrap_or_default(),
            (Convention::Testlib, Some(1 | 2 | 4 | 8), _) => {
                format!("{}{stdout}", finished.stderr)
            }
            _ => {
                let rule = match convention {
                    Convention::Deskjudge => "print AC or WA first, and exit with 0",
                    Convention::Icpc => "exit with 42 to accept or 43 to reject",
                    Convention::Testlib => "exit with 0 to accept, or 1 or 2 to reject",
                };
                let (path, mishap) = (&self.checker.tool.path, self.worker.mishap(&finished)?);
                return Err(Fault::Judge(format!("the checker {path} gave no verdict; it must {rule}.\n{mishap}")));
            }
        };
        let message = match message.trim() {
            "" => "the checker rejected it".to_owned(),
            said => shorten(said, MAX_MESSAGE).into_owned(),
        };
        Ok(Some(Difference { private_message: told("judgemessage.txt"), ..message.into() }))
    }
}
