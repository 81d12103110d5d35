//! Pairing expected elements with actual ones when agreement is not transitive.
//!
//! Under a tolerance one element may agree with several that do not agree with each other, so
//! taking the first that fits can strand a later one. Augmenting paths undo such choices. They are
//! sought in rounds, each of which tries to move an element only once (Pothen and Fan's method).

use super::Rules;
use super::nearby::{Point, Subset, Tree};

/// An expected element, out of `count`, that is left over in the best pairing with as many actual ones.
/// `expected` and `actual` give the numbers of each. Partners at the same index are found without them.
pub fn unmatched(
    rules: &Rules,
    count: usize,
    expected: impl Fn(usize) -> Point,
    actual: impl Fn(usize) -> Point,
    agree: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    let owner: Vec<_> = (0..count).map(|index| agree(index, index).then_some(index)).collect();
    let mut waiting: Vec<_> = (0..count).filter(|&index| owner[index].is_none()).collect();
    if waiting.is_empty() {
        return None;
    }
    let tree = Tree::new(rules, (0..count).map(actual));
    let free = tree.subset(|index| owner[index].is_none());
    let mut pairing = Pairing { points: (0..count).map(expected).collect(), owner, free, agree };
    while !waiting.is_empty() {
        let mut movable = tree.subset(|index| pairing.owner[index].is_some());
        let (mut left, mut has_paired) = (Vec::new(), false);
        for expected in waiting {
            if pairing.add(expected, &mut movable) {
                has_paired = true;
            } else if has_paired {
                left.push(expected);
            } else {
                // No earlier search of this round has kept anything from it.
                return Some(expected);
            }
        }
        waiting = left;
    }
    None
}

/// The numbers of an element whose order is free. They can be paired with another's only if they can be in sorted
/// order, provided that the range which a number allows moves up with it. Otherwise they tell nothing.
pub fn in_any_order(rules: &Rules, mut numbers: Point) -> Point {
    if rules.relative_tolerance.is_some_and(|share| share >= 1.0) {
        return Point::new();
    }
    numbers.sort_by(|a, b| a.partial_cmp(b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan())));
    numbers
}

struct Pairing<'t, F> {
    /// Those of the expected elements.
    points: Vec<Point>,
    /// For each actual element, the expected one that has taken it.
    owner: Vec<Option<usize>>,
    /// The actual elements without an owner.
    free: Subset<'t>,
    agree: F,
}

impl<F: Fn(usize, usize) -> bool> Pairing<'_, F> {
    /// Finds a partner for `start`. The owners of `movable` elements may be moved to new partners for that.
    fn add(&mut self, start: usize, movable: &mut Subset) -> bool {
        // Each expected element here wants this actual one, whose owner must then move.
        let mut path: Vec<(usize, usize)> = Vec::new();
        let mut mover = start;
        loop {
            if let Some(actual) = self.free.take(&self.points[mover], |actual| (self.agree)(mover, actual)) {
                path.push((mover, actual));
                for (expected, actual) in path {
                    self.owner[actual] = Some(expected);
                }
                return true;
            }
            mover = loop {
                let wanted = movable.take(&self.points[mover], |actual| (self.agree)(mover, actual));
                if let Some((actual, owner)) = wanted.and_then(|actual| Some((actual, self.owner[actual]?))) {
                    path.push((mover, actual));
                    break owner;
                }
                let Some((earlier, _)) = path.pop() else { return false };
                mover = earlier;
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// What is left over of two lists of points under a tolerance of 1, and how many pairs were compared.
    fn pair(expected: &[Point], actual: &[Point]) -> (Option<usize>, usize) {
        let (rules, compared) = (Rules { absolute_tolerance: Some(1.0), ..Rules::default() }, Cell::new(0));
        let agree = |e: usize, a: usize| {
            compared.set(compared.get() + 1);
            expected[e].iter().zip(&actual[a]).all(|(e, a)| rules.close(*e, *a))
        };
        (unmatched(&rules, expected.len(), |e| expected[e].clone(), |a| actual[a].clone(), agree), compared.get())
    }

    fn has_pairing(expected: &[Point], actual: &[Point]) -> bool {
        let Some((first, rest)) = expected.split_first() else { return true };
        (0..actual.len()).any(|chosen| {
            pair(std::slice::from_ref(first), &actual[chosen..=chosen]).0.is_none()
                && has_pairing(rest, &[&actual[..chosen], &actual[chosen + 1..]].concat())
        })
    }

    #[test]
    fn a_pairing_is_found_whenever_there_is_one() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let values = [0.0, 0.0, 0.5, 1.0, 1.0, 1.5, 2.0, 2.5, f64::NAN, f64::INFINITY];
        let mut paired = 0;
        for round in 0..3000 {
            let choices = if round % 3 == 0 { values.len() } else { values.len() - 2 };
            let mut point = |_| (0..2).map(|_| values[random.random_range(0..choices)]).collect();
            let points: Vec<Point> = (0..2 * (1 + round % 6)).map(&mut point).collect();
            let (expected, actual) = points.split_at(points.len() / 2);
            let found = pair(expected, actual).0.is_none();
            assert_eq!(found, has_pairing(expected, actual), "{expected:?} {actual:?}");
            paired += usize::from(found);
        }
        assert!((500..2500).contains(&paired), "{paired}");
    }

    #[test]
    fn near_ties_cost_few_comparisons_for_each_point() {
        const COUNT: usize = 4000;
        let mut random = ChaCha8Rng::seed_from_u64(2);
        // Tied in the first place; in the second; a crowd in which each has a dozen neighbours; one blob.
        for (width, height) in [(0.5, 1e6), (1e6, 0.5), (36.0, 36.0), (1.5, 1.5)] {
            let expected: Vec<Point> =
                (0..COUNT).map(|_| vec![random.random_range(0.0..width), random.random_range(0.0..height)]).collect();
            let mut moved = |point: &Point| point.iter().map(|value| value + random.random_range(-0.9..0.9)).collect();
            let mut actual: Vec<Point> = expected.iter().map(&mut moved).collect();
            actual.shuffle(&mut random);
            let (left_over, compared) = pair(&expected, &actual);
            assert_eq!(left_over, None);
            assert!(compared < 100 * COUNT, "{compared} comparisons in {width} by {height}");
            actual[7] = vec![-5.0, -5.0];
            assert!(pair(&expected, &actual).0.is_some());
        }
    }
}
