//! Exit codes. Scripts rely on them.

use std::fmt;

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A submission was not accepted, a counterexample was found, a check failed, or a score is
    /// below `--fail-under`.
    Rejected = 1,
    /// Wrong usage, or a problem that cannot be loaded. Any error is this unless it is a [`JudgeFault`].
    Usage = 2,
    /// The judge itself failed.
    JudgeFailed = 3,
}

/// Marks an error as the judge's own: `result.context(JudgeFault)`.
#[derive(Debug)]
pub struct JudgeFault;

impl fmt::Display for JudgeFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the judge failed")
    }
}

/// Prints `error`, and returns the exit code that it calls for.
pub fn complain(error: &anyhow::Error) -> Exit {
    super::output::note(&format!("error: {error:#}"));
    let judges_own = error.is::<JudgeFault>() || matches!(error.downcast_ref(), Some(crate::judge::Error::Judge(_)));
    if judges_own { Exit::JudgeFailed } else { Exit::Usage }
}
