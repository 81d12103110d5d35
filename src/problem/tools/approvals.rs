//! The expected answers that a checker has accepted, so that it is not asked again for each submission that gives one.
//!
//! It is asked once all the same, since an answer file need not be a valid output.

use super::Fault;
use super::memo::{Finding, Memo};
use crate::compare::Difference;
use crate::problem::{Checker, Definition};
use crate::runner::Engine;
use crate::value::{Answer, Input};

/// `stress` meets new inputs without end.
const MOST: usize = 5000;

/// What one checker has accepted. It is saved when it is dropped.
pub struct Approvals {
    memo: Memo,
    has_news: bool,
}

impl Approvals {
    /// `None` if the checker cannot be built, which starting it will tell, or if there is no cache.
    pub fn open(engine: &Engine, problem: &Definition, checker: &Checker) -> Option<Approvals> {
        engine.protection().ok()?;
        let built_with = problem.recognise_tool(engine, &checker.tool.path).ok()?.identity(engine).ok()?;
        let limits = problem.validation_limits;
        let hash = built_with.with("approvals").with(problem.marking_hash()).with_json(&(limits.time, limits.memory));
        Some(Approvals { memo: Memo::open(engine, hash).ok()?, has_news: false })
    }

    /// What `check` says of `actual`, unless it has accepted these very bytes before.
    pub fn recall_or(
        &mut self,
        input: &Input,
        expected: &Answer,
        actual: &Answer,
        check: impl FnOnce() -> Result<Option<Difference>, Fault>,
    ) -> Result<Option<Difference>, Fault> {
        let (expected, actual) = (expected.to_stdout(), actual.to_stdout());
        if expected.size() != actual.size() {
            return check();
        }
        let answer = expected.checksum()?;
        if answer != actual.checksum()? {
            return check();
        }
        let key = format!("{:x}-{answer:x}", input.to_stdin().checksum()?);
        if self.memo.findings.contains_key(&key) {
            return Ok(None);
        }
        let difference = check()?;
        if difference.is_none() && self.memo.findings.len() < MOST {
            self.memo.findings.insert(key, Finding::Confirmed);
            self.has_news = true;
        }
        Ok(difference)
    }
}

impl Drop for Approvals {
    fn drop(&mut self) {
        if self.has_news {
            self.memo.save();
        }
    }
}
