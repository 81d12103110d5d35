//! Names as people write them: their order, their spellings and their words.

use std::cmp::Ordering;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// What people put between the words of a name, without meaning anything by the choice.
pub const SEPARATORS: [char; 5] = [' ', '_', '-', '.', ','];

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

/// Orders people as a file manager does.
pub fn candidate_order(a: &str, b: &str) -> Ordering {
    natural_order(&a.to_lowercase(), &b.to_lowercase()).then_with(|| a.cmp(b))
}

/// The same for every spelling of an id, whatever its letter case and separators.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().nfc().collect::<String>().replace(SEPARATORS, " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name's letters and digits, in lower case and without accents.
pub fn squashed(name: &str) -> String {
    // Every problem's names are held against every path of a session, and normalising is slow.
    if name.is_ascii() {
        return name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    name.nfkd().filter(|c| !is_accent(c)).nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether the text is all digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// One word of a name.
#[derive(Debug, Clone)]
pub struct Word {
    /// Where it stands in the name.
    pub bytes: Range<usize>,
    /// Its [`squashed`] form.
    pub text: String,
}

/// A name, cut at punctuation, before a capital, around digits, and around Chinese and the like.
pub struct Words<'n> {
    name: &'n str,
    pub all: Vec<Word>,
}

impl<'n> Words<'n> {
    pub fn of(name: &'n str) -> Words<'n> {
        let is_ideograph = |c: char| ('\u{2e80}'..'\u{ff00}').contains(&c);
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut previous = ' ';
        for (at, c) in name.char_indices() {
            let goes_on = previous.is_alphanumeric()
                && c.is_numeric() == previous.is_numeric()
                && is_ideograph(c) == is_ideograph(previous)
                && !(c.is_uppercase() && previous.is_lowercase());
            match ranges.last_mut() {
                _ if !c.is_alphanumeric() => {}
                Some(last) if goes_on => last.end = at + c.len_utf8(),
                _ => ranges.push(at..at + c.len_utf8()),
            }
            previous = c;
        }
        let word = |bytes: Range<usize>| Word { text: squashed(&name[bytes.clone()]), bytes };
        Words { name, all: ranges.into_iter().map(word).collect() }
    }

    /// Each place where whole words spell `wanted`.
    pub fn find(&self, wanted: &str) -> Vec<Range<usize>> {
        // Every problem's names are held against every path of a session, and most differ in their first letter.
        if let Some(first) = wanted.bytes().next().filter(u8::is_ascii_alphabetic)
            && !self.all.iter().any(|word| word.text.bytes().next().is_none_or(|it| it.eq_ignore_ascii_case(&first)))
        {
            return Vec::new();
        }
        let wanted = squashed(wanted);
        // LeetCode pads problem numbers to four digits.
        let padded = if is_number(&wanted) { format!("{wanted:0>4}") } else { String::new() };
        let mut found = Vec::new();
        for (start, first) in self.all.iter().enumerate().filter(|_| !wanted.is_empty()) {
            let mut rest = if first.text == padded { &padded } else { &wanted }.as_str();
            for word in &self.all[start..] {
                let Some(after) = rest.strip_prefix(&word.text) else { break };
                rest = after;
                if rest.is_empty() {
                    let bytes = first.bytes.start..word.bytes.end;
                    found.extend((wanted.len() > 2 || self.stands_alone(&bytes)).then_some(bytes));
                    break;
                }
            }
        }
        found
    }

    /// The 1 in `c1` belongs to the `c`, and that in `fib (1)` is a browser's.
    fn stands_alone(&self, bytes: &Range<usize>) -> bool {
        let (before, after) = (&self.name[..bytes.start], &self.name[bytes.end..]);
        let is_copy_number = before.ends_with(['(', '（']) && after.starts_with([')', '）']) && bytes.len() < 3;
        !(is_copy_number || before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric))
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
        let mentions = |file, name| !Words::of(file).find(name).is_empty();
        assert!(mentions("c01_lc1145", "1145") && mentions("MyTwoSum v2", "two-sum") && mentions("0001-a", "1"));
        assert!(mentions("张三fib", "fib") && mentions("TWOSUM", "Two Sum") && mentions("c01fib", "fib"));
        assert!(!mentions("c1_fibre", "1") && !mentions("c1_fibre", "fib") && !mentions("11450", "1145"));
        assert!(!mentions("fib (1)", "1"));
    }

    #[test]
    fn spellings_of_a_name_share_a_key() {
        assert_eq!(key("Team_E\u{301}"), key("team é"));
        assert_ne!(key("c++"), key("c#"));
    }
}
