//! Inputs that are one step simpler than a given one. They are well typed, but need not be valid.

use std::iter::{empty, once, successors};
use std::ops::Range;
use std::rc::Rc;

use crate::author::generate::domain::{Call, Domain, LETTERS, double_range, int_range};
use crate::games::shape;
use crate::problem::Constraints;
use crate::value::{Tree, Type, Value};

/// Candidates, the boldest first. They are made on demand, since most are never needed.
pub type Candidates<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// Simpler arguments of a function or class.
pub fn arguments<'a>(domain: &'a Domain, given: &'a [Value]) -> Candidates<'a, Vec<Value>> {
    if domain.is_class { calls(domain, given) } else { call_arguments(&domain.calls[0], given) }
}

fn call_arguments<'a>(Call { params, .. }: &'a Call, given: &'a [Value]) -> Candidates<'a, Vec<Value>> {
    let shorter = one_of(given, move |index| shorter(&params[index].0, &given[index]));
    // An argument such as `n` may have to follow the length of another.
    let shorter = shorter.flat_map(move |candidate| {
        let mut lengths = given.iter().zip(&candidate).map(|(old, new)| (length(old), length(new)));
        let followed = lengths.find(|(old, new)| old != new).map(|(old, new)| {
            let follow = |value: &Value| if *value == Value::Int(old) { Value::Int(new) } else { value.clone() };
            candidate.iter().map(follow).collect::<Vec<_>>()
        });
        once(candidate).chain(followed)
    });
    let plainer = one_of(given, move |index| plainer(&params[index].0, &params[index].1, &given[index]));
    Box::new(
        side_by_side(params.iter().map(|(ty, _)| *ty != Type::Tree).collect(), given)
            .chain(shorter)
            .chain(renamed(given))
            .chain(plainer),
    )
}

/// The text without some of its lines, or without some of the words of one line.
pub fn text(given: String) -> Candidates<'static, String> {
    let lines: Rc<[String]> = given.lines().map(|line| format!("{line}\n")).collect();
    let (all, count) = (lines.clone(), lines.len());
    let fewer_lines = gaps(count).map(move |gap| (gap.len(), without(&all, gap).concat()));
    let fewer_words = (0..count).flat_map(move |index| {
        let (lines, words) = (lines.clone(), lines[index].split_whitespace().map(str::to_owned).collect::<Vec<_>>());
        gaps(words.len()).map(move |gap| {
            let (removed, line) = (gap.len(), without(&words, gap).join(" ") + "\n");
            (removed, [&lines[..index], &[line], &lines[index + 1..]].concat().concat())
        })
    });
    // The text usually opens with the number of lines or words that follow.
    Box::new(fewer_lines.chain(fewer_words).flat_map(|(removed, text)| {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let count = text[..digits].parse::<usize>().ok().and_then(|count| count.checked_sub(removed));
        if let Some(count) = count { vec![format!("{count}{}", &text[digits..]), text] } else { vec![text] }
    }))
}

fn length(value: &Value) -> i64 {
    match value {
        Value::Str(text) => text.chars().count() as i64,
        Value::Array(items) => items.iter().filter(|item| **item != Value::Null).count() as i64,
        _ => 0,
    }
}

/// Stretches of `length` elements to take out: all, halves, quarters and so on.
fn gaps(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors((length > 0).then_some(length), |width| (*width > 1).then_some(width.div_ceil(2)));
    widths.flat_map(move |width| (0..length).step_by(width).map(move |start| start..length.min(start + width)))
}

fn without<T: Clone>(items: &[T], gap: Range<usize>) -> Vec<T> {
    [&items[..gap.start], &items[gap.end..]].concat()
}

/// A string or an array without the stretch `gap`, which lies inside it.
fn cut(value: &Value, gap: Range<usize>) -> Value {
    match value {
        Value::Str(text) => Value::Str(without(&text.chars().collect::<Vec<_>>(), gap).into_iter().collect()),
        Value::Array(items) => Value::Array(without(items, gap)),
        other => other.clone(),
    }
}

/// `items` with one of them replaced by each of its `changes`.
fn one_of<'a>(items: &'a [Value], changes: impl Fn(usize) -> Candidates<'a, Value> + 'a) -> Candidates<'a, Vec<Value>> {
    Box::new((0..items.len()).flat_map(move |index| {
        changes(index).map(move |changed| [&items[..index], &[changed], &items[index + 1..]].concat())
    }))
}

/// Cuts the same stretch out of all the items that are as long as the longest: the columns of a
/// matrix, or parallel arrays.
fn side_by_side(can_be_cut: Vec<bool>, items: &[Value]) -> Candidates<'_, Vec<Value>> {
    let lengths: Vec<_> = items.iter().zip(can_be_cut).map(|(item, can)| if can { length(item) } else { 0 }).collect();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    if lengths.iter().filter(|length| **length == longest).count() < 2 {
        return Box::new(empty());
    }
    Box::new(gaps(longest as usize).map(move |gap| {
        items
            .iter()
            .zip(&lengths)
            .map(|(item, length)| if *length == longest { cut(item, gap.clone()) } else { item.clone() })
            .collect()
    }))
}

