//! Binary trees as flat arrays of nodes, so that nothing has to recurse over one.

use std::collections::VecDeque;

use super::Value;

/// A binary tree. The root is node 0. A tree read from its level order keeps that order, so every
/// child comes after its parent and a reverse loop visits children first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

/// A node, with the indices of its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Node {
    pub value: i64,
    pub left: Option<usize>,
    pub right: Option<usize>,
}

impl Tree {
    /// Reads LeetCode's level order, in which the children of an absent node are not listed.
    pub fn from_level_order(items: &[Value]) -> Result<Tree, String> {
        let mut nodes: Vec<Node> = Vec::with_capacity(items.len());
        for (position, item) in items.iter().enumerate() {
            let value = match item {
                Value::Null => continue,
                Value::Int(value) => *value,
                other => return Err(format!("at [{position}]: {other} is neither an int nor null")),
            };
            if let Some(slot) = position.checked_sub(1) {
                let child = Some(nodes.len());
                let parent = nodes.get_mut(slot / 2).ok_or_else(|| {
                    format!("at [{position}]: node {value} has no parent; do not list the children of a null")
                })?;
                *(if slot % 2 == 0 { &mut parent.left } else { &mut parent.right }) = child;
            }
            nodes.push(Node { value, left: None, right: None });
        }
        Ok(Tree { nodes })
    }

    /// The level order of what can be reached from the root, without trailing nulls.
    pub fn to_value(&self) -> Value {
        let mut items = Vec::with_capacity(2 * self.nodes.len() + 1);
        let mut queue = VecDeque::from([self.nodes.first()]);
        while let Some(slot) = queue.pop_front() {
            items.push(slot.map_or(Value::Null, |node| Value::Int(node.value)));
            if let Some(node) = slot {
                queue.extend([node.left, node.right].map(|child| child.map(|index| &self.nodes[index])));
            }
        }
        while items.pop_if(|item| *item == Value::Null).is_some() {}
        Value::Array(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(text: &str) -> Result<Tree, String> {
        Tree::from_level_order(text.parse::<Value>()?.as_array().unwrap())
    }

    #[test]
    fn children_of_a_null_are_not_listed() {
        let nodes = tree("[1,null,2,3]").unwrap().nodes;
        assert_eq!((nodes[0].left, nodes[0].right, nodes[1].left), (None, Some(1), Some(2)));
        assert!(tree("[1,null,null,4]").unwrap_err().contains("no parent"));
        assert!(tree("[null,1]").is_err());
    }

    #[test]
    fn a_long_chain_round_trips() {
        let text = format!("[0{}]", ",null,7".repeat(100_000));
        assert_eq!(tree(&text).unwrap().to_value().to_string(), text);
    }
}
