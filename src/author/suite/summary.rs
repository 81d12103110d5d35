//! What was generated, for the author to read.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::examiner::{Dropped, Examiner};
use super::harden::EditsCaught;
use super::store::{Entry, Written};
use crate::problem::{Definition, Ground};

/// What one run has made, and what it has dropped. `Display` gives a few lines that name no file.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub problem: String,
    pub groups: Vec<Written>,
    pub smallest_size: u64,
    pub largest_size: u64,
    /// How many cases have each answer, as far as its start tells.
    #[serde(skip)]
    pub answers: BTreeMap<String, usize>,
    pub dropped: BTreeMap<Ground, Dropped>,
    /// The calls of a design class that were taken out of inputs.
    pub dropped_calls: usize,
    /// Whether validators have refused all the large inputs that the rules allow.
    pub needs_a_generator: bool,
    pub edits: Option<EditsCaught>,
}

impl Summary {
    pub(super) fn of<'e>(
        problem: &Definition,
        entries: impl IntoIterator<Item = &'e Entry>,
        examiner: &Examiner,
    ) -> Summary {
        let (mut sizes, mut answers) = (Vec::new(), BTreeMap::new());
        for entry in entries {
            sizes.push(entry.size);
            *answers.entry(entry.answer.trim_end().replace('\n', " ")).or_default() += 1;
        }
        Summary {
            problem: problem.id.clone(),
            groups: Vec::new(),
            smallest_size: sizes.iter().copied().min().unwrap_or(0),
            largest_size: sizes.iter().copied().max().unwrap_or(0),
            answers,
            dropped: examiner.dropped.clone(),
            dropped_calls: examiner.dropped_calls,
            needs_a_generator: false,
            edits: None,
        }
    }

    /// All but the first line of `Display`.
    pub fn details(&self) -> String {
        let mut answers: Vec<_> = self.answers.iter().map(|(answer, uses)| (uses, answer)).collect();
        answers.sort_by(|a, b| b.cmp(a));
        let answers = match answers.len() {
            ..=3 => answers.iter().map(|(uses, answer)| format!("{uses} × {answer}")).collect::<Vec<_>>().join(", "),
            many => format!("{many} different ones"),
        };
        let mut text = String::new();
        if !self.answers.is_empty() {
            text += &format!("sizes {} to {}; answers: {answers}\n", self.smallest_size, self.largest_size);
        }
        for (ground, Dropped { count, input, why }) in &self.dropped {
            let which = match ground {
                Ground::Refused => "that a validator refuses",
                Ground::Throws => "on which the reference throws",
                Ground::BadResult => "whose answer breaks a rule or does not fit its type",
                Ground::Disagreement => "on which the right solutions disagree",
                Ground::TooHeavy => "that a right solution needs too long for",
            };
            text += &format!("dropped {} {which}, such as {input}: {why}\n", counted(*count, "input"));
        }
        if self.dropped_calls > 0 {
            let calls = counted(self.dropped_calls, "call");
            text += &format!("dropped {calls} on which the reference throws, or that would find nothing there\n");
        }
        if self.needs_a_generator {
            text += "warning: the validator refuses every large input, so slow code will pass; name a program that \
                     makes valid ones in problem.toml, as in generator = \"generate.py\"\n";
        }
        if let Some(edits) = &self.edits {
            let added = format!("; {} added for that", counted(edits.added, "case"));
            text += &format!("{edits}{}\n", if edits.added > 0 { &added } else { "" });
        }
        text
    }
}

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = self.groups.iter().filter(|group| group.cases > 0);
        let each: Vec<_> = groups.clone().map(|group| format!("{} {}", group.cases, group.name)).collect();
        match groups.map(|group| group.cases).sum() {
            0 => writeln!(f, "generated no case: the problem has every input that turned up")?,
            all => writeln!(f, "generated {}: {}", counted(all, "case"), each.join(", "))?,
        }
        f.write_str(&self.details())
    }
}

impl fmt::Display for EditsCaught {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let EditsCaught { tried, caught, .. } = self;
        write!(
            f,
            "the cases catch {caught} of {tried} small edits of the reference ({}%)",
            100 * caught / tried.max(&1)
        )
    }
}
