//! Whether two answers agree, and where they first differ.

/// How answers are compared, short of a checker.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Rules {
    /// Two numbers agree if they differ by at most this.
    pub absolute_tolerance: Option<f64>,
    /// Two numbers agree if they differ by at most this share of the expected one.
    pub relative_tolerance: Option<f64>,
    pub order: Order,
    pub text: TextRule,
}

/// Where the order of elements, or of lines, matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Exact,
    /// Not in the outermost array.
    Any,
    /// Not in any array.
    AnyDeep,
}

/// How the output of a standard-input problem is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TextRule {
    /// Line by line, apart from line endings, trailing spaces and trailing blank lines.
    #[default]
    Lines,
    /// Byte by byte.
    Exact,
    /// Token by token, as ICPC's default validator does.
    Tokens { case_sensitive: bool, space_change_sensitive: bool },
}

/// Why an answer does not agree with the expected one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Difference {
    /// The first difference, in a line.
    pub message: String,
    /// A short unified diff around it, for answers that span lines.
    pub diff: Option<String>,
}
