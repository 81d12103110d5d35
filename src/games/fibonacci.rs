//! The subtree removal game on a Fibonacci tree.
//!
//! This is Green Hackenbush. A subtree whose root may be removed has the Grundy value
//! `g(n) = (g(n-2) xor g(n-1)) + 1`. The whole tree's root may not, so the game is the sum of its
//! two subtrees, and Alice wins exactly when their values differ.

use super::{Explanation, drawing};
use crate::outcome::{Figure, FigureNode, Role};
use crate::value::Value;

/// The problem's bound on `n`.
pub const HIGHEST_ORDER: usize = 100;
/// The largest tree that is drawn has 33 nodes.
const HIGHEST_DRAWN: usize = 7;

/// A step from a node to a child.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The order of this child of a tree of order `order`; 0 if there is none.
    pub fn of(self, order: usize) -> usize {
        order.saturating_sub(if self == Side::Left { 2 } else { 1 })
    }
}

/// A valid `n`, with the Grundy values up to it. The tree itself can have over 2^64 nodes.
pub struct Order {
    n: usize,
    grundy: Vec<u64>,
}

impl Order {
    /// Reads `n`, or says which rule it breaks.
    pub fn read(arguments: &[Value]) -> Result<Order, String> {
        let [Value::Int(n)] = arguments else { return Err("the Fibonacci game takes one integer `n`".to_owned()) };
        if !(1..=HIGHEST_ORDER as i64).contains(n) {
            return Err(format!("`n` is {n} but must be from 1 to {HIGHEST_ORDER}"));
        }
        let mut grundy = vec![0];
        for order in 1..=*n as usize {
            grundy.push((grundy[Side::Left.of(order)] ^ grundy[Side::Right.of(order)]) + 1);
        }
        Ok(Order { n: *n as usize, grundy })
    }

    /// The path from the root to a node whose removal wins, if Alice can win.
    pub fn winning_move(&self) -> Option<Vec<Side>> {
        // Bob loses if the whole tree's value becomes 1. Each step turns the value wanted of a tree
        // into a lower value wanted of one subtree, until that is 0: the subtree goes.
        let (mut path, mut order, mut wanted) = (Vec::new(), self.n, 1);
        while wanted > 0 {
            let change = (self.grundy[order] - 1) ^ (wanted - 1);
            let value = |side: Side| self.grundy[side.of(order)];
            let side = [Side::Left, Side::Right].into_iter().find(|side| value(*side) ^ change < value(*side))?;
            wanted = value(side) ^ change;
            order = side.of(order);
            path.push(side);
        }
        Some(path)
    }

    /// The Grundy values and a winning first move.
    pub fn explain(&self) -> Explanation {
        let (n, path) = (self.n, self.winning_move());
        let conclusion = match &path {
            Some(path) => format!(
                "Alice wins by removing the node at {}, which makes the two values equal.",
                path.iter()
                    .fold("root".to_owned(), |text, side| text + if *side == Side::Left { ".left" } else { ".right" })
            ),
            None if n == 1 => "Alice loses: the tree is only its root, and she has to remove it.".to_owned(),
            None => {
                "Alice loses: the values are equal, and after any move of hers Bob makes them equal again.".to_owned()
            }
        };
        let figure = (n <= HIGHEST_DRAWN).then(|| self.figure(path.as_deref(), &conclusion));
        if n == 1 {
            // As text, a single node is a bare number that reads like an answer.
            return Explanation { text: conclusion, figure };
        }
        let mut lines = Vec::new();
        if let Some(figure) = &figure {
            lines.push(drawing::draw(&figure.nodes));
            lines.push("Each node shows the Grundy value of its subtree.".to_owned());
        }
        let first = n.saturating_sub(13);
        let values: Vec<_> = self.grundy[first..].iter().map(u64::to_string).collect();
        lines.push(format!("With g(k) = (g(k-2) xor g(k-1)) + 1, g({first}..{n}) = {}.", values.join(" ")));
        let (left, right) = (self.grundy[n - 2], self.grundy[n - 1]);
        lines.push(format!("The root's subtrees are worth g({}) = {left} and g({}) = {right}.", n - 2, n - 1));
        lines.push(conclusion);
        Explanation { text: lines.join("\n"), figure }
    }

    fn figure(&self, path: Option<&[Side]>, conclusion: &str) -> Figure {
        let mut nodes = Vec::new();
        self.add_subtree(&mut nodes, self.n, path, Role::Plain);
        let legend = [(Role::Move, "Alice's winning move"), (Role::Removed, "removed with it")]
            .into_iter()
            .filter(|(role, _)| nodes.iter().any(|node| node.role == *role))
            .map(|(role, meaning)| (role, meaning.to_owned()))
            .collect();
        let caption = format!("Each node shows the Grundy value of its subtree. {conclusion}");
        Figure { caption, nodes, legend, ..Figure::default() }
    }

    /// Appends a subtree and returns its index. `path` is what remains of the move, if that lies inside.
    fn add_subtree(
        &self,
        nodes: &mut Vec<FigureNode>,
        order: usize,
        path: Option<&[Side]>,
        inherited: Role,
    ) -> Option<usize> {
        if order == 0 {
            return None;
        }
        let (index, is_move) = (nodes.len(), path.is_some_and(<[Side]>::is_empty));
        let (role, below) = if is_move { (Role::Move, Role::Removed) } else { (inherited, inherited) };
        nodes.push(FigureNode { label: self.grundy[order].to_string(), role, ..FigureNode::default() });
        let [left, right] = [Side::Left, Side::Right].map(|side| {
            self.add_subtree(nodes, side.of(order), path.and_then(|path| path.strip_prefix(&[side])), below)
        });
        (nodes[index].left, nodes[index].right) = (left, right);
        Some(index)
    }
}
