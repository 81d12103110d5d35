//! The kinds of input that can be asked for.

use std::collections::HashSet;

use super::builder::Builder;
use super::odometer::Odometer;
use super::plan::{MOST_ELEMENTS, Plan, UNSTATED_SIZE};
use super::style::{Level, Pattern, Pin, Shape, Spread, Style};
use crate::inputs::random::Random;
use crate::inputs::rules::{Property, Rule, Rulebook, Test};
use crate::value::{Input, Notation, Role, Type, Value};

/// The longest list, and how many values an element takes, in each round of going through the smallest inputs.
const STAGES: [(usize, usize); 15] = [
    (0, 1),
    (1, 3),
    (2, 2),
    (2, 3),
    (3, 2),
    (3, 3),
    (4, 2),
    (2, 5),
    (4, 3),
    (5, 2),
    (3, 5),
    (6, 2),
    (5, 4),
    (8, 2),
    (12, 1000),
];

/// The smallest inputs.
pub struct Smallest {
    pub inputs: Vec<Vec<Value>>,
    /// Whether there are no other legal ones.
    pub is_whole: bool,
}

/// Makes inputs by some rules.
#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub book: &'a Rulebook,
    pub plan: &'a Plan,
}

/// A text that is the same for equal inputs.
fn spelt(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| format!("{argument}\n")).collect()
}

