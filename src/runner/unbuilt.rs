//! Why there is nothing to run.

use crate::outcome::Verdict;

/// The most characters of a compiler's output that are kept.
pub(super) const MAX_COMPLAINT: usize = 6000;

/// Why there is nothing to run.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Unbuilt {
    /// The submission's fault.
    #[error("{0}")]
    Compile(String),
    /// A toolchain is missing; the text says what to install.
    #[error("{0}")]
    Toolchain(String),
    #[error("{0}")]
    Judge(String),
}

impl Unbuilt {
    /// What a submission gets for it.
    pub fn verdict(&self) -> Verdict {
        match self {
            Unbuilt::Compile(_) => Verdict::CompileError,
            Unbuilt::Toolchain(_) => Verdict::Skipped,
            Unbuilt::Judge(_) => Verdict::JudgeError,
        }
    }
}

impl From<std::io::Error> for Unbuilt {
    fn from(error: std::io::Error) -> Unbuilt {
        Unbuilt::Judge(error.to_string())
    }
}
