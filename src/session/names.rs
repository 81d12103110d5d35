//! The words of a file's name: which tell the problem, which say nothing, and which may be a person's.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::problem::{Header, natural_order};

/// Words that mark an earlier version.
pub const EARLIER: &str = "old older draft backup bak orig original previous prev wip archive starter template";
/// Words that mark what goes with a solution, and is none.
pub const SIDE: &str = "test tests testing tester unittest spec conftest scratch tmp temp util utils helper helpers \
    generator stress plot bench benchmark checker driver runner setup init debug untitled";
/// Words that mark prose.
pub const PROSE: &str = "readme notes note explanation writeup statement instructions todo feedback";
const FILLERS: &str = "solution solutions soln answer answers attempt final copy main leetcode lc problem task \
    submission version 副本";
/// Words that say which piece of work it is, alone or with a number.
const LABELS: &str = "round hw homework lab assignment week question exercise part quiz exam mock interview pset";
/// Words that tell one attempt from another, but that could be a name if nothing else is.
const REMARKS: &str = "dp brute force bruteforce memo recursive iterative greedy naive fast faster slow optimized \
    optimised optimal fixed fix new again retry try updated revised resubmit late first second third last latest my \
    code sol python py java cpp js rust";

/// Words of those lists that are surnames too.
const SURNAMES: &str = "main old older lab round part mock driver bench runner checker week temp";

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"20\d\d[-_.][01]\d[-_.][0-3]\d(?:[-_ T][0-2]\d[-_.:]?[0-5]\d(?:[-_.:]?[0-5]\d)?)?";
    Regex::new(&format!(r"{date}|20\d\d[01]\d[0-3]\d[-_T][0-2]\d[0-5]\d[0-5]\d")).expect("the pattern is valid")
});

/// Orders candidates as a file manager does.
pub fn candidate_order(a: &str, b: &str) -> Ordering {
    natural_order(&a.to_lowercase(), &b.to_lowercase()).then_with(|| a.cmp(b))
}

/// A file's name without `.py`, `.py.txt`, `.answers.csv` or `.plugin.toml`.
pub fn without_ending(file: &str) -> &str {
    let Some((stem, _)) = file.rsplit_once('.').filter(|(_, ending)| !ending.contains('/')) else { return file };
    let is_kind = |word: &str| is_among("answers plugin py java cpp js ts rs", &word.to_lowercase());
    stem.rsplit_once('.').filter(|(_, kind)| is_kind(kind)).map_or(stem, |(stem, _)| stem)
}

/// `name` without its dates, whose numbers are nobody's and no problem's.
pub fn without_dates(name: &str) -> String {
    DATE.replace_all(name, " ").into_owned()
}

/// Whether `word`, with or without a number at its end, is in a list of words.
pub fn is_among(list: &str, word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    list.split_whitespace().any(|known| known == letters)
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether the word is more likely a remark on an attempt, such as `memo` or `2`, than a name.
pub fn is_remark(word: &str) -> bool {
    is_among(REMARKS, word) || (is_number(word) && word.len() <= 2 && !word.starts_with('0'))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '-' | '.' | ',')
}

/// The same for every spelling of a name, whatever its letter case and separators.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().nfc().collect::<String>();
    name.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A name's letters and digits without accents, as a download may write it.
pub fn squashed(name: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    name.nfd().filter(|c| !is_accent(c) && c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What a word of a name is taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It may belong to a person's name.
    Free,
    /// It spells the problem's name, or a part of it.
    Problem,
    /// It is the problem's number.
    Number,
    /// It is like `round1` or `q2`, and is an id only if nothing else is.
    Label,
    /// It is like `final`, `(2)` or a date.
    Filler,
}

#[derive(Debug, Clone)]
pub struct Word {
    pub range: Range<usize>,
    /// In lower case.
    pub text: String,
    pub role: Role,
}

/// A name, cut into words.
#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub words: Vec<Word>,
}

impl Name {
    /// Cuts at separators and brackets, before a capital inside a word, and around Chinese and the like.
    pub fn plain(text: &str) -> Name {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut previous = ' ';
        let is_gap = |c: char| is_separator(c) || "/()[]（）".contains(c);
        for (at, c) in text.char_indices() {
            let is_new = is_gap(previous)
                || (c.is_uppercase() && (previous.is_lowercase() || previous.is_numeric()) && !text.contains('%'))
                || (c >= '\u{2e80}') != (previous >= '\u{2e80}');
            match ranges.last_mut() {
                _ if is_gap(c) => {}
                Some(last) if !is_new => last.end = at + c.len_utf8(),
                _ => ranges.push(at..at + c.len_utf8()),
            }
            previous = c;
        }
        let word = |range: Range<usize>| Word { text: text[range.clone()].to_lowercase(), range, role: Role::Free };
        Name { text: text.to_owned(), words: ranges.into_iter().map(word).collect() }
    }

