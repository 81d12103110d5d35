//! Source as it was pasted from a page or a chat, or saved by a notebook or an editor's plugin.
//! Every change here leaves the lines where they were.

use serde::Deserialize;

use crate::language::{Language, tokens_of};
use crate::text::line_at;

/// What a character that only looks like a space, or like nothing, should be.
fn plain(c: char) -> Option<&'static str> {
    match c {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(" "),
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => Some(""),
        _ => None,
    }
}

/// `text` without such characters, except inside its literals.
pub fn with_plain_spaces(language: &Language, text: String) -> String {
    if !text.contains(|c| plain(c).is_some()) {
        return text;
    }
    let Some(tokens) = tokens_of(&language.id, &text) else { return text };
    let is_literal = |token: &str| token.contains(['"', '\'', '`']) || token.starts_with('/');
    let mut literals = tokens.into_iter().filter(|token| is_literal(&text[token.clone()])).peekable();
    let mut tidy = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        while literals.next_if(|literal| literal.end <= at).is_some() {}
        match plain(c) {
            Some(replacement) if !literals.peek().is_some_and(|literal| literal.contains(&at)) => tidy += replacement,
            _ => tidy.push(c),
        }
    }
    tidy
}

/// A hint on the first curly quote that stands outside literals and comments.
pub fn curly_quotes(language: &Language, text: &str) -> Option<String> {
    const CURLY: [char; 7] = ['“', '”', '„', '‘', '’', '＂', '＇'];
    if !text.contains(CURLY) {
        return None;
    }
    let token = tokens_of(&language.id, text)?.into_iter().find(|token| text[token.clone()].starts_with(CURLY))?;
    let (line, quote) = (line_at(text, token.start), &text[token]);
    Some(format!(
        "Line {line} has the curly quote {quote}, as word processors and chats write it. Code needs straight quotes: \" or '."
    ))
}

/// What an editor's LeetCode plugin would submit, if the file has its markers and anything outside them.
pub fn between_markers(text: &str) -> Option<String> {
    const OPENING: [&str; 3] = ["@lc code=start", "@lc code=begin", "leetcode submit region begin"];
    const CLOSING: [&str; 2] = ["@lc code=end", "leetcode submit region end"];
    if !OPENING.iter().any(|marker| text.contains(marker)) {
        return None;
    }
    let (mut kept, mut is_inside, mut leaves_out_code) = (String::new(), false, false);
    for line in text.lines() {
        is_inside &= !CLOSING.iter().any(|marker| line.contains(marker));
        if is_inside {
            kept += line;
        } else {
            let start = line.trim_start();
            leaves_out_code |= !start.is_empty()
                && !["# ", "//", "/*", "*"].iter().any(|mark| start.starts_with(mark))
                && start != "#";
        }
        kept.push('\n');
        is_inside |= OPENING.iter().any(|marker| line.contains(marker));
    }
    leaves_out_code.then_some(kept)
}

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    #[serde(default)]
    source: serde_json::Value,
}

/// The name of a notebook's language, and its code cells in order.
pub fn notebook(text: &str) -> Result<(String, String), serde_json::Error> {
    let Notebook { cells, metadata } = serde_json::from_str(text)?;
    let language = metadata["kernelspec"]["language"].as_str().or(metadata["language_info"]["name"].as_str());
    let mut code = String::new();
    for cell in cells.iter().filter(|cell| cell.cell_type == "code") {
        let source: String = match &cell.source {
            serde_json::Value::Array(lines) => lines.iter().filter_map(|line| line.as_str()).collect(),
            text => text.as_str().unwrap_or_default().to_owned(),
        };
        // `%%bash` and its like give the whole cell to another program.
        let magic = source.trim_start().strip_prefix("%%");
        if magic.is_some_and(|name| !["time", "capture", "writefile"].iter().any(|kept| name.starts_with(kept))) {
            continue;
        }
        for line in source.lines() {
            let start = line.trim_start();
            let is_command =
                start.starts_with(['%', '!']) && start.trim_start_matches(['%', '!']).starts_with(char::is_alphabetic);
            if is_command && language.is_none_or(|name| name.starts_with("python")) {
                code += &format!("{}pass  # {start}\n", &line[..line.len() - start.len()]);
            } else {
                code += &format!("{line}\n");
            }
        }
    }
    Ok((language.unwrap_or("python").to_owned(), code))
}
