//! From a notation to a table.

use super::{Holds, NodeType, Notation, Parts, Table};
use crate::text::shorten;
use crate::value::{Reading, Type, Value, maps};

/// Null is how an empty list or tree may be written.
pub(super) fn or_empty(value: Value) -> Value {
    if value == Value::Null { Value::Array(Vec::new()) } else { value }
}

struct Reader<'a> {
    table: &'a mut Table,
    parts: Parts,
    reading: Reading,
    /// The node at each position of the notation.
    nodes: Vec<Option<usize>>,
    /// The links in labels, as node, field and position. They are set once all nodes are there.
    pending: Vec<(usize, usize, usize)>,
}

impl NodeType {
    /// Adds the nodes that `value` spells to `table`, in the order in which they are written, and returns the first.
    pub fn read(&self, value: Value, reading: Reading, table: &mut Table) -> Result<Option<usize>, String> {
        let first = table.count();
        let mut reader = Reader { table, parts: self.parts(), reading, nodes: Vec::new(), pending: Vec::new() };
        match (self.notation, value) {
            (Notation::Nested, value) => return reader.nested(value).map(Some),
            (Notation::Tuple | Notation::Object, Value::Map(entries))
                if self.notation == Notation::Object
                    || !matches!(self.record.data()[..], [(_, ty)] if ty.holds_map()) =>
            {
                return reader.named(entries).map(Some);
            }
            (Notation::Tuple, label) => return reader.node(label).map(Some),
            (Notation::Object, other) => {
                let other = shorten(&other.to_string(), 40).into_owned();
                return Err(format!("{other} is not of type {}, which is an object with named fields", self.name));
            }
            (notation, value) => match (notation, or_empty(value)) {
                (Notation::List | Notation::Ring, Value::Array(items)) => {
                    reader.list(items, notation == Notation::Ring)?
                }
                (Notation::Multilevel, Value::Array(items)) => reader.multilevel(items)?,
                (Notation::Tree, Value::Array(items)) => reader.level_order(items)?,
                (Notation::Quad, Value::Array(items)) => reader.quad(items)?,
                (Notation::NAry, Value::Array(items)) => reader.n_ary(items)?,
                (Notation::Graph, Value::Array(items)) => reader.graph(items)?,
                (_, other) => return Err(format!("{} is not of type {}", shorten(&other.to_string(), 40), self.name)),
            },
        }
        let Reader { nodes, pending, .. } = reader;
        for (node, field, position) in pending {
            let target = nodes.get(position).copied().flatten();
            table.join(node, field, target.ok_or(format!("there is no node at position {position} to link to"))?);
        }
        Ok(Some(first).filter(|first| *first < table.count()))
    }
}

