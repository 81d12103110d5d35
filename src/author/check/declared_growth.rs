//! Holding the solutions that declare their `time` or `space` to what is measured.
//!
//! A measurement can be disturbed, and `check` must not fail by chance. So a declaration that is not confirmed is
//! measured again, and only the same other band every time is an error.

use super::Findings;
use crate::growth::{self, Compared};
use crate::judge::{Job, Listener};
use crate::outcome::{Band, Complexity, SubmissionResult};
use crate::problem::{Fault, Prepared, Solution};
use crate::runner::Engine;

/// How often a solution is measured at most.
const ATTEMPTS: usize = 3;

/// What the measurements so far say about one declared band.
#[derive(Debug, PartialEq)]
enum Standing {
    Confirmed,
    /// Every one of them gave this other band.
    Refuted(Band),
    Unsettled,
}

fn standing(declared: Band, found: &[Band]) -> Standing {
    match found {
        _ if found.contains(&declared) => Standing::Confirmed,
        [first, rest @ ..] if *first != Band::Unclear && rest.iter().all(|band| band == first) => {
            Standing::Refuted(*first)
        }
        _ => Standing::Unsettled,
    }
}

/// The key, the band and the standing of each of a solution's declarations.
fn declarations(solution: &Solution, measured: &[Complexity]) -> Vec<(&'static str, Band, Standing)> {
    let (times, spaces): (Vec<_>, Vec<_>) = measured.iter().map(|found| (found.time, found.space)).unzip();
    let both = [("time", solution.time, times), ("space", solution.space, spaces)].into_iter();
    both.filter_map(|(key, declared, found)| declared.map(|band| (key, band, standing(band, &found)))).collect()
}

/// Adds to `findings`, which has a trial for each of the problem's solutions, as `results` has a result.
pub fn verify(
    engine: &Engine,
    problem: &Prepared,
    results: &[SubmissionResult],
    on: &Listener,
    findings: &mut Findings,
) -> Result<(), Fault> {
    let solutions = &problem.solutions;
    // One that was not run, or has the wrong verdict, is complained of already.
    let sound: Vec<_> = (0..solutions.len()).filter(|index| findings.solutions[*index].is_as_declared()).collect();
    let mut measured = vec![Vec::new(); solutions.len()];
    for _ in 0..ATTEMPTS {
        let (mut open, mut jobs, mut graded) = (Vec::new(), Vec::new(), Vec::new());
        for &index in &sound {
            let solution = &solutions[index];
            if declarations(solution, &measured[index]).iter().any(|(.., standing)| *standing != Standing::Confirmed) {
                open.push(index);
                jobs.push(Job::new(&solution.file, problem.open(&solution.file)?, problem));
                graded.push(results[index].clone());
            }
        }
        growth::measure(engine, &jobs, &mut graded, Compared::Not, on)?;
        for (index, result) in open.into_iter().zip(graded) {
            measured[index].extend(result.complexity);
        }
    }
    for index in sound {
        let note = measured[index].last().and_then(|found| found.note.as_ref());
        let why = note.map(|note| format!(": {note}")).unwrap_or_default();
        for (key, declared, standing) in declarations(&solutions[index], &measured[index]) {
            let claim = format!("{} declares {} {key}", solutions[index].file, declared.name());
            match standing {
                Standing::Confirmed => {
                    findings.solutions[index].confirmed.insert(key, declared);
                }
                Standing::Unsettled => findings.warnings.push(format!("{claim}, which could not be confirmed{why}")),
                Standing::Refuted(band) => {
                    let remedy = format!("correct `{key}`, or add a family under [growth] that shows its worst case");
                    findings.errors.push(format!("{claim}, but it measures as {}; {remedy}", band.name()));
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_other_band_every_time_refutes_a_declaration() {
        use Band::{Cubic, Linear, Quadratic, Unclear};
        assert_eq!(standing(Linear, &[Quadratic, Unclear, Linear]), Standing::Confirmed);
        assert_eq!(standing(Linear, &[Quadratic; ATTEMPTS]), Standing::Refuted(Quadratic));
        for doubtful in [&[Quadratic, Unclear, Quadratic][..], &[Quadratic, Cubic, Cubic], &[Unclear; ATTEMPTS], &[]] {
            assert_eq!(standing(Linear, doubtful), Standing::Unsettled);
        }
    }
}
