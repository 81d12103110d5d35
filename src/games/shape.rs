//! Making binary trees, and making them smaller. Nothing here recurses, so any depth is safe.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::value::{Node, Tree};

/// How a tree divides its nodes between left and right.
#[derive(Clone, Copy)]
pub enum Style {
    Random,
    Balanced,
    LeftChain,
    RightChain,
    WindingChain,
}

/// A tree of `count` nodes that all hold 0: half of the time a random shape, else balanced or a chain.
pub fn random_tree(random: &mut impl Rng, count: usize) -> Tree {
    let special = [Style::Balanced, Style::LeftChain, Style::RightChain, Style::WindingChain].choose(random).copied();
    let style = special.filter(|_| random.random_bool(0.5)).unwrap_or(Style::Random);
    styled_tree(random, count, style)
}

/// A tree of `count` nodes that all hold 0. Every child comes after its parent.
pub fn styled_tree(random: &mut impl Rng, count: usize, style: Style) -> Tree {
    // The size of the subtree under each node, for the nodes made and those promised.
    let mut sizes = vec![count];
    let mut nodes = Vec::with_capacity(count);
    while nodes.len() < count {
        let below = sizes[nodes.len()] - 1;
        let on_left = match style {
            Style::Random => random.random_range(0..=below),
            Style::Balanced => below.div_ceil(2),
            Style::LeftChain => below,
            Style::RightChain => 0,
            Style::WindingChain => below * random.random_range(0..=1),
        };
        let [left, right] = [on_left, below - on_left].map(|size| {
            if size == 0 {
                return None;
            }
            sizes.push(size);
            Some(sizes.len() - 1)
        });
        nodes.push(Node { value: 0, left, right });
    }
    Tree { nodes }
}

/// Trees with fewer nodes, the others keeping their order from left to right: each subtree alone,
/// the tree without each subtree, and the tree with each node replaced by a child.
pub fn smaller_trees(tree: Tree) -> impl Iterator<Item = Tree> {
    let indices = 0..tree.nodes.len();
    let alone = indices.clone().skip(1).map(|index| (0, Some(index)));
    let without = indices.clone().map(|index| (index, None));
    let children = |index: usize| [tree.nodes[index].left, tree.nodes[index].right];
    let skipping =
        indices.skip(1).flat_map(|index| children(index).into_iter().flatten().map(move |child| (index, Some(child))));
    let edits: Vec<_> = alone.chain(without).chain(skipping).collect();
    edits.into_iter().map(move |(index, replacement)| replace(&tree, index, replacement))
}

/// The tree with the subtree at `index` replaced by one inside it, or by nothing.
fn replace(tree: &Tree, index: usize, replacement: Option<usize>) -> Tree {
    let resolve = |link: Option<usize>| if link == Some(index) { replacement } else { link };
    let Some(root) = resolve(Some(0)) else { return Tree { nodes: Vec::new() } };
    let mut kept = vec![root];
    let mut nodes = Vec::new();
    while let Some(old) = kept.get(nodes.len()).map(|&old| tree.nodes[old]) {
        let [left, right] = [old.left, old.right].map(|link| {
            kept.push(resolve(link)?);
            Some(kept.len() - 1)
        });
        nodes.push(Node { value: old.value, left, right });
    }
    Tree { nodes }
}
