//! Random arguments from types and declared constraints alone.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::domain::{Call, Domain, LETTERS, MOST_ELEMENTS, double_range, int_range};
use super::{nodes, related};
use crate::compare::total_order;
use crate::problem::Constraints;
use crate::value::{Holds, NodeType, Notation, Type, Value};

/// About the most elements or characters in one field of a node.
const FIELD_ROOM: usize = 5;

/// Arguments whose lengths, or if there are none whose numbers, reach about `size`. They keep to
/// the constraints where those can be met.
pub fn arguments(random: &mut impl Rng, domain: &Domain, size: usize) -> Vec<Value> {
    let (first, size) = (&domain.calls[0], size.max(1));
    let at_limit = size >= domain.largest_size();
    // The arguments share one spread, so that a target is likely to be among the values.
    let spread = match random.random_range(0..4) {
        _ if !domain.is_class && !first.has_lengths() => Spread::Near(size),
        0 => Spread::Near(size.isqrt()),
        1 if size > 2 || at_limit => Spread::Whole,
        _ if domain.is_class => Spread::Near(random.random_range(1..=size.isqrt() + 1)),
        _ => Spread::Near(size.saturating_mul(2)),
    };
    let size = size.min(MOST_ELEMENTS);
    if !domain.is_class {
        // The longest input is a case worth having; a short limit is reached by chance.
        return call_arguments(random, first, spread, if at_limit && size > 4 { size } else { size / 2 }..=size);
    }
    let mut calls = vec![first];
    calls.extend((0..size).filter_map(|_| domain.calls[1..].choose(random)));
    let names = calls.iter().map(|call| Value::Str(call.name.clone())).collect();
    let lists = calls.iter().map(|call| Value::Array(call_arguments(random, call, spread, 0..=size.isqrt().min(10))));
    vec![Value::Array(names), Value::Array(lists.collect())]
}

fn call_arguments<R: Rng>(random: &mut R, call: &Call, spread: Spread, lengths: RangeInclusive<usize>) -> Vec<Value> {
    let length = |random: &mut R| random.random_range(lengths.clone());
    let shared_length = random.random_bool(0.5).then(|| length(random));
    let argument = |(ty, constraints): &(Type, Constraints)| {
        let length = shared_length.unwrap_or_else(|| length(random));
        Maker::new(random, constraints, spread, length).value(ty, 0, MOST_ELEMENTS)
    };
    let mut arguments: Vec<_> = call.params.iter().map(argument).collect();
    related::fit(random, call, &mut arguments);
    arguments
}

/// Where numbers and characters are drawn from.
#[derive(Clone, Copy)]
enum Spread {
    /// Within this distance of the simplest one, so that they repeat.
    Near(usize),
    /// All that is declared, and its ends more often than chance would have it.
    Whole,
}

/// The constraints on a value, then those on each of its elements, and so on.
fn levels(constraints: &Constraints) -> impl Iterator<Item = &Constraints> {
    std::iter::successors(Some(constraints), |outer| outer.each.as_deref())
}

/// Makes one argument.
struct Maker<'a, R> {
    random: &'a mut R,
    constraints: &'a Constraints,
    spread: Spread,
    /// -1 if all integers are to be negative and 1 if positive, where the range has both; else 0.
    sign: i64,
    length: usize,
    /// The length chosen at each level of a rectangular value.
    lengths: Vec<usize>,
}

impl<'a, R: Rng> Maker<'a, R> {
    fn new(random: &'a mut R, constraints: &'a Constraints, spread: Spread, length: usize) -> Self {
        let is_distinct = levels(constraints).any(|level| level.distinct);
        let spread = match spread {
            Spread::Near(distance) if is_distinct => {
                let lengths = levels(constraints).zip(&constraints.min_length).filter(|(level, _)| level.distinct);
                let fewest = lengths.map(|(_, length)| *length).max().unwrap_or(0);
                Spread::Near(distance.max(length.max(fewest).saturating_mul(2)))
            }
            other => other,
        };
        let sign = [-1, 1].get(random.random_range(0..8)).copied().filter(|_| !is_distinct).unwrap_or(0);
        Maker { random, constraints, spread, sign, length, lengths: Vec::new() }
    }

    /// A value at nesting `level`, with about `room` elements at most.
    fn value(&mut self, ty: &Type, level: usize, room: usize) -> Value {
        match ty {
            Type::Int | Type::Long => Value::Int(self.int(ty)),
            Type::Double => Value::Float(self.double()),
            Type::Bool => Value::Bool(self.random.random()),
            Type::Char => Value::Str(self.char().into()),
            Type::String => {
                Value::Str(self.elements(&Type::Char, level, room).iter().filter_map(Value::as_str).collect())
            }
            Type::Array(element) => Value::Array(self.elements(element, level, room)),
            Type::Tree | Type::List | Type::Node(_) => {
                ty.node().map_or(Value::Null, |node| self.nodes(node, level, room))
            }
        }
    }