    /// The words of a name without its ending, each with its role.
    pub fn read(text: &str, problem: Option<&Header>) -> Name {
        let mut name = Name::plain(text);
        let known = problem.map(names_of).unwrap_or_default();
        let is_spelt = name.mark_mentions(&known);
        name.mark_fillers();
        let is_numbered = name.mark_number(&known);
        name.mark_parts(&known, is_spelt || is_numbered);
        name
    }

    /// Marks where the words spell one of `names` in full, and tells whether they do.
    pub fn mark_mentions(&mut self, names: &[String]) -> bool {
        let mut is_found = false;
        for name in names.iter().map(|name| squashed(name)).filter(|name| !name.is_empty() && !is_number(name)) {
            for span in self.spans() {
                let spelt = self.squashed(&span);
                // As `fib2` does.
                if spelt == name
                    || spelt
                        .strip_prefix(&name)
                        .is_some_and(|rest| rest.len() == 1 && span.len() == 1 && is_number(rest))
                {
                    self.mark(span, Role::Problem);
                    is_found = true;
                }
            }
        }
        is_found
    }

    fn mark_fillers(&mut self) {
        let dates: Vec<_> = DATE.find_iter(&self.text).map(|date| date.range()).collect();
        for at in 0..self.words.len() {
            let Word { range, text, role: Role::Free } = &self.words[at] else { continue };
            let before = at.checked_sub(1).map(|at| &self.words[at]);
            let follows = |list: &str| before.is_some_and(|it| is_among(list, &it.text) && !has_digit(&it.text));
            let is_small = is_number(text) && text.len() <= 2;
            let is_tagged = |tag: &str| text.strip_prefix(tag).is_some_and(|it| is_number(it) && it.len() <= 2);
            if self.is_surname(at) {
                continue;
            }
            if [FILLERS, EARLIER, SIDE, PROSE].iter().any(|list| is_among(list, text))
                || dates.iter().any(|date| date.start <= range.start && range.end <= date.end)
                || (is_small && (self.text[..range.start].ends_with(['(', '（']) || follows("attempt version copy")))
                || (text == "of" && follows("copy"))
                || is_tagged("v")
            {
                self.words[at].role = Role::Filler;
            } else if is_among(LABELS, text) || is_tagged("q") || (is_small && follows(LABELS)) {
                self.words[at].role = Role::Label;
            }
        }
    }

    /// As `Main` is in `Ann Main` and `Ann_Main_fib`, but not in `Ann_Main` or `Ann Round 1`.
    fn is_surname(&self, at: usize) -> bool {
        let is_capitalised = |at: usize| {
            self.words[at].role == Role::Free && self.written(&(at..at + 1)).starts_with(char::is_uppercase)
        };
        let next = self.words.get(at + 1);
        let is_inside =
            self.gap_before(at) == " " || next.is_some_and(|word| word.role == Role::Problem || is_number(&word.text));
        at > 0
            && SURNAMES.split(' ').any(|surname| surname == self.words[at].text)
            && is_capitalised(at - 1)
            && is_capitalised(at)
            && is_inside
            && next.is_none_or(|word| !is_number(&word.text) || word.text.len() > 2)
    }

    /// Marks the problem's number once, since in `1_1` the other is the candidate.
    fn mark_number(&mut self, names: &[String]) -> bool {
        let is_it = |word: &Word| {
            let prefixes = ["lc", "leetcode", "problem", "p", "q", "#"];
            let digits = prefixes.iter().find_map(|prefix| word.text.strip_prefix(prefix).filter(|it| is_number(it)));
            let digits = digits.unwrap_or(&word.text);
            let spells = |name: &String| is_number(name) && (digits == name || digits == format!("{name:0>4}"));
            (word.role != Role::Filler || !is_number(&word.text)) && names.iter().any(spells)
        };
        let Some(at) = self.words.iter().rposition(is_it) else { return false };
        self.words[at].role = Role::Number;
        true
    }

