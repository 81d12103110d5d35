//! Laying out a case as a driver reads it: a table for each record's nodes, then the arguments with links into those.

use std::collections::HashMap;
use std::ops::Range;

use super::{Function, Plan, Reading, Role, Signature, Table, Type, Value};

/// Which part of a round trip a driver is to run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leg {
    There = 0,
    Back = 1,
    Both = 2,
}

/// A table for each of a plan's records.
pub(super) struct Tables(pub Vec<Table>);

/// A case, laid out.
pub(super) struct Layout {
    /// The columns, the leg and the arguments.
    parts: Vec<Value>,
    /// For each parameter of a function that is one linked value, its nodes.
    pub nodes: Vec<Range<usize>>,
}

impl Tables {
    pub fn of(&mut self, ty: &Type) -> &mut Table {
        let record = ty.innermost().node().map(|node| &node.record);
        self.0.iter_mut().find(|table| Some(&table.record) == record).expect("a plan has a table for each of its types")
    }

    /// `value` with each linked value in it added to its table, and replaced by a link.
    fn lay_out(&mut self, ty: &Type, value: Value) -> Result<Value, String> {
        match (ty, ty.innermost().node(), value) {
            (Type::Optional(present), Some(_), Value::Null) => {
                Ok(if present.node().is_some() { Table::link_to(None) } else { Value::Null })
            }
            (Type::Optional(present), Some(_), value) => self.lay_out(present, value),
            (Type::Map(_, values), Some(_), Value::Map(entries)) => {
                let entry = |(key, value)| Ok((key, self.lay_out(values, value)?));
                entries.into_iter().map(entry).collect::<Result<_, _>>().map(Value::Map)
            }
            (Type::Array(element), Some(_), Value::Array(items)) => {
                items.into_iter().map(|item| self.lay_out(element, item)).collect::<Result<_, _>>().map(Value::Array)
            }
            (Type::Map(..) | Type::Array(_), Some(_), _) => Ok(Value::Array(Vec::new())),
            (_, Some(node), value) => node.read(value, Reading::Returned, self.of(ty)).map(Table::link_to),
            (_, None, value) => Ok(value),
        }
    }
}

impl Layout {
    /// Lays out canonical `arguments`; for [`Leg::Back`], that is what the first half gave. The error
    /// says why they do not fit together.
    pub fn new(
        signature: &Signature,
        plan: &Plan,
        mut arguments: Vec<Value>,
        leg: Option<Leg>,
    ) -> Result<Layout, String> {
        let mut tables = Tables(plan.records.iter().map(Table::new).collect());
        let mut nodes = Vec::new();
        let take = |value: &mut Value| std::mem::replace(value, Value::Null);
        match (signature, &mut arguments[..]) {
            (Signature::Function(Function { round_trip: Some(trip), .. }), [carried]) if leg == Some(Leg::Back) => {
                *carried = tables.lay_out(&trip.through, take(carried))?;
            }
            (Signature::Function(function), _) if !plan.records.is_empty() || function.takes_functions_only() => {
                let mut values = lay_out_function(function, arguments, &mut tables, &mut nodes)?;
                arguments = function.sent().into_iter().map(|index| take(&mut values[index])).collect();
            }
            (Signature::Class(class), [Value::Array(names), Value::Array(lists)]) if !plan.records.is_empty() => {
                for (index, (name, list)) in names.iter().zip(lists).enumerate() {
                    let method = name.as_str().and_then(|name| class.method(name)).filter(|_| index > 0);
                    let Value::Array(given) = list else { continue };
                    for (param, value) in method.map_or(&class.constructor, |it| &it.params).iter().zip(given) {
                        *value = tables.lay_out(&param.ty, take(value))?;
                    }
                }
            }
            _ => {}
        }
        let columns = tables.0.into_iter().flat_map(|table| table.columns).map(Value::Array);
        Ok(Layout { parts: columns.chain(leg.map(|leg| Value::Int(leg as i64))).chain(arguments).collect(), nodes })
    }

