//! Lays out a [`Figure`] as a tidy tree and draws it in SVG.

use askama::Template;

use crate::outcome::{Figure, Role};

/// A larger tree could not be read, and laying it out takes quadratic time at worst.
const MOST_NODES: usize = 500;
/// The least distance between the centres of two nodes on one level, in pixels.
const SPACING: i32 = 44;
const LEVEL: i32 = 46;
const MARGIN: i32 = 24;

/// A figure with a place for each node.
#[derive(Template)]
#[template(path = "figure.html", config = "src/report/html/askama.toml")]
pub struct Drawing<'a> {
    figure: &'a Figure,
    /// The centre of each node.
    places: Vec<(i32, i32)>,
    width: i32,
    height: i32,
}

impl askama::filters::HtmlSafe for Drawing<'_> {}

impl<'a> Drawing<'a> {
    /// Nothing if the figure is too large, or is not a tree.
    pub fn of(figure: &'a Figure) -> Option<Self> {
        if figure.nodes.len() > MOST_NODES || !is_tree(figure) {
            return None;
        }
        let mut places = vec![(0, MARGIN); figure.nodes.len()];
        for (index, (node, reach)) in figure.nodes.iter().zip(reaches(figure)).enumerate() {
            let (x, y) = places[index];
            for (child, shift) in [(node.left, -reach), (node.right, reach)] {
                if let Some(child) = child {
                    places[child] = (x + shift, y + LEVEL);
                }
            }
        }
        let leftmost = places.iter().map(|place| place.0).min()?;
        for place in &mut places {
            place.0 += MARGIN - leftmost;
        }
        let width = places.iter().map(|place| place.0).max()? + MARGIN;
        let height = places.iter().map(|place| place.1).max()? + MARGIN;
        Some(Drawing { figure, places, width, height })
    }

    /// Every edge, as the commands of one path.
    fn edges(&self) -> String {
        let mut path = String::new();
        for (node, (x, y)) in self.figure.nodes.iter().zip(&self.places) {
            for child in [node.left, node.right].into_iter().flatten() {
                path += &format!("M{x} {y}l{} {LEVEL}", self.places[child].0 - x);
            }
        }
        path
    }
}

/// Whether each node but the first is the child of exactly one earlier node. Saved files can be edited.
fn is_tree(figure: &Figure) -> bool {
    let mut children = Vec::new();
    for (index, node) in figure.nodes.iter().enumerate() {
        children.extend([node.left, node.right].into_iter().flatten().map(|child| (child, index)));
    }
    children.sort_unstable();
    children.iter().all(|(child, parent)| child > parent) && children.iter().map(|c| c.0).eq(1..figure.nodes.len())
}

/// How far to each side every node's children sit: just enough that their subtrees never touch.
fn reaches(figure: &Figure) -> Vec<i32> {
    // For each subtree and level, its leftmost and rightmost centre, relative to its root.
    let mut outlines = vec![Vec::<(i32, i32)>::new(); figure.nodes.len()];
    let mut reaches = vec![0; figure.nodes.len()];
    for (index, node) in figure.nodes.iter().enumerate().rev() {
        let [left, right] =
            [node.left, node.right].map(|c| c.map(|c| std::mem::take(&mut outlines[c])).unwrap_or_default());
        let overlap = left.iter().zip(&right).map(|(left, right)| left.1 - right.0).max().unwrap_or(0);
        let reach = (overlap + SPACING + 1) / 2;
        let levels = (0..left.len().max(right.len())).filter_map(|level| {
            let sides = [(left.get(level), -reach), (right.get(level), reach)];
            let spans = sides.into_iter().filter_map(|(span, shift)| span.map(|span| (span.0 + shift, span.1 + shift)));
            spans.reduce(|left, right| (left.0, right.1))
        });
        outlines[index] = std::iter::once((0, 0)).chain(levels).collect();
        reaches[index] = reach;
    }
    reaches
}

/// The CSS class that colours a role.
fn class(role: &Role) -> &'static str {
    match role {
        Role::Plain | Role::Given | Role::Expected | Role::Wrong | Role::Parting => "plain",
        Role::Opponent => "opponent",
        Role::Move => "move",
        Role::LeftRegion => "left",
        Role::RightRegion => "right",
        Role::ParentRegion => "parent",
        Role::Removed => "removed",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::FigureNode;
    use rand::{RngExt, SeedableRng};

    fn random_tree(size: usize, random: &mut impl rand::Rng) -> Figure {
        let mut nodes = vec![FigureNode::default()];
        while nodes.len() < size {
            let next = nodes.len();
            let parent = &mut nodes[random.random_range(0..next)];
            let slot = if random.random() { &mut parent.left } else { &mut parent.right };
            if slot.is_none() {
                *slot = Some(next);
                nodes.push(FigureNode::default());
            }
        }
        Figure { nodes, ..Figure::default() }
    }

    #[test]
    fn nodes_never_touch_and_children_keep_their_sides() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for size in 1..100 {
            let figure = random_tree(size, &mut random);
            let Drawing { places, width, .. } = Drawing::of(&figure).unwrap();
            for (index, (node, &(x, y))) in figure.nodes.iter().zip(&places).enumerate() {
                assert!((MARGIN..=width - MARGIN).contains(&x));
                assert!(node.left.is_none_or(|c| places[c].0 < x) && node.right.is_none_or(|c| places[c].0 > x));
                assert!(places[..index].iter().all(|other| other.1 != y || (other.0 - x).abs() >= SPACING));
            }
        }
    }

    #[test]
    fn what_is_not_a_tree_is_not_drawn() {
        let node = |left, right| FigureNode { left, right, ..FigureNode::default() };
        let (cycle, stray) = (vec![node(Some(0), None)], vec![node(Some(7), None)]);
        let shared = vec![node(Some(1), Some(1)), node(None, None)];
        for nodes in [vec![], cycle, stray, shared] {
            assert!(Drawing::of(&Figure { nodes, ..Figure::default() }).is_none());
        }
    }
}
