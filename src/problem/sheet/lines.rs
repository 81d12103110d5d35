//! Plain-text sheets: one answer a line, in case order.

use super::{SheetRow, Written};
use crate::problem::Prepared;
use crate::text::Fingerprint;
use crate::value::Value;

/// Starts the line that ties a sheet to the cases that it was made for.
pub(super) const SUITE: &str = "# suite: ";

/// A hash of the inputs in their order, which is all that this format relies on.
pub(super) fn suite_hash(listed: &[(String, String)]) -> String {
    let mut hash = listed.iter().fold(Fingerprint::default(), |hash, (_, input)| hash.with(input)).finish();
    hash.truncate(16);
    hash
}

pub(super) fn read(text: &str, problem: &Prepared) -> Result<Vec<SheetRow>, String> {
    let fresh = format!("start again from `deskjudge start {} --lang answers --sheet txt`", problem.id);
    let lines = text.lines().map(str::trim).zip(1..);
    if let Some((hash, line)) = lines.clone().find_map(|(text, line)| Some((text.strip_prefix(SUITE)?, line)))
        && hash != suite_hash(&problem.listed)
    {
        if problem.listed.iter().any(|(_, input)| input.is_empty()) {
            return Err("a .txt sheet fits only all the cases of a problem with recipes; grade them all".to_owned());
        }
        return Err(format!(
            "line {line}: the suite hash no longer fits: the cases have changed since this sheet was made; {fresh}"
        ));
    }
    let answers: Vec<_> = lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#')).collect();
    if answers.len() != problem.listed.len() {
        let (answers, cases) = (answers.len(), problem.listed.len());
        return Err(format!(
            "there are {answers} lines of answers for {cases} cases; write ? for a case left open, or {fresh}"
        ));
    }
    let written = |text: &str| match text.parse() {
        // Quotes are how output of several lines fits on one.
        Ok(quoted @ Value::Str(_)) if text.starts_with('"') => Written::Value(quoted),
        _ => Written::Notation(text.to_owned()),
    };
    let paired = problem.listed.iter().zip(answers);
    Ok(paired.map(|((id, _), (text, line))| SheetRow { id: id.clone(), line, written: Ok(written(text)) }).collect())
}