impl Maker<'_> {
    /// The size beyond which inputs stop growing.
    pub fn largest_size(self) -> usize {
        let is_argument = |(slot, _): &(usize, &usize)| self.book.layout.slots[*slot].call == 0;
        let roots = self.plan.sites.roots.iter().enumerate().filter(is_argument);
        let largest = roots.filter_map(|(_, root)| self.plan.largest_size(*root)).max();
        let calls = self.book.layout.is_class().then(|| self.most_calls().unwrap_or(UNSTATED_SIZE));
        largest.max(calls).unwrap_or(UNSTATED_SIZE).max(1)
    }

    pub fn most_calls(self) -> Option<usize> {
        let most =
            |rule: &Rule| if let Rule::Calls { most, .. } = rule { Some(MOST_ELEMENTS.min(*most)) } else { None };
        self.book.rules.iter().filter_map(most).max()
    }

    /// The first legal input of a few attempts, each in a style of its own.
    fn attempt(
        self,
        random: &mut Random,
        size: usize,
        style: impl Fn(&mut Random, usize) -> Style,
    ) -> Option<Vec<Value>> {
        let size = if self.plan.sizes_are_numbers { size } else { size.min(1 << 22) };
        let attempts = match size {
            _ if self.plan.sizes_are_numbers => 30,
            ..=50 => 30,
            51..=2000 => 8,
            _ => 3,
        };
        (0..attempts).find_map(|_| {
            let style = style(random, size);
            Builder::new(self.book, self.plan, random, style).build()
        })
    }

    pub fn draw(self, random: &mut Random, size: usize, spread: Option<Spread>) -> Option<Vec<Value>> {
        self.attempt(random, size, |random, size| {
            let spread = spread.unwrap_or_else(|| Spread::any(random, size));
            Style::drawn(random, size, spread)
        })
    }

    pub fn large(self, shape: Shape, size: usize, seed: u64, growing: Option<&[usize]>) -> Option<Vec<Value>> {
        let style =
            |_: &mut Random, size| Style { growing: growing.map(<[usize]>::to_vec), ..Style::large(shape, size) };
        self.attempt(&mut Random::new(seed), size, style)
    }

    pub fn vary(self, random: &mut Random, given: &[Value]) -> Option<Vec<Value>> {
        let size = Input::of(given.to_vec()).size(Some(&self.book.layout.signature)).min(1 << 22) as usize;
        let style = Style::plain(size + 2, Spread::Within(6));
        (0..if size > 2000 { 3 } else { 20 })
            .find_map(|_| Builder::new(self.book, self.plan, random, style.clone()).vary(given))
    }

    pub fn smallest(self, most: usize) -> Smallest {
        let numbers = (1..=most.max(1).ilog2() + 2).map(|bits| (0, 1 << bits));
        let stages: Vec<_> = if self.plan.sizes_are_numbers { numbers.collect() } else { STAGES.to_vec() };
        let (mut seen, mut inputs, mut attempts) =
            (HashSet::new(), Vec::new(), most.saturating_mul(6).saturating_add(100));
        for (length, values) in stages {
            let (mut odometer, mut is_done, first) = (Odometer::new(length, values), false, inputs.len());
            while !is_done && attempts > 0 && inputs.len() <= most {
                let (random, style) =
                    (&mut Random::new(inputs.len() as u64), Style::plain(length, Spread::Within(values as u64)));
                let made =
                    Builder { odometer: Some(&mut odometer), ..Builder::new(self.book, self.plan, random, style) }
                        .build();
                inputs.extend(made.filter(|input| seen.insert(spelt(input))));
                (is_done, attempts) = (!odometer.advance(), attempts - 1);
            }
            inputs[first..].sort_by_cached_key(|input: &Vec<Value>| spelt(input).len());
            if is_done && !odometer.is_cut && inputs.len() <= most {
                return Smallest { inputs, is_whole: true };
            }
        }
        inputs.truncate(most);
        Smallest { inputs, is_whole: false }
    }

    pub fn at_bounds(self, random: &mut Random) -> Vec<Vec<Value>> {
        let (plan, mut styles) = (self.plan, Vec::new());
        let small = |pin| Style { pin: Some(pin), ..Style::plain(4, Spread::Within(4)) };
        for (site, own) in plan.sites.all.iter().enumerate() {
            let (pool, is_calls) =
                (&plan.pools[site], own.steps.is_empty() && self.book.layout.slots[own.slot].call > 0);
            let ends = [(false, pool.has_floor()), (true, pool.has_ceiling())].into_iter();
            for (is_high, _) in ends.filter(|(_, is_stated)| *is_stated && pool.size() > 1 && !is_calls) {
                styles.extend([true, false].map(|leads| small(Pin { site, is_high, leads })));
            }
        }
        // Sums and products overflow when everything is at an end at once.
        for pattern in [Pattern::Greatest, Pattern::Least, Pattern::Extremes] {
            let size = if plan.sizes_are_numbers { self.largest_size() } else { 6 };
            styles.extend([Level::Low, Level::High].map(|level| Style::large(Shape { pattern, level }, size)));
        }
        let mut seen = HashSet::new();
        let made = styles.into_iter().filter_map(|style| self.attempt(random, style.size, |_, _| style.clone()));
        made.filter(|input| seen.insert(spelt(input))).collect()
    }

    pub fn shapes(self) -> Vec<Shape> {
        use Pattern::*;
        let (layout, plan) = (&self.book.layout, self.plan);
        let slots = || 0..layout.inputs;
        let has_nodes =
            |notation| slots().any(|slot| layout.slots[slot].node().is_some_and(|node| node.notation == notation));
        let has_parents =
            self.book.rules.iter().any(|rule| matches!(rule.test(), Some(Test::Has(_, Property::Parents))));
        let has_edges = slots().any(|slot| layout.slots[slot].call == 0 && plan.holds_edges(slot));
        let branches = has_parents || has_edges || has_nodes(Notation::NAry) || has_nodes(Notation::Graph);
        let has_rows = slots().any(|slot| layout.slots[slot].call == 0 && plan.width(plan.sites.roots[slot]).is_some());
        let is_free = |slot: &usize| {
            let (site, held) = (plan.sites.roots[*slot], &layout.slots[*slot]);
            let is_position = layout.params(held.call)[held.param].role != Role::Passed;
            matches!(held.ty, Type::Int | Type::Long) && (is_position || !plan.traits[site].is_ceiling)
        };
        let others = slots().filter(is_free).count().saturating_sub(usize::from(plan.sizes_are_numbers));
        let kinds: [(bool, &[Pattern]); 8] = [
            (true, &[Random]),
            (plan.sizes_are_numbers, &[Greatest]),
            (layout.is_class(), &[Runs]),
            (has_nodes(Notation::Tree) || branches, &[Chain, Balanced]),
            (branches, &[Star]),
            (has_rows, &[Tall]),
            (!plan.sizes_are_numbers, &[Sorted, Equal, Reversed, Few, Greatest, Zigzag, Extremes, Least]),
            (has_rows, &[Wide]),
        ];
        let patterns: Vec<_> =
            kinds.into_iter().filter(|(suits, _)| *suits).flat_map(|(_, patterns)| patterns.to_vec()).collect();
        let at = |level| move |pattern: &Pattern| Shape { pattern: *pattern, level };
        let levelled =
            patterns.iter().filter(|it| others > 0 && matches!(it, Random | Chain | Sorted | Equal | Greatest));
        let ends = levelled.flat_map(|pattern| [Level::High, Level::Low].map(|level| at(level)(pattern)));
        patterns.iter().map(at(Level::Middle)).chain(ends).collect()
    }
}
