//! Measured complexity in words.

use super::standings::Standing;
use super::words;
use crate::outcome::{Band, Complexity, Results, SubmissionResult};

/// Whether complexity was asked for, so that tables need its columns.
pub fn is_shown(results: &Results) -> bool {
    results.submissions.iter().any(|submission| submission.complexity.is_some())
}

/// A submission's complexity, if it was run on growing inputs.
pub fn measured(submission: &SubmissionResult) -> Option<&Complexity> {
    submission.complexity.as_ref().filter(|complexity| !complexity.points.is_empty())
}

/// A candidate's cell on the scoreboard: the band of their time on each problem.
pub fn column(standing: &Standing) -> String {
    let entries = standing.entries.iter().map(|entry| entry.counted.and_then(measured));
    entries.map(|found| found.map_or(words::NONE, |found| found.time.name())).collect::<Vec<_>>().join(", ")
}

/// What that column is sorted by: the steepest clear band, or -1.
pub fn sort_key(standing: &Standing) -> i8 {
    let bands = standing.entries.iter().filter_map(|entry| Some(measured(entry.counted?)?.time));
    bands.filter(|band| *band != Band::Unclear).map(|band| band as i8).max().unwrap_or(-1)
}

fn clause(what: &str, band: Band) -> String {
    match band {
        Band::Sublinear => format!("{what} hardly grows (as 1 or log n)"),
        Band::Linear => format!("{what} grows about as n or n log n"),
        Band::Quadratic => format!("{what} grows about as n²"),
        Band::Cubic => format!("{what} grows about as n³"),
        Band::Exponential => format!("{what} grows exponentially"),
        Band::Unclear => format!("{what} grows at an unclear rate"),
    }
}

fn beside_target(complexity: &Complexity) -> String {
    let mut text = format!("{}, and {}", clause("time", complexity.time), clause("memory", complexity.space));
    if let Some(target) = &complexity.target {
        text += &format!("; the target is {target}");
    }
    text
}

/// All that the interviewer is told, as one line.
pub fn line(complexity: &Complexity) -> String {
    if complexity.points.is_empty() {
        return format!("not measured: {}", complexity.note.as_deref().unwrap_or("there were no inputs"));
    }
    let mut text = beside_target(complexity);
    if let Some(family) = &complexity.worst {
        text += &format!("; worst on \"{family}\" inputs");
    }
    if let Some(what) = &complexity.grows {
        text += &format!("; n is {what}");
    }
    if let Some(largest) = complexity.points.iter().take_while(|point| !point.timed_out).last() {
        text += &format!("; measured up to n = {}", largest.size);
    }
    if let Some(stopped) = complexity.points.iter().find(|point| point.timed_out) {
        text += &format!("; too slow to measure at n = {}", stopped.size);
    }
    if complexity.meter.whole_process {
        text += "; the figures include reading the input";
    }
    if let Some(note) = &complexity.note {
        text += &format!("; {note}");
    }
    text
}

/// What the candidate is told, if anything was found. The note is left out, since it can quote an input.
pub fn for_candidate(submission: &SubmissionResult) -> Option<String> {
    let found = measured(submission).filter(|it| it.time != Band::Unclear || it.space != Band::Unclear)?;
    let what = found.grows.as_ref().map(|what| format!(" Here n is {what}.")).unwrap_or_default();
    Some(format!("On ever larger inputs, your code's {}.{what} This does not change your score.", beside_target(found)))
}
