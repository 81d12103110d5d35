//! `results.json`: the saved results, from which every other report can be made again.

use crate::document::{UnknownFormat, check_format};
use crate::outcome::{CaseRecord, Mismatch, ProblemRecord, Results, Verdict};

/// Why a file cannot be read as results.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Newer(#[from] UnknownFormat),
    #[error("not a results.json of deskjudge: {0}")]
    Malformed(String),
}

/// The results on one line: a large class has hundreds of thousands of cases.
pub fn render(results: &Results) -> String {
    serde_json::to_string(results).expect("results have only strings as keys") + "\n"
}

/// Reads results of this or any earlier release.
pub fn parse(bytes: &[u8]) -> Result<Results, Unreadable> {
    // A shell's redirection on Windows saves UTF-16, and some editors add a byte-order mark.
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let parsed = serde_json::from_str::<Results>(&text);
    let format = parsed.as_ref().map_or_else(|_| stated_format(&text), |results| results.format.into());
    check_format(Some(format.max(1)))?;
    let mut results = parsed.map_err(|error| Unreadable::Malformed(error.to_string()))?;
    describe_unknown_problems(&mut results);
    add_mismatches(&mut results);
    Ok(results)
}

/// The JSON Schema of the file.
pub fn schema() -> schemars::Schema {
    schemars::schema_for!(Results)
}

/// A newer layout may not parse at all, and must still be refused for being newer.
fn stated_format(text: &str) -> i64 {
    #[derive(serde::Deserialize)]
    struct Head {
        format: i64,
    }
    serde_json::from_str::<Head>(text).map_or(0, |head| head.format)
}

/// `problems` is optional in the file, but reports go by it. Every case of such a problem is hidden.
fn describe_unknown_problems(results: &mut Results) {
    for submission in &results.submissions {
        if results.problem(&submission.problem).is_none() {
            let cases = submission.cases.iter().map(|case| CaseRecord {
                id: case.id.clone(),
                group: case.id.split('/').next().unwrap_or_default().to_owned(),
                ..CaseRecord::default()
            });
            let id = submission.problem.clone();
            results.problems.push(ProblemRecord {
                title: id.clone(),
                id,
                cases: cases.collect(),
                ..Default::default()
            });
        }
    }
}

/// Release 0.1 saved no `mismatch`, and so did not mark a message that only repeats the two answers.
fn add_mismatches(results: &mut Results) {
    for case in results.submissions.iter_mut().flat_map(|submission| &mut submission.cases) {
        if case.verdict == Verdict::WrongAnswer
            && case.mismatch.is_none()
            && case.message == Some(format!("expected {}, got {}", case.expected, case.actual))
        {
            std::sync::Arc::make_mut(case).mismatch = Some(Box::new(Mismatch { whole: true, ..Mismatch::default() }));
        }
    }
}
