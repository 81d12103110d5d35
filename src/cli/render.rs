//! Prints results in the format that `--format` names.
