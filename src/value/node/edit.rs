//! Making a value from a table in which only the links that a notation follows have been set.

use super::{Holds, NodeType, Notation, Table};
use crate::value::Value;

impl NodeType {
    /// The fields whose links the notation follows, which decide a value's shape.
    pub fn shape_links(&self) -> Vec<usize> {
        self.parts().forward
    }

    /// The links that may lead to any node, as `random` does.
    pub fn free_links(&self) -> Vec<usize> {
        self.parts().label.into_iter().filter(|field| self.record.fields[*field].holds == Holds::Link).collect()
    }

    /// The fields of data that do not follow from the shape, as a graph's values and `isLeaf` do.
    pub fn free_data(&self) -> Vec<usize> {
        let data = self.record.data().into_iter().map(|(field, _)| field);
        match self.notation {
            Notation::Graph => Vec::new(),
            Notation::Quad => data.take(1).collect(),
            Notation::Nested => data.skip(1).collect(),
            _ => data.collect(),
        }
    }

    /// The nodes of a canonical `value`, as [`NodeType::assemble`] takes them: a ring is cut open.
    pub fn disassemble(&self, value: &Value) -> Result<Table, String> {
        let mut table = self.table(value)?;
        if self.notation == Notation::Ring
            && let Some(last) = table.columns[self.parts().forward[0]].last_mut()
        {
            *last = Table::link_to(None);
        }
        Ok(table)
    }

    /// The value that `root` leads to, once all that follows from its shape has been set. A free link
    /// that leads out of it is dropped.
    pub fn assemble(&self, mut table: Table, root: Option<usize>) -> Result<Value, String> {
        let Some(root) = root else { return self.write(&table, None) };
        let parts = self.parts();
        let nodes = table.reachable_along(root, &parts.forward);
        match self.notation {
            Notation::Ring => table.join(nodes[nodes.len() - 1], parts.forward[0], root),
            Notation::Graph => {
                let mut in_order = nodes.clone();
                in_order[1..].sort_unstable();
                for (node, value) in in_order.into_iter().zip(1..) {
                    table.columns[parts.label[0]][node] = Value::Int(value);
                }
            }
            Notation::Quad => self.settle_leaves(&mut table, &nodes)?,
            Notation::Nested => {
                // Only a list that is empty has to be marked as one.
                for &node in &nodes {
                    let is_list = table.columns[parts.label[0]][node] == Value::Bool(false)
                        || table.targets(node, parts.forward[0]).next().is_some();
                    table.columns[parts.label[0]][node] = Value::Bool(!is_list);
                }
            }
            _ => {}
        }
        if let Some(back) = parts.back {
            for &node in &nodes {
                for &field in &parts.forward {
                    if let Some(below) = table.follow(node, field) {
                        table.join(below, back, node);
                    }
                }
            }
        }
        let mut is_kept = vec![false; table.count()];
        for node in nodes {
            is_kept[node] = true;
        }
        for field in self.free_links() {
            for link in &mut table.columns[field] {
                *link = Table::link_to(Table::node(link).filter(|target| is_kept[*target]));
            }
        }
        self.write(&table, Some(root))
    }

    /// Makes a leaf of each node of a quad tree that lacks a child. Four equal leaves would be one.
    fn settle_leaves(&self, table: &mut Table, nodes: &[usize]) -> Result<(), String> {
        let parts = self.parts();
        let (is_leaf, value) = (parts.label[0], parts.label[1]);
        for &node in nodes.iter().rev() {
            let children: Option<Vec<_>> = parts.forward.iter().map(|field| table.follow(node, *field)).collect();
            table.columns[is_leaf][node] = Value::Bool(children.is_none());
            let Some(children) = children else {
                for &field in &parts.forward {
                    table.columns[field][node] = Table::link_to(None);
                }
                continue;
            };
            let is_like_first = |child: &usize| {
                table.columns[is_leaf][*child] == Value::Bool(true)
                    && table.columns[value][*child] == table.columns[value][children[0]]
            };
            if children.iter().all(is_like_first) {
                return Err("has four equal leaves".to_owned());
            }
        }
        Ok(())
    }
}
