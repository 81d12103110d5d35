//! What a driver is sent for a case, and the answer that its reply amounts to.

use std::ops::Range;

use super::data::Arguments;
use super::layout::{Layout, Tables};
use super::{Blob, Function, Input, Leg, Plan, Returns, Signature, Table, Type, Value};

const GARBLED: &str = "cannot be read";

/// One case, between the judge and a driver.
pub struct Exchange<'a> {
    signature: &'a Signature,
    plan: Plan,
    arguments: &'a Arguments,
    /// Which half, if it is a round trip.
    leg: Option<Leg>,
}

/// Nodes of an argument that are also in an answer.
#[derive(Debug)]
pub struct SharedNodes {
    /// The index of the parameter.
    pub param: usize,
    /// Their places among its nodes, in ascending order.
    pub positions: Vec<usize>,
}

impl Tables {
    /// The node that a driver's `link` leads to.
    fn node(&mut self, ty: &Type, link: &Value) -> Result<Option<usize>, String> {
        let count = self.of(ty).count() as i64;
        if link.as_int().is_some_and(|index| index < count) { Ok(Table::node(link)) } else { Err(GARBLED.to_owned()) }
    }

    /// `value` with each link in it replaced by the notation of what it leads to.
    fn spell(&mut self, ty: &Type, value: Value) -> Result<Value, String> {
        match (ty, ty.innermost().node(), value) {
            (Type::Array(element), Some(_), Value::Array(items)) => {
                items.into_iter().map(|item| self.spell(element, item)).collect::<Result<_, _>>().map(Value::Array)
            }
            (Type::Map(_, values), Some(_), Value::Map(entries)) => {
                let entry = |(key, value)| Ok((key, self.spell(values, value)?));
                entries.into_iter().map(entry).collect::<Result<_, _>>().map(Value::Map)
            }
            (Type::Optional(present), Some(_), value) => {
                let is_null = value == Value::Null || present.node().is_some() && value == Table::link_to(None);
                if is_null { Ok(Value::Null) } else { self.spell(present, value) }
            }
            (Type::Array(_) | Type::Map(..), _, value) | (_, None, value) => Ok(value),
            (_, Some(node), link) => {
                let root = self.node(ty, &link)?;
                node.write(self.of(ty), root)
            }
        }
    }

    /// Splits what a driver wrote into its `count` values and its tables.
    fn unpack(plan: &Plan, parcel: Value, count: usize) -> Result<(Vec<Value>, Tables), String> {
        let Value::Array(items) = parcel else { return Err(GARBLED.to_owned()) };
        let mut items = items.into_iter();
        let values: Vec<_> = items.by_ref().take(count).collect();
        let tables: Option<_> = plan.records.iter().map(|record| Table::received(record, &mut items)).collect();
        match tables {
            Some(tables) if values.len() == count && items.next().is_none() => Ok((values, Tables(tables))),
            _ => Err(GARBLED.to_owned()),
        }
    }
}

