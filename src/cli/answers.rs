//! What `show`, `solve` and `add` share: an input from the command line, and answers to print.

use std::io::{self, Read};

use anyhow::{Context, anyhow, ensure};

use crate::problem::{Problem, limits};
use crate::text::{byte_size, decode};
use crate::value::{Answer, Input};

/// Reads and validates the input that `words` spell, or standard input if they are `-`.
pub fn read_input(words: &[String], problem: &Problem) -> anyhow::Result<(Input, Option<Answer>)> {
    let text = match words {
        [only] if only == "-" => standard_input()?,
        // Without quotes a shell cuts `n = 7` into three words.
        _ => words.join(" "),
    };
    problem.read_input(&text).map_err(|why| anyhow!("invalid input: {why}"))
}

fn standard_input() -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    ensure!(bytes.len() as u64 <= limits::FILE_BYTES, "the input is over {}", byte_size(limits::FILE_BYTES));
    Ok(decode(&bytes)?)
}

/// Why a built-in game's answer is what it is.
pub fn explanation(problem: &Problem, input: &Input) -> Option<String> {
    Some(problem.game()?.explain(input.arguments()).ok()?.text)
}

/// A value as JSON, or text as a string.
pub fn to_json(answer: &Answer) -> io::Result<serde_json::Value> {
    Ok(match answer {
        Answer::Value(value) => value.to_json(),
        Answer::Text(text) => text.to_text()?.into(),
    })
}
