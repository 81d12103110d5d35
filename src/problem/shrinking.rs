//! Making an input of any problem simpler: by its game, by its rules, or as plain text.

use super::Definition;
use crate::inputs::{Candidates, Simplifier, Trial, minimise, simpler_text};
use crate::value::Input;

impl Definition {
    /// Makes `input` as simple as `attempt` lets it. Each candidate has passed [`Definition::validate`], and comes only
    /// once. Validators are for `attempt` to ask. Returns false if it stopped while simpler ones were left to try.
    pub fn shrink<E>(&self, input: &mut Input, attempt: impl FnMut(&Input) -> Result<Trial, E>) -> Result<bool, E> {
        minimise(input, self, attempt)
    }
}

impl Simplifier<Input> for Definition {
    fn candidates<'a>(&'a self, given: &'a Input) -> Candidates<'a, Input> {
        match (self.game(), &self.domain) {
            (Some(game), _) => Box::new(game.shrink(given.arguments()).map(Input::of)),
            (None, Some(domain)) => Box::new(domain.candidates(given.arguments()).map(Input::of)),
            (None, None) => Box::new(
                given.to_stdin().to_text().into_iter().flat_map(simpler_text).map(|text| Input::Text(text.into())),
            ),
        }
    }

    fn settle(&self, candidate: Input) -> Option<(Input, String)> {
        let input = match (&self.domain, candidate) {
            (Some(domain), Input::Arguments(arguments)) if self.game().is_none() => {
                Input::of(domain.settle(arguments.to_vec())?)
            }
            (_, other) => self.validate(&other).ok().map(|()| other)?,
        };
        let hash = input.fingerprint().ok()?;
        Some((input, hash))
    }

    fn size(&self, input: &Input) -> u64 {
        // A number's size is its value, which costs nothing to hold.
        if self.domain.as_ref().is_some_and(|domain| domain.sizes_are_numbers()) { 1 } else { self.size_of(input) }
    }
}
