//! Reads names that have no fixed form, all together, to find the person in each.
//!
//! The problem, the fillers and what all the names share are taken away. If a listed candidate stands
//! in the rest, it is theirs. Otherwise all of the rest is the person, so that two names never become one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::names::{Name, Role, has_digit, is_among, is_number, is_remark, key};
use super::roster::Roster;

/// Words that are a name only with the number after them.
const COUNTED: &str = "student candidate team group user participant person id";

/// The person in one name.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub person: String,
    /// Where the person stands in the name's text.
    pub bytes: Range<usize>,
    pub doubt: Option<String>,
}

/// The person in each name, if it has one.
pub fn read_together(mut names: Vec<Name>, roster: &Roster) -> Vec<Option<Reading>> {
    free_numbers_that_are_ids(&mut names);
    drop_what_all_share(&mut names, roster);
    let mut readings: Vec<_> = names.iter().map(|name| certainly_listed(name, roster)).collect();
    let claimed: HashSet<usize> = readings.iter().flatten().filter_map(|it| roster.listed(&it.person)).collect();
    let rests: Vec<_> = names.iter().map(rest).collect();
    let present: HashSet<String> = rests.iter().flatten().map(|it| key(&it.person)).collect();
    // For each listed candidate, the longer names in which theirs stands.
    let mut longer: HashMap<usize, HashSet<String>> = HashMap::new();
    for (name, rest) in names.iter().zip(&rests) {
        if let (Some((_, place)), Some(rest)) = (mentions(name, roster).first(), rest) {
            longer.entry(*place).or_default().insert(key(&rest.person));
        }
    }
    for ((name, reading), rest) in names.iter().zip(&mut readings).zip(rests) {
        let (None, Some(mut rest)) = (&reading, rest) else { continue };
        if let [(span, place)] = &mentions(name, roster)[..]
            && !claimed.contains(place)
            && longer.get(place).is_some_and(|names| names.len() == 1)
            && !is_hyphenated(name, span)
        {
            let id = roster.id(*place);
            rest.doubt = Some(format!("`{}` was taken to be {id}, who has no other file", rest.person));
            rest.person = id.to_owned();
        } else if let Some(first) = numbered_upload_of(&rest.person).filter(|it| present.contains(&key(it))) {
            rest.doubt = Some(format!("`{}` was taken to be a later upload by {first}", rest.person));
            rest.bytes.end = rest.bytes.end.min(rest.bytes.start + first.len());
            rest.person = first;
        }
        *reading = Some(rest);
    }
    readings
}

/// In `c_1` the 1 is no problem's number if there is a `c_2` in which the 2 is not.
fn free_numbers_that_are_ids(names: &mut [Name]) {
    let before = |name: &Name, at: usize| at.checked_sub(1).map_or(String::new(), |at| name.words[at].text.clone());
    let mut counted = HashSet::new();
    for name in names.iter() {
        for (at, word) in name.words.iter().enumerate() {
            if word.role == Role::Free && is_number(&word.text) {
                counted.insert((before(name, at), word.text.len().max(2)));
            }
        }
    }
    for name in names {
        for at in 0..name.words.len() {
            let (word, before) = (&name.words[at], before(name, at));
            let is_id = is_among(COUNTED, &before) || counted.contains(&(before, word.text.len().max(2)));
            if word.role == Role::Number && is_number(&word.text) && is_id {
                name.words[at].role = Role::Free;
            }
        }
    }
}

/// Drops a run of words that every name has, and a shared first word such as `cs101`, provided that
/// different people remain. A shared surname is neither, and stays.
fn drop_what_all_share(names: &mut [Name], roster: &Roster) {
    let pieces = |name: &Name| {
        let mut pieces = name.runs();
        let codes = name.runs().into_iter().filter(|run| {
            run.len() > 1 && has_digit(&name.words[run.start].text) && !name.gap_before(run.start + 1).is_empty()
        });
        pieces.extend(codes.map(|run| run.start..run.start + 1));
        pieces
    };
    let Some(first) = names.iter().find(|name| !name.runs().is_empty()).cloned() else { return };
    for shared in pieces(&first).iter().map(|piece| key(first.written(piece))) {
        let mut without = names.to_vec();
        let mut is_everywhere = roster.known(&shared).is_none();
        for name in without.iter_mut().filter(|name| !name.runs().is_empty()) {
            let piece = pieces(name).into_iter().find(|piece| key(name.written(piece)) == shared);
            let is_whole = piece.as_ref().is_some_and(|piece| name.runs().contains(piece));
            is_everywhere &= piece.is_some();
            name.mark(piece.unwrap_or_default(), Role::Filler);
            is_everywhere &= is_whole || name.person().contains(char::is_alphabetic);
        }
        let person = |name: &Name| {
            mentions(name, roster).first().map_or(name.person(), |(_, place)| roster.id(*place).to_owned())
        };
        let people: HashSet<String> = without.iter().map(person).filter(|it| !it.is_empty()).collect();
        if is_everywhere && people.len() > 1 {
            names.clone_from_slice(&without);
        }
    }
}

