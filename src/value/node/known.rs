//! The node types that a problem may name without declaring them.

use std::sync::{Arc, LazyLock};

use super::{Field, Holds, NodeType, Notation, Record};
use crate::value::Type;

/// LeetCode's node types. In a field's name, `*` marks a link, `**` an array of links and `?` a `bool`.
pub static KNOWN: LazyLock<[Arc<NodeType>; 12]> = LazyLock::new(|| {
    [
        ("TreeNode", "TreeNode", "val *left *right", Notation::Tree),
        ("ListNode", "ListNode", "val *next", Notation::List),
        ("CircularListNode", "ListNode", "val *next", Notation::Ring),
        ("NaryNode", "Node", "val **children", Notation::NAry),
        ("GraphNode", "Node", "val **neighbors", Notation::Graph),
        ("RandomListNode", "Node", "val *next *random", Notation::List),
        ("DoublyListNode", "Node", "val *prev *next", Notation::List),
        ("MultilevelNode", "Node", "val *prev *next *child", Notation::Multilevel),
        ("NextTreeNode", "Node", "val *left *right *next", Notation::Tree),
        ("ParentTreeNode", "Node", "val *left *right *parent", Notation::Tree),
        ("QuadNode", "Node", "?val ?isLeaf *topLeft *topRight *bottomLeft *bottomRight", Notation::Quad),
        ("NestedInteger", "NestedInteger", "?isInteger value **list", Notation::Nested),
    ]
    .map(|(name, class, fields, notation)| {
        let record = Record { name: class.to_owned(), fields: fields.split(' ').map(field).collect() };
        Arc::new(NodeType { name: name.to_owned(), record: Arc::new(record), notation })
    })
});

fn field(text: &str) -> Field {
    let name = text.trim_start_matches(['*', '?']);
    let holds = match &text[..text.len() - name.len()] {
        "**" => Holds::Links,
        "*" => Holds::Link,
        "?" => Holds::Data(Type::Bool),
        _ => Holds::Data(Type::Int),
    };
    Field { name: name.to_owned(), holds }
}

/// The one called `name`.
pub fn known(name: &str) -> Option<&'static Arc<NodeType>> {
    KNOWN.iter().find(|known| known.name == name)
}
