//! A LeetCode-style problem page that was saved as text.

use std::collections::HashSet;

use anyhow::bail;
use toml_edit::value;

use super::draft::{Content, Draft};
use crate::author::add::{NewCase, to_toml};
use crate::author::scaffold::signature_toml;
use crate::value::{Answer, Input, Signature, paste};

/// `name` stands in for a title where the page begins without one.
pub fn read(page: &str, name: &str, signature: &Signature) -> anyhow::Result<Draft> {
    let mut draft = Draft::default();
    let (heading, body) = split_heading(page).unwrap_or((name, page));
    let numbered = heading.split_once(". ").filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    if let Some((number, _)) = numbered {
        draft.aliases.push(number.to_owned());
    }
    draft.title = numbered.map_or(heading, |(_, title)| title).trim().to_owned();
    draft.name = draft.title.clone();
    draft.statement = body.to_owned();
    draft.signature = signature_toml(signature);
    let samples = samples(page, signature, &mut draft.left_out)?;
    draft.files.push(("cases/sample.toml".to_owned(), Content::Text(samples)));
    choose_comparison(&mut draft, &page.to_lowercase());
    if page.lines().any(|line| label(line) == Some("Constraints")) {
        draft.left_out.push("the constraints: they are in the statement, but not in problem.toml".to_owned());
    }
    Ok(draft)
}

/// The first line and the rest, if that line is short and no sentence.
fn split_heading(page: &str) -> Option<(&str, &str)> {
    let (first, rest) = page.trim_start().split_once('\n')?;
    let first = first.trim_start_matches('#').trim();
    let is_title = (1..100).contains(&first.chars().count()) && !first.ends_with(['.', ':', ',']);
    (is_title && label(first).is_none()).then_some((first, rest))
}

/// The label with which a line begins, after any prompt or Markdown.
fn label(line: &str) -> Option<&'static str> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "$›>*#-`".contains(c));
    let labels = ["Input", "Output", "Explanation", "Example", "Constraints", "Follow", "Note"];
    labels.into_iter().find(|label| line.starts_with(label))
}

/// Each example's line number, and its text from `Input` to the end of the output.
fn examples(page: &str) -> Vec<(usize, String)> {
    let lines: Vec<String> = page.lines().map(|line| line.replace("**", "")).collect();
    let starts = (0..lines.len()).filter(|&at| label(&lines[at]) == Some("Input"));
    let example = |start: usize| {
        let next_label = |from: usize| (from + 1..lines.len()).find(|&at| label(&lines[at]).is_some());
        let output = next_label(start).filter(|&at| label(&lines[at]) == Some("Output"))?;
        let mut block = &lines[start..next_label(output).unwrap_or(lines.len())];
        // Prose may follow with no label, so the output ends where its brackets close.
        let mut open = 0;
        let ends_output = |line: &String| {
            open += line.matches('[').count() as isize - line.matches(']').count() as isize;
            let content = line.split_once("Output").map_or(line.as_str(), |(_, content)| content);
            open <= 0 && !content.trim_matches(|c: char| c.is_whitespace() || ":`".contains(c)).is_empty()
        };
        if let Some(last) = block[output - start..].iter().position(ends_output) {
            block = &block[..=output - start + last];
        }
        let kept: Vec<&str> = block.iter().map(String::as_str).filter(|line| !line.trim().starts_with("```")).collect();
        Some((start + 1, kept.join("\n")))
    };
    starts.filter_map(example).collect()
}

/// The text of the group's file.
fn samples(page: &str, signature: &Signature, left_out: &mut Vec<String>) -> anyhow::Result<String> {
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for (line, example) in examples(page) {
        let parsed = paste::parse(&example, signature).and_then(|it| Ok((it.arguments, it.output.ok_or("no output")?)));
        match parsed {
            Ok((arguments, output)) => {
                let (name, input) = (format!("example-{}", cases.len() + 1), Input::Arguments(arguments));
                if seen.insert(input.fingerprint()?) {
                    cases.push(NewCase { name: Some(name), input, expected: Some(Answer::Value(output)) });
                }
            }
            Err(reason) => left_out.push(format!("the example on line {line}: {reason}")),
        }
    }
    match (&cases[..], left_out.first()) {
        ([], None) => bail!("it has no `Input` line that an `Output` line follows"),
        ([], Some(why)) => bail!("no example fits the signature; {why}"),
        _ => Ok(to_toml(&cases, Some(signature))?),
    }
}

/// Follows the set phrases with which these pages loosen the comparison.
fn choose_comparison(draft: &mut Draft, page: &str) {
    let says_any_order = |sentence: &str| sentence.contains("return") && sentence.contains("in any order");
    if page.replace("**", "").split('.').any(says_any_order) {
        draft.compare["order"] = value("any");
        draft
            .notes
            .push("the page says \"in any order\", so `order` is \"any\"; inner arrays may need \"any-deep\"".into());
    }
    if ["any of them", "any valid", "multiple answers", "multiple solutions"].iter().any(|words| page.contains(words)) {
        draft.left_out.push("a checker: the page seems to accept several answers, and only its own will pass".into());
    }
}
