//! The nodes of one record, with a column for each field.

use std::sync::Arc;

use super::{Holds, Record};
use crate::value::Value;

/// Nodes, each known by its index. A link is an index, or -1 for none.
#[derive(Clone)]
pub struct Table {
    pub record: Arc<Record>,
    pub columns: Vec<Vec<Value>>,
    /// For a table that a driver wrote: each node's index in the table that the driver was given.
    pub origins: Vec<Option<usize>>,
}

impl Table {
    pub fn new(record: &Arc<Record>) -> Table {
        Table { record: record.clone(), columns: vec![Vec::new(); record.fields.len()], origins: Vec::new() }
    }

    /// Takes a table from what a driver wrote: the origins, then the columns. Code can write
    /// anything in a driver's place, so every link is checked.
    pub fn received(record: &Arc<Record>, written: &mut impl Iterator<Item = Value>) -> Option<Table> {
        let mut array = || if let Value::Array(items) = written.next()? { Some(items) } else { None };
        let origins: Vec<_> = array()?.iter().map(Table::node).collect();
        let is_link = |value: &Value| value.as_int().is_some_and(|index| index < origins.len() as i64);
        let is_node = |value: &Value| is_link(value) && Table::node(value).is_some();
        let mut columns = Vec::new();
        for field in &record.fields {
            let column = array().filter(|column| column.len() == origins.len())?;
            let is_sound = |cell: &Value| match field.holds {
                Holds::Data(_) => true,
                Holds::Link => is_link(cell),
                Holds::Links => cell.as_array().is_some_and(|links| links.iter().all(is_node)),
            };
            columns.push(column.iter().all(is_sound).then_some(column)?);
        }
        Some(Table { record: record.clone(), columns, origins })
    }

    /// The node that a link leads to.
    pub fn node(link: &Value) -> Option<usize> {
        usize::try_from(link.as_int()?).ok()
    }

    /// A link to `node`.
    pub fn link_to(node: Option<usize>) -> Value {
        Value::Int(node.map_or(-1, |index| index as i64))
    }

    pub fn count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    /// Adds a node without links. Its data is for the caller to set.
    pub fn add(&mut self) -> usize {
        for (column, field) in self.columns.iter_mut().zip(&self.record.fields) {
            column.push(if field.holds == Holds::Links { Value::Array(Vec::new()) } else { Table::link_to(None) });
        }
        self.count() - 1
    }

    /// Where the link `field` of `node` leads.
    pub fn follow(&self, node: usize, field: usize) -> Option<usize> {
        Table::node(&self.columns[field][node])
    }

    /// The nodes that `field` of `node` holds, be it one link or an array of them.
    pub fn targets(&self, node: usize, field: usize) -> impl DoubleEndedIterator<Item = usize> {
        let cell = &self.columns[field][node];
        cell.as_array().unwrap_or(std::slice::from_ref(cell)).iter().filter_map(Table::node)
    }

    /// Sets the link `field` of `node`, or adds to its array of links.
    pub fn join(&mut self, node: usize, field: usize, target: usize) {
        match &mut self.columns[field][node] {
            Value::Array(links) => links.push(Table::link_to(Some(target))),
            link => *link = Table::link_to(Some(target)),
        }
    }

    /// What names a node in a case or a message: its first field of data.
    pub fn value(&self, node: usize) -> &Value {
        let field = self.record.fields.iter().position(|field| matches!(field.holds, Holds::Data(_)));
        &self.columns[field.unwrap_or(0)][node]
    }

    /// Every node that can be reached from `root`, along any link.
    pub fn reachable(&self, root: usize) -> Vec<usize> {
        self.reachable_along(root, &[self.record.holding(&Holds::Link), self.record.holding(&Holds::Links)].concat())
    }

    /// Every node that can be reached from `root` along the fields `links`, nearest first.
    pub(super) fn reachable_along(&self, root: usize, links: &[usize]) -> Vec<usize> {
        let (mut found, mut is_found, mut done) = (vec![root], vec![false; self.count()], 0);
        is_found[root] = true;
        while let Some(&node) = found.get(done) {
            for target in links.iter().flat_map(|field| self.targets(node, *field)) {
                if !std::mem::replace(&mut is_found[target], true) {
                    found.push(target);
                }
            }
            done += 1;
        }
        found
    }
}
