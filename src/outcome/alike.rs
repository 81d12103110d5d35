//! Keeping equal results of cases once. Thousands of answer sheets give only a few different answers to each case.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{Deserializer, SeqAccess, Visitor};

use super::{CaseResult, SubmissionResult};

/// The most results that are remembered for one case, so that looking through them stays quick.
const MOST_FOR_A_CASE: usize = 16;

/// The results seen so far, by problem and then by the place of their case.
#[derive(Default)]
pub struct Alike(HashMap<String, Vec<Vec<Arc<CaseResult>>>>);

impl Alike {
    /// Replaces each of the submission's results with an equal one that was seen before.
    pub fn share(&mut self, submission: &mut SubmissionResult) {
        // Collected from whole results, the list has kept their room, which is many times what it needs.
        submission.cases.shrink_to_fit();
        let by_place = self.0.entry(submission.problem.clone()).or_default();
        by_place.resize(by_place.len().max(submission.cases.len()), Vec::new());
        for (case, seen) in submission.cases.iter_mut().zip(by_place) {
            // No two runs measure the same.
            if case.memory_kib > 0 || case.wall_ms > 0.0 {
                continue;
            }
            match seen.iter().find(|other| *other == case) {
                Some(equal) => *case = equal.clone(),
                None if seen.len() < MOST_FOR_A_CASE => seen.push(case.clone()),
                None => {}
            }
        }
    }
}

/// Reads a list of submissions, and shares the results of each before the next is read.
pub(super) fn read_shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<SubmissionResult>, D::Error> {
    deserializer.deserialize_seq(Alike::default())
}

impl<'de> Visitor<'de> for Alike {
    type Value = Vec<SubmissionResult>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut submissions = Vec::new();
        while let Some(mut submission) = items.next_element()? {
            self.share(&mut submission);
            submissions.push(submission);
        }
        Ok(submissions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Results;

    #[test]
    fn only_equal_results_are_shared_when_results_are_read() {
        let sheet = |actual: bool| {
            let case = CaseResult { actual: actual.into(), ..CaseResult::default() };
            SubmissionResult { cases: vec![case.into()], ..SubmissionResult::default() }
        };
        let saved = Results { submissions: [true, false, true].map(sheet).into(), ..Results::default() };
        let read: Results = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        assert_eq!(read, saved);
        assert!(Arc::ptr_eq(&read.submissions[0].cases[0], &read.submissions[2].cases[0]));
    }
}
