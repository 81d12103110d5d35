//! The constraints on a parameter.

use super::Review;
use super::layout::{ConstraintsTable, Lengths, Number};
use crate::document::suggest;
use crate::problem::{Bound, Constraints};
use crate::value::{Notation, Param, Type};

/// The constraints of one parameter; none if they are mistaken, so that cases are not blamed.
pub(super) fn read(table: &ConstraintsTable, name: &str, ty: &Type, path: &str, review: &mut Review) -> Constraints {
    let each = match (&table.each, ty) {
        (Some(each), Type::Array(element)) => Some(Box::new(read(each, &format!("{name}[]"), element, path, review))),
        (Some(_), _) => {
            review.flag(path, format!("`{name}` ({ty}): `each` is for an array"), "put its keys beside `type`");
            None
        }
        (None, _) => None,
    };
    let bound = |number| match number {
        // `1e9` is how people write a large integer.
        Number::Float(x) if !scalars(ty).contains(&&Type::Double) && x.fract() == 0.0 => Bound::Int(x as i64),
        Number::Float(x) => Bound::Float(x),
        Number::Int(number) => Bound::Int(number),
    };
    let lengths = |lengths: &Option<Lengths>| match lengths {
        None => Vec::new(),
        Some(Lengths::Outermost(length)) => vec![*length],
        Some(Lengths::PerLevel(lengths)) => lengths.clone(),
    };
    let constraints = Constraints {
        min: table.min.map(bound),
        max: table.max.map(bound),
        at_most: None,
        min_length: lengths(&table.min_length),
        max_length: lengths(&table.max_length),
        alphabet: table.alphabet.as_deref().map(alphabet),
        distinct: table.distinct,
        sorted: table.sorted,
        rectangular: table.rectangular,
        each,
    };
    let faults = faults(&constraints, ty);
    for (message, remedy) in &faults {
        review.flag(path, format!("`{name}` ({ty}): {message}"), *remedy);
    }
    if faults.is_empty() { constraints } else { Constraints::default() }
}

/// The index of the parameter `other`, which bounds the one at `index`.
pub(super) fn ceiling(params: &[Param], index: usize, other: &str) -> Result<usize, (String, String)> {
    let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
    let found = names.iter().position(|known| *known == other);
    let found = found.ok_or_else(|| (format!("there is no parameter `{other}`"), suggest(other, &names)))?;
    let is_integer = |at: usize| matches!(params[at].ty, Type::Int | Type::Long);
    if found == index || !is_integer(index) || !(is_integer(found) || levels(&params[found].ty) > 0) {
        return Err(("`at_most` bounds an integer by another one, or by a length".to_owned(), "remove it".to_owned()));
    }
    Ok(found)
}

/// Constraints that contradict each other or the type, each with its remedy.
fn faults(rules: &Constraints, ty: &Type) -> Vec<(&'static str, &'static str)> {
    let (levels, scalars) = (levels(ty), scalars(ty));
    let numeric = scalars.iter().any(|scalar| matches!(scalar, Type::Int | Type::Long | Type::Double));
    let textual = scalars.iter().any(|scalar| matches!(scalar, Type::Char | Type::String));
    let can_be_ordered =
        levels > 0 && ty.node().is_none_or(|node| !matches!(node.notation, Notation::Nested | Notation::Quad));
    let bounds = || rules.min.iter().chain(&rules.max);
    let unusable = |bound: &Bound| matches!(bound, Bound::Float(x) if x.is_nan() || !scalars.contains(&&Type::Double));
    let crossed =
        rules.min.zip(rules.max).is_some_and(|(min, max)| min.compare(max).is_some_and(|order| order.is_gt()));
    let lengths_crossed = rules.min_length.iter().zip(&rules.max_length).any(|(min, max)| min > max);
    let checks = [
        (
            !numeric && bounds().next().is_some(),
            "`min` and `max` bound numbers",
            "for a length, use `min_length` and `max_length`",
        ),
        (numeric && bounds().any(unusable), "a bound is not a number of this type", "correct `min` or `max`"),
        (crossed, "`min` is above `max`", "swap them"),
        (lengths_crossed, "`min_length` is above `max_length`", "swap them"),
        (
            rules.min_length.len().max(rules.max_length.len()) > levels,
            "there are more lengths than the type has levels",
            "give one length per level; for a number's range, use `min` and `max`",
        ),
        (rules.alphabet.is_some() && !textual, "`alphabet` is for strings and chars", "remove it"),
        (
            rules.alphabet.as_ref().is_some_and(Vec::is_empty),
            "the alphabet is empty or has a range that runs backwards",
            "write one such as \"a-z0-9\"",
        ),
        ((rules.distinct || rules.sorted) && !can_be_ordered, "`distinct` and `sorted` need elements", "remove them"),
        (rules.rectangular && levels < 2, "`rectangular` needs rows", "remove it"),
    ];
    checks.into_iter().filter(|(faulty, ..)| *faulty).map(|(_, message, remedy)| (message, remedy)).collect()
}

/// The types of the numbers, text and truth values in a `ty`.
fn scalars(ty: &Type) -> Vec<&Type> {
    match ty.innermost().node() {
        Some(node) => node.record.data().into_iter().map(|(_, ty)| ty.innermost()).collect(),
        None => vec![ty.innermost()],
    }
}

/// How many levels of `ty` have a length.
fn levels(ty: &Type) -> usize {
    match ty {
        Type::Array(element) => 1 + levels(element),
        Type::Node(node) if node.notation == Notation::Tuple => 0,
        Type::String | Type::Tree | Type::List | Type::Node(_) => 1,
        _ => 0,
    }
}

/// The sorted characters of a set such as `a-z0-9`; none if a range runs backwards. A `-` at either
/// end stands for itself.
fn alphabet(text: &str) -> Vec<char> {
    let written: Vec<char> = text.chars().collect();
    let (mut rest, mut all) = (&written[..], std::collections::BTreeSet::new());
    loop {
        rest = match rest {
            [first, '-', last, ..] if first > last => return Vec::new(),
            [first, '-', last, rest @ ..] => {
                all.extend(*first..=*last);
                rest
            }
            [single, rest @ ..] => {
                all.insert(*single);
                rest
            }
            [] => return all.into_iter().collect(),
        };
    }
}
