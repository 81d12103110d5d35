//! The binary tree colouring game.
//!
//! Red's node `x` cuts the tree into three regions. Blue can never leave the one it starts in, and
//! takes all of it by starting next to `x`; so Blue wins exactly when a region holds over half the nodes.

use super::{Explanation, drawing};
use crate::outcome::{Figure, FigureNode, Role};
use crate::value::{Tree, Value};

/// The problem's bound on `n`.
pub const MOST_NODES: usize = 100;

const REGIONS: [(Role, &str); 3] =
    [(Role::LeftRegion, "left subtree"), (Role::RightRegion, "right subtree"), (Role::ParentRegion, "parent side")];

/// A valid position.
#[derive(Debug, Clone)]
pub struct Position {
    /// Every child comes after its parent.
    pub tree: Tree,
    /// The index of Red's node.
    pub red: usize,
}

impl Position {
    /// Reads `root`, `n` and `x`, or says which rule they break.
    pub fn read(arguments: &[Value]) -> Result<Position, String> {
        let [Value::Array(root), Value::Int(n), Value::Int(x)] = arguments else {
            return Err("the colouring game takes a tree `root` and the integers `n` and `x`".to_owned());
        };
        let tree = Tree::from_level_order(root)?;
        let count = tree.nodes.len();
        if *n != count as i64 {
            return Err(format!("`n` is {n} but the tree has {}", nodes(count)));
        }
        if count.is_multiple_of(2) || count > MOST_NODES {
            return Err(format!("`n` is {n} but must be odd, and from 1 to {MOST_NODES}"));
        }
        let mut seen = vec![false; count + 1];
        for value in tree.nodes.iter().map(|node| node.value) {
            if !(1..=*n).contains(&value) {
                return Err(format!("the tree holds {value} but its values must be 1 to {n}, each once"));
            }
            if std::mem::replace(&mut seen[value as usize], true) {
                return Err(format!("the tree holds {value} twice but its values must be 1 to {n}, each once"));
            }
        }
        let red = tree.nodes.iter().position(|node| node.value == *x);
        Ok(Position { red: red.ok_or_else(|| format!("`x` is {x} but no node has that value"))?, tree })
    }

    /// The region of each node, with [`Role::Opponent`] for Red's.
    fn roles(&self) -> Vec<Role> {
        let mut roles = vec![Role::ParentRegion; self.tree.nodes.len()];
        roles[self.red] = Role::Opponent;
        for (index, node) in self.tree.nodes.iter().enumerate() {
            for (child, side) in [(node.left, Role::LeftRegion), (node.right, Role::RightRegion)] {
                if let Some(child) = child.filter(|child| *child != self.red) {
                    roles[child] = if index == self.red { side } else { roles[index] };
                }
            }
        }
        roles
    }

    /// The sizes of the left subtree, the right subtree and the parent side.
    pub fn region_sizes(&self) -> [usize; 3] {
        let roles = self.roles();
        REGIONS.map(|(region, _)| roles.iter().filter(|role| **role == region).count())
    }

    /// The index of the node with which Blue wins by most, if Blue can win.
    pub fn winning_move(&self) -> Option<usize> {
        let nodes = &self.tree.nodes;
        let parent = nodes.iter().position(|node| [node.left, node.right].contains(&Some(self.red)));
        let neighbours = [nodes[self.red].left, nodes[self.red].right, parent];
        neighbours[self.region_sizes().iter().position(|size| *size > nodes.len() / 2)?]
    }

    /// The tree, its three regions and a winning `y`.
    pub fn explain(&self) -> Explanation {
        let (count, sizes) = (self.tree.nodes.len(), self.region_sizes());
        let (x, largest) = (self.tree.nodes[self.red].value, sizes.into_iter().max().unwrap_or(0));
        let mut roles = self.roles();
        let mut legend = vec![(Role::Opponent, format!("Red's node, x = {x}"))];
        let conclusion = match self.winning_move() {
            Some(blue) => {
                let y = self.tree.nodes[blue].value;
                roles[blue] = Role::Move;
                legend.push((Role::Move, format!("Blue's winning move, y = {y}")));
                format!(
                    "Blue wins with y = {y}: it shuts Red out of {}, and leaves Red {}.",
                    nodes(largest),
                    count - largest
                )
            }
            None if count == 1 => "Blue loses: there is no node left to pick.".to_owned(),
            None => format!("Blue loses: it cannot get past x, so it takes at most {} of the {count}.", nodes(largest)),
        };
        let regions = REGIONS.into_iter().zip(sizes);
        legend.extend(regions.clone().map(|((role, name), size)| (role, format!("{name}: {}", nodes(size)))));
        let regions: Vec<_> = regions.map(|((_, name), size)| format!("{name} {size}")).collect();
        let drawn = self.tree.nodes.iter().zip(roles);
        let nodes = drawn
            .map(|(node, role)| FigureNode {
                label: node.value.to_string(),
                left: node.left,
                right: node.right,
                role,
                ..FigureNode::default()
            })
            .collect::<Vec<_>>();
        let text = format!(
            "{}\nRed's node [{x}] splits the tree into: {}.\nA win takes {} of the {count}.\n{conclusion}",
            drawing::draw(&nodes),
            regions.join(", "),
            count / 2 + 1,
        );
        Explanation { text, figure: Some(Figure { caption: conclusion, nodes, legend, ..Figure::default() }) }
    }
}

fn nodes(count: usize) -> String {
    format!("{count} node{}", if count == 1 { "" } else { "s" })
}
