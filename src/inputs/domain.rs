//! A signature with its rules: the one face of all that is known about a problem's inputs.

use std::sync::OnceLock;

use super::make::{Maker, Plan, Shape, Smallest, Spread};
use super::random::Random;
use super::read::{Understood, read};
use super::rules::{Cmp, Expr, Keys, Layout, Part, Pool, Rule, Rulebook, Test, Wording};
use super::shrink::{Candidates, candidates, settled};
use crate::value::{Signature, Value};

/// The legal inputs of a function or a class. An input is its canonical arguments, and every one that is handed out
/// has passed [`Domain::check`].
#[derive(Debug, Clone)]
pub struct Domain {
    book: Rulebook,
    /// Most commands only check inputs, and never need it.
    plan: OnceLock<Plan>,
}

impl Domain {
    /// The inputs that obey those of the `lines` that can be read, and what became of each line.
    pub fn read(signature: &Signature, lines: &[impl AsRef<str>]) -> (Domain, Vec<Understood>) {
        let (domain, understood, _) = Domain::read_with_keys(signature, lines, &[]);
        (domain, understood)
    }

    /// The same with the `keys` of each parameter: of the function or the constructor, then of each method. The last
    /// of the results is what those come to.
    pub fn read_with_keys(
        signature: &Signature,
        lines: &[impl AsRef<str>],
        keys: &[Vec<Keys>],
    ) -> (Domain, Vec<Understood>, Vec<String>) {
        let (layout, mut keyed) = (Layout::new(signature), Vec::new());
        for (call, keys) in keys.iter().enumerate() {
            keyed.extend(keys.iter().enumerate().flat_map(|(param, keys)| keys.rules(&layout, call, param, 0)));
        }
        let (rules, understood) = read(&layout, &keyed, &lines.iter().map(AsRef::as_ref).collect::<Vec<_>>());
        let clauses = Wording(&layout).clauses(&keyed);
        (Domain::of(layout, rules), understood, clauses)
    }

    fn of(layout: Layout, rules: Vec<Rule>) -> Domain {
        Domain { book: Rulebook::new(layout, rules), plan: OnceLock::new() }
    }

