//! What the nodes of a value hold, apart from how they are linked.

use super::{Holds, NodeType, Notation, Record, Table};
use crate::value::{Reading, Type, Value};

impl Record {
    /// The index and type of each field that is no link.
    pub fn data(&self) -> Vec<(usize, &Type)> {
        let mut data = Vec::new();
        for (index, field) in self.fields.iter().enumerate() {
            if let Holds::Data(ty) = &field.holds {
                data.push((index, ty));
            }
        }
        data
    }
}

impl NodeType {
    /// The nodes of a canonical `value`. The first is its root.
    pub fn table(&self, value: &Value) -> Result<Table, String> {
        let mut table = Table::new(&self.record);
        self.read(value.clone(), Reading::Returned, &mut table)?;
        Ok(table)
    }

    /// The fields that give a value its shape, in the notation's order, and any further link, such as `random`.
    pub fn links(&self) -> (Vec<usize>, Vec<usize>) {
        let super::Parts { forward, mut label, .. } = self.parts();
        label.retain(|field| self.record.fields[*field].holds == Holds::Link);
        (forward, label)
    }

    /// The nodes in the order in which sorted values rise: a binary tree's from left to right, others as they are written.
    pub fn in_order(&self, table: &Table) -> Vec<usize> {
        let (Notation::Tree, &[left, right]) = (self.notation, &self.parts().forward[..]) else {
            return (0..table.count()).collect();
        };
        let (mut order, mut above) = (Vec::new(), Vec::new());
        let mut next = (table.count() > 0).then_some(0);
        loop {
            above.extend(std::iter::successors(next, |&node| table.follow(node, left)));
            let Some(node) = above.pop() else { return order };
            order.push(node);
            next = table.follow(node, right);
        }
    }
}
