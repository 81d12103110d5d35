//! Families of inputs for a function, from its types and constraints alone.

use std::collections::HashSet;

use rand::{Rng, RngExt};

use crate::compare::total_order;
use crate::games::shape::{self, Style};
use crate::problem::{Bound, Constraints};
use crate::value::{Function, Role, Type, Value};

/// A number that does not grow has this value, and an inner array or string this length, or the nearest allowed.
const HELD: usize = 3;

/// How the elements of an argument are ordered.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Random,
    Rising,
    Falling,
    Equal,
}

/// One way to fill the arguments.
#[derive(Clone, Copy)]
pub struct Pattern {
    order: Order,
    tree: Style,
}

/// The families, by name; none if a parameter needs more than its type says.
pub fn patterns(function: &Function) -> Vec<(&'static str, Pattern)> {
    let pattern = |order, tree| Pattern { order, tree };
    let types = || function.params.iter().map(|param| param.ty.innermost());
    if function.params.iter().any(|param| param.role != Role::Passed) || types().any(|ty| matches!(ty, Type::Node(_))) {
        return Vec::new();
    }
    let mut patterns = vec![("random", pattern(Order::Random, Style::Random))];
    if types().any(|ty| *ty == Type::Tree) {
        patterns.push(("balanced", pattern(Order::Rising, Style::Balanced)));
        patterns.push(("chain", pattern(Order::Rising, Style::RightChain)));
        patterns.push(("equal", pattern(Order::Equal, Style::LeftChain)));
    } else if function.params.iter().any(|param| param.ty.has_length()) {
        patterns.push(("sorted", pattern(Order::Rising, Style::Random)));
        patterns.push(("reversed", pattern(Order::Falling, Style::Random)));
        patterns.push(("equal", pattern(Order::Equal, Style::Random)));
    }
    patterns
}

/// Makes one argument.
pub struct Maker<'a, R> {
    pub random: &'a mut R,
    pub constraints: &'a Constraints,
    pub pattern: Pattern,
}

impl<R: Rng> Maker<'_, R> {
    /// An argument that has `size` as its length or its value; without a size, a small one. `None` if the
    /// constraints allow no such argument.
    pub fn argument(&mut self, ty: &Type, size: Option<usize>) -> Option<Value> {
        match (ty, size) {
            (Type::Int | Type::Long, Some(size)) => (size as i64 >= self.range().0).then_some(Value::Int(size as i64)),
            (Type::Int | Type::Long, None) => Some(Value::Int((HELD as i64).clamp(self.range().0, self.range().1))),
            (_, Some(size)) if self.constraints.min_length.first().is_some_and(|fewest| size < *fewest) => None,
            _ => self.value(ty, 0, size.unwrap_or(self.held_length(0))),
        }
    }

    fn held_length(&self, level: usize) -> usize {
        let most = self.constraints.max_length.get(level).copied().unwrap_or(usize::MAX);
        HELD.min(most).max(self.constraints.min_length.get(level).copied().unwrap_or(0))
    }

    /// The numbers that are drawn: those declared, as far as they fit an `int`, or else up to a million.
    fn range(&self) -> (i64, i64) {
        let whole = |bound, round: fn(f64) -> f64| match bound {
            Bound::Int(number) => number.clamp(i32::MIN.into(), i32::MAX.into()),
            Bound::Float(number) => (round(number) as i32).into(),
        };
        let high = self.constraints.max.map(|bound| whole(bound, f64::floor));
        let low = self.constraints.min.map_or(high.unwrap_or(0).min(0), |bound| whole(bound, f64::ceil));
        (low, high.unwrap_or(1_000_000).max(low))
    }

    fn value(&mut self, ty: &Type, level: usize, length: usize) -> Option<Value> {
        let (low, high) = self.range();
        Some(match ty {
            Type::Int | Type::Long => Value::Int(self.random.random_range(low..=high)),
            Type::Double => Value::Float(self.random.random_range(low..=high) as f64),
            Type::Bool => Value::Bool(self.random.random()),
            Type::Char => Value::Str(match &self.constraints.alphabet {
                Some(alphabet) => alphabet.get(self.random.random_range(0..alphabet.len().max(1)))?.to_string(),
                None => self.random.random_range('a'..='z').to_string(),
            }),
            Type::String => {
                Value::Str(self.elements(&Type::Char, level, length)?.iter().filter_map(Value::as_str).collect())
            }
            Type::List => Value::Array(self.elements(&Type::Int, level, length)?),
            Type::Array(element) => Value::Array(self.elements(element, level, length)?),
            Type::Tree => {
                let values = self.elements(&Type::Int, level, length)?;
                let (node, tree) = (ty.node()?, shape::styled_tree(self.random, length, self.pattern.tree));
                let (mut table, (column, _)) = (node.table(&tree.to_value()).ok()?, *node.record.data().first()?);
                for (index, value) in node.in_order(&table).into_iter().zip(values) {
                    table.columns[column][index] = value;
                }
                node.write(&table, (length > 0).then_some(0)).ok()?
            }
            Type::Node(_) => return None,
        })
    }

    fn elements(&mut self, ty: &Type, level: usize, count: usize) -> Option<Vec<Value>> {
        let (order, is_distinct) = (self.pattern.order, self.constraints.distinct && level == 0);
        let inner_length = self.held_length(level + 1);
        if order == Order::Equal && !is_distinct {
            return Some(vec![self.value(ty, level + 1, inner_length)?; count]);
        }
        let (mut items, mut seen) = (Vec::new(), HashSet::new());
        for _ in 0..count * 20 {
            let item = self.value(ty, level + 1, inner_length)?;
            if !is_distinct || seen.insert(item.to_string()) {
                items.push(item);
            }
            if items.len() == count {
                break;
            }
        }
        let must_rise = self.constraints.sorted && level == 0;
        if must_rise || order != Order::Random {
            items.sort_by(total_order);
        }
        if order == Order::Falling && !must_rise && level == 0 {
            items.reverse();
        }
        (items.len() == count).then_some(items)
    }
}
