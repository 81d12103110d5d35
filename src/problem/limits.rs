//! How much is loaded. `docs/reference/problems.md` lists the same figures.

/// Bytes in `problem.toml`.
pub const MANIFEST_BYTES: u64 = 1 << 20;
/// Bytes in a case file, an answer sheet, a statement, or all the files of one tool.
pub const FILE_BYTES: u64 = 64 << 20;
/// Bytes in a `.in`, `.out` or `.ans` file of a standard-input problem. These stay on disk.
pub const DATA_BYTES: u64 = 2 << 30;
/// Cases in a problem.
pub const CASES: usize = 1_000_000;
