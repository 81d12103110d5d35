//! What a loaded problem can say about an input.

use std::io;

use super::{Case, Definition, Group, Problem, Reference, short_name};
use crate::games::Game;
use crate::text::unix_newlines;
use crate::value::{Answer, Input, Signature, paste};

/// Reads an input as it was typed or pasted, with the output if one came with it.
pub fn read_example(text: &str, signature: Option<&Signature>) -> Result<(Input, Option<Answer>), String> {
    let text = unix_newlines(text.trim_start_matches('\u{FEFF}').into());
    if let Some(signature) = signature {
        let pasted = paste::parse(&text, signature)?;
        return Ok((Input::of(pasted.arguments), pasted.output.map(Answer::of)));
    }
    // A shell argument has no final line break, and programs expect one.
    let lines =
        |text: &str| if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let (input, output) = paste::split_plain(&text)?;
    Ok((Input::Text(lines(input).into()), output.map(|text| Answer::Text(lines(text).into()))))
}

impl Definition {
    /// How large an input is; see [`Input::size`].
    pub fn size_of(&self, input: &Input) -> u64 {
        input.size(self.signature.as_ref())
    }
    /// The built-in game that is this problem's reference.
    pub fn game(&self) -> Option<Game> {
        if let Some(Reference::Builtin(game)) = self.reference { Some(game) } else { None }
    }

    /// Why a built-in game's answer is what it is.
    pub fn explain(&self, input: &Input) -> Option<String> {
        Some(self.game()?.explain(input.arguments()).ok()?.text)
    }

    /// [`read_example`], then [`Definition::validate`].
    pub fn read_input(&self, text: &str) -> Result<(Input, Option<Answer>), String> {
        let (input, output) = read_example(text, self.signature.as_ref())?;
        self.validate(&input)?;
        Ok((input, output))
    }

    /// Holds a canonical input against the problem's rules and those of a built-in game.
    /// Validator programs are for the judge to run.
    pub fn validate(&self, input: &Input) -> Result<(), String> {
        let Some(domain) = &self.domain else { return Ok(()) };
        domain.check(input.arguments())?;
        self.game().map_or(Ok(()), |game| game.validate(input.arguments()))
    }

    /// Holds the right answer against the rules on it, such as that it fits 32 bits. An input is legal only if they hold.
    pub fn validate_answer(&self, input: &Input, answer: &Answer) -> Result<(), String> {
        match (self.domain.as_ref().filter(|domain| domain.has_rules_on_answer()), answer) {
            (Some(domain), Answer::Value(value)) => domain.check_answer(input.arguments(), value),
            _ => Ok(()),
        }
    }

    /// What the author has left `unsettled`, and what to do about it.
    pub(super) fn open_point(&self) -> Option<String> {
        Some(format!(
            "{} gets no generated case while \"{}\" is `unsettled` in {}; see to that line with a rule, a validator or a \
             checker, and then delete it",
            self.id,
            self.unsettled.first()?,
            self.folder.show("problem.toml")
        ))
    }

    /// Whether anything tells legal inputs from others. If not, none may be made, since it could reject right code.
    pub fn knows_legal_inputs(&self) -> Result<(), String> {
        if let Some(open) = self.open_point() {
            return Err(open);
        }
        let has_programs = self.generator.is_some() || !self.validators.is_empty();
        if self.stated_rules.is_some() || has_programs || self.game().is_some() {
            return Ok(());
        }
        Err(format!(
            "{} states no rule on its inputs, so a generated one could be illegal; write its constraints at the top of {}, \
             as in rules = [\"1 <= nums.length <= 10^5\", \"nums is sorted\"], or rules = [] if any input is legal",
            self.id,
            self.folder.show("problem.toml")
        ))
    }
}

impl Problem {
    /// How many cases there are, made or not.
    pub fn case_count(&self) -> usize {
        self.cases.len() + self.recipes.len()
    }

    /// The id and the group of every case, made or not.
    pub fn case_ids(&self) -> impl Iterator<Item = (&str, usize)> {
        let written = self.cases.iter().map(|case| (case.id.as_str(), case.group));
        written.chain(self.recipes.iter().map(|recipe| (recipe.id.as_str(), recipe.group)))
    }

    /// Keeps the cases, made or not, whose id and group are `wanted`.
    pub fn keep_cases(&mut self, wanted: impl Fn(&str, &Group) -> bool) {
        self.cases.retain(|case| wanted(&case.id, &self.groups[case.group]));
        self.recipes.retain(|recipe| wanted(&recipe.id, &self.groups[recipe.group]));
    }

    /// The id and the input's hash of every case, in case order. One that is not made yet has an empty hash.
    pub(super) fn listed(&self) -> Vec<(String, String)> {
        let mut listed: Vec<_> = self.cases.iter().map(|case| (case.group, &case.id, case.hash.as_str())).collect();
        listed.extend(self.recipes.iter().map(|recipe| (recipe.group, &recipe.id, "")));
        listed.sort_by_key(|(group, ..)| *group);
        listed.into_iter().map(|(_, id, hash)| (id.clone(), hash.to_owned())).collect()
    }

    /// A case for an input that is in no file. It counts as part of the first group, and has the
    /// answer of a built-in reference, or else that of a stored case with the same input.
    pub fn case_for(&self, input: Input) -> io::Result<Case<Option<Answer>>> {
        let hash = input.fingerprint()?;
        self.case_with_hash(input, hash)
    }

    pub(super) fn case_with_hash(&self, input: Input, hash: String) -> io::Result<Case<Option<Answer>>> {
        let expected = match self.game() {
            Some(game) => Some(Answer::of(game.solve(input.arguments()).map_err(io::Error::other)?)),
            None => self.cases.iter().find(|case| case.hash == hash).and_then(|case| case.expected.clone()),
        };
        let id = format!("input/{}", short_name(&hash));
        Ok(Case { id, group: 0, input, hash, expected, is_generated: false, file: "the given input".into(), line: 0 })
    }
}