    /// The line that the driver reads.
    pub fn into_request(self) -> String {
        Value::Array(self.parts).to_request() + "\n"
    }
}

/// What stands for each parameter in a request, with the links that other parameters ask for.
fn lay_out_function(
    function: &Function,
    arguments: Vec<Value>,
    tables: &mut Tables,
    nodes: &mut Vec<Range<usize>>,
) -> Result<Vec<Value>, String> {
    let mut values = Vec::new();
    for (param, argument) in function.params.iter().zip(arguments) {
        let is_built = param.ty.node().is_some() && function.is_built(values.len());
        let first = if is_built { tables.of(&param.ty).count() } else { 0 };
        values.push(match param.role {
            Role::Passed => tables.lay_out(&param.ty, argument)?,
            _ if is_built => tables.lay_out(&param.ty, argument)?,
            Role::Supplies(_) => Value::Int(0),
            _ => argument,
        });
        nodes.push(first..if is_built { tables.of(&param.ty).count() } else { 0 });
    }
    let mut first_tail: Option<(usize, Range<usize>)> = None;
    for (index, param) in function.params.iter().enumerate() {
        let (Role::NodeOf(owner) | Role::CycleOf(owner) | Role::SharedTailOf(owner)) = param.role else { continue };
        let argument = &values[index].clone();
        let (name, of, own) = (&param.name, &function.params[owner].name, nodes[owner].clone());
        let table = tables.of(&function.params[owner].ty);
        let next = table.record.link("next").unwrap_or_default();
        let position = Table::node(argument).and_then(|position| own.start.checked_add(position));
        match param.role {
            Role::NodeOf(_) => {
                // A value that several nodes have names none.
                let mut by_value = HashMap::new();
                for node in own {
                    by_value
                        .entry(table.value(node).to_string())
                        .and_modify(|known| *known = None)
                        .or_insert(Some(node));
                }
                let link = |value: &Value| match by_value.get(&value.to_string()) {
                    Some(node @ Some(_)) => Ok(Table::link_to(*node)),
                    _ => Err(format!("`{name}`: {value} must be the value of exactly one node of `{of}`")),
                };
                values[index] = match argument {
                    Value::Array(items) if param.names_several(&function.params[owner]) => {
                        Value::Array(items.iter().map(link).collect::<Result<_, _>>()?)
                    }
                    one => link(one)?,
                };
            }
            Role::CycleOf(_) if *argument == Value::Int(-1) => {}
            Role::CycleOf(_) => {
                let target = position.filter(|node| own.contains(node));
                table.join(
                    own.end.wrapping_sub(1),
                    next,
                    target.ok_or(format!("`{name}`: {argument} is neither -1 nor an index in `{of}`"))?,
                );
            }
            _ => {
                let tail = position
                    .filter(|node| *node <= own.end)
                    .ok_or(format!("`{name}`: `{of}` does not have {argument} nodes"))?
                    ..own.end;
                let Some((first, shared)) = first_tail.replace((owner, tail.clone())) else { continue };
                if !tail.clone().map(|node| table.value(node)).eq(shared.clone().map(|node| table.value(node))) {
                    return Err(format!(
                        "`{name}`: the tails of `{}` and `{of}` differ, so they cannot be shared",
                        function.params[first].name
                    ));
                }
                match (shared.is_empty(), tail.start == own.start) {
                    (true, _) => {}
                    (false, true) => values[owner] = Table::link_to(Some(shared.start)),
                    (false, false) => table.join(tail.start - 1, next, shared.start),
                }
            }
        }
    }
    Ok(values)
}

impl Function {
    /// Whether a driver builds the nodes of the parameter with this index.
    fn is_built(&self, index: usize) -> bool {
        let is_named = self.params.iter().any(|param| param.role == Role::NodeOf(index));
        is_named || self.params[index].role == Role::Passed || self.reported().contains(&index)
    }
}
