//! Positions of any size, beyond the games' bounds too, for measuring how a solution's cost grows.

use rand::Rng;
use rand::seq::SliceRandom;

use super::Game;
use super::coloring::Position;
use super::shape::{Style, styled_tree};
use crate::value::{Tree, Value};

impl Game {
    /// The names of the families of positions that [`Game::probe`] makes.
    pub fn families(self) -> &'static [&'static str] {
        match self {
            Game::Coloring => &["random", "balanced", "chain", "chain-end"],
            Game::Fibonacci => &["order"],
        }
    }

    /// A position whose `n` is `size`, or the next that the rules allow, with its answer.
    pub fn probe(self, random: &mut impl Rng, family: &str, size: usize) -> (Vec<Value>, Value) {
        match self {
            Game::Coloring => coloring(random, family, size | 1),
            Game::Fibonacci => (vec![Value::Int(size as i64)], Value::Bool(size % 6 != 1)),
        }
    }
}

/// But for `chain-end`, Red has the centre. Blue then loses, so a search for a winning move cannot stop early.
fn coloring(random: &mut impl Rng, family: &str, count: usize) -> (Vec<Value>, Value) {
    let style = match family {
        "random" => Style::Random,
        "balanced" => Style::Balanced,
        "chain" => Style::LeftChain,
        _ => Style::RightChain,
    };
    let mut tree = styled_tree(random, count, style);
    let mut values: Vec<_> = (1..=count as i64).collect();
    values.shuffle(random);
    for (node, value) in tree.nodes.iter_mut().zip(values) {
        node.value = value;
    }
    let red = if family == "chain-end" { count - 1 } else { centre(&tree) };
    let arguments = vec![tree.to_value(), Value::Int(count as i64), Value::Int(tree.nodes[red].value)];
    (arguments, Value::Bool(Position { tree, red }.winning_move().is_some()))
}

/// The deepest node whose subtree holds over half of the nodes. Every child comes after its parent.
fn centre(tree: &Tree) -> usize {
    let mut sizes = vec![1; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        sizes[index] += [node.left, node.right].into_iter().flatten().map(|child| sizes[child]).sum::<usize>();
        if sizes[index] > tree.nodes.len() / 2 {
            return index;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn within_the_bounds_a_probe_is_valid_and_has_the_games_answer() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for game in Game::ALL {
            for family in game.families() {
                for size in 1..100 {
                    let (arguments, answer) = game.probe(&mut random, family, size);
                    assert_eq!(game.solve(&arguments), Ok(answer), "{family} {size}");
                }
            }
        }
    }

    #[test]
    fn the_fibonacci_pattern_holds_far_beyond_the_bound() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut left, mut right) = (0u64, 0u64);
        for n in 1..=1 << 22 {
            assert_eq!(Game::Fibonacci.probe(&mut random, "order", n).1, Value::Bool(left != right), "{n}");
            (left, right) = (right, (left ^ right) + 1);
        }
    }
}
