//! Generating and shrinking positions of the colouring game.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::coloring::Position;
use super::shape::{random_tree, smaller_trees};
use crate::value::{Node, Tree, Value};

/// A position of `2 * half + 1` nodes with shuffled values.
///
/// Blue wins nine in ten positions that are picked evenly, so most are instead built around a
/// region that just wins or just loses.
pub fn generate(random: &mut impl Rng, half: usize) -> Vec<Value> {
    let others = 2 * half;
    let first = match random.random_range(0..4) {
        0 => half,
        1 => others.min(half + 1),
        2 => random.random_range(half * 2 / 3..=half),
        _ => random.random_range(0..=others),
    };
    let rest = others - first;
    let second = if random.random_bool(0.2) { 0 } else { random.random_range(0..=rest) };
    let mut regions = [first, second, rest - second];
    regions.shuffle(random);

    let mut tree = random_tree(random, regions[2]);
    let red = tree.nodes.len();
    let slots =
        tree.nodes.iter().enumerate().flat_map(|(index, node)| [(index, true, node.left), (index, false, node.right)]);
    let vacant: Vec<_> = slots.filter(|(_, _, child)| child.is_none()).collect();
    if let Some(&(parent, on_left, _)) = vacant.choose(random) {
        let parent = &mut tree.nodes[parent];
        *(if on_left { &mut parent.left } else { &mut parent.right }) = Some(red);
    }
    tree.nodes.push(Node { value: 0, left: None, right: None });
    tree.nodes[red].left = append(&mut tree, random_tree(random, regions[0]));
    tree.nodes[red].right = append(&mut tree, random_tree(random, regions[1]));

    let mut values: Vec<_> = (1..=tree.nodes.len() as i64).collect();
    values.shuffle(random);
    arguments(tree, &values, red)
}

/// Adds the nodes of `subtree`, and returns the index of its root.
fn append(tree: &mut Tree, subtree: Tree) -> Option<usize> {
    let offset = tree.nodes.len();
    let moved = |link: Option<usize>| link.map(|index| index + offset);
    tree.nodes.extend(subtree.nodes.iter().map(|node| Node {
        left: moved(node.left),
        right: moved(node.right),
        ..*node
    }));
    (tree.nodes.len() > offset).then_some(offset)
}

fn arguments(mut tree: Tree, values: &[i64], red: usize) -> Vec<Value> {
    for (node, value) in tree.nodes.iter_mut().zip(values) {
        node.value = *value;
    }
    vec![tree.to_value(), Value::Int(values.len() as i64), Value::Int(values[red])]
}

/// Valid positions with fewer nodes, then the same one with its values in level order.
pub fn shrink(Position { tree, red }: Position) -> impl Iterator<Item = Vec<Value>> {
    let (x, count) = (tree.nodes[red].value, tree.nodes.len());
    // `n` stays odd, so single nodes go in pairs.
    let without_one = |tree: Tree| {
        let count = tree.nodes.len();
        smaller_trees(tree).filter(move |smaller| smaller.nodes.len() + 1 == count)
    };
    let smaller = smaller_trees(tree.clone()).chain(without_one(tree.clone()).flat_map(without_one));
    let in_level_order: Vec<_> = (1..=count as i64).collect();
    let shuffled = tree.nodes.iter().map(|node| node.value).ne(1..=count as i64);
    let reordered = if shuffled { vec![arguments(tree, &in_level_order, red)] } else { Vec::new() };
    smaller.filter_map(move |tree| renumbered(tree, x)).chain(reordered)
}

/// The position on what is left of a tree, with the gaps in its values closed.
fn renumbered(tree: Tree, x: i64) -> Option<Vec<Value>> {
    let red = tree.nodes.iter().position(|node| node.value == x).filter(|_| tree.nodes.len() % 2 == 1)?;
    let mut sorted: Vec<_> = tree.nodes.iter().map(|node| node.value).collect();
    sorted.sort_unstable();
    let ranks: Vec<_> =
        tree.nodes.iter().map(|node| sorted.partition_point(|value| *value <= node.value) as i64).collect();
    Some(arguments(tree, &ranks, red))
}
