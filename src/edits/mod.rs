//! Small changes to source, on its tokens. Applied to a reference they test a suite; applied to a submission, they
//! mend it.
//!
//! Nothing here parses a language: an edit is a guess from tokens, some well-known keywords and the adapter's
//! [`Idioms`](crate::language::Idioms), and the compiler and the cases decide what it is worth. Each has a *cost*,
//! which is the higher the less often people make that mistake. [`Variants`] builds and runs them.

mod clue;
mod edit;
mod expressions;
mod layout;
mod names;
mod packs;
mod punctuation;
mod soundness;
mod statements;
mod swaps;
mod terms;
#[cfg(test)]
mod tests;
mod unbalanced;
mod unknown;
mod variables;
mod variants;
mod weave;

use clue::Clue;
pub use edit::Edit;
use edit::{Found, Kind};
use layout::{Layout, Statement};
use variables::Variables;
pub use variants::{Fate, Variants};

use crate::language::{Source, is_among};
use crate::runner::Code;
use crate::text::nearest;
use crate::value::Signature;

/// What an edit gains on a line that a trace names.
const POINTED_AT: u32 = 14;
/// What an edit loses outside a loop that may be the endless one.
const OUTSIDE_THE_LOOP: u32 = 30;
/// What an edit that is no repair loses where code does not build.
const UNLIKELY_TO_BUILD: u32 = 30;

/// Mistakes that a person might make in right `code`, the likeliest first.
pub fn for_testing(code: &Code) -> Vec<Edit> {
    let Some(layout) = Layout::of(code) else { return Vec::new() };
    let mut found = behaviour(&layout, &Variables::of(&layout));
    found.edits.retain(|edit| edit.kind == Kind::Mistake);
    found.ranked()
}

/// Edits that may mend `code`, which builds, the likeliest first. `failure` is the message of a case that it fails.
pub fn for_mending(code: &Code, failure: &str) -> Vec<Edit> {
    let Some(layout) = Layout::of(code) else { return Vec::new() };
    let (variables, clue) = (Variables::of(&layout), Clue::read(code, failure));
    let mut found = behaviour(&layout, &variables);
    found.repeat_everywhere(&layout);
    for edit in found.edits.iter_mut().filter(|edit| !clue.lines.contains(&edit.line)) {
        edit.cost += if clue.lines.is_empty() { 0 } else { POINTED_AT };
    }
    unknown::add(&layout, &variables, &clue, &mut found);
    found.ranked()
}

/// Like [`for_mending`], for `code` that never ends. `failure` may name the line that was running.
pub fn for_ending(code: &Code, failure: &str) -> Vec<Edit> {
    let Some(layout) = Layout::of(code) else { return Vec::new() };
    let (mut found, running) = (behaviour(&layout, &Variables::of(&layout)), code.lines_named_in(failure));
    found.repeat_everywhere(&layout);
    let is_loop =
        |statement: &&Statement| statement.is_header && is_among(layout.at(statement.tokens.start), "while for loop");
    let lines = |header: &Statement| layout.line(header.tokens.start)..=layout.line(layout.body(header).end - 1);
    let mut loops: Vec<_> = layout.statements.iter().filter(is_loop).map(lines).collect();
    loops.retain(|lines| running.iter().all(|line| lines.contains(line)));
    for edit in found.edits.iter_mut().filter(|edit| !loops.iter().any(|lines| lines.contains(&edit.line))) {
        edit.cost += OUTSIDE_THE_LOOP;
    }
    found.ranked()
}

/// Edits that may answer the first error in a compiler's `complaint` about `code`, the likeliest first.
pub fn for_building(code: &Code, complaint: &str) -> Vec<Edit> {
    let Some(layout) = Layout::of(code) else { return Vec::new() };
    let (variables, clue) = (Variables::of(&layout), Clue::read(code, complaint).first_error());
    let mut found = behaviour(&layout, &variables);
    found.repeat_everywhere(&layout);
    found.edits.retain(|edit| clue.lines.contains(&edit.line) || edit.kind == Kind::Omission);
    for edit in found.edits.iter_mut().filter(|edit| edit.kind != Kind::Slip) {
        edit.cost += UNLIKELY_TO_BUILD;
    }
    unknown::add(&layout, &variables, &clue, &mut found);
    punctuation::add(&layout, &variables, &clue, &mut found);
    soundness::sift(&layout, found.ranked())
}

/// The edit that gives a misspelt function or class the name that `signature` asks for, if `code` lacks that.
pub fn for_naming(code: &Code, signature: Option<&Signature>) -> Vec<Edit> {
    let (Some(layout), Some(signature)) = (Layout::of(code).filter(|_| code.is_function()), signature) else {
        return Vec::new();
    };
    let (adapter, source) = (code.language.adapter(), Source { text: code.text(), stem: "", helpers: &[] });
    let (defined, mut found) = (adapter.defined_names(source), Found::in_text(code.text()));
    let near = nearest(signature.name(), defined.iter().map(String::as_str));
    if let Some(near) = near.filter(|_| !adapter.inspect(source, signature).defines_signature) {
        let places = layout.tokens().filter(|token| layout.at(*token) == near);
        found.add(Kind::Slip, 0, places.map(|token| (layout.span_of(token), signature.name().to_owned())).collect());
    }
    found.ranked()
}

/// The edits that change what code does.
fn behaviour<'a>(layout: &Layout<'a>, variables: &Variables) -> Found<'a> {
    let mut found = Found::in_text(layout.text);
    swaps::add(layout, variables, &mut found);
    terms::add(layout, &mut found);
    names::add(layout, variables, &mut found);
    statements::add(layout, variables, &mut found);
    found
}
