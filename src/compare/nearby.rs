//! Finding the points that lie within the tolerance of another, without looking at them all: a k-d tree.

use std::ops::Range;

use super::Rules;

/// The numbers of an element. Two elements can agree only if these do, place by place.
pub type Point = Vec<f64>;

/// Points in an order that makes them a tree. The middle of a stretch is its root: on the root's axis, no point
/// before it is larger, and none after it is smaller.
pub struct Tree<'r> {
    rules: &'r Rules,
    nodes: Vec<Node>,
}

struct Node {
    index: usize,
    point: Point,
    axis: usize,
}

/// Some of a tree's points.
pub struct Subset<'t> {
    tree: &'t Tree<'t>,
    holds: Vec<bool>,
    /// By node, how many it holds of that node and those below it.
    counts: Vec<usize>,
}

/// A short point is filled with zeros, and `nan` gets a place in the order.
fn coordinate(point: &[f64], axis: usize) -> f64 {
    point.get(axis).map_or(0.0, |value| if value.is_nan() { f64::INFINITY } else { *value })
}

fn middle(stretch: &Range<usize>) -> usize {
    stretch.start + stretch.len() / 2
}

impl Rules {
    /// A little more than the most by which a number can differ from `expected` and still agree.
    fn reach(&self, expected: f64) -> f64 {
        const ROUNDING: f64 = 1.0 + 1e-9;
        if !expected.is_finite() {
            return 0.0;
        }
        let relative = self.relative_tolerance.unwrap_or(0.0) * expected.abs();
        relative.max(self.absolute_tolerance.unwrap_or(0.0)) * ROUNDING + f64::MIN_POSITIVE
    }
}

impl<'r> Tree<'r> {
    pub fn new(rules: &'r Rules, points: impl Iterator<Item = Point>) -> Tree<'r> {
        let mut nodes: Vec<_> = points.enumerate().map(|(index, point)| Node { index, point, axis: 0 }).collect();
        arrange(rules, &mut nodes);
        Tree { rules, nodes }
    }

    /// The points whose indices are `chosen`.
    pub fn subset(&self, chosen: impl Fn(usize) -> bool) -> Subset<'_> {
        let holds = self.nodes.iter().map(|node| chosen(node.index)).collect();
        let mut subset = Subset { tree: self, holds, counts: vec![0; self.nodes.len()] };
        subset.count(0..self.nodes.len());
        subset
    }
}

/// Splits on the axis along which the points are the most tolerances apart, since near ties tell nothing.
fn arrange(rules: &Rules, nodes: &mut [Node]) {
    if nodes.len() < 2 {
        return;
    }
    let mut extents: Vec<(f64, f64)> = Vec::new();
    for node in nodes.iter() {
        extents.resize(extents.len().max(node.point.len()), (f64::INFINITY, f64::NEG_INFINITY));
        for (extent, value) in extents.iter_mut().zip(&node.point).filter(|(_, value)| value.is_finite()) {
            *extent = (extent.0.min(*value), extent.1.max(*value));
        }
    }
    let width = |(least, most): (f64, f64)| ((most - least) / rules.reach(least.abs().max(most.abs()))).max(0.0);
    let axis = (0..extents.len()).max_by(|a, b| width(extents[*a]).total_cmp(&width(extents[*b]))).unwrap_or(0);
    let along = |a: &Node, b: &Node| coordinate(&a.point, axis).total_cmp(&coordinate(&b.point, axis));
    let (before, root, after) = nodes.select_nth_unstable_by(nodes.len() / 2, along);
    root.axis = axis;
    arrange(rules, before);
    arrange(rules, after);
}

impl Subset<'_> {
    fn count(&mut self, stretch: Range<usize>) -> usize {
        if stretch.is_empty() {
            return 0;
        }
        let root = middle(&stretch);
        let below = self.count(stretch.start..root) + self.count(root + 1..stretch.end);
        self.counts[root] = below + usize::from(self.holds[root]);
        self.counts[root]
    }

    /// Takes out a point near `expected` whose index `fits`, and returns that index. Nearer ones tend to come first.
    pub fn take(&mut self, expected: &[f64], fits: impl Fn(usize) -> bool) -> Option<usize> {
        self.take_within(0..self.holds.len(), expected, &fits)
    }

    fn take_within(&mut self, stretch: Range<usize>, expected: &[f64], fits: &impl Fn(usize) -> bool) -> Option<usize> {
        let root = middle(&stretch);
        if stretch.is_empty() || self.counts[root] == 0 {
            return None;
        }
        let node = &self.tree.nodes[root];
        let (wanted, split) = (coordinate(expected, node.axis), coordinate(&node.point, node.axis));
        let (before, after) = (stretch.start..root, root + 1..stretch.end);
        let (near, far) = if wanted < split { (before, after) } else { (after, before) };
        let mut taken = self.take_within(near, expected, fits);
        if taken.is_none() && (wanted == split || (wanted - split).abs() <= self.tree.rules.reach(wanted)) {
            if self.holds[root] && fits(node.index) {
                self.holds[root] = false;
                taken = Some(node.index);
            } else {
                taken = self.take_within(far, expected, fits);
            }
        }
        self.counts[root] -= usize::from(taken.is_some());
        taken
    }
}
