//! Comparing the output of standard-input problems, as a stream.

use std::io::{self, BufRead, Read};

use super::scanner::{Position, Scanner, last_word_end};
use super::{Difference, Order, Rules, TextRule, diff, excerpt, unordered};
use crate::outcome::{Excerpt, Mismatch};
use crate::text::shorten;
use crate::value::Blob;

/// The first difference between two texts.
pub fn compare(rules: &Rules, expected: &Blob, actual: &Blob) -> io::Result<Option<Difference>> {
    let Some(parting) = parting(expected, actual)? else { return Ok(None) };
    if rules.order != Order::Exact {
        return unordered::compare(rules, expected, actual);
    }
    let (mut wanted, mut got) = (Scanner::new(rules, expected)?, Scanner::new(rules, actual)?);
    wanted.skip(parting.word_end)?;
    got.skip(parting.word_end)?;
    loop {
        let more = wanted.advance()? | got.advance()?;
        if let Some(Discord { mut why, places }) = mismatch(rules, &wanted, &got) {
            let [wanted_at, got_at] = places;
            if wanted.word.preview() == got.word.preview() && !words_agree(rules, &wanted, &got) {
                why += &format!("; the outputs first differ at byte {}", parting.offset + 1);
            }
            let diff = diff_at(rules, (expected, wanted_at), (actual, got_at))?;
            let column = if got_at.column > 0 { format!(", column {}", got_at.column + 1) } else { String::new() };
            let message = format!("line {}{column}: {why}", got_at.line + 1);
            let mismatch = Mismatch {
                line: Some(got_at.line + 1),
                column: Some(got_at.column + 1),
                expected: Some(around(expected, wanted_at)?),
                actual: Some(around(actual, got_at)?),
                ..Mismatch::default()
            };
            return Ok(Some(Difference { message, diff, private_message: None, mismatch: Some(mismatch) }));
        }
        if !more {
            return Ok(None);
        }
    }
}

/// Where two texts stop being the same bytes.
struct Parting {
    offset: u64,
    /// The end of a word before that, from which comparing by words can start.
    word_end: u64,
}

/// Most right answers are settled here, a block at a time.
fn parting(a: &Blob, b: &Blob) -> io::Result<Option<Parting>> {
    let (mut a, mut b, mut at) = (a.open()?, b.open()?, Parting { offset: 0, word_end: 0 });
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        if left.is_empty() && right.is_empty() {
            return Ok(None);
        }
        let mut same = left.len().min(right.len());
        if left[..same] != right[..same] {
            same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
        }
        if same == 0 {
            return Ok(Some(at));
        }
        at.word_end = last_word_end(&left[..same]).map_or(at.word_end, |end| at.offset + end as u64);
        at.offset += same as u64;
        a.consume(same);
        b.consume(same);
    }
}

struct Discord {
    why: String,
    /// In the expected text and in the actual one.
    places: [Position; 2],
}

fn words_agree(rules: &Rules, wanted: &Scanner, got: &Scanner) -> bool {
    let as_numbers = || Some(rules.numbers_agree(wanted.word.number()?, got.word.number()?));
    wanted.word.equals(&got.word, rules.folds_case()) || (rules.has_tolerance() && as_numbers() == Some(true))
}

