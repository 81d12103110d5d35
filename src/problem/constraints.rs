//! Holding an argument against the constraints of its parameter.

use std::cmp::Ordering;

use super::{Bound, Constraints};
use crate::compare::total_order;
use crate::text::shorten;
use crate::value::{Notation, Type, Value};

impl Bound {
    /// Two integers are compared with all their bits.
    pub fn compare(self, other: Bound) -> Option<Ordering> {
        let float = |bound| match bound {
            Bound::Int(number) => number as f64,
            Bound::Float(number) => number,
        };
        match (self, other) {
            (Bound::Int(a), Bound::Int(b)) => Some(a.cmp(&b)),
            _ => float(self).partial_cmp(&float(other)),
        }
    }
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Bound::Int(number) => number.fmt(f),
            Bound::Float(number) => number.fmt(f),
        }
    }
}

impl Constraints {
    /// These with the bounds, lengths and alphabet of their `each` folded in. Only order is left to each level.
    pub fn gathered(&self) -> Constraints {
        let mut all = self.clone();
        let Some(inner) = self.each.as_deref().map(Constraints::gathered) else { return all };
        let tighter = |a: Option<Bound>, b: Option<Bound>, wanted| match (a, b) {
            (Some(a), Some(b)) if b.compare(a) == Some(wanted) => Some(b),
            _ => a.or(b),
        };
        all.min = tighter(all.min, inner.min, Ordering::Greater);
        all.max = tighter(all.max, inner.max, Ordering::Less);
        all.min_length.resize(all.min_length.len().max(inner.min_length.len() + 1), 0);
        for (length, inner) in all.min_length[1..].iter_mut().zip(&inner.min_length) {
            *length = (*length).max(*inner);
        }
        if !inner.max_length.is_empty() {
            all.max_length.resize(all.max_length.len().max(inner.max_length.len() + 1), usize::MAX);
            for (length, inner) in all.max_length[1..].iter_mut().zip(&inner.max_length) {
                *length = (*length).min(*inner);
            }
        }
        if let Some(mut alphabet) = inner.alphabet {
            alphabet.retain(|c| self.alphabet.as_ref().is_none_or(|outer| outer.contains(c)));
            all.alphabet = Some(alphabet);
        }
        all.rectangular |= inner.rectangular;
        all
    }

    /// Why `value`, a canonical value of type `ty`, is not allowed, if it is not.
    pub fn check(&self, ty: &Type, value: &Value) -> Result<(), String> {
        self.check_level(ty, value, 0)?;
        if self.rectangular {
            check_rectangular(ty, value)?;
        }
        if self.distinct || self.sorted {
            self.check_order(ty, value)?;
        }
        if let (Some(each), Type::Array(element), Value::Array(items)) = (&self.each, ty, value) {
            for (index, item) in items.iter().enumerate() {
                each.check(element, item).map_err(|why| format!("at [{index}]: {why}").replacen("]: at [", "][", 1))?;
            }
        }
        Ok(())
    }

    /// The most that [`Constraints::at_most`] allows, given the other parameter's type and value.
    pub fn ceiling(ty: &Type, other: &Value) -> i64 {
        length(ty, other).map(|length| length as i64).or(other.as_int()).unwrap_or(i64::MAX)
    }

    fn check_level(&self, ty: &Type, value: &Value, level: usize) -> Result<(), String> {
        if let Some(length) = length(ty, value) {
            let what = if level == 0 { "its length" } else { "the length of an element" };
            if let Some(min) = self.min_length.get(level).filter(|min| length < **min) {
                return Err(format!("{what} is {length}, below the minimum of {min}"));
            }
            if let Some(max) = self.max_length.get(level).filter(|max| length > **max) {
                return Err(format!("{what} is {length}, above the maximum of {max}"));
            }
        }
        match (ty, value) {
            (Type::Array(element), Value::Array(items)) => {
                items.iter().try_for_each(|item| self.check_level(element, item, level + 1))
            }
            // Its notation may hold positions, which are no values.
            (Type::Node(node), _) if node.notation != Notation::Nested => {
                let table = node.table(value)?;
                let mut cells = node.record.data().into_iter().flat_map(|(field, _)| &table.columns[field]);
                cells.try_for_each(|cell| self.check_contents(cell))
            }
            _ => self.check_contents(value),
        }
    }

    /// Checks every number and character in `value`.
    fn check_contents(&self, value: &Value) -> Result<(), String> {
        match value {
            Value::Int(number) => self.check_number(Bound::Int(*number)),
            Value::Float(number) => self.check_number(Bound::Float(*number)),
            Value::Array(items) => items.iter().try_for_each(|item| self.check_contents(item)),
            Value::Str(text) => {
                let Some(alphabet) = &self.alphabet else { return Ok(()) };
                let stray = text.chars().find(|c| alphabet.binary_search(c).is_err());
                stray.map_or(Ok(()), |c| Err(format!("{c:?} is not in the alphabet")))
            }
            Value::Null | Value::Break | Value::Bool(_) => Ok(()),
        }
    }

    fn check_number(&self, number: Bound) -> Result<(), String> {
        if let Some(min) = self.min.filter(|min| !number.compare(*min).is_some_and(Ordering::is_ge)) {
            return Err(format!("{number} is below the minimum of {min}"));
        }
        if let Some(max) = self.max.filter(|max| !number.compare(*max).is_some_and(Ordering::is_le)) {
            return Err(format!("{number} is above the maximum of {max}"));
        }
        Ok(())
    }

    fn check_order(&self, ty: &Type, value: &Value) -> Result<(), String> {
        let mut items = match (ty.node(), value) {
            (Some(node), _) => {
                let table = node.table(value)?;
                node.in_order(&table).into_iter().map(|index| table.value(index).clone()).collect()
            }
            (None, Value::Array(items)) => items.clone(),
            (None, Value::Str(text)) => text.chars().map(|c| Value::Str(c.into())).collect(),
            _ => return Ok(()),
        };
        let brief = |value: &Value| shorten(&value.to_string(), 40).into_owned();
        if self.sorted
            && let Some(pair) = items.windows(2).find(|pair| total_order(&pair[0], &pair[1]).is_gt())
        {
            let is_tree = ty.node().is_some_and(|node| node.notation == Notation::Tree);
            let wanted = if is_tree { "a search tree" } else { "sorted" };
            return Err(format!("it is not {wanted}: {} comes before {}", brief(&pair[0]), brief(&pair[1])));
        }
        if self.distinct {
            items.sort_by(total_order);
            if let Some(pair) = items.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("{} occurs twice, but the values must be distinct", brief(&pair[0])));
            }
        }
        Ok(())
    }
}

/// Elements, characters or nodes. Every notation writes one item for each node, and pads with nulls.
fn length(ty: &Type, value: &Value) -> Option<usize> {
    match value {
        _ if ty.node().is_some_and(|node| node.notation == Notation::Tuple) => None,
        Value::Array(items) => Some(items.iter().filter(|item| **item != Value::Null).count()),
        Value::Str(text) => Some(text.chars().count()),
        _ => None,
    }
}

fn check_rectangular(ty: &Type, value: &Value) -> Result<(), String> {
    let Type::Array(row) = ty else { return Ok(()) };
    let mut lengths = value.as_array().unwrap_or_default().iter().filter_map(|item| length(row, item)).enumerate();
    let Some((_, first)) = lengths.next() else { return Ok(()) };
    match lengths.find(|(_, length)| *length != first) {
        Some((row, length)) => {
            Err(format!("it is not rectangular: row {row} has length {length}, and row 0 has {first}"))
        }
        None => Ok(()),
    }
}
