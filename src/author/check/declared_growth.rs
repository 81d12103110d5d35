//! Holding the solutions that declare their `time` or `space` to what is measured.

use super::Findings;
use crate::growth::{self, Compared};
use crate::judge::{Job, Listener};
use crate::outcome::{Band, SubmissionResult};
use crate::problem::{Fault, Prepared};
use crate::runner::Engine;

/// Another band than the declared one is an error, and an unclear one a warning. `results` are those of all solutions.
pub fn verify(
    engine: &Engine,
    problem: &Prepared,
    results: &[SubmissionResult],
    on: &Listener,
    findings: &mut Findings,
) -> Result<(), Fault> {
    let (mut declaring, mut jobs, mut measured) = (Vec::new(), Vec::new(), Vec::new());
    for (solution, result) in problem.solutions.iter().zip(results) {
        if solution.time.is_some() || solution.space.is_some() {
            declaring.push(solution);
            jobs.push(Job::new(&solution.file, problem.open(&solution.file)?, problem));
            measured.push(result.clone());
        }
    }
    growth::measure(engine, &jobs, &mut measured, Compared::Not, on)?;
    for (solution, result) in declaring.into_iter().zip(measured) {
        let (file, found) = (&solution.file, result.complexity.unwrap_or_default());
        let why = found.note.map(|note| format!(": {note}")).unwrap_or_default();
        for (key, declared, band) in [("time", solution.time, found.time), ("space", solution.space, found.space)] {
            let Some(declared) = declared.filter(|declared| *declared != band) else { continue };
            let claim = format!("{file} declares {} {key}", declared.name());
            if band == Band::Unclear {
                findings.warnings.push(format!("{claim}, which could not be confirmed{why}"));
            } else {
                let remedy = format!("correct `{key}`, or add a family under [growth] that shows its worst case");
                findings.errors.push(format!("{claim}, but it measures as {}; {remedy}", band.name()));
            }
        }
    }
    Ok(())
}
