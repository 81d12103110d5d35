//! What a Python file defines and does, told from its text.

use std::sync::LazyLock;

use regex::{Captures, Regex};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static COMMENT_OR_STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"#[^\n]*|"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?s:\\.|[^"\\\n])*"|'(?s:\\.|[^'\\\n])*'"#)
});
static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(def|class)[ \t]+([A-Za-z0-9_]+)|([A-Za-z0-9_]+)[ \t]*=[ \t]*lambda)"));
static READS_INPUT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u:\b)(?:input *\(|stdin(?-u:\b)|fileinput|(?:open|read) *\( *0 *[,)])"));
static WRITES_A_FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?-u:\b)open *\( *[^12 ][^\n]*, *(?:mode *= *)?["'][wa][bt+]*["']|\.write_text *\("#));

/// A file without its comments, and with every string emptied that is longer than a mode of `open`.
pub struct Outline(String);

impl Outline {
    pub fn of(text: &str) -> Outline {
        let blank = |found: &Captures<'_>| match &found[0] {
            comment if comment.starts_with('#') => String::new(),
            short if short.len() <= 4 && !short.contains(['(', ')', '[', ']', '{', '}']) => short.to_owned(),
            _ => "''".to_owned(),
        };
        Outline(COMMENT_OR_STRING.replace_all(text, blank).into_owned())
    }

    /// Its functions, classes and methods, but none that is local to a function.
    pub fn defined_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        // The indentation of the outermost `def` that the line is in.
        let mut function: Option<usize> = None;
        let mut open_brackets = 0_usize;
        for line in self.0.lines() {
            let statement = line.trim_start();
            let (indentation, is_continued) = (line.len() - statement.len(), open_brackets > 0);
            open_brackets += statement.matches(['(', '[', '{']).count();
            open_brackets = open_brackets.saturating_sub(statement.matches([')', ']', '}']).count());
            let found = DEFINITION.captures(statement);
            // A definition counts even after a bracket left open, so that the compiler gets to report that.
            let is_inside = function.is_some_and(|outer| indentation > outer);
            if statement.is_empty() || is_inside || is_continued && found.is_none() {
                continue;
            }
            function = None;
            if let Some(found) = found {
                names.extend(found.get(2).or(found.get(3)).map(|name| name.as_str().to_owned()));
                if found.get(1).is_some_and(|keyword| keyword.as_str() == "def") {
                    function = Some(indentation);
                }
            }
        }
        names
    }

    pub fn reads_input(&self) -> bool {
        READS_INPUT.is_match(&self.0)
    }

    pub fn writes_a_file(&self) -> bool {
        WRITES_A_FILE.is_match(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_inside_another_is_not_defined() {
        let text =
            "def main(\n):\n    s = '''\nx'''\n    def inner(): pass\nclass A:\n    def f(self): pass\ng = lambda: 1";
        assert_eq!(Outline::of(text).defined_names(), ["main", "A", "f", "g"]);
    }

    #[test]
    fn comments_and_strings_read_and_write_nothing() {
        assert!(Outline::of("n = int(input())").reads_input() && Outline::of("open(0).read()").reads_input());
        assert!(!Outline::of("def f(input): return 'input()' # stdin").reads_input());
        assert!(Outline::of("open('out.txt', 'w')").writes_a_file());
        assert!(!Outline::of("open(1, 'w'); open('in.txt') # open('a', 'w')").writes_a_file());
    }
}
