//! Holds the solvers against searches that know only the rules.

use std::collections::HashMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::coloring::Position;
use super::fibonacci::{Order, Side};
use super::*;
use crate::outcome::Role;
use crate::value::{Node, Tree};

fn arguments(text: &str) -> Vec<Value> {
    format!("[{text}]").parse::<Value>().unwrap().as_array().unwrap().to_vec()
}

/// Every shape of `count` nodes, numbered in pre-order from `first`.
fn shapes(first: usize, count: usize) -> Vec<Vec<Node>> {
    let mut all = if count == 0 { vec![Vec::new()] } else { Vec::new() };
    for on_left in 0..count {
        let (on_right, second) = (count - 1 - on_left, first + 1 + on_left);
        let (left, right) = ((on_left > 0).then_some(first + 1), (on_right > 0).then_some(second));
        let (root, rights) = (Node { value: first as i64 + 1, left, right }, shapes(second, on_right));
        for left in shapes(first + 1, on_left) {
            all.extend(rights.iter().map(|right| [&[root], &left[..], right].concat()));
        }
    }
    all
}

/// The colouring game on sets of nodes, as bits.
struct Board {
    neighbours: Vec<u32>,
}

impl Board {
    fn new(tree: &Tree) -> Board {
        let mut neighbours = vec![0; tree.nodes.len()];
        for (parent, node) in tree.nodes.iter().enumerate() {
            for child in [node.left, node.right].into_iter().flatten() {
                neighbours[parent] |= 1 << child;
                neighbours[child] |= 1 << parent;
            }
        }
        Board { neighbours }
    }

    /// Each side is its nodes and the nodes next to them.
    fn mover_wins(&self, own: (u32, u32), other: (u32, u32)) -> bool {
        let free = !(own.0 | other.0);
        let mut moves = own.1 & free;
        if moves == 0 {
            return if other.1 & free == 0 {
                own.0.count_ones() > other.0.count_ones()
            } else {
                !self.mover_wins(other, own)
            };
        }
        while moves != 0 {
            let node = moves.trailing_zeros() as usize;
            if !self.mover_wins(other, (own.0 | 1 << node, own.1 | self.neighbours[node])) {
                return true;
            }
            moves &= moves - 1;
        }
        false
    }

    fn blue_wins(&self, red: usize, blue: usize) -> bool {
        red != blue && !self.mover_wins((1 << red, self.neighbours[red]), (1 << blue, self.neighbours[blue]))
    }
}

#[test]
fn colouring_agrees_with_minimax_and_its_moves_win_up_to_nine_nodes() {
    for (n, positions, wins) in [(1, 1, 0), (3, 15, 10), (5, 210, 168), (7, 3003, 2574), (9, 43_758, 38_896)] {
        let mut counts = (0, 0);
        for nodes in shapes(0, n) {
            let root = Tree { nodes }.to_value();
            for x in 1..=n as i64 {
                let arguments = [root.clone(), Value::Int(n as i64), Value::Int(x)];
                let Position { tree, red } = Position::read(&arguments).unwrap();
                let board = Board::new(&tree);
                let figure = Game::Coloring.explain(&arguments).unwrap().figure.unwrap();
                let explained = figure.nodes.iter().position(|node| node.role == Role::Move);
                match explained {
                    Some(blue) => assert!(board.blue_wins(red, blue), "{root} {x}"),
                    None => assert!(!(0..n).any(|blue| board.blue_wins(red, blue)), "{root} {x}"),
                }
                assert_eq!(Game::Coloring.solve(&arguments), Ok(Value::Bool(explained.is_some())));
                counts = (counts.0 + 1, counts.1 + usize::from(explained.is_some()));
            }
        }
        assert_eq!(counts, (positions, wins), "n = {n}");
    }
}

/// The removal game on a tree that is really built. A position is the set of nodes left, as bits.
#[derive(Default)]
struct Removal {
    /// For each node: its path from the root, and it with all below it.
    nodes: Vec<(Vec<Side>, u64)>,
    known: HashMap<u64, bool>,
}

impl Removal {
    fn build(&mut self, order: i64, path: Vec<Side>) -> u64 {
        if order <= 0 {
            return 0;
        }
        let index = self.nodes.len();
        self.nodes.push((path.clone(), 0));
        let left = self.build(order - 2, [&path[..], &[Side::Left]].concat());
        let right = self.build(order - 1, [&path[..], &[Side::Right]].concat());
        self.nodes[index].1 = 1 << index | left | right;
        self.nodes[index].1
    }

