//! What the sanitizers found, in plain words.

use super::{build_folder, frames, own_place};

/// What `checks.c` prints before the kind of a finding.
const FINDING_MARK: &str = "deskjudge-finding ";

/// The kinds of bad access that AddressSanitizer knows, and what was read or written.
const ACCESSES: [(&str, &str); 10] = [
    ("heap-buffer-overflow", "outside an array or a vector"),
    ("container-overflow", "past the end of a vector"),
    ("stack-buffer-overflow", "outside a local array"),
    ("stack-buffer-underflow", "outside a local array"),
    ("dynamic-stack-buffer-overflow", "outside a local array"),
    ("global-buffer-overflow", "outside a global array"),
    ("heap-use-after-free", "memory that has been freed"),
    ("stack-use-after-scope", "a local variable that no longer exists"),
    ("stack-use-after-return", "a local variable that no longer exists"),
    ("unknown-crash", "outside an array or a vector"),
];

const OVERFLOW: &str = "overflows a signed integer";
const NO_RETURN: &str = "reaches the end of a function without returning a value";

/// Words of any other finding, and what the code does.
const FAULTS: [(&str, &str); 15] = [
    ("signed integer overflow", OVERFLOW),
    ("negation of", OVERFLOW),
    ("cannot be represented", OVERFLOW),
    ("division by zero", "divides by zero"),
    ("shift exponent", "shifts by a negative amount, or by the type's width or more"),
    ("out of bounds for type", "uses an index outside an array"),
    ("reference binding to null", "uses a null pointer, or an element of an empty container"),
    ("null pointer", "uses a null pointer"),
    ("reached the end of a value-returning function", NO_RETURN),
    ("missing-return", NO_RETURN),
    ("double-free", "frees the same memory twice"),
    ("bad-free", "frees memory that was not allocated"),
    ("bad-__sanitizer_annotate_contiguous_container", "removes or uses an element that a vector does not have"),
    ("negative-size-param", "copies or fills a range of negative length"),
    ("-param-overlap", "copies between ranges that overlap"),
];

/// The finding of a checked run, with the candidate's file and line.
pub fn describe(stderr: &str, symbolized: &str) -> Option<String> {
    let (reported_place, deed) = stderr.lines().rev().find_map(read_finding)?;
    let folder = build_folder(symbolized);
    // The report's own place is exact, but it may be in the library, or be missing.
    let reported = own_place(reported_place, "").filter(|place| !place.starts_with('/'));
    let traced = || frames(symbolized).find_map(|(_, location)| own_place(location, folder?));
    Some(match reported.or_else(traced) {
        Some(place) => format!("{place} {deed}"),
        None if folder.is_some() => format!("the answer cannot be read back: that {deed}"),
        None => format!("the code {deed}"),
    })
}

/// The place that a line of a report names, if any, and what the code did there.
fn read_finding(line: &str) -> Option<(&str, String)> {
    let marked = line.strip_prefix(FINDING_MARK).map(|finding| ("", finding));
    let (place, finding) = marked.or(line.split_once(": runtime error: "))?;
    if let Some((kind, access)) = finding.split_once(' ')
        && let Some((_, what)) = ACCESSES.iter().find(|(known, _)| *known == kind)
    {
        let verb = if access == "write" { "writes" } else { "reads" };
        return Some((place, format!("{verb} {what}")));
    }
    let (_, deed) = FAULTS.iter().find(|(words, _)| finding.contains(words))?;
    Some((place, (*deed).to_owned()))
}
