//! Failures that come from what this machine's Python lacks and LeetCode's has.

use regex::Regex;

const PACKAGES: [&str; 3] = ["numpy", "pandas", "sortedcontainers"];

/// Syntax, as a pattern for the line that does not compile, and the version 3.N that brought it.
const SYNTAX: [(&str, &str, u32); 4] = [
    ("`match`", r"^match[ (\[].*: *(#.*)?$", 10),
    ("`except*`", r"^except *\*", 11),
    ("a `type` statement", r"^type +\w+ *(\[.*\])? *=", 12),
    ("a list of type parameters", r"^(def|class) +\w+\[[\w, :*]+\] *[(:]", 12),
];

/// Uses of the standard library, as a pattern for the error, and the version 3.N that allowed them.
const USES: [(&str, &str, u32); 4] = [
    ("`int.bit_count`", r"'int'.* has no attribute 'bit_count'", 10),
    ("the `key` of `bisect`", r"'key' is an invalid keyword argument for (bisect|insort)", 10),
    ("the `strict` of `zip`", r"zip\(\) takes no keyword arguments", 10),
    ("`|` between types", r"for \|: '(type|types.GenericAlias|_GenericAlias)' and '(type|NoneType)'", 10),
];

/// Members of the standard library, and the version 3.N that brought them.
const MEMBERS: [(&str, &str, u32); 9] = [
    ("itertools", "pairwise", 10),
    ("math", "cbrt", 11),
    ("math", "exp2", 11),
    ("typing", "Self", 11),
    ("itertools", "batched", 12),
    ("math", "sumprod", 12),
    ("heapq", "heapify_max", 14),
    ("heapq", "heappop_max", 14),
    ("heapq", "heappush_max", 14),
];

/// The gap behind `complaint`, with its remedy. `version` is like `Python 3.9.2`.
pub fn find(text: &str, complaint: &str, version: &str) -> Option<String> {
    let error = complaint.trim_end().lines().next_back()?;
    if let Some(package) = PACKAGES.iter().find(|package| error.contains(&format!("No module named '{package}'"))) {
        return Some(format!(
            "LeetCode supplies {package}, which is not installed here; run `python3 -m pip install {package}`, \
             in a virtual environment if you like"
        ));
    }
    let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
    let (feature, needed) = newer_feature(text, complaint, error).filter(|(_, needed)| minor < *needed)?;
    Some(format!("{feature} needs Python 3.{needed}, and this is {version}; put a newer `python3` first on PATH"))
}

fn newer_feature(text: &str, complaint: &str, error: &str) -> Option<(String, u32)> {
    let first_match = |table: &[(&str, &str, u32)], line: &str| {
        let found = table.iter().find(|(_, pattern, _)| Regex::new(pattern).is_ok_and(|regex| regex.is_match(line)));
        found.map(|(feature, _, needed)| ((*feature).to_owned(), *needed))
    };
    if error.starts_with("SyntaxError") {
        // Python quotes the line below its place.
        return first_match(&SYNTAX, complaint.lines().skip_while(|line| !line.contains("\", line ")).nth(1)?.trim());
    }
    for (module, name, needed) in MEMBERS {
        let is_supplied = text.contains("class Solution") || text.contains(&format!("from {module} import *"));
        if error.contains(&format!("cannot import name '{name}' from '{module}'"))
            || error.contains(&format!("module '{module}' has no attribute '{name}'"))
            || is_supplied && error.contains(&format!("name '{name}' is not defined"))
        {
            return Some((format!("`{module}.{name}`"), needed));
        }
    }
    first_match(&USES, error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_older_python_has_a_gap() {
        let complaint = "  File \"solution.py\", line 2\n    match n:\n          ^\nSyntaxError: invalid syntax";
        assert!(find("", complaint, "Python 3.9.2").unwrap().contains("`match` needs Python 3.10"));
        assert_eq!(find("", complaint, "Python 3.10.0"), None);
        assert_eq!(find("", &complaint.replace("match n", "mach n"), "Python 3.9.2"), None);
    }

    #[test]
    fn a_program_that_forgets_an_import_has_no_gap() {
        let complaint = "NameError: name 'pairwise' is not defined";
        assert!(find("class Solution:", complaint, "Python 3.9.2").is_some());
        assert_eq!(find("print(pairwise(a))", complaint, "Python 3.9.2"), None);
    }
}