    fn mover_wins(&mut self, left: u64) -> bool {
        if let Some(wins) = self.known.get(&left) {
            return *wins;
        }
        let wins =
            (1..self.nodes.len()).any(|node| left >> node & 1 == 1 && !self.mover_wins(left & !self.nodes[node].1));
        self.known.insert(left, wins);
        wins
    }
}

#[test]
fn fibonacci_agrees_with_minimax_and_its_moves_win_up_to_order_seven() {
    for n in 1..=7 {
        let mut game = Removal::default();
        let whole = game.build(n, Vec::new());
        assert_eq!(Game::Fibonacci.solve(&[Value::Int(n)]), Ok(Value::Bool(game.mover_wins(whole))), "n = {n}");
        if let Some(path) = Order::read(&[Value::Int(n)]).unwrap().winning_move() {
            let removed = game.nodes.iter().find(|(at, _)| *at == path).unwrap().1;
            assert!(removed != whole && !game.mover_wins(whole & !removed), "n = {n}");
        }
    }
}

#[test]
fn every_fibonacci_move_leaves_a_grundy_value_of_zero() {
    fn value(order: usize, values: &[u64], removed: &[Side]) -> u64 {
        let Some((side, rest)) = removed.split_first() else { return 0 };
        assert!(side.of(order) > 0, "the path leaves the tree");
        let other = if *side == Side::Left { Side::Right } else { Side::Left };
        (value(side.of(order), values, rest) ^ values[other.of(order)]) + 1
    }
    let mut values = vec![0, 1];
    for n in 1..=100 {
        values.push((values[n] ^ values[n - 1]) + 1);
        let path = Order::read(&[Value::Int(n as i64)]).unwrap().winning_move();
        assert_eq!(path.map(|path| value(n, &values, &path) - 1), (n % 6 != 1).then_some(0), "n = {n}");
    }
}

#[test]
fn an_explanation_draws_the_tree_and_names_the_move() {
    let text = Game::Coloring.explain(&arguments("[1,2,3,4,5], 5, 4")).unwrap().text;
    assert!(text.starts_with("     ┌────1─┐\n ┌──(2)─┐   3\n[4]     5\n"), "{text}");
    assert!(text.contains("left subtree 0, right subtree 0, parent side 4") && text.contains("y = 2"), "{text}");
    let text = Game::Fibonacci.explain(&[Value::Int(3)]).unwrap().text;
    assert!(text.contains("g(0..3) = 0 1 2 4") && text.contains("at root.right.right,"), "{text}");
}

#[test]
fn a_broken_rule_is_named() {
    for (input, why) in [
        ("[1], 3, 1", "`n` is 3 but the tree has 1 node"),
        ("[1,2], 2, 1", "must be odd"),
        ("[], 0, 1", "must be odd"),
        ("[1,2,2], 3, 1", "2 twice"),
        ("[1,2,4], 3, 1", "holds 4"),
        ("[1,2,3], 3, 4", "no node has that value"),
    ] {
        assert!(Game::Coloring.validate(&arguments(input)).unwrap_err().contains(why), "{input}");
    }
    assert!(Game::Fibonacci.validate(&[Value::Int(0)]).is_err());
}

#[test]
fn generated_and_shrunk_positions_are_valid_and_hold_both_answers() {
    let (mut random, mut wins) = (ChaCha8Rng::seed_from_u64(1), 0);
    for size in 1..=100 {
        let position = Game::Coloring.generate(&mut random, size);
        wins += usize::from(Game::Coloring.solve(&position).unwrap() == Value::Bool(true));
        assert!(position[1].as_int() <= Some(size as i64));
        for smaller in Game::Coloring.shrink(&position).take(if size < 16 { usize::MAX } else { 3 }) {
            assert_eq!(Game::Coloring.validate(&smaller), Ok(()));
            assert_ne!(smaller, position);
        }
    }
    assert!((30..=70).contains(&wins), "{wins}");
}

#[test]
fn a_single_node_is_explained_in_words_alone() {
    let text = Game::Fibonacci.explain(&[Value::Int(1)]).unwrap().text;
    assert_eq!(text, "Alice loses: the tree is only its root, and she has to remove it.");
}
