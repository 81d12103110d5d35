//! Where a suite's inputs come from.

use crate::inputs::{Domain, Random, Spread};
use crate::problem::{Fault, InputStream, Problem};
use crate::value::{Input, Signature, Type, Value};

/// The rules, and the problem's own way to make inputs.
pub struct Sources<'a> {
    problem: &'a Problem,
    /// The rules, unless a generator may know of more than they say.
    pub domain: Option<&'a Domain>,
    /// The generator program, else the game, else the rules.
    pub stream: InputStream<'a>,
    pub random: Random,
    pub seed: u64,
    /// The size that the author has asked not to exceed.
    pub max_size: Option<usize>,
    pub largest: usize,
}

impl<'a> Sources<'a> {
    pub fn new(problem: &'a Problem, seed: u64, max_size: Option<usize>) -> Result<Sources<'a>, Fault> {
        let stream = InputStream::new(problem, seed)?;
        let domain = problem.domain.as_ref().filter(|_| problem.generator.is_none() || problem.has_rules_key);
        let largest = max_size.unwrap_or_else(|| stream.largest_size());
        Ok(Sources { problem, domain, stream, random: Random::new(seed), seed, max_size, largest })
    }

    /// Whether the stream gives inputs that the rules alone would not.
    pub fn has_own_generator(&self) -> bool {
        self.problem.generator.is_some() || self.problem.game().is_some()
    }

    /// An input whose arguments are each on a scale of their own, as with small coins and a large amount.
    pub fn mix(&mut self, size: usize) -> Option<Vec<Value>> {
        let domain = self.domain?;
        let draw = |random: &mut Random| {
            let values = 1 << random.within(2, 14);
            domain.draw_in(random, size, Spread::Within(values))
        };
        let (first, second) = (draw(&mut self.random)?, draw(&mut self.random)?);
        let mixed =
            first.iter().zip(second).map(|(own, other)| if self.random.one_in(2) { other } else { own.clone() });
        let mixed = domain.signature().conform_arguments(mixed.collect()).ok();
        Some(mixed.filter(|mixed| domain.check(mixed).is_ok()).unwrap_or(first))
    }

    /// The elements of `given` in a slightly different order, if that turns up. No counting can tell the two apart.
    pub fn rearrange(&mut self, given: &Input) -> Option<Input> {
        let (domain, random) = (self.domain?, &mut self.random);
        let mut arguments = given.arguments().to_vec();
        if random.one_in(2) {
            let which = random.below(arguments.len());
            match arguments.get_mut(which)? {
                Value::Array(items) => swap_two(items, random),
                Value::Str(text) => {
                    let mut characters: Vec<_> = text.chars().collect();
                    swap_two(&mut characters, random);
                    *text = characters.into_iter().collect();
                }
                _ => {}
            }
            let swapped = domain.signature().conform_arguments(arguments).ok();
            if let Some(swapped) = swapped.filter(|it| it != given.arguments() && domain.check(it).is_ok()) {
                return Some(Input::of(swapped));
            }
        }
        let varied = (0..6).filter_map(|_| domain.vary(random, given.arguments()));
        varied.map(Input::of).find(|varied| are_anagrams(varied, given))
    }

    /// `given` with the arrays and strings of `other` put into its own. That often keeps a rare property, as with
    /// balanced brackets or palindromes, where a longer input that is drawn at random would hardly ever have it.
    pub fn splice(&mut self, given: &Input, other: &Input) -> Option<Input> {
        let (domain, Signature::Function(function)) = (self.domain?, self.problem.signature.as_ref()?) else {
            return None;
        };
        let (mut arguments, place) = (given.arguments().to_vec(), self.random.below(1 << 16));
        for ((argument, other), param) in arguments.iter_mut().zip(other.arguments()).zip(&function.params) {
            match (argument, other, &param.ty) {
                (Value::Array(items), Value::Array(more), Type::Array(_) | Type::List) => {
                    let at = place % (items.len() + 1);
                    items.splice(at..at, more.iter().cloned());
                }
                (Value::Str(text), Value::Str(more), Type::String) => {
                    let at = text.char_indices().nth(place % (text.chars().count() + 1));
                    text.insert_str(at.map_or(text.len(), |(at, _)| at), more);
                }
                _ => {}
            }
        }
        let arguments = domain.signature().conform_arguments(arguments).ok()?;
        domain.check(&arguments).is_ok().then_some(Input::of(arguments))
    }
}

/// Mostly two that lie close together, since a far swap spoils so much that any solution notices.
fn swap_two<T>(items: &mut [T], random: &mut Random) {
    if items.len() > 1 {
        let farthest = if random.one_in(4) { items.len() - 1 } else { 3.min(items.len() - 1) };
        let distance = random.within(1, farthest);
        let first = random.below(items.len() - distance);
        items.swap(first, first + distance);
    }
}

fn are_anagrams(a: &Input, b: &Input) -> bool {
    let sorted = |input: &Input| {
        let mut bytes: Vec<_> = input.arguments().iter().flat_map(|value| value.to_string().into_bytes()).collect();
        bytes.sort_unstable();
        bytes
    };
    sorted(a) == sorted(b)
}