/// Where listed candidates stand in a name, the likeliest first. A mention inside a longer one does not count.
fn mentions(name: &Name, roster: &Roster) -> Vec<(Range<usize>, usize)> {
    let has_person = !name.person().is_empty();
    let mut found = Vec::new();
    for span in name.spans() {
        let words = &name.words[span.clone()];
        let is_free = words.iter().any(|word| word.role == Role::Free && !(has_person && is_remark(&word.text)));
        if (is_free || name.runs().is_empty())
            && !name.gap_before(span.start).ends_with('(')
            && let Some(place) = roster.listed(name.written(&span))
        {
            found.push((span, place));
        }
    }
    let all = found.clone();
    found.retain(|(span, _)| !all.iter().any(|(it, _)| it != span && it.start <= span.start && span.end <= it.end));
    found
}

/// The listed candidate, if nothing beside their name could make it somebody else's.
fn certainly_listed(name: &Name, roster: &Roster) -> Option<Reading> {
    let found = mentions(name, roster);
    let (span, place) = found.iter().find(|(span, place)| {
        let written = name.written(span);
        let is_theirs = |at: usize| found.iter().any(|(other, owner)| owner == place && other.contains(&at));
        let mut beside = name.runs().into_iter().filter(|run| run.start < span.end && span.start < run.end).flatten();
        let is_code = has_digit(written) && (written.len() > 2 || !is_number(written));
        is_code || beside.all(|at| is_theirs(at) || is_remark(&name.words[at].text))
    })?;
    let other = found.iter().find(|(_, other)| other != place);
    let doubt = other.map(|(_, other)| format!("its name also mentions {}", roster.id(*other)));
    Some(Reading { person: roster.id(*place).to_owned(), bytes: name.bytes(span), doubt })
}

/// As `Ann` is in `Ann-Marie_fib`, where the hyphen is not the separator.
fn is_hyphenated(name: &Name, span: &Range<usize>) -> bool {
    let is_joined =
        |at: usize| name.gap_before(at) == "-" && name.words[at - 1..=at].iter().all(|it| it.role == Role::Free);
    name.text.contains(['_', ' ']) && (is_joined(span.start) || is_joined(span.end))
}

/// All that is left of a name.
fn rest(name: &Name) -> Option<Reading> {
    let mut runs = name.runs();
    if runs.iter().any(|run| !name.is_all_remarks(run)) {
        runs.retain(|run| !name.is_all_remarks(run));
        for run in &mut runs {
            // A remark is written in lower case, and a surname such as New with a capital.
            let is_added = |at: usize| {
                is_remark(&name.words[at].text) && name.written(&(at..at + 1)).starts_with(char::is_lowercase)
            };
            while run.len() > 1 && is_added(run.end - 1) {
                run.end -= 1;
            }
        }
    } else if let Some(number) = runs.iter().find(|run| is_number(&name.words[run.start].text)) {
        runs = vec![number.clone()];
    } else if runs.iter().all(|run| name.written(run).len() > 2 && name.written(run).starts_with(char::is_lowercase)) {
        runs.clear();
    }
    if runs.is_empty() {
        let label = name.words.iter().position(|word| {
            (word.role == Role::Label || is_among("test tester", &word.text)) && has_digit(&word.text)
        })?;
        runs.push(label - usize::from(is_number(&name.words[label].text))..label + 1);
    }
    let parts: Vec<&str> = runs.iter().map(|run| name.written(run)).collect();
    let doubt = (parts.len() > 1).then(|| format!("the person may be `{}`, so both make the id", parts.join("` or `")));
    Some(Reading { person: parts.join(" "), bytes: name.bytes(&runs[0]), doubt })
}

/// `c01` for `c01-2`.
fn numbered_upload_of(person: &str) -> Option<String> {
    let (first, number) = person.rsplit_once(['-', '_', ' '])?;
    let is_upload = is_number(number) && is_remark(number) && !is_among(COUNTED, &key(first));
    is_upload.then(|| first.to_owned())
}