/// The value with fewer elements, characters or nodes.
fn shorter<'a>(ty: &'a Type, value: &'a Value) -> Candidates<'a, Value> {
    let cuts = gaps(length(value) as usize).map(|gap| cut(value, gap));
    match (ty, value) {
        (Type::Tree, Value::Array(items)) => match Tree::from_level_order(items) {
            Ok(tree) => Box::new(shape::smaller_trees(tree).map(|tree| tree.to_value())),
            Err(_) => Box::new(std::iter::empty()),
        },
        (Type::Array(element), Value::Array(items)) => {
            let columns = side_by_side(vec![**element != Type::Tree; items.len()], items);
            Box::new(
                cuts.chain(columns.chain(one_of(items, |index| shorter(element, &items[index]))).map(Value::Array)),
            )
        }
        _ => Box::new(cuts),
    }
}

/// Integers between `simplest` and `number`: the few simplest, then ever closer to `number`.
fn towards(simplest: i64, number: i64) -> impl Iterator<Item = i64> {
    let (simplest, distance) = (i128::from(simplest), i128::from(number) - i128::from(simplest));
    let nearest = (0..distance.abs().min(4)).map(move |step| step * distance.signum());
    let halving = successors(Some(distance / 2), |step| Some(step / 2)).take_while(|step| *step != 0);
    nearest.chain(halving.map(move |step| distance - step)).map(move |offset| (simplest + offset) as i64)
}

/// The value with one number or character made plainer.
fn plainer<'a>(ty: &'a Type, constraints: &'a Constraints, value: &'a Value) -> Candidates<'a, Value> {
    match value {
        Value::Null | Value::Break | Value::Bool(false) => Box::new(empty()),
        Value::Bool(true) => Box::new(once(Value::Bool(false))),
        Value::Int(number) => {
            let (low, high) = int_range(ty, constraints);
            Box::new(towards(0.clamp(low, high), *number).map(Value::Int))
        }
        Value::Float(number) => {
            let (low, high) = double_range(constraints);
            let whole = towards(0f64.clamp(low, high) as i64, *number as i64).map(|whole| whole as f64);
            let rounded = [number.trunc(), (number * 10.0).trunc() / 10.0];
            Box::new(
                whole.chain(rounded).filter(|plain| plain.abs() < number.abs()).map(|plain| Value::Float(plain + 0.0)),
            )
        }
        Value::Str(text) => Box::new(text.char_indices().flat_map(move |(at, old)| {
            let alphabet = constraints.alphabet.clone().unwrap_or_else(|| LETTERS.chars().collect());
            let earlier = alphabet.into_iter().take(3).take_while(move |new| *new != old);
            earlier.map(move |new| Value::Str(format!("{}{new}{}", &text[..at], &text[at + old.len_utf8()..])))
        })),
        Value::Array(items) => {
            let element = if let Type::Array(element) = ty { element } else { &Type::Int };
            Box::new(one_of(items, move |index| plainer(element, constraints, &items[index])).map(Value::Array))
        }
    }
}

/// The arguments with every occurrence of a repeated integer lowered at once, for failures that
/// need two values to be equal.
fn renamed(given: &[Value]) -> Candidates<'_, Vec<Value>> {
    fn collect(values: &[Value], numbers: &mut Vec<i64>) {
        for value in values {
            match value {
                Value::Int(number) => numbers.push(*number),
                Value::Array(items) => collect(items, numbers),
                _ => {}
            }
        }
    }
    fn rename(value: &Value, old: i64, new: i64) -> Value {
        match value {
            Value::Array(items) => Value::Array(items.iter().map(|item| rename(item, old, new)).collect()),
            Value::Int(number) if *number == old => Value::Int(new),
            other => other.clone(),
        }
    }
    let mut numbers = Vec::new();
    collect(given, &mut numbers);
    numbers.sort_unstable();
    let repeated: Vec<_> = numbers.chunk_by(i64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    let changes = repeated.into_iter().flat_map(|old| towards(0, old).map(move |new| (old, new)));
    Box::new(changes.map(|(old, new)| given.iter().map(|value| rename(value, old, new)).collect()))
}

/// Fewer calls after the constructor, then simpler arguments in one call.
fn calls<'a>(domain: &'a Domain, given: &'a [Value]) -> Candidates<'a, Vec<Value>> {
    let [all @ Value::Array(names), Value::Array(lists)] = given else { return Box::new(empty()) };
    let fewer = gaps(names.len().saturating_sub(1))
        .map(|gap| given.iter().map(|list| cut(list, gap.start + 1..gap.end + 1)).collect());
    let simpler = one_of(lists, move |call| {
        let called = domain.calls.iter().filter(move |known| names[call].as_str() == Some(&known.name));
        let values = lists[call].as_array().unwrap_or_default();
        Box::new(called.flat_map(|called| call_arguments(called, values)).map(Value::Array))
    });
    Box::new(fewer.chain(renamed(given)).chain(simpler.map(|lists| vec![all.clone(), Value::Array(lists)])))
}
