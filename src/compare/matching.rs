//! Pairing expected elements with actual ones when agreement is not transitive.
//!
//! Under a tolerance one element may agree with several that do not agree with each other, so
//! taking the first that fits can strand a later one. Augmenting paths undo such choices.

use std::collections::{BTreeSet, HashMap, VecDeque};

/// An expected element, out of `count`, that is left over in the best pairing with as many actual
/// ones. Fastest when partners have nearly the same index.
pub fn unmatched(count: usize, agree: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let owner: Vec<_> = (0..count).map(|index| agree(index, index).then_some(index)).collect();
    let waiting: Vec<_> = (0..count).filter(|&index| owner[index].is_none()).collect();
    let mut pairing = Pairing { owner, free: waiting.iter().copied().collect(), agree };
    waiting.into_iter().find(|&expected| !pairing.add(expected))
}

struct Pairing<F> {
    /// For each actual element, the expected one that has taken it.
    owner: Vec<Option<usize>>,
    /// The actual elements without an owner.
    free: BTreeSet<usize>,
    agree: F,
}

impl<F: Fn(usize, usize) -> bool> Pairing<F> {
    /// Finds a partner for `start`, moving others to new partners if need be.
    fn add(&mut self, start: usize) -> bool {
        // For each expected element reached: who wants its partner, and that partner.
        let mut displaced_by = HashMap::new();
        let mut unreached: Option<Vec<(usize, usize)>> = None;
        let mut queue = VecDeque::from([start]);
        while let Some(expected) = queue.pop_front() {
            if let Some(actual) = self.free.iter().copied().find(|&actual| (self.agree)(expected, actual)) {
                self.free.remove(&actual);
                let moves =
                    std::iter::successors(Some((expected, actual)), |(mover, _)| displaced_by.get(mover).copied());
                for (mover, partner) in moves {
                    self.owner[partner] = Some(mover);
                }
                return true;
            }
            let pairs = unreached.get_or_insert_with(|| self.pairs());
            for (owner, actual) in pairs.extract_if(.., |(_, actual)| (self.agree)(expected, *actual)) {
                displaced_by.insert(owner, (expected, actual));
                queue.push_back(owner);
            }
        }
        false
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        self.owner.iter().enumerate().filter_map(|(actual, owner)| Some(((*owner)?, actual))).collect()
    }
}
