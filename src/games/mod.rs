//! The two built-in games: solving, explaining, validating, generating and shrinking positions.

mod coloring;
pub mod drawing;
mod fibonacci;
mod positions;
mod probes;
pub mod shape;
#[cfg(test)]
mod tests;

use rand::{Rng, RngExt};

use crate::outcome::Figure;
use crate::value::{Function, Param, Returns, Signature, Type, Value};

/// A game that a problem names with `reference = "builtin:NAME"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Coloring,
    Fibonacci,
}

/// Why a position has its answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    /// A few lines, with the tree drawn. It does not end in a line break.
    pub text: String,
    /// The same as a picture, unless the tree is too large to draw.
    pub figure: Option<Figure>,
}

impl Explanation {
    /// The text without its drawing.
    pub fn prose(&self) -> &str {
        let drawn = self.figure.as_ref().map(|figure| drawing::draw(&figure.nodes) + "\n");
        self.text.strip_prefix(&drawn.unwrap_or_default()).unwrap_or(&self.text)
    }
}

impl Game {
    /// Every game.
    pub const ALL: [Game; 2] = [Game::Coloring, Game::Fibonacci];

    /// What follows `builtin:`.
    pub fn name(self) -> &'static str {
        match self {
            Game::Coloring => "coloring",
            Game::Fibonacci => "fibonacci",
        }
    }

    /// The game with this [`Game::name`].
    pub fn from_name(name: &str) -> Option<Game> {
        Game::ALL.into_iter().find(|game| game.name() == name)
    }

    /// The function that the game answers.
    pub fn signature(self) -> Signature {
        let (name, params): (_, &[_]) = match self {
            Game::Coloring => ("btreeGameWinningMove", &[("root", Type::Tree), ("n", Type::Int), ("x", Type::Int)]),
            Game::Fibonacci => ("findGameWinner", &[("n", Type::Int)]),
        };
        let params = params.iter().map(|(name, ty)| Param::new(name, ty.clone())).collect();
        Signature::Function(Function::new(name, params, Returns::Value(Type::Bool)))
    }

    /// Which rule of the game the arguments break, if any.
    pub fn validate(self, arguments: &[Value]) -> Result<(), String> {
        match self {
            Game::Coloring => coloring::Position::read(arguments).map(drop),
            Game::Fibonacci => fibonacci::Order::read(arguments).map(drop),
        }
    }

    /// The answer, or which rule the arguments break.
    pub fn solve(self, arguments: &[Value]) -> Result<Value, String> {
        Ok(Value::Bool(match self {
            Game::Coloring => coloring::Position::read(arguments)?.winning_move().is_some(),
            Game::Fibonacci => fibonacci::Order::read(arguments)?.winning_move().is_some(),
        }))
    }

    /// Why [`Game::solve`] answers as it does.
    pub fn explain(self, arguments: &[Value]) -> Result<Explanation, String> {
        Ok(match self {
            Game::Coloring => coloring::Position::read(arguments)?.explain(),
            Game::Fibonacci => fibonacci::Order::read(arguments)?.explain(),
        })
    }

    /// The highest `n`.
    pub fn largest_size(self) -> usize {
        match self {
            Game::Coloring => coloring::MOST_NODES,
            Game::Fibonacci => fibonacci::HIGHEST_ORDER,
        }
    }

    /// Valid arguments with an `n` of at most `size`, and not much less.
    pub fn generate(self, random: &mut impl Rng, size: usize) -> Vec<Value> {
        let size = size.clamp(1, self.largest_size());
        let n = random.random_range(size - size / 4..=size);
        match self {
            Game::Coloring => positions::generate(random, (n - 1) / 2),
            Game::Fibonacci => vec![Value::Int(n as i64)],
        }
    }

    /// Valid arguments that are simpler than these, the boldest steps first.
    pub fn shrink(self, arguments: &[Value]) -> Box<dyn Iterator<Item = Vec<Value>>> {
        match (self, arguments) {
            (Game::Fibonacci, [Value::Int(n)]) => Box::new((1..*n).map(|n| vec![Value::Int(n)])),
            _ if let Ok(position) = coloring::Position::read(arguments) => Box::new(positions::shrink(position)),
            _ => Box::new(std::iter::empty()),
        }
    }
}
