//! A submission's fix, and the credit for it, in words.

use super::words;
use crate::outcome::{Fix, SubmissionResult};

fn edits(fix: &Fix) -> String {
    match fix.edits {
        1 => "one edit".to_owned(),
        2 => "two edits".to_owned(),
        count => format!("{count} edits"),
    }
}

/// What follows its score on a scoreboard, such as `one edit from 100`. A fix that gains nothing has none.
pub fn mark(submission: &SubmissionResult) -> Option<String> {
    let fix = submission.fix.as_deref().filter(|fix| Some(fix.score) > submission.own_score())?;
    let mark = format!("{} from {}", edits(fix), words::score(fix.score));
    Some(match fix.credit {
        Some(credit) => format!("{mark} (credited; {} as it stands)", words::score(credit.own_score)),
        None => mark,
    })
}

/// What the fix achieves, and how that is known.
pub fn sentence(submission: &SubmissionResult) -> Option<String> {
    let fix = submission.fix.as_deref()?;
    let edits = edits(fix);
    Some(match fix.stressed {
        _ if fix.only_builds => {
            format!("With {edits} it would build and score {}. It would still have a fault.", words::score(fix.score))
        }
        0 => format!("With {edits} it passes every case. There was no further input to try it on."),
        count => format!("With {edits} it passes every case, and {}.", words::count(count, "generated input")),
    })
}

/// Why its score is more than its cases earn, if it is. This tells nothing of the fix but its score.
pub fn why_credited(submission: &SubmissionResult) -> Option<String> {
    let (fix, credit) = (submission.fix.as_ref()?, submission.fix_credit()?);
    Some(format!(
        "{}% of the {} that it would score after a small edit (fix_credit); as it stands it scores {}.",
        words::decimal(credit.percent),
        words::score(fix.score),
        words::score(credit.own_score)
    ))
}
