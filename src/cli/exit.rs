//! Exit codes. Scripts rely on them.

use crate::service::is_judges_fault;

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A submission was not accepted, a counterexample was found, a check failed, or a score is
    /// below `--fail-under`.
    Rejected = 1,
    /// Wrong usage, or a problem that cannot be loaded. Any error is this unless the judge is to blame.
    Usage = 2,
    /// The judge itself failed.
    JudgeFailed = 3,
}

/// Prints `error`, and returns the exit code that it calls for.
pub fn complain(error: &anyhow::Error) -> Exit {
    super::output::note(&format!("error: {error:#}"));
    if is_judges_fault(error) { Exit::JudgeFailed } else { Exit::Usage }
}
