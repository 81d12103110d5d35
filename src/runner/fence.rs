//! Code that was pasted inside a Markdown fence.

/// A fenced block.
#[derive(Debug, PartialEq, Eq)]
pub struct Fenced<'a> {
    /// The word after the opening fence.
    pub language: &'a str,
    /// The code, after as many empty lines as keep its line numbers those of the file.
    pub code: String,
}

/// The blocks in `text`, in order. One that is never closed runs to the end.
pub fn blocks(text: &str) -> Vec<Fenced<'_>> {
    let mut found = Vec::new();
    let mut lines = text.lines().enumerate();
    while let Some((number, line)) = lines.next() {
        let Some(fence) = ["```", "~~~"].into_iter().find(|fence| line.trim_start().starts_with(fence)) else {
            continue;
        };
        let indent = &line[..line.len() - line.trim_start().len()];
        let language = line.trim_start().trim_start_matches(['`', '~']).split_whitespace().next().unwrap_or_default();
        let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| !line.trim_start().starts_with(fence));
        let code =
            inside.fold("\n".repeat(number + 1), |code, line| code + line.strip_prefix(indent).unwrap_or(line) + "\n");
        found.push(Fenced { language, code });
        if found.len() == 100 {
            break;
        }
    }
    found
}

/// Whether a source file is really a pasted message. A fence inside a comment or a string does not
/// make it one, so nothing before the first fence may look like code.
pub fn wraps_source(text: &str) -> bool {
    let before: Vec<_> = text.lines().take_while(|line| !line.starts_with("```")).collect();
    let looks_like_code =
        |line: &&str| ["\"\"\"", "'''", "/*", "=", "{", ";", "#include"].iter().any(|sign| line.contains(sign));
    before.len() < text.lines().count() && !before.iter().any(looks_like_code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_keeps_its_line_numbers() {
        assert_eq!(blocks("Here:\n```py\nx\n```\nThanks"), [Fenced { language: "py", code: "\n\nx\n".to_owned() }]);
    }

    #[test]
    fn a_fence_in_a_docstring_is_part_of_the_code() {
        assert!(wraps_source("My answer:\n```python\nx = 1\n```"));
        assert!(!wraps_source("\"\"\"Example:\n```\nf(1)\n```\n\"\"\"\nx = 1"));
        assert!(!wraps_source("print(1)"));
    }
}
