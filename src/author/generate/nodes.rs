//! Random shapes of linked nodes. Nothing here recurses, so any depth is safe.

use std::collections::BTreeSet;

use rand::{Rng, RngExt};

use crate::games::shape;
use crate::value::{NodeType, Notation, Table, Value};

/// How deep a `NestedInteger` goes, which is well within what a pasted value may have.
const DEEPEST_NESTING: usize = 12;

/// About `count` nodes with their links, of which the first is the root. Their data is for the caller to set.
pub fn linked(random: &mut impl Rng, node: &NodeType, count: usize) -> Table {
    let count = match node.notation {
        Notation::Tuple => 1,
        Notation::Nested => count.max(1),
        Notation::Quad => 1 + count.saturating_sub(1) / 4 * 4,
        _ => count,
    };
    let (mut table, links) = (Table::new(&node.record), node.shape_links());
    for _ in 0..count {
        table.add();
    }
    let edges = match node.notation {
        Notation::Tuple => Vec::new(),
        Notation::List | Notation::Ring => (1..count).map(|to| (to - 1, 0, to)).collect(),
        Notation::Multilevel => levels(random, count),
        Notation::Tree | Notation::Levels => binary(random, count, links.len() - 2),
        Notation::NAry => branching(random, count, usize::MAX),
        Notation::Nested => branching(random, count, DEEPEST_NESTING),
        Notation::Graph => graph(random, count),
        Notation::Quad => quarters(random, count),
    };
    for (from, which, to) in edges {
        table.join(from, links[which], to);
    }
    for field in node.free_links() {
        for from in 0..count {
            if random.random_bool(0.8) {
                table.join(from, field, random.random_range(0..count));
            }
        }
    }
    table
}

/// Mends what data that was set at random has got wrong: four equal leaves in a quad tree would be
/// one, and a `NestedInteger` with nothing below it is more often an integer than an empty list.
pub fn mend(random: &mut impl Rng, node: &NodeType, table: &mut Table) {
    let (links, data) = (node.shape_links(), node.record.data());
    for at in 0..table.count() {
        match node.notation {
            Notation::Nested => table.columns[data[0].0][at] = Value::Bool(random.random_bool(0.9)),
            Notation::Quad => {
                let children: Vec<_> = links.iter().filter_map(|field| table.follow(at, *field)).collect();
                let values = &mut table.columns[data[0].0];
                if !children.is_empty() && children.iter().all(|child| values[*child] == values[children[0]]) {
                    let child = children[random.random_range(0..children.len())];
                    values[child] = Value::Bool(values[child] == Value::Bool(false));
                }
            }
            _ => {}
        }
    }
}

/// A link: from which node, which of the notation's links, and to which node.
type Edge = (usize, usize, usize);

/// `left` is the place of the left link among the notation's.
fn binary(random: &mut impl Rng, count: usize, left: usize) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (from, node) in shape::random_tree(random, count).nodes.into_iter().enumerate() {
        edges.extend(node.left.map(|to| (from, left, to)));
        edges.extend(node.right.map(|to| (from, left + 1, to)));
    }
    edges
}

/// Lists, each of which hangs from a node of the one before.
fn levels(random: &mut impl Rng, count: usize) -> Vec<Edge> {
    let (mut edges, mut level_start) = (Vec::new(), 0);
    let usual_length = random.random_range(1..=count.max(1));
    for to in 1..count {
        if random.random_range(0..=usual_length) == 0 {
            edges.push((random.random_range(level_start..to), 1, to));
            level_start = to;
        } else {
            edges.push((to - 1, 0, to));
        }
    }
    edges
}

/// A tree with any number of children, and at most `deepest` links from its root to a leaf.
fn branching(random: &mut impl Rng, count: usize, deepest: usize) -> Vec<Edge> {
    let (style, mut depths, mut edges) = (random.random_range(0..6), vec![0], Vec::new());
    for to in 1..count {
        let from = match style {
            0 => 0,
            1 => to - 1,
            2 => random.random_range(to.saturating_sub(3)..to),
            _ => random.random_range(0..to),
        };
        let from = if depths[from] < deepest { from } else { 0 };
        depths.push(depths[from] + 1);
        edges.push((from, 0, to));
    }
    edges
}

/// A connected, undirected graph without loops or repeated edges.
fn graph(random: &mut impl Rng, count: usize) -> Vec<Edge> {
    let mut pairs: BTreeSet<_> = branching(random, count, usize::MAX).into_iter().map(|(a, _, b)| (a, b)).collect();
    for _ in 0..count * random.random_range(0..3) {
        let (a, b) = (random.random_range(0..count), random.random_range(0..count));
        if a != b {
            pairs.insert((a.min(b), a.max(b)));
        }
    }
    pairs.into_iter().flat_map(|(a, b)| [(a, 0, b), (b, 0, a)]).collect()
}

/// A tree in which a node has four children or none.
fn quarters(random: &mut impl Rng, count: usize) -> Vec<Edge> {
    let (mut leaves, mut edges) = (vec![0], Vec::new());
    for first in (1..count).step_by(4) {
        let from = leaves.swap_remove(random.random_range(0..leaves.len()));
        edges.extend((0..4).map(|which| (from, which, first + which)));
        leaves.extend(first..first + 4);
    }
    edges
}
