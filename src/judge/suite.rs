//! What is worked out once per problem, however many submissions there are.

use std::sync::OnceLock;

use super::mistake::Mistakes;
use super::{score, tools};
use crate::outcome::{CaseResult, SubmissionResult};
use crate::problem::{Case, Problem};
use crate::text::Fingerprint;

/// What all submissions to one problem share.
pub struct Suite<'a> {
    pub problem: &'a Problem,
    mistakes: Mistakes,
    settings_key: OnceLock<String>,
    case_keys: OnceLock<Vec<String>>,
}

impl<'a> Suite<'a> {
    pub fn new(problem: &'a Problem) -> Suite<'a> {
        Suite { problem, mistakes: Mistakes::load(problem), settings_key: OnceLock::new(), case_keys: OnceLock::new() }
    }

    /// A hash of what decides every case's verdict alike.
    pub fn settings_key(&self) -> &str {
        self.settings_key.get_or_init(|| {
            let problem = self.problem;
            let mut key = Fingerprint::default()
                .with(format!("{:?}", (&problem.signature, problem.limits, &problem.rules, &problem.checker)));
            if let Some(path) = problem.checker.as_ref().map(|checker| &checker.tool.path) {
                let headers = tools::headers_beside(problem, path).into_iter().map(|file| (file.name, file.bytes));
                let files = problem.folder.read_tree(path).unwrap_or_default().into_iter().chain(headers);
                key = files.fold(key, |key, (name, bytes)| key.with(name).with(bytes));
            }
            key.finish()
        })
    }

    /// A hash of each case's input and expected answer.
    pub fn case_keys(&self) -> &[String] {
        let key = |case: &Case| {
            let expected =
                case.expected.as_ref().and_then(|answer| answer.checksum().ok()).unwrap_or_default().to_le_bytes();
            Fingerprint::default().with(&case.hash).with(expected).finish()[..16].to_owned()
        };
        self.case_keys.get_or_init(|| self.problem.cases.iter().map(key).collect())
    }

    /// Scores `cases`, and names the mistake behind them.
    pub fn conclude(&self, heading: SubmissionResult, cases: Vec<CaseResult>) -> SubmissionResult {
        // Known mistakes are mistakes against the problem's own answers.
        let mistake =
            self.problem.replaced_by.is_none().then(|| self.mistakes.recognise(self.problem, &cases)).flatten();
        score::scored(SubmissionResult { mistake, ..heading }, self.problem, cases)
    }
}