impl Reader<'_> {
    /// Adds the node at the next position.
    fn node(&mut self, label: Value) -> Result<usize, String> {
        let (node, position) = (self.table.add(), self.nodes.len());
        self.nodes.push(Some(node));
        let located = |why| format!("at [{position}]: {why}");
        let (only, several) = match (self.parts.label.len(), label) {
            (1, label) => (Some(label), Vec::new()),
            (count, Value::Array(cells)) if cells.len() == count => (None, cells),
            (count, other) => {
                return Err(located(format!("{} is not an array of {count} fields", shorten(&other.to_string(), 40))));
            }
        };
        for (&field, cell) in self.parts.label.iter().zip(only.into_iter().chain(several)) {
            match (&self.table.record.fields[field].holds, cell) {
                (Holds::Data(Type::Bool), Value::Int(bit @ (0 | 1))) => {
                    self.table.columns[field][node] = Value::Bool(bit == 1)
                }
                (Holds::Data(ty), cell) => {
                    self.table.columns[field][node] = ty.conform(cell, self.reading).map_err(located)?
                }
                (_, Value::Null) => {}
                (_, cell) => self.pending.push((
                    node,
                    field,
                    Table::node(&cell).ok_or_else(|| located(format!("{cell} is not a position")))?,
                )),
            }
        }
        Ok(node)
    }

    /// Adds a record that is written with the names of its fields.
    fn named(&mut self, entries: Vec<(Value, Value)>) -> Result<usize, String> {
        let (node, record) = (self.table.add(), self.table.record.clone());
        for ((field, ty), cell) in record.data().into_iter().zip(record.in_field_order(entries)?) {
            let located = |why: String| maps::under(&record.fields[field].name.as_str().into(), &why);
            self.table.columns[field][node] = ty.conform(cell, self.reading).map_err(located)?;
        }
        Ok(node)
    }

    /// Links `from` to `to` along the notation's link number `which`, and back.
    fn link(&mut self, from: usize, which: usize, to: usize) {
        self.table.join(from, self.parts.forward[which], to);
        if let Some(back) = self.parts.back {
            self.table.join(to, back, from);
        }
    }

    fn chain(&mut self, labels: impl Iterator<Item = Value>) -> Result<std::ops::Range<usize>, String> {
        let first = self.table.count();
        for label in labels {
            let node = self.node(label)?;
            if node > first {
                self.link(node - 1, 0, node);
            }
        }
        Ok(first..self.table.count())
    }

    fn list(&mut self, items: Vec<Value>, is_ring: bool) -> Result<(), String> {
        let nodes = self.chain(items.into_iter())?;
        if is_ring && !nodes.is_empty() {
            self.link(nodes.end - 1, 0, nodes.start);
        }
        Ok(())
    }

    /// A null ends each level, and each further null moves the next one's parent along by one.
    fn multilevel(&mut self, items: Vec<Value>) -> Result<(), String> {
        let mut items = items.into_iter().peekable();
        let mut above = self.chain(items.by_ref().take_while(|item| *item != Value::Null))?;
        loop {
            let offset = std::iter::from_fn(|| items.next_if_eq(&Value::Null)).count();
            let level = self.chain(items.by_ref().take_while(|item| *item != Value::Null))?;
            if level.is_empty() {
                return Ok(());
            }
            let parent = above.nth(offset).ok_or("a level hangs from beyond the end of the one above")?;
            self.table.join(parent, self.parts.forward[1], level.start);
            above = level;
        }
    }

    fn level_order(&mut self, items: Vec<Value>) -> Result<(), String> {
        let (first, width) = (self.table.count(), self.parts.forward.len());
        for (position, item) in items.into_iter().enumerate() {
            if item == Value::Null {
                self.nodes.push(None);
                continue;
            }
            let node = self.node(item)?;
            if let Some(slot) = position.checked_sub(1) {
                if first + slot / width >= node {
                    return Err(format!(
                        "at [{position}]: this node has no parent; do not list the children of a null"
                    ));
                }
                self.link(first + slot / width, slot % width, node);
            }
        }
        Ok(())
    }

    fn quad(&mut self, items: Vec<Value>) -> Result<(), String> {
        self.level_order(items)?;
        for (position, node) in self.nodes.iter().enumerate() {
            let Some(node) = *node else { continue };
            let children = self.parts.forward.iter().filter_map(|field| self.table.follow(node, *field)).count();
            let is_leaf = self.table.columns[self.parts.label[0]][node] == Value::Bool(true);
            if children != if is_leaf { 0 } else { 4 } {
                return Err(format!("at [{position}]: a leaf has no children, and any other node has four"));
            }
        }
        Ok(())
    }

    fn n_ary(&mut self, items: Vec<Value>) -> Result<(), String> {
        let (first, mut nulls) = (self.table.count(), 0);
        for (position, item) in items.into_iter().enumerate() {
            if item == Value::Null {
                self.nodes.push(None);
                nulls += 1;
                continue;
            }
            let node = self.node(item)?;
            if position > 0 {
                if nulls == 0 || first + nulls > node {
                    return Err(format!(
                        "at [{position}]: this node has no parent; a null goes before each node's children"
                    ));
                }
                self.link(first + nulls - 1, 0, node);
            }
        }
        Ok(())
    }

    fn graph(&mut self, rows: Vec<Value>) -> Result<(), String> {
        let (first, count) = (self.table.count(), rows.len());
        for (index, row) in rows.iter().enumerate() {
            let node = self.node(Value::Int(index as i64 + 1))?;
            for neighbour in row.as_array().ok_or(format!("at [{index}]: the neighbours are not an array"))? {
                let value = Table::node(neighbour).filter(|value| (1..=count).contains(value));
                self.link(
                    node,
                    0,
                    first + value.ok_or(format!("at [{index}]: {neighbour} is not a node from 1 to {count}"))? - 1,
                );
            }
        }
        if count > 0 && self.table.reachable(first).len() < count {
            return Err("not every node can be reached from node 1".to_owned());
        }
        Ok(())
    }

    /// The depth of any value is bounded, so this may recurse.
    fn nested(&mut self, value: Value) -> Result<usize, String> {
        let Value::Array(items) = value else { return self.node(vec![Value::Bool(true), value].into()) };
        let node = self.node(vec![Value::Bool(false), Value::Int(0)].into())?;
        for item in items {
            let inner = self.nested(item)?;
            self.link(node, 0, inner);
        }
        Ok(node)
    }
}
