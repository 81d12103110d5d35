//! Tells when rustc refused a file only for lack of one of LeetCode's crates or of a newer Rust.

/// The crates that LeetCode has.
pub const CRATES: [&str; 3] = ["rand", "regex", "itertools"];

/// What rustc calls an unstable feature, and the minor version that made it stable.
const FEATURES: [(&str, u32); 20] = [
    ("int_log", 67),
    ("is_some_and", 70),
    ("int_roundings", 73),
    ("slice_group_by", 77),
    ("slice_first_last_chunk", 77),
    ("lazy_cell", 80),
    ("binary_heap_as_slice", 80),
    ("is_sorted", 82),
    ("is_none_or", 82),
    ("iter_repeat_n", 82),
    ("isqrt", 84),
    ("num_midpoint", 85),
    ("vec_pop_if", 86),
    ("get_many_mut", 86),
    ("extract_if", 87),
    ("unsigned_is_multiple_of", 87),
    ("slice_as_chunks", 88),
    ("`let` expressions in this position are unstable", 88),
    ("edition 2024 is unstable", 88),
    ("array_windows", 94),
];

/// The gap, if it explains every error in `complaint`. `version` is like `rustc 1.75.0 (…)`.
pub fn find(complaint: &str, version: &str) -> Option<String> {
    let installed: u32 = version.split('.').nth(1)?.parse().ok()?;
    let mut gap = None;
    for error in complaint.lines().filter(|line| line.starts_with("error") && !line.starts_with("error: aborting")) {
        let found = match CRATES.iter().find(|name| error.ends_with(&format!("can't find crate for `{name}`"))) {
            Some(name) => format!(
                "the crate `{name}`, which LeetCode has, is not installed; docs/languages/rust.md says how to add it"
            ),
            None => {
                let needed = needs(error).filter(|needed| *needed > installed)?;
                format!("the file needs Rust 1.{needed}, and 1.{installed} is installed; run `rustup update`")
            }
        };
        gap = gap.max(Some(found));
    }
    gap
}

/// The minor version of Rust that would not give this error.
fn needs(error: &str) -> Option<u32> {
    let feature = error.split_once("unstable library feature ").and_then(|(_, rest)| rest.split(['`', '\'']).nth(1));
    let is_meant = |name: &str| feature == Some(name) || name.contains(' ') && error.contains(name);
    FEATURES.iter().find(|(name, _)| is_meant(name)).map(|(_, minor)| *minor)
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn only_what_a_newer_rust_mends_is_a_gap() {
        let unstable = |feature: &str| format!("error[E0658]: use of unstable library feature '{feature}'\n");
        assert!(find(&unstable("isqrt"), "rustc 1.75.0").unwrap().contains("needs Rust 1.84"));
        assert_eq!(find(&unstable("isqrt"), "rustc 1.84.0"), None);
        assert_eq!(find(&unstable("test"), "rustc 1.75.0"), None);
        assert_eq!(find(&(unstable("isqrt") + "error[E0308]: mismatched types\n"), "rustc 1.75.0"), None);
    }
}