/// How the scanners' current words, or the white space before them, differ.
fn mismatch(rules: &Rules, wanted: &Scanner, got: &Scanner) -> Option<Discord> {
    let at_words = |why| Some(Discord { why, places: [wanted.word_at, got.word_at] });
    let at_spaces = |why| Some(Discord { why, places: [wanted.space_at, got.space_at] });
    let words = || (wanted.word.preview(), got.word.preview());
    match (wanted.word.is_empty(), got.word.is_empty()) {
        (false, true) => return at_spaces(format!("the output ends, but `{}` should follow", words().0)),
        (true, false) => return at_words(format!("expected the end of the output, got `{}`", words().1)),
        (true, true) if rules.text == TextRule::Lines => return None,
        _ => {}
    }
    if rules.text == TextRule::Lines && wanted.word_at.line != got.word_at.line {
        let (line, (wanted_word, got_word)) = (wanted.word_at.line.min(got.word_at.line), words());
        let why = match line == wanted.word_at.line {
            true => format!("expected `{wanted_word}`, got the end of the line"),
            false => format!("expected the end of the line, got `{got_word}`"),
        };
        let place = if line == wanted.word_at.line { wanted.word_at } else { got.word_at };
        return Some(Discord { why, places: [place; 2] });
    }
    if !words_agree(rules, wanted, got) {
        return at_words(format!("expected `{}`, got `{}`", words().0, words().1));
    }
    let spacing_is_free = matches!(rules.text, TextRule::Tokens { space_change_sensitive: false, .. });
    if spacing_is_free || wanted.space.equals(&got.space, false) {
        return None;
    }
    let why = format!("expected the white space {:?}, got {:?}", wanted.space.preview(), got.space.preview());
    if rules.text == TextRule::Lines { at_words(why) } else { at_spaces(why) }
}

/// The word at a place, with the rest of its line on both sides.
fn around(text: &Blob, at: Position) -> io::Result<Excerpt> {
    const BYTES: u64 = 8 * excerpt::CHARACTERS as u64 + 8;
    let (mut reader, mut line) = (text.open_at_line(at.line)?, Vec::new());
    let skipped = at.column.saturating_sub(BYTES);
    io::copy(&mut reader.by_ref().take(skipped), &mut io::sink())?;
    reader.take(2 * BYTES).read_until(b'\n', &mut line)?;
    let (lead, rest) = line.split_at(line.len().min((at.column - skipped) as usize));
    let (lead, rest) = (String::from_utf8_lossy(lead), String::from_utf8_lossy(rest.trim_ascii_end()));
    Ok(excerpt::of_text(lead.trim_end_matches('\n'), &rest, rest.find(char::is_whitespace).unwrap_or(rest.len())))
}

fn diff_at(rules: &Rules, expected: (&Blob, Position), actual: (&Blob, Position)) -> io::Result<Option<String>> {
    let context = expected.1.line.min(actual.1.line).min(diff::CONTEXT as u64);
    let (mut wanted, mut got) = (window(rules, expected, context)?, window(rules, actual, context)?);
    if wanted.len() <= 1 && got.len() <= 1 {
        return Ok(None);
    }
    // Earlier lines agreed, though perhaps only within a tolerance, and must not show as changes.
    let agreed = (context as usize).min(wanted.len()).min(got.len());
    wanted[..agreed].clone_from_slice(&got[..agreed]);
    for lines in [&mut wanted, &mut got].into_iter().filter(|_| rules.text != TextRule::Exact) {
        while lines.pop_if(|line| line.is_empty()).is_some() {}
    }
    Ok(diff::first_hunk(&format!("line {}", actual.1.line + 1), &wanted, &got))
}

/// The lines from `context` before a place, each cut to a readable width, the place's own around it.
fn window(rules: &Rules, (text, at): (&Blob, Position), context: u64) -> io::Result<Vec<String>> {
    let mut reader = text.open_at_line(at.line - context)?;
    let mut lines = Vec::new();
    while lines.len() < diff::WINDOW && !reader.fill_buf()?.is_empty() {
        let far_right = lines.len() as u64 == context && at.column > diff::WIDTH as u64 * 3 / 4;
        let mut bytes = Vec::new();
        if far_right {
            io::copy(&mut reader.by_ref().take(at.column - diff::WIDTH as u64 / 2), &mut io::sink())?;
        }
        reader.by_ref().take(4 * diff::WIDTH as u64 + 4).read_until(b'\n', &mut bytes)?;
        if bytes.pop_if(|byte| *byte == b'\n').is_none() {
            reader.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(if rules.text == TextRule::Exact { &bytes } else { bytes.trim_ascii_end() });
        let line = if far_right { format!("…{}", line.trim_start_matches('\u{FFFD}')).into() } else { line };
        lines.push(shorten(&line, diff::WIDTH).into_owned());
    }
    Ok(lines)
}
