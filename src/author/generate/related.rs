//! Arguments that depend on others: one that names a node or a position, or that another bounds.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::domain::{Call, int_range};
use crate::problem::Constraints;
use crate::value::{Notation, Role, Type, Value};

/// Draws those of `arguments` again, so that they fit the others.
pub fn fit(random: &mut impl Rng, call: &Call, arguments: &mut [Value]) {
    for (index, (ty, constraints)) in call.params.iter().enumerate() {
        if let Some(other) = constraints.at_most {
            let (low, high) = int_range(ty, constraints);
            let high = high.min(Constraints::ceiling(&call.params[other].0, &arguments[other]));
            if arguments[index].as_int() > Some(high) && low <= high {
                let low = if constraints.min.is_some() { low } else { high.min(0) };
                arguments[index] = Value::Int(random.random_range(low..=high));
            }
        }
        match call.roles[index] {
            Role::CycleOf(list) => {
                let length = length(&arguments[list]);
                let has_cycle = length > 0 && random.random_bool(0.6);
                arguments[index] = Value::Int(if has_cycle { random.random_range(0..length) as i64 } else { -1 });
            }
            _ if call.roles.contains(&Role::NodeOf(index)) => name_nodes(random, call, index, arguments),
            _ => {}
        }
    }
    if let [(skip_a, a), (skip_b, b)] = call.shared_tails()[..] {
        let (length_a, length_b) = (length(&arguments[a]), length(&arguments[b]));
        let shared = if random.random_bool(0.25) { 0 } else { random.random_range(0..=length_a.min(length_b)) };
        let [items_a, items_b] = [a, b].map(|list| arguments[list].as_array().unwrap_or_default());
        arguments[b] = Value::Array([&items_b[..length_b - shared], &items_a[length_a - shared..]].concat());
        arguments[skip_a] = Value::Int((length_a - shared) as i64);
        arguments[skip_b] = Value::Int((length_b - shared) as i64);
        state_meeting(call, arguments);
    }
}

/// Beside two lists with a shared tail, LeetCode states the first value of that tail, or 0, and does not pass it.
pub fn state_meeting(call: &Call, arguments: &mut [Value]) {
    let Some(&(skip, list)) = call.shared_tails().first() else { return };
    let start = arguments[skip].as_int().and_then(|skip| usize::try_from(skip).ok());
    let first = start.and_then(|start| arguments[list].as_array()?.get(start)?.as_int());
    let is_stated = |index: &usize| call.roles[*index] == Role::Withheld && call.params[*index].0 == Type::Int;
    if let Some(index) = (0..arguments.len()).find(is_stated) {
        arguments[index] = Value::Int(first.unwrap_or(0));
    }
}

fn length(list: &Value) -> usize {
    list.as_array().map_or(0, <[Value]>::len)
}

/// Gives each parameter that names a node of `owner` another one, for as long as there are any.
fn name_nodes(random: &mut impl Rng, call: &Call, owner: usize, arguments: &mut [Value]) {
    let Some(node) = call.params[owner].0.node() else { return };
    let Ok(table) = node.table(&arguments[owner]) else { return };
    let mut values: Vec<_> = (0..table.count()).map(|at| table.value(at).clone()).collect();
    // Code that gets only the last node of such a list can reach nothing of it.
    if call.roles[owner] == Role::Withheld && node.notation == Notation::List && node.record.link("prev").is_none() {
        values.pop();
    }
    values.shuffle(random);
    let mut next = values.iter().cycle().cloned();
    for index in (0..arguments.len()).filter(|index| call.roles[*index] == Role::NodeOf(owner)) {
        arguments[index] = if node.record.value_type() == Some(&call.params[index].0) {
            // No node has this value, so the input is refused and drawn again.
            next.next().unwrap_or(Value::Null)
        } else {
            let count = length(&arguments[index]).max(1).min(values.len());
            Value::Array(next.by_ref().take(count).collect())
        };
    }
}
