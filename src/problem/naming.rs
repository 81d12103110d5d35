//! Names as people write them: in natural order, and mentioned inside file names.

use std::cmp::Ordering;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Orders `2` before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            if !run[0].is_ascii_digit() {
                // Punctuation such as `.` and `/` comes before digits, and letters after them.
                return (if run[0] < b'0' { 0 } else { usize::MAX }, run);
            }
            let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
            (digits.len() + 1, digits)
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}

/// A name without its letter case, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    // Every problem's names are held against every path of a session, and normalising is slow.
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The 1 in `fib (1)` is a browser's, and no problem's.
fn without_copy_numbers(name: &str) -> String {
    let mut parts = name.split('(');
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after = part.split_once(')').filter(|(number, _)| number.len() < 3 && number.parse::<u8>().is_ok());
        kept.push(' ');
        kept.push_str(after.map_or(part, |(_, after)| after));
    }
    kept
}

/// A file name, cut into words at punctuation, capitals and digits.
pub(super) struct Words {
    /// The name's [`key`].
    text: String,
    /// The offsets in `text` where a word starts or ends, and whether punctuation stood there.
    breaks: Vec<(usize, bool)>,
}

impl Words {
    pub fn of(name: &str) -> Words {
        let (mut text, mut breaks, mut previous) = (String::new(), Vec::new(), ' ');
        for c in without_copy_numbers(&name.nfkc().collect::<String>()).chars() {
            if c.is_alphanumeric() {
                let punctuated = !previous.is_alphanumeric();
                let changes = c.is_numeric() != previous.is_numeric() || c.is_ascii() != previous.is_ascii();
                if punctuated || changes || (c.is_uppercase() && previous.is_lowercase()) {
                    breaks.push((text.len(), punctuated));
                }
                text.extend(c.to_lowercase());
            }
            previous = c;
        }
        breaks.push((text.len(), true));
        Words { text, breaks }
    }

    /// Where whole words spell `name`.
    pub fn find(&self, name: &str) -> Option<Range<usize>> {
        let key = key(name);
        // The 1 in `c1` or `v1` is no problem number, but that in `lc1145` is.
        let must_stand_alone = key.len() < 3;
        let is_break = |at: usize| self.breaks.iter().any(|&(of, alone)| of == at && (alone || !must_stand_alone));
        let starts = self.breaks.iter().map(|(at, _)| *at).filter(|at| is_break(*at));
        let mut spans = starts.filter_map(|start| {
            let rest = &self.text[start..];
            // LeetCode pads problem numbers to four digits.
            let is_number = key.len() < 4 && key.bytes().all(|b| b.is_ascii_digit());
            let padded = || (is_number && rest.starts_with(&format!("{key:0>4}"))).then_some(start..start + 4);
            rest.starts_with(&key).then_some(start..start + key.len()).or_else(padded)
        });
        spans.find(|span| !key.is_empty() && is_break(span.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["b", "10.in", "a10", "2.in", "a2", "02.in", "a.in"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["02.in", "2.in", "10.in", "a.in", "a2", "a10", "b"]);
    }

    #[test]
    fn only_whole_words_mention_a_name() {
        let mentions = |file, name| Words::of(file).find(name).is_some();
        assert!(mentions("c01_lc1145", "1145") && mentions("MyTwoSum v2", "two-sum") && mentions("0001-a", "1"));
        assert!(mentions("张三fib", "fib") && mentions("TWOSUM", "Two Sum"));
        assert!(!mentions("c1_fibre", "1") && !mentions("c1_fibre", "fib") && !mentions("11450", "1145"));
    }
}