    /// The first field's values are the elements, which may have to be sorted or distinct.
    fn nodes(&mut self, node: &NodeType, level: usize, room: usize) -> Value {
        let free = node.free_data();
        let data_type =
            |field: usize| if let Holds::Data(ty) = &node.record.fields[field].holds { ty } else { &Type::Int };
        let elements = match (node.notation, free.first()) {
            (Notation::Tuple, _) => Vec::new(),
            (_, Some(first)) => self.elements(data_type(*first), level, room),
            (_, None) => vec![Value::Null; self.length_at(level, room)],
        };
        // Most elements of a nested list are integers.
        let is_plain = node.notation == Notation::Nested && level > 0 && self.random.random_bool(0.6);
        let mut table = nodes::linked(self.random, node, if is_plain { 1 } else { elements.len() });
        let (order, mut elements) = (node.in_order(&table), elements.into_iter());
        for field in free {
            for &at in &order {
                let cell = elements.next().unwrap_or_else(|| self.value(data_type(field), level + 1, FIELD_ROOM));
                table.columns[field][at] = cell;
            }
            // A shape may take fewer nodes than there were elements for its first field.
            elements = Vec::new().into_iter();
        }
        nodes::mend(self.random, node, &mut table);
        let root = (table.count() > 0).then_some(0);
        node.assemble(table, root).unwrap_or(Value::Null)
    }

    fn elements(&mut self, ty: &Type, level: usize, room: usize) -> Vec<Value> {
        let count = self.length_at(level, if ty.has_length() && level > 0 { room.isqrt() } else { room });
        let (distinct, sorted) =
            levels(self.constraints).nth(level).map_or((false, false), |it| (it.distinct, it.sorted));
        let mut seen = HashSet::new();
        // Enough draws to collect nearly every value of a tight range; one that is too tight gives fewer.
        let draws = (0..count.saturating_mul(30)).map(|_| self.value(ty, level + 1, room / count));
        let mut items: Vec<_> = draws.filter(|item| !distinct || seen.insert(item.to_string())).take(count).collect();
        if sorted {
            items.sort_by(total_order);
        }
        items
    }

    fn length_at(&mut self, level: usize, room: usize) -> usize {
        if let Some(length) = self.lengths.get(level) {
            return *length;
        }
        let wish = if level == 0 { self.length } else { self.random.random_range(0..=self.length.min(room) + 1) };
        let most = self.constraints.max_length.get(level).copied().unwrap_or(usize::MAX);
        let fewest = self.constraints.min_length.get(level).copied().unwrap_or(0);
        let length = wish.min(room).min(most).max(fewest.min(MOST_ELEMENTS));
        if self.constraints.rectangular {
            self.lengths.push(length);
        }
        length
    }

    fn int(&mut self, ty: &Type) -> i64 {
        let (low, high) = match int_range(ty, self.constraints) {
            (low, 1..) if low < 0 && self.sign < 0 => (low, -1),
            (..0, high) if high > 0 && self.sign > 0 => (1, high),
            range => range,
        };
        let (simplest, declared) =
            (0.clamp(low, high), self.constraints.min.is_some() && self.constraints.max.is_some());
        let distance = match self.spread {
            Spread::Whole if declared && self.random.random_bool(0.2) => {
                return if self.random.random() { low } else { high };
            }
            Spread::Whole if declared => u64::MAX,
            // The author never promised that the reference copes with the whole type.
            Spread::Whole => self.length.max(1000) as u64,
            Spread::Near(distance) => distance as u64,
        };
        let range =
            simplest.saturating_sub_unsigned(distance).max(low)..=simplest.saturating_add_unsigned(distance).min(high);
        if self.random.random_bool(0.1) { *range.end() } else { self.random.random_range(range) }
    }

    fn double(&mut self) -> f64 {
        let (low, high) = double_range(self.constraints);
        let distance = match self.spread {
            Spread::Whole if self.constraints.min.is_some() && self.constraints.max.is_some() => f64::INFINITY,
            Spread::Whole => 1000.0,
            Spread::Near(distance) => distance as f64,
        };
        let simplest = 0f64.clamp(low, high);
        let number: f64 = self.random.random_range((simplest - distance).max(low)..=(simplest + distance).min(high));
        // Adding zero turns a negative zero into a plain one.
        Some((number * 1000.0).round() / 1000.0 + 0.0).filter(|short| (low..=high).contains(short)).unwrap_or(number)
    }

    fn char(&mut self) -> char {
        let reach = if let Spread::Near(distance) = self.spread { distance.saturating_add(1) } else { usize::MAX };
        let chosen = match &self.constraints.alphabet {
            // A short alphabet is used whole: its later characters may be the closing brackets.
            Some(alphabet) if alphabet.len() <= 10 => alphabet.choose(self.random).copied(),
            Some(alphabet) => alphabet[..reach.min(alphabet.len())].choose(self.random).copied(),
            None => LETTERS.chars().nth(self.random.random_range(0..reach.min(LETTERS.len()))),
        };
        chosen.unwrap_or('a')
    }
}
