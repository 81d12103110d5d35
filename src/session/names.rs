//! What file names say: whose a file is, and which attempt came first.

use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;

use crate::problem::natural_order;

/// Orders candidates as a file manager does.
pub fn candidate_order(a: &str, b: &str) -> Ordering {
    natural_order(&a.to_lowercase(), &b.to_lowercase()).then_with(|| a.cmp(b))
}

/// Orders attempts from first to last: `fib.py`, `fib (2).py`, `fib_v10.py`, `fib_final.py`.
/// Only names decide, because a clone or a zip loses modification times.
pub fn attempt_order(a: &str, b: &str) -> Ordering {
    let [first, second] = [a, b].map(|file| key(without_ending(file)));
    let is_final = |name: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| word == "final");
    is_final(&first).cmp(&is_final(&second)).then_with(|| natural_order(&first, &second)).then_with(|| a.cmp(b))
}

/// A file's name without `.py`, `.answers.csv` or `.plugin.toml`.
pub fn without_ending(file: &str) -> &str {
    let Some((stem, _)) = file.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')) else { return file };
    let is_kind = |word: &str| word.eq_ignore_ascii_case("answers") || word.eq_ignore_ascii_case("plugin");
    stem.rsplit_once('.').filter(|(_, kind)| is_kind(kind)).map_or(stem, |(stem, _)| stem)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '-' | '.' | ',')
}

/// The same for every spelling of a name, whatever its letter case and separators.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().nfc().collect::<String>();
    name.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The words of `text`, each as its range of bytes.
fn words(text: &str) -> Vec<std::ops::Range<usize>> {
    let mut start = 0;
    let mut words = Vec::new();
    for (at, separator) in text.match_indices(is_separator).chain([(text.len(), "")]) {
        if start < at {
            words.push(start..at);
        }
        start = at + separator.len();
    }
    words
}

/// The beginnings of `stem` in whole words, longest first.
pub fn beginnings(stem: &str) -> impl Iterator<Item = &str> {
    words(stem).into_iter().rev().map(|word| &stem[..word.end])
}

/// The part of a name such as `c01_1145_v2` that is the candidate: the first run of words that
/// belong neither to one of the problem's names nor to the numbering of attempts.
pub fn candidate_in<'a>(stem: &'a str, problem_names: &[String]) -> Option<&'a str> {
    let ranges = words(stem);
    let lower: Vec<String> = ranges.iter().map(|range| stem[range.clone()].to_lowercase()).collect();
    let vocabulary = vocabulary(problem_names);
    let spells = |word: &str| vocabulary.iter().any(|known| known == word || is_number_with_prefix(word, known));
    let abbreviates = |word: &str| word.len() >= 3 && vocabulary.iter().any(|known| known.starts_with(word));
    // "Bin" is a person in `Bin_1145`, so an abbreviation counts only where nothing is spelt out.
    let spelt_out = lower.iter().any(|word| spells(word));
    let is_other = |word: &String| is_filler(word) || if spelt_out { spells(word) } else { abbreviates(word) };
    let first = lower.iter().position(|word| !is_other(word))?;
    let count = lower[first..].iter().take_while(|word| !is_other(word)).count();
    Some(&stem[ranges[first].start..ranges[first + count - 1].end])
}

/// Each name run together, and its words but for the likes of "a" and "of".
fn vocabulary(names: &[String]) -> Vec<String> {
    let mut vocabulary = Vec::new();
    for name in names {
        let name = key(&heck::AsSnakeCase(name).to_string());
        vocabulary.extend(name.split(' ').filter(|word| word.len() >= 3).map(str::to_owned));
        vocabulary.push(name.replace(' ', ""));
    }
    vocabulary
}

/// As `lc1145` is for `1145`.
fn is_number_with_prefix(word: &str, number: &str) -> bool {
    number.bytes().all(|byte| byte.is_ascii_digit())
        && word
            .strip_suffix(number)
            .is_some_and(|prefix| ["lc", "leetcode", "problem", "p", "q", "#"].contains(&prefix))
}

fn is_filler(word: &str) -> bool {
    const WORDS: [&str; 9] = ["solution", "answers", "attempt", "final", "copy", "main", "leetcode", "problem", "task"];
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_copy_number = word.starts_with('(') && word.ends_with(')');
    WORDS.contains(&letters) || is_copy_number || (letters == "v" && (2..=3).contains(&word.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_candidate_is_what_remains_beside_the_problem() {
        let names = ["binary-tree-coloring-game", "1145", "btreeGameWinningMove"].map(String::from);
        for (stem, candidate) in [
            ("c01_1145", Some("c01")),
            ("C 01 - Binary Tree Coloring Game (2)", Some("C 01")),
            ("team_a_lc1145_v2", Some("team_a")),
            ("1145-候选人", Some("候选人")),
            ("Bin_1145", Some("Bin")),
            ("c01_color", Some("c01")),
            ("c01_btreeGameWinningMove", Some("c01")),
            ("student_7", Some("student_7")),
            ("c01_attempt2", Some("c01")),
            ("1145_solution", None),
        ] {
            assert_eq!(candidate_in(stem, &names), candidate, "{stem}");
        }
    }

    #[test]
    fn attempts_go_by_number_with_the_final_one_last() {
        let ordered = ["a/fib.py", "a/fib (2).py", "a/Fib-v2.c", "a/fib_v10.py", "a/fib_final.py"];
        let mut sorted = ordered;
        sorted.reverse();
        sorted.sort_by(|a, b| attempt_order(a, b));
        assert_eq!(sorted, ordered);
    }

    #[test]
    fn spellings_of_a_name_share_a_key() {
        assert_eq!(key("Team_E\u{301}"), key("team é"));
        assert_ne!(key("c++"), key("c#"));
    }
}
