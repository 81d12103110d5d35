//! A language's trivial program, which shows that it works and what its runtime needs to start.

use std::io;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::code_build::{build_code, self_test_code};
use super::{CaseLimits, Engine, Program, Unbuilt, Worker};
use crate::language::Language;
use crate::sandbox::Usage;

/// Builds and runs a language's self-test, and returns the least that it used in `runs` runs.
pub fn self_test(engine: &Engine, language: &Language, runs: usize) -> Result<Usage, Unbuilt> {
    let program = Program { slow_start: false, ..build_code(engine, &self_test_code(language), None, None)? };
    let mut worker = Worker::new(Arc::new(program), CaseLimits { memory: 256 << 20, ..CaseLimits::TOOL }, &[])?;
    let mut least = Usage { cpu: Duration::MAX, wall: Duration::ZERO, memory: u64::MAX };
    for _ in 0..runs {
        let finished = worker.call(&[], None)?;
        if !finished.succeeded() {
            return Err(Unbuilt::Judge(worker.mishap(&finished)?));
        }
        let printed = finished.stdout.preview(100);
        if printed.trim() != "ok" {
            return Err(Unbuilt::Judge(format!("the self-test printed {printed:?}, not \"ok\"")));
        }
        (least.cpu, least.memory) = (least.cpu.min(finished.usage.cpu), least.memory.min(finished.usage.memory));
    }
    Ok(least)
}

/// What a language's runtime needs to start. It is measured once.
pub(super) fn baseline(engine: &Engine, language: &Language) -> io::Result<Usage> {
    let mut known = engine.baselines().lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(baseline) = known.get(&language.id) {
        return Ok(*baseline);
    }
    let measured = self_test(engine, language, 3).map_err(io::Error::other)?;
    known.insert(language.id.clone(), measured);
    Ok(measured)
}
