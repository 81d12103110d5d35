//! A problem as a page states it: its text, its examples, its rules, and which answers are right.
//!
//! `import` reads the page from a file, and `new` puts one together from its flags.

mod answers;
mod claims;
mod layout;
mod namings;
mod powers;
mod prose;
mod rules;
mod skeleton;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{bail, ensure};
use toml_edit::value;

use super::add::{NewCase, to_toml};
use super::making::{Content, Draft, SAMPLES, Solution};
use super::scaffold;
use super::stating::{Description, Evidence, Stated};
use crate::files::File;
use crate::language::Languages;
use crate::outcome::Verdict;
use crate::problem::read_example;
use crate::value::{Answer, Signature};
use answers::Comparison;
pub use layout::Page;
use rules::{MOST_RULES, Rules};

/// Where a page is from, which decides what may be missing from it.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// It must have a function and an example. Further examples that cannot be read are listed.
    Pasted,
    /// It may have neither, and a mistake in an example is an error.
    Typed,
}

/// The problem that `page` states.
pub fn draft(languages: &Languages, page: &Page, origin: Origin, description: &Description) -> anyhow::Result<Draft> {
    ensure!(page.constraints.len() <= MOST_RULES, "it has more than {MOST_RULES} lines of constraints");
    let mut draft = Draft::default();
    (draft.name, draft.title) = (page.title.clone(), page.title.clone());
    (draft.aliases, draft.difficulty) = (Vec::from_iter(page.number.clone()), page.difficulty.clone());
    (draft.time, draft.memory_mib, draft.has_language_factors) = (Some(Duration::from_secs(1)), Some(256), true);
    draft.statement = page.statement(&[]);
    add_references(&mut draft, &description.references);

    let is_function = origin == Origin::Pasted || description.is_of_a_function(languages, &example_texts(page));
    let stated = is_function.then(|| state(languages, page, description)).transpose().map_err(anyhow::Error::msg)?;
    let signature = stated.as_ref().map(|stated| stated.signature.clone());
    let samples = samples(page, origin, signature.as_ref(), &mut draft)?;
    let sample_file = match samples[..] {
        [] => scaffold::placeholder_file(signature.as_ref(), draft.reference.is_none())?,
        _ => to_toml(&samples, signature.as_ref())?,
    };
    draft.has_placeholder = samples.is_empty();
    draft.files.push((SAMPLES.to_owned(), Content::Text(sample_file)));
    let Some(Stated { signature, toml, supplier, notes, may_need_64_bits }) = stated else {
        ensure!(page.constraints.is_empty(), "--rule is for a function or a class; give its --signature");
        return Ok(draft);
    };
    (draft.signature, draft.may_need_64_bits) = (toml, may_need_64_bits);
    draft.notes.extend(notes);
    draft.files.extend(supplier.map(|File { name, bytes }| (name, Content::Bytes(bytes))));
    add_rules(&mut draft, page, &signature, &samples);
    add_comparison(&mut draft, page, &signature, &samples);
    Ok(draft)
}

fn example_texts(page: &Page) -> Vec<String> {
    page.examples.iter().map(|(_, text)| text.clone()).collect()
}

fn state(languages: &Languages, page: &Page, description: &Description) -> Result<Stated, String> {
    let (examples, prose) = (example_texts(page), page.text.concat());
    let evidence = Evidence::new(&examples, if page.task.is_empty() { "" } else { &prose });
    let constraints: Vec<String> = page.constraints.iter().map(|readings| readings[0].clone()).collect();
    description.state(languages, &evidence, |signature| {
        let namings = namings::namings(&page.task, &constraints.join("\n"), signature);
        namings.into_iter().flat_map(|claim| claim.choices).flatten().chain(constraints.clone()).collect()
    })
}

/// The first is the problem's reference, and all are declared to be right.
fn add_references(draft: &mut Draft, references: &[File]) {
    let mut taken = HashSet::new();
    for File { name, bytes } in references {
        let (mut path, mut number) = (format!("solutions/{name}"), 1);
        while !taken.insert(path.to_lowercase()) {
            number += 1;
            path = format!("solutions/{number}-{name}");
        }
        draft.reference.get_or_insert(path.clone());
        draft.files.push((path.clone(), Content::Bytes(bytes.clone())));
        draft.solutions.push(Solution { path, verdicts: vec![Verdict::Accepted], bounds_time: false });
    }
}

fn samples(
    page: &Page,
    origin: Origin,
    signature: Option<&Signature>,
    draft: &mut Draft,
) -> anyhow::Result<Vec<NewCase>> {
    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for (place, text) in &page.examples {
        let read = read_example(text, signature).map_err(|why| format!("{place}: {why}")).and_then(|read| match read {
            (_, None) if draft.reference.is_none() => Err(format!("{place} needs its `Output:`, or give --reference")),
            read => Ok(read),
        });
        match read {
            Ok((input, expected)) if seen.insert(input.fingerprint()?) => {
                cases.push(NewCase { name: Some(format!("example-{}", cases.len() + 1)), input, expected });
            }
            Ok(_) => {}
            Err(why) if origin == Origin::Typed => bail!(why),
            Err(why) => draft.left_out.push(why),
        }
    }
    match (&cases[..], draft.left_out.first()) {
        ([], None) if origin == Origin::Pasted => bail!("it has no `Input` line that an `Output` line follows"),
        ([], Some(why)) => bail!("no example fits the signature; {why}"),
        _ => Ok(cases),
    }
}

fn add_rules(draft: &mut Draft, page: &Page, signature: &Signature, samples: &[NewCase]) {
    let arguments: Vec<_> = samples.iter().map(|case| case.input.arguments()).collect();
    let Rules { lines, understood, constraints, mut unsettled } = Rules::on(page, signature, &arguments);
    if !unsettled.is_empty() {
        let quoted: Vec<&str> = unsettled.iter().map(|(line, _)| line.as_str()).collect();
        draft.files.push((skeleton::VALIDATOR.to_owned(), Content::Text(skeleton::validator(signature, &quoted))));
        draft.validator = Some(skeleton::VALIDATOR.to_owned());
    }
    // What a statement says in passing is not all that holds.
    if constraints.is_empty() && !lines.is_empty() {
        let why = "the page has no constraints; add the bounds to `rules`";
        unsettled.push(("How large may the input be?".to_owned(), why.to_owned()));
    }
    draft.statement = page.statement(&constraints);
    draft.rules = (!lines.is_empty()).then_some(lines);
    (draft.understood, draft.unsettled) = (understood, unsettled);
}

fn add_comparison(draft: &mut Draft, page: &Page, signature: &Signature, samples: &[NewCase]) {
    let expected = samples.iter().flat_map(|case| &case.expected);
    let answers: Vec<_> = expected.filter_map(Answer::value).collect();
    let Comparison { order, tolerance, several } = Comparison::on(page, signature, &answers);
    if let Some(sentence) = several {
        draft.files.push((skeleton::CHECKER.to_owned(), Content::Text(skeleton::checker(signature, &sentence))));
        draft.compare["checker"] = value(skeleton::CHECKER);
        let why = "several answers are right, and only a checker can tell which; until it can, another answer than the expected one gets no score";
        return draft.unsettled.push((sentence, why.to_owned()));
    }
    if let Some((word, sentence)) = order {
        draft.compare["order"] = value(word);
        draft.notes.push(format!("`order` is \"{word}\", since the page says: {sentence}"));
    }
    if let Some(tolerance) = tolerance {
        draft.compare["float_tolerance"] = value(tolerance);
        draft.notes.push(format!("`float_tolerance` is {tolerance:e}, as the page says"));
    }
}