    /// Marks single words of the problem's names, as in `c01_color`. "Bin" is a person in `Bin_1145`, so
    /// beside a full mention only whole runs are marked, and never the only one.
    fn mark_parts(&mut self, names: &[String], is_mentioned: bool) {
        let vocabulary: Vec<Word> = names.iter().flat_map(|name| Name::plain(name).words).collect();
        let is_part = |word: &Word, least: usize| {
            word.text.len() >= least
                && !is_number(&word.text)
                && vocabulary.iter().any(|it| it.text.starts_with(&word.text))
        };
        if is_mentioned {
            for run in self.runs().into_iter().skip(1) {
                if self.words[run.clone()].iter().all(|word| is_part(word, 4)) {
                    self.mark(run, Role::Problem);
                }
            }
            return;
        }
        for (at, word) in self.words.iter_mut().enumerate() {
            if word.role == Role::Free && is_part(word, if at == 0 { 4 } else { 3 }) {
                word.role = Role::Problem;
            }
        }
    }

    pub fn mark(&mut self, span: Range<usize>, role: Role) {
        for word in &mut self.words[span] {
            word.role = role;
        }
    }

    /// Every stretch of words that is short enough to be a name.
    pub fn spans(&self) -> Vec<Range<usize>> {
        let count = self.words.len();
        (0..count).flat_map(|start| (start + 1..=count.min(start + 12)).map(move |end| start..end)).collect()
    }

    /// The stretches of free words. A dash between spaces ends one too.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (at, _) in self.words.iter().enumerate().filter(|(_, word)| word.role == Role::Free) {
            match runs.last_mut() {
                Some(last) if last.end == at && self.gap_before(at) != " - " => last.end += 1,
                _ => runs.push(at..at + 1),
            }
        }
        runs
    }

    /// What stands between the word at this place and the one before it.
    pub fn gap_before(&self, at: usize) -> &str {
        match (at.checked_sub(1), self.words.get(at)) {
            (Some(before), Some(word)) => &self.text[self.words[before].range.end..word.range.start],
            _ => "",
        }
    }

    /// Where these words are in the text, with the bracket that closes one of theirs.
    pub fn bytes(&self, span: &Range<usize>) -> Range<usize> {
        let (start, end) = (self.words[span.start].range.start, self.words[span.end - 1].range.end);
        let is_open = self.text[start..end].matches('(').count() > self.text[start..end].matches(')').count();
        start..end + usize::from(is_open && self.text[end..].starts_with(')'))
    }

    /// These words as they are written.
    pub fn written(&self, span: &Range<usize>) -> &str {
        &self.text[self.bytes(span)]
    }

    pub fn squashed(&self, span: &Range<usize>) -> String {
        squashed(self.written(span))
    }

    pub fn is_all_remarks(&self, span: &Range<usize>) -> bool {
        self.words[span.clone()].iter().all(|word| is_remark(&word.text))
    }

    /// The key of what could be a person's name in it, which is empty if nothing could.
    pub fn person(&self) -> String {
        let words = self.words.iter().filter(|word| word.role == Role::Free && !is_remark(&word.text));
        words.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// Whether a folder of this name holds many people's files, as `Submissions` and `python` do.
pub fn is_collection(folder: &str) -> bool {
    let names =
        "submissions solutions uploads responses downloads python java javascript typescript cpp c++ rust golang";
    key(folder).split(' ').any(|word| is_among(names, word))
}

/// Everything that a file name may call a problem.
pub fn names_of(problem: &Header) -> Vec<String> {
    let function = problem.signature.as_ref().map(|signature| signature.name().to_owned());
    [&problem.id, &problem.title].into_iter().chain(&problem.aliases).cloned().chain(function).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_free_words_are_what_remains_beside_the_problem() {
        let aliases = ["1145", "btreeGameWinningMove"].map(String::from).into();
        let problem = Header { id: "binary-tree-coloring-game".to_owned(), aliases, ..Header::default() };
        for (stem, free) in [
            ("c01_1145", "c01"),
            ("C 01 - Binary Tree Coloring Game (2)", "C 01"),
            ("team_a_lc1145_v2", "team_a"),
            ("1145-候选人", "候选人"),
            ("Bin_1145", "Bin"),
            ("Bin_Doe", "Bin_Doe"),
            ("c01_color", "c01"),
            ("c01_btreeGameWinningMove", "c01"),
            ("student_7", "student_7"),
            ("c01_attempt2", "c01"),
            ("Round 1 AnnDoeBinaryTreeColoringGame 2024-03-20", "AnnDoe"),
            ("acme_1145_c01", "acme|c01"),
            ("1145_solution", ""),
        ] {
            let name = Name::read(stem, Some(&problem));
            assert_eq!(name.runs().iter().map(|run| name.written(run)).collect::<Vec<_>>().join("|"), free, "{stem}");
        }
    }

    #[test]
    fn spellings_of_a_name_share_a_key() {
        assert_eq!(key("Team_E\u{301}"), key("team é"));
        assert_ne!(key("c++"), key("c#"));
    }
}
