//! Splits source text into tokens, so that no search is misled by a comment or a string.
//!
//! It accepts any text: what is malformed is left for the compiler to report.

use std::collections::HashSet;
use std::ops::Range;

/// How far a guess at a literal looks ahead, and how deep conditionals are followed. Both keep the
/// time linear in the text, whatever it is.
const MAX_LOOKAHEAD: usize = 256;
const MAX_NESTING: usize = 64;
/// What follows this many tokens is staged unread, so that a huge file cannot exhaust the judge's memory.
const MAX_TOKENS: usize = 1 << 20;

/// Whose rules for comments and literals apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// C and C++. A preprocessor line is one token.
    C,
    Go,
    Java,
    /// JavaScript and TypeScript.
    Script,
    Python,
    Rust,
}

/// Where each token is. A token is a word, a whole literal, `::`, or any other one character.
pub fn tokenize(text: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut tokens = split(text, dialect);
    if dialect == Dialect::C {
        drop_inactive(text, &mut tokens);
    }
    tokens
}

/// Like [`tokenize`], but with what conditionals guard, and with a preprocessor line cut into its tokens.
pub fn all_tokens(text: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    for token in split(text, dialect) {
        if dialect == Dialect::C && text[token.clone()].starts_with('#') {
            let inner = split(&text[token.clone()], Dialect::Java);
            tokens.extend(inner.into_iter().map(|part| token.start + part.start..token.start + part.end));
        } else {
            tokens.push(token);
        }
    }
    tokens
}

fn split(text: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while tokens.len() < MAX_TOKENS
        && let Some(first) = text[at..].chars().next()
    {
        let rest = &text[at..];
        if let Some(length) = gap(rest, first, dialect) {
            at += length;
            continue;
        }
        let previous = tokens.last().map_or("", |token| &text[token.clone()]);
        let length = literal(rest, first, previous, dialect).unwrap_or_else(|| word_or_mark(rest, first, dialect));
        tokens.push(at..at + length);
        at += length;
    }
    tokens
}

/// Drops what `#if 0` and `#ifdef LOCAL` guard, but not the preprocessor's own lines. A macro counts
/// as undefined unless the file defines it, or it may be the compiler's or the library's.
fn drop_inactive(text: &str, tokens: &mut Vec<Range<usize>>) {
    let mut defined = HashSet::from(["ONLINE_JUDGE"]);
    // For each open conditional, whether its branch is taken, if that is known.
    let mut open: Vec<Option<bool>> = Vec::new();
    tokens.retain(|token| {
        let Some(line) = text[token.clone()].strip_prefix('#') else { return !open.contains(&Some(false)) };
        let words: Vec<&str> =
            line.split(|c: char| c.is_whitespace() || "()".contains(c)).filter(|w| !w.is_empty()).collect();
        let is_defined = |name: &str| {
            if name.starts_with('_') && !defined.contains(name) { None } else { Some(defined.contains(name)) }
        };
        match words[..] {
            ["define", name, ..] if !open.contains(&Some(false)) => {
                defined.insert(name);
            }
            _ if open.len() > MAX_NESTING => {}
            ["if", "0"] => open.push(Some(false)),
            ["ifdef", name] | ["if", "defined", name] => open.push(is_defined(name)),
            ["ifndef", name] | ["if", "!defined", name] => open.push(is_defined(name).map(|defined| !defined)),
            ["if", ..] => open.push(None),
            ["else"] if let Some(Some(taken)) = open.last_mut() => *taken = !*taken,
            ["elif", ..] if let Some(taken) = open.last_mut() => *taken = None,
            ["endif"] => {
                open.pop();
            }
            _ => {}
        }
        true
    });
}

pub fn in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The length of the white space or comment that `rest` starts with.
fn gap(rest: &str, first: char, dialect: Dialect) -> Option<usize> {
    if first.is_whitespace() {
        Some(first.len_utf8())
    } else if dialect == Dialect::Python {
        (first == '#').then(|| line(rest))
    } else if rest.starts_with("//") {
        Some(line(rest))
    } else if rest.starts_with("/*") {
        Some(if dialect == Dialect::Rust { nested_comment(rest) } else { through(rest, 2, "*/") })
    } else {
        None
    }
}

