//! Tells when the compiler refused a file only for lack of the gods library or of a newer Go.

use super::imports::is_in_gods;

/// Names in the standard library, and the minor version of Go that added them.
const NAMES: [(&str, u32); 4] = [
    ("slices.Concat cmp.Or reflect.TypeFor", 22),
    (
        "slices.All slices.Backward slices.Values slices.Collect slices.AppendSeq slices.Sorted slices.SortedFunc \
        slices.SortedStableFunc slices.Chunk slices.Repeat maps.All maps.Keys maps.Values maps.Insert maps.Collect",
        23,
    ),
    ("strings.Lines strings.SplitSeq strings.FieldsSeq bytes.Lines bytes.SplitSeq bytes.FieldsSeq", 24),
    ("errors.AsType", 26),
];

/// The gap, if it explains every error in `complaint`. `version` is like `go version go1.21.3 linux/amd64`.
pub fn find(complaint: &str, version: &str) -> Option<String> {
    let minor = version.split_once("go1.")?.1.split(|c: char| !c.is_ascii_digit()).next()?;
    let installed: u32 = minor.parse().ok()?;
    let mut gap = None;
    for line in complaint.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('\t')) {
        let (_, error) = line.split_once(": ")?;
        let found = match missing_gods(error) {
            Some(path) => format!(
                "`{path}`, which LeetCode has, is not installed; `apt install golang-github-emirpasic-gods-dev` \
                brings version 1, and docs/languages/go.md says how to add another; then run `deskjudge doctor`"
            ),
            None => {
                let needed = needs(error).filter(|needed| *needed > installed)?;
                format!("the file needs Go 1.{needed}, and 1.{installed} is installed; put a newer Go first on PATH")
            }
        };
        gap = gap.max(Some(found));
    }
    gap
}

fn missing_gods(error: &str) -> Option<&str> {
    error.strip_prefix("could not import ")?.split(' ').next().filter(|path| is_in_gods(path))
}

/// The minor version of Go that would not give this error.
fn needs(error: &str) -> Option<u32> {
    if let Some(name) = error.strip_prefix("undefined: ") {
        return NAMES.iter().find(|(names, _)| names.split(' ').any(|new| new == name)).map(|(_, minor)| *minor);
    }
    if error.starts_with("cannot range over ") {
        let is_integer = error.ends_with("of type int)") || error.contains("untyped int constant");
        return is_integer.then_some(22);
    }
    let path = error.strip_prefix("could not import ")?.split(' ').next()?;
    [("math/rand/v2", 22), ("iter", 23)].into_iter().find(|(new, _)| *new == path).map(|(_, minor)| minor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_newer_go_mends_is_a_gap() {
        let range = "a.go:2:17: cannot range over n (variable of type int)\n";
        assert!(find(range, "go version go1.21.3 linux/amd64").unwrap().contains("needs Go 1.22"));
        assert_eq!(find(range, "go version go1.22.0 linux/amd64"), None);
        assert_eq!(find(&format!("{range}a.go:3:1: undefined: x\n"), "go version go1.21.3 linux/amd64"), None);
    }

    #[test]
    fn a_misspelt_package_is_no_gap() {
        let missing = |path: &str| find(&format!("a.go:1:8: could not import {path} (file not found)"), "go1.22");
        assert!(missing("github.com/emirpasic/gods/v2/maps/treemap").is_some());
        assert_eq!(missing("github.com/emirpasic/gods/maps/treemop"), None);
    }
}
