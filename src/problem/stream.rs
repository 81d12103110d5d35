//! A seeded stream of valid inputs for any problem.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Definition, Fault, Toolbox};
use crate::inputs::{Domain, Random, UNSTATED_SIZE};
use crate::value::Input;

/// Draws in a row that may be invalid before a size is given up.
const ATTEMPTS: usize = 40;

/// Inputs from the problem's generator program, else its game, else its rules.
pub struct InputStream<'a> {
    problem: &'a Definition,
    random: ChaCha8Rng,
    /// Why the latest invalid input was refused.
    refusal: Option<String>,
}

impl<'a> InputStream<'a> {
    /// The stream for `seed`, unless the problem has no way to make inputs or to answer them.
    pub fn new(problem: &'a Definition, seed: u64) -> Result<InputStream<'a>, Fault> {
        let id = &problem.id;
        if problem.reference.is_none() {
            return Err(Fault::Author(format!(
                "{id} has no reference to answer new inputs; name one in problem.toml, as in reference = \"solutions/right.py\""
            )));
        }
        if problem.domain.is_none() && problem.generator.is_none() {
            return Err(Fault::Author(format!(
                "{id} reads plain text, so only a program can make its inputs; name one in problem.toml, as in generator = \"generate.py\""
            )));
        }
        problem.knows_legal_inputs().map_err(Fault::Author)?;
        Ok(InputStream { problem, random: ChaCha8Rng::seed_from_u64(seed), refusal: None })
    }

    /// The size beyond which inputs stop growing.
    pub fn largest_size(&self) -> usize {
        let by_rules = || self.problem.domain.as_ref().map(Domain::largest_size);
        self.problem.game().map(|game| game.largest_size()).or_else(by_rules).unwrap_or(UNSTATED_SIZE)
    }

    /// Whether a size is only the value of a number, so that a large input is no longer than a small one.
    pub fn sizes_are_numbers(&self) -> bool {
        self.problem.domain.as_ref().is_some_and(Domain::sizes_are_numbers)
    }

    /// A valid input of about `size`, if one turns up.
    pub fn next(&mut self, toolbox: &mut Toolbox, size: usize) -> Result<Option<Input>, Fault> {
        for _ in 0..ATTEMPTS {
            let input = match (self.problem.game(), &self.problem.domain) {
                (Some(game), _) if self.problem.generator.is_none() => Input::of(game.generate(&mut self.random, size)),
                (_, Some(domain)) if self.problem.generator.is_none() => {
                    let Some(drawn) = domain.draw(&mut Random::new(self.random.random()), size) else { break };
                    Input::of(drawn)
                }
                // The seed fits a signed 32-bit integer, so a generator in any language can read it.
                _ => toolbox.generate(self.random.random_range(0..1 << 31), size as u64)?,
            };
            match toolbox.validate(&input)? {
                Ok(()) => return Ok(Some(input)),
                Err(why) => {
                    self.refusal =
                        Some(format!("{}: {why}", input.preview(self.problem.signature.as_ref(), 100).trim_end()))
                }
            }
        }
        Ok(None)
    }

    /// The error for a stream that never gave a valid input.
    pub fn barren(&self) -> Fault {
        let remedy = match self.problem.generator {
            Some(_) => "mend the generator",
            None => "name a program that makes valid ones in problem.toml, as in generator = \"generate.py\"",
        };
        let Some(last) = &self.refusal else {
            let id = &self.problem.id;
            return Fault::Author(format!(
                "no input was found that obeys all the rules of {id}; if they do not contradict each other, {remedy}"
            ));
        };
        Fault::Author(format!("no generated input of {} was valid; {remedy}. The last was {last}", self.problem.id))
    }
}

/// The size of input `index` out of `count`, rising from 1 to `largest` along a curve that is steeper
/// for a wider range, so that neither the tiny nor the large inputs crowd out the rest.
pub fn size_at(index: usize, count: usize, largest: usize) -> usize {
    if index + 1 >= count {
        return largest;
    }
    let share = index as f64 / (count - 1) as f64;
    // Only multiplications: `powf` may round differently on another machine, and seeds are shared.
    let steepness = largest.max(10).ilog10();
    1 + (largest.saturating_sub(1) as f64 * (0..steepness).fold(1.0, |power, _| power * share)) as usize
}