    fn maker(&self) -> Maker<'_> {
        Maker { book: &self.book, plan: self.plan.get_or_init(|| Plan::new(&self.book)) }
    }

    pub fn signature(&self) -> &Signature {
        &self.book.layout.signature
    }

    /// Which rule the arguments break, if any.
    pub fn check(&self, arguments: &[Value]) -> Result<(), String> {
        self.book.check(arguments)
    }

    pub fn has_rules_on_answer(&self) -> bool {
        !self.book.on_answer.is_empty()
    }

    /// Which rule on the answer, such as that it fits in 32 bits, is broken, if any.
    pub fn check_answer(&self, arguments: &[Value], answer: &Value) -> Result<(), String> {
        self.book.check_answer(arguments, answer)
    }

    /// Whether a rule says that methods are only called when they can succeed. Only the reference can tell when that
    /// is, so the caller must drop the calls on which it throws.
    pub fn has_call_preconditions(&self) -> bool {
        self.book.rules.iter().any(|rule| matches!(rule, Rule::Guarded(_)))
    }

    /// The methods that such rules name.
    pub fn guarded_methods(&self) -> Vec<String> {
        let named =
            self.book.rules.iter().flat_map(|rule| if let Rule::Guarded(methods) = rule { &methods[..] } else { &[] });
        named.map(|method| self.book.layout.call_name(*method).to_owned()).collect()
    }

    /// The parameters, of any method, whose stated bounds reach beyond 2^31.
    pub fn wide_parameters(&self) -> Vec<String> {
        let plan = self.maker().plan;
        let is_wide = |pool: &Pool| {
            (pool.has_ceiling() && pool.greatest() > 1 << 31) || (pool.has_floor() && pool.least() < -(1 << 31))
        };
        let wide = plan.sites.all.iter().zip(&plan.pools).filter(|(site, pool)| site.is_integer() && is_wide(pool));
        let mut names: Vec<_> = wide.map(|(site, _)| self.book.layout.slots[site.slot].name.clone()).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The size beyond which inputs stop growing: the most elements, characters, nodes, cells or calls, or where
    /// nothing has a length the greatest number.
    pub fn largest_size(&self) -> usize {
        self.maker().largest_size()
    }

    /// Whether a size is only the value of a number, so that a large input is no longer than a small one.
    pub fn sizes_are_numbers(&self) -> bool {
        self.maker().plan.sizes_are_numbers
    }

    /// An input of about `size`, in any style, if one turns up.
    pub fn draw(&self, random: &mut Random, size: usize) -> Option<Vec<Value>> {
        self.maker().draw(random, size, None)
    }

    /// The same with values from this `spread`.
    pub fn draw_in(&self, random: &mut Random, size: usize, spread: Spread) -> Option<Vec<Value>> {
        self.maker().draw(random, size, Some(spread))
    }

    /// Up to `most` inputs: all with the shortest lists and the simplest values, then all with a little more.
    pub fn smallest(&self, most: usize) -> Smallest {
        self.maker().smallest(most)
    }

    /// Small inputs in which each number and element, and each length of up to 100, meets each of its bounds.
    pub fn at_bounds(&self, random: &mut Random) -> Vec<Vec<Value>> {
        self.maker().at_bounds(random)
    }

    /// The shapes of large inputs that make sense here, the most telling first.
    pub fn shapes(&self) -> Vec<Shape> {
        self.maker().shapes()
    }

    /// An input of this shape, as near to `size` as the rules allow. It is the same on every machine.
    pub fn large(&self, shape: Shape, size: usize, seed: u64) -> Option<Vec<Value>> {
        self.maker().large(shape, size, seed, None)
    }

    /// A large input in which only the `growing` parameters, or a class's calls, have the size. All else stays small.
    pub fn grown(&self, shape: Shape, size: usize, growing: &[usize]) -> Option<Vec<Value>> {
        self.maker().large(shape, size, size as u64, Some(growing))
    }

    /// The greatest length or value that the rules state for a function's parameter, or for a class the most calls.
    pub fn ceiling(&self, param: usize) -> Option<u64> {
        let maker = self.maker();
        if self.book.layout.is_class() {
            return maker.most_calls().map(|most| most as u64);
        }
        let pool = &maker.plan.pools[*maker.plan.sites.roots.get(*self.book.layout.slots_of(0, param).first()?)?];
        pool.has_ceiling().then(|| u64::try_from(pool.greatest().max(1)).unwrap_or(u64::MAX))
    }

    /// The same rules without the numbers that keep the `growing` parameters, and what is tied to them, from growing.
    pub fn stretched(&self, growing: &[usize]) -> Domain {
        let (layout, plan) = (&self.book.layout, self.maker().plan);
        let is_size = |part: Part| match part {
            Part::Length(place) => {
                place.path.is_empty() || (place.index_count() == 0 && growing.contains(&layout.slots[place.slot].param))
            }
            Part::Item(place) if place.path.is_empty() => {
                growing.contains(&layout.slots[place.slot].param) || plan.is_count(plan.sites.roots[place.slot])
            }
            _ => false,
        };
        let is_limit = |rule: &Rule| match rule.test() {
            Some(Test::Compare(Expr::Over(_, inner), Cmp::Less | Cmp::AtMost, Expr::Int(_))) => {
                matches!(**inner, Expr::Length(_))
            }
            Some(Test::Compare(size, Cmp::Less | Cmp::AtMost, Expr::Int(_))) => {
                size.mentions().into_iter().all(|(part, _)| is_size(part))
            }
            _ => matches!(rule, Rule::Calls { .. }),
        };
        Domain::of(layout.clone(), self.book.rules.iter().filter(|rule| !is_limit(rule)).cloned().collect())
    }

    /// Another input that is a small change away from `given`, if one turns up.
    pub fn vary(&self, random: &mut Random, given: &[Value]) -> Option<Vec<Value>> {
        self.maker().vary(random, given)
    }

    /// What is one step simpler than `given`, the boldest steps first. Each has yet to go through [`Domain::settle`].
    pub fn candidates<'a>(&'a self, given: &'a [Value]) -> Candidates<'a, Vec<Value>> {
        candidates(&self.book, given)
    }

    /// The legal input that a candidate comes to once what depends on its change has followed, if there is one.
    pub fn settle(&self, candidate: Vec<Value>) -> Option<Vec<Value>> {
        settled(&self.book, candidate)
    }
}