fn literal(rest: &str, first: char, previous: &str, dialect: Dialect) -> Option<usize> {
    match (first, dialect) {
        ('#', Dialect::C) => Some(directive(rest)),
        ('\'', Dialect::Python) if rest.starts_with("'''") => Some(quoted(rest, "'''", true)),
        ('"', Dialect::Java | Dialect::Python) if rest.starts_with("\"\"\"") => Some(quoted(rest, "\"\"\"", true)),
        ('"', _) => Some(quoted(rest, "\"", dialect == Dialect::Rust)),
        // Otherwise it starts a lifetime.
        ('\'', Dialect::Rust) if !rest.starts_with("'\\") && rest.chars().nth(2) != Some('\'') => None,
        ('\'', _) => Some(quoted(rest, "'", false)),
        ('`', Dialect::Go) => Some(through(rest, 1, "`")),
        ('`', Dialect::Script) => Some(template(rest)),
        ('/', Dialect::Script) if expects_operand(previous) => regular_expression(rest),
        ('R', Dialect::C) => {
            let body = rest.strip_prefix("R\"")?;
            let tag = &body[..body.bytes().take(MAX_LOOKAHEAD).position(|byte| byte == b'(')?];
            Some(through(rest, 2, &format!("){tag}\"")))
        }
        ('r' | 'b', Dialect::Rust) => {
            let fenced = rest.strip_prefix("br").or(rest.strip_prefix('r'))?;
            let body = fenced.trim_start_matches('#').strip_prefix('"')?;
            let fence = &fenced[..fenced.len() - body.len() - 1];
            Some(through(rest, rest.len() - body.len(), &format!("\"{fence}")))
        }
        _ => None,
    }
}

fn word_or_mark(rest: &str, first: char, dialect: Dialect) -> usize {
    if !in_word(first) {
        return if rest.starts_with("::") { 2 } else { first.len_utf8() };
    }
    let start = if dialect == Dialect::Rust && rest.starts_with("r#") { 2 } else { 0 };
    let has_separators = dialect == Dialect::C && first.is_ascii_digit();
    rest[start..].find(|c| !(in_word(c) || has_separators && c == '\'')).map_or(rest.len(), |end| start + end)
}

fn line(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

/// The length up to and with the first `end` after `start`.
fn through(rest: &str, start: usize, end: &str) -> usize {
    rest[start..].find(end).map_or(rest.len(), |at| start + at + end.len())
}

fn directive(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let mut at = 1;
    while at < bytes.len() && (bytes[at] != b'\n' || bytes[at - 1] == b'\\') {
        at += match &bytes[at..] {
            [b'/', b'*' | b'/', ..] => break,
            [b'"', ..] => quoted(&rest[at..], "\"", false),
            _ => 1,
        };
    }
    at
}

fn quoted(rest: &str, quote: &str, multiline: bool) -> usize {
    let mut characters = rest.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => {
                characters.next();
            }
            '\n' if !multiline => return at,
            _ if rest[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    rest.len()
}

fn nested_comment(rest: &str) -> usize {
    let (mut at, mut depth) = (2, 1);
    while at < rest.len() && depth > 0 {
        (at, depth) = match &rest.as_bytes()[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// A template literal, with the templates inside its `${...}`.
fn template(rest: &str) -> usize {
    let mut open = vec!['`'];
    let mut characters = rest.char_indices().skip(1).peekable();
    while let Some((at, character)) = characters.next() {
        match (open.last(), character) {
            (_, '\\') => {
                characters.next();
            }
            (Some('`'), '`') | (Some('{'), '}') => {
                open.pop();
            }
            (Some('`'), '$') if characters.next_if(|(_, next)| *next == '{').is_some() => open.push('{'),
            (Some('{'), '{' | '`') => open.push(character),
            _ => {}
        }
        if open.is_empty() {
            return at + 1;
        }
    }
    rest.len()
}

/// Whether a `/` after this token starts a regular expression rather than divides.
fn expects_operand(previous: &str) -> bool {
    matches!(previous, "" | "return" | "(" | "[" | "{" | "," | ";" | ":" | "=" | ">" | "?" | "&" | "|" | "!")
}

fn regular_expression(rest: &str) -> Option<usize> {
    let mut in_class = false;
    let mut characters = rest.char_indices().skip(1).take(MAX_LOOKAHEAD);
    while let Some((at, character)) = characters.next() {
        match character {
            '\n' => break,
            '\\' => {
                characters.next();
            }
            '[' | ']' => in_class = character == '[',
            '/' if !in_class => return Some(at + 1),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spaced(text: &str, dialect: Dialect) -> String {
        tokenize(text, dialect).into_iter().map(|token| &text[token]).collect::<Vec<_>>().join("·")
    }

    #[test]
    fn literals_and_comments_hide_what_they_hold() {
        assert_eq!(
            spaced("#define A \\\n {\n1'000 R\"x(\")x\" /* { */", Dialect::C),
            "#define A \\\n {·1'000·R\"x(\")x\""
        );
        assert_eq!(spaced("&'a '{' /* /* */ } */ r#\"\"\"# r#move", Dialect::Rust), "&·'·a·'{'·r#\"\"\"#·r#move");
        assert_eq!(spaced("a / b; x = /[/{]/ `${`}`}`", Dialect::Script), "a·/·b·;·x·=·/[/{]/·`${`}`}`");
        assert_eq!(spaced("\"\"\"\n\"{\n\"\"\" é // }", Dialect::Java), "\"\"\"\n\"{\n\"\"\"·é");
        assert_eq!(spaced("`\\` x", Dialect::Go), "`\\`·x");
    }
}