impl<'a> Exchange<'a> {
    /// For [`Leg::Back`], `input` is what the first half gave. Text is for no driver.
    pub fn new(signature: &'a Signature, input: &'a Input, leg: Option<Leg>) -> Option<Exchange<'a>> {
        let Input::Arguments(arguments) = input else { return None };
        Some(Exchange { signature, plan: signature.plan(), arguments, leg })
    }

    /// Whether the driver is sent anything but the arguments in their notation.
    pub fn needs_layout(&self) -> bool {
        let is_plain = self.plan.records.is_empty() && self.leg.is_none() && !self.signature.has_maps();
        !is_plain || self.signature.function().is_some_and(Function::takes_functions_only)
    }

    /// The line that the driver reads. The error says why the arguments do not fit together.
    pub fn request(&self) -> Result<Blob, String> {
        if !self.needs_layout() {
            let mut line = vec![b'['];
            line.reserve(self.arguments.notated.lines().len() + 2);
            for (index, argument) in self.arguments.notated.each_line().enumerate() {
                line.extend((index > 0).then_some(b','));
                line.extend(argument);
            }
            line.extend(b"]\n");
            return Ok(Blob::Memory(line.into()));
        }
        let kept = self.arguments.request.get().filter(|kept| self.leg.is_none() && kept.0 == *self.signature);
        if let Some(kept) = kept {
            return Ok(kept.1.clone());
        }
        let request = Blob::from(self.layout()?.into_request());
        if self.leg.is_none() {
            self.arguments.request.get_or_init(|| Box::new((self.signature.clone(), request.clone())));
        }
        Ok(request)
    }

    fn layout(&self) -> Result<Layout, String> {
        Layout::new(self.signature, &self.plan, self.arguments.notated.to_values(), self.leg)
    }

    /// For each parameter that is one linked value, its nodes.
    fn nodes(&self) -> Vec<Range<usize>> {
        self.layout().map(|layout| layout.nodes).unwrap_or_default()
    }

    /// What the driver's `reply` says, in the notation of the answer. Its type is still to be checked.
    pub fn answer(&self, reply: Value) -> Result<Value, String> {
        let answer = match self.signature {
            Signature::Function(function) => self.of_function(function, reply),
            Signature::Class(_) if self.plan.records.is_empty() && matches!(reply, Value::Array(_)) => Ok(reply),
            Signature::Class(class) => {
                let (Value::Array(results), Some(names)) = (reply, self.arguments[0].as_array()) else {
                    return Err(GARBLED.to_owned());
                };
                let spell = |(index, result): (usize, Value)| {
                    let method = names.get(index).and_then(|name| class.method(name.as_str()?)).filter(|_| index > 0);
                    let Some(ty) =
                        method.and_then(|it| it.returns.as_ref()).filter(|ty| ty.innermost().node().is_some())
                    else {
                        return Ok(result);
                    };
                    let (mut values, mut tables) = Tables::unpack(&self.plan, result, 1)?;
                    tables.spell(ty, values.remove(0)).map_err(|why| format!("of call {index} {why}"))
                };
                results.into_iter().enumerate().map(spell).collect::<Result<_, _>>().map(Value::Array)
            }
        };
        answer.map_err(|why| format!("the result {why}"))
    }

    /// What the result in a driver's `reply` shares with the original, if it should be a copy.
    pub fn shared_nodes(&self, reply: &str) -> Option<SharedNodes> {
        let function = self.signature.function()?;
        let Returns::Copy(ty) = &function.returns else { return None };
        let (values, mut tables) =
            Tables::unpack(&self.plan, reply.parse().ok()?, 1 + function.reported().len()).ok()?;
        let (root, table) = (tables.node(ty, values.first()?).ok()??, tables.of(ty));
        let mut origins: Vec<usize> =
            table.reachable(root).into_iter().filter_map(|node| table.origins[node]).collect();
        origins.sort_unstable();
        let (first, nodes) = (*origins.first()?, self.nodes());
        let param =
            function.params.iter().zip(&nodes).position(|(it, nodes)| it.ty == *ty && nodes.contains(&first))?;
        let nodes = &nodes[param];
        let positions = origins.into_iter().filter(|origin| nodes.contains(origin)).map(|origin| origin - nodes.start);
        Some(SharedNodes { param, positions: positions.collect() })
    }

    fn of_function(&self, function: &Function, reply: Value) -> Result<Value, String> {
        let (reported, has_result) = (function.reported(), function.result_type().is_some());
        let (mut values, mut tables) = Tables::unpack(&self.plan, reply, usize::from(has_result) + reported.len())?;
        let result = if has_result { values.remove(0) } else { Value::Null };
        if let (Some(trip), Some(Leg::There)) = (&function.round_trip, self.leg) {
            return tables.spell(&trip.through, result);
        }
        match &function.returns {
            Returns::Supplied(_) => Ok(result),
            Returns::Value(ty) => tables.spell(ty, result),
            Returns::InPlace(index) => tables.spell(&function.params[*index].ty, values.remove(0)),
            Returns::Length(index) => {
                let name = &function.params[*index].name;
                match (Table::node(&result), values.remove(0)) {
                    (Some(length), Value::Array(mut items)) if length <= items.len() => {
                        items.truncate(length);
                        Ok(Value::Array(items))
                    }
                    _ => Err(format!("is {result}, which is not the length of a part of `{name}`")),
                }
            }
            Returns::Label(ty) => {
                Ok(tables.node(ty, &result)?.map_or(Value::Null, |node| tables.of(ty).value(node).clone()))
            }
            Returns::Position(ty) => {
                let Some(node) = tables.node(ty, &result)? else { return Ok(Value::Null) };
                let (list, nodes) =
                    function.params.iter().zip(self.nodes()).find(|(param, _)| param.ty == *ty).ok_or(GARBLED)?;
                match tables.of(ty).origins[node].filter(|origin| nodes.contains(origin)) {
                    Some(origin) => Ok(Value::Int((origin - nodes.start) as i64)),
                    None => Err(format!(
                        "is a node with value {} that is not one of `{}`",
                        tables.of(ty).value(node),
                        list.name
                    )),
                }
            }
            Returns::Copy(ty) => {
                let (root, table) = (tables.node(ty, &result)?, tables.of(ty));
                let reachable = root.map(|root| table.reachable(root)).unwrap_or_default();
                if let Some(shared) = reachable.into_iter().find(|node| table.origins[*node].is_some()) {
                    return Err(format!(
                        "is not a deep copy: it shares the node with value {} with the original",
                        table.value(shared)
                    ));
                }
                for (index, after) in reported.into_iter().zip(values) {
                    let param = &function.params[index];
                    let after = tables.spell(&param.ty, after).map(|value| value.to_string());
                    if after.ok().as_deref().map(str::as_bytes) != self.arguments.notated.each_line().nth(index) {
                        return Err(format!("is no mere copy: the original `{}` has been changed", param.name));
                    }
                }
                tables.spell(ty, result)
            }
        }
    }
}
