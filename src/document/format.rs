//! The version that every stored file carries, and the one refusal of a newer one.

/// The newest `format` that this release reads, and the one that it writes, in every kind of file.
pub const FORMAT: u32 = 1;

/// A `format` that this release does not read.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("{}; {}", self.message(), self.remedy())]
pub struct UnknownFormat {
    newer: Option<i64>,
}

impl UnknownFormat {
    pub(super) fn message(self) -> String {
        match self.newer {
            Some(newer) => format!("this file is in format {newer}, and this release reads up to format {FORMAT}"),
            None => "`format` is not a version number".to_owned(),
        }
    }

    pub(super) fn remedy(self) -> String {
        if self.newer.is_some() { "upgrade deskjudge".to_owned() } else { format!("write `format = {FORMAT}`") }
    }
}

/// Checks the `format` that a file states; `None` stands for one that is no whole number.
pub fn check_format(format: Option<i64>) -> Result<(), UnknownFormat> {
    match format {
        Some(newer) if newer > FORMAT.into() => Err(UnknownFormat { newer: Some(newer) }),
        Some(1..) => Ok(()),
        _ => Err(UnknownFormat { newer: None }),
    }
}
