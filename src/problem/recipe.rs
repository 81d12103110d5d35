//! How a case is made that is too large to write out.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Definition, Tool};
use crate::inputs::Shape;
use crate::text::Fingerprint;
use crate::value::{Input, Value};

/// One size of a `[[recipe]]`.
#[derive(Debug, Clone)]
pub struct Recipe {
    /// `GROUP/NAME-SIZE`.
    pub id: String,
    /// An index into [`Problem::groups`](super::Problem::groups).
    pub group: usize,
    pub making: Making,
    /// The start of the hash of the input that `gen` got from it, if `gen` wrote it and nobody has changed it.
    pub tried_as: Option<String>,
    /// The file that holds the recipe, as messages show it.
    pub file: Arc<str>,
    /// Its line there, from 1.
    pub line: usize,
}

/// All that decides which input a recipe makes.
#[derive(Debug, Clone, PartialEq)]
pub struct Making {
    pub source: Source,
    pub seed: u64,
    pub size: u64,
}

/// What makes a recipe's input.
#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    Program(Tool),
    Rules(Shape, Stock),
}

impl Making {
    /// The `hash` that `gen` writes: of these settings, so that an edit shows, and then of the input that they gave.
    pub fn seal(&self, input_hash: &str) -> String {
        let source = match &self.source {
            Source::Program(tool) => Fingerprint::default().with(&tool.path).with_json(&tool.args),
            Source::Rules(shape, stock) => Fingerprint::default().with(shape.to_string()).with_json(&stock.0),
        };
        let settings = source.with_json(&(self.seed, self.size)).finish();
        format!("{}-{}", &settings[..4], input_hash.get(..8).unwrap_or(input_hash))
    }

    /// The part of `seal` that is about the input, if the rest is about these settings.
    pub(super) fn unseal(&self, seal: &str) -> Option<String> {
        seal.strip_prefix(&self.seal("")).filter(|hash| !hash.is_empty()).map(str::to_owned)
    }
}

impl Definition {
    /// The input of this shape, if the rules allow one. Validators are not asked.
    pub fn shaped(&self, shape: Shape, stock: &Stock, size: u64, seed: u64) -> Option<Input> {
        let mut arguments = self.domain.as_ref()?.large(shape, usize::try_from(size).ok()?, seed)?;
        if stock.fill_up(&mut arguments) > 0 {
            self.domain.as_ref()?.check(&arguments).ok()?;
        }
        let refused = self.game().is_some_and(|game| game.validate(&arguments).is_err());
        (!refused).then_some(Input::of(arguments))
    }
}

/// For a class that may be empty: what each of these methods does to the number of things that it holds. One that
/// adds nothing (0) or takes some out (below 0) must not be called while there is nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stock(pub BTreeMap<String, i64>);

impl Stock {
    /// Leaves out the calls that would find nothing, and returns how many there were.
    pub fn mend(&self, arguments: &mut [Value]) -> usize {
        self.leave_out(arguments, |held, _| held > 0)
    }

    /// Also those that would take out over half of all that was put in. A large case needs much to search through.
    fn fill_up(&self, arguments: &mut [Value]) -> usize {
        self.leave_out(arguments, |held, taken| held > taken)
    }

    fn leave_out(&self, arguments: &mut [Value], may_take: impl Fn(i64, i64) -> bool) -> usize {
        let ([Value::Array(names), Value::Array(lists)], false) = (arguments, self.0.is_empty()) else { return 0 };
        let (mut held, mut taken, mut kept) = (0i64, 0i64, Vec::new());
        for name in names.iter() {
            let change = name.as_str().and_then(|name| self.0.get(name)).copied();
            let is_kept = change.is_none_or(|change| match change {
                1.. => true,
                0 => held > 0,
                _ => may_take(held, taken),
            });
            if let Some(change) = change.filter(|_| is_kept) {
                (held, taken) = (held.saturating_add(change), taken.saturating_sub(change.min(0)));
            }
            kept.push(is_kept);
        }
        for list in [names, lists] {
            let mut kept = kept.iter();
            list.retain(|_| kept.next() == Some(&true));
        }
        kept.iter().filter(|is_kept| !**is_kept).count()
    }
}

/// A case of `gen`'s that is no longer as it was made, since the rules have changed or another release draws it.
#[derive(Debug, Clone)]
pub struct Outdated {
    pub id: String,
    /// Why it is left out. `None` if what its recipe gives now serves in its place.
    pub left_out: Option<String>,
}
