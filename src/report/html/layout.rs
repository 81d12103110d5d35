//! Gives each node of a sound figure its place, in pixels from the root.

use std::f64::consts::{PI, TAU};

use crate::outcome::{Figure, FigureNode, Layout, Slot};

/// Half the height of a node, and the least half of its width.
pub const RADIUS: i32 = 16;
/// The least room between two nodes on one level of a tree.
const GAP: i32 = 10;
/// The room for the arrow between two nodes of a list or a graph.
const ARROW: i32 = 22;
const LEVEL: i32 = 46;

/// A node's centre, and half its width.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: i32,
    pub y: i32,
    pub half: i32,
}

/// The text inside a node.
pub fn label(node: &FigureNode) -> String {
    match node.stands_for {
        0 => crate::text::shorten(&node.label, 12).into_owned(),
        count => format!("{count} more"),
    }
}

/// The place of each node.
pub fn places(figure: &Figure) -> Vec<Place> {
    let half = |node| RADIUS.max(4 * unicode_width::UnicodeWidthStr::width(&*label(node)) as i32 + 5);
    let mut places: Vec<_> = figure.nodes.iter().map(|node| Place { x: 0, y: 0, half: half(node) }).collect();
    match figure.layout {
        Layout::Tree => as_tree(figure, &mut places),
        Layout::List => as_rows(figure, &mut places),
        Layout::Graph => as_circle(figure, &mut places),
    }
    places
}

/// For each level of a subtree, its left and right edge, relative to the centre of its root.
type Outline = Vec<(i32, i32)>;

/// Each subtree moves as close to its left neighbours as it can, and a parent stands midway above its children.
fn as_tree(figure: &Figure, places: &mut [Place]) {
    let mut outlines = vec![Outline::new(); places.len()];
    let mut shifts = vec![0; places.len()];
    for (index, node) in figure.nodes.iter().enumerate().rev() {
        let (children, mut merged): (Vec<_>, _) = (node.below().collect(), Outline::new());
        for &(_, child) in &children {
            let outline = std::mem::take(&mut outlines[child]);
            shifts[child] = merged.iter().zip(&outline).map(|(left, own)| left.1 + GAP - own.0).max().unwrap_or(0);
            for (level, (left, right)) in outline.into_iter().enumerate() {
                match merged.get_mut(level) {
                    Some(span) => span.1 = right + shifts[child],
                    None => merged.push((left + shifts[child], right + shifts[child])),
                }
            }
        }
        let centre = match children[..] {
            [(Slot::Left, _)] => RADIUS + GAP,
            [(Slot::Right, _)] => -RADIUS - GAP,
            [.., (_, last)] => shifts[last] / 2,
            [] => 0,
        };
        for (_, child) in children {
            shifts[child] -= centre;
        }
        outlines[index] = vec![(-places[index].half, places[index].half)];
        outlines[index].extend(merged.into_iter().map(|(left, right)| (left - centre, right - centre)));
    }
    for (index, parent) in figure.parents().into_iter().enumerate() {
        if let Some((parent, _)) = parent {
            (places[index].x, places[index].y) = (places[parent].x + shifts[index], places[parent].y + LEVEL);
        }
    }
}

fn as_rows(figure: &Figure, places: &mut [Place]) {
    for (index, parent) in figure.parents().into_iter().enumerate() {
        let Some((parent, slot)) = parent else { continue };
        let Place { x, y, half } = places[parent];
        (places[index].x, places[index].y) = match slot {
            Slot::Next => (x + half + ARROW + places[index].half, y),
            _ => (x, y + 2 * RADIUS + ARROW),
        };
    }
}

/// Clockwise from the top, in the order of the nodes' numbers, so that two graphs can be compared.
fn as_circle(figure: &Figure, places: &mut [Place]) {
    let mut order: Vec<_> = (0..places.len()).collect();
    order.sort_by_key(|index| figure.nodes[*index].label.parse().unwrap_or(u64::MAX));
    let widest = places.iter().map(|place| place.half).max().unwrap_or(0);
    let count = places.len().max(2) as f64;
    let radius = (f64::from(2 * widest + ARROW) / 2.0 / (PI / count).sin()).max(50.0);
    for (turn, index) in order.into_iter().enumerate() {
        let (sine, cosine) = (TAU * turn as f64 / count).sin_cos();
        (places[index].x, places[index].y) = ((radius * sine).round() as i32, (-radius * cosine).round() as i32);
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn nodes_never_touch_and_children_keep_their_sides() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for size in 1..100 {
            let mut nodes = vec![FigureNode::default()];
            while nodes.len() < size {
                let (next, slot) = (nodes.len(), if random.random() { Slot::Left } else { Slot::Right });
                let parent = &mut nodes[random.random_range(0..next)];
                if size % 3 == 0 || parent.below().all(|(taken, _)| taken != slot) {
                    parent.attach(if size % 3 == 0 { Slot::Child } else { slot }, next);
                    nodes.push(FigureNode { label: "9".repeat(random.random_range(1..12)), ..FigureNode::default() });
                }
            }
            let figure = Figure { nodes, ..Figure::default() };
            let places = places(&figure);
            for (index, (node, &Place { x, y, half })) in figure.nodes.iter().zip(&places).enumerate() {
                assert!(node.left.is_none_or(|c| places[c].x < x) && node.right.is_none_or(|c| places[c].x > x));
                assert!(places[..index].iter().all(|it| it.y != y || (it.x - x).abs() >= it.half + half + GAP));
            }
        }
    }
}
