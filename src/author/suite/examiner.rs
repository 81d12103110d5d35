//! Turning inputs into cases, and keeping count of those that are dropped.

use std::collections::BTreeMap;

use serde::Serialize;

use super::calls;
use super::sources::Sources;
use crate::problem::{Case, Fault, Ground, Heard, Objection, Panel, Problem, Stock};
use crate::runner::Engine;
use crate::text::shorten;
use crate::value::{Input, Signature};

/// How many calls are taken out of one input, one by one, before it is given up.
const MOST_CALLS_DROPPED: usize = 4;
/// How often the validators may be run to find the calls that they refuse.
const TRIES_OF_CALLS: usize = 8000;
/// The most bytes in an input that is written out. A person should be able to read it.
pub const WRITTEN_BYTES: u64 = 1000;

/// The inputs that were dropped on one ground.
#[derive(Debug, Clone, Serialize)]
pub struct Dropped {
    pub count: usize,
    /// The first of them.
    pub input: String,
    pub why: String,
}

/// The panel of a problem's programs, and what it has refused.
pub struct Examiner<'a> {
    pub engine: &'a Engine,
    /// It has no cases.
    pub problem: &'a Problem,
    pub panel: Panel<'a>,
    pub stock: Stock,
    pub dropped: BTreeMap<Ground, Dropped>,
    /// The calls of a design class that were taken out of inputs.
    pub dropped_calls: usize,
    tries_of_calls: usize,
}

impl<'a> Examiner<'a> {
    pub fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        sample: Option<&Input>,
        sources: &mut Sources,
    ) -> Result<Examiner<'a>, Fault> {
        let mut panel = Panel::new(engine, problem, sample)?;
        let stock = sources.domain.map(|domain| calls::learn(&mut panel, domain, &mut sources.random)).transpose()?;
        Ok(Examiner {
            engine,
            problem,
            panel,
            stock: stock.unwrap_or_default(),
            dropped: BTreeMap::new(),
            dropped_calls: 0,
            tries_of_calls: if matches!(problem.signature, Some(Signature::Class(_))) { TRIES_OF_CALLS } else { 0 },
        })
    }

    /// The case for `input`, without the calls that are refused or on which the reference throws. It is not confirmed yet.
    pub fn hear(&mut self, mut input: Input) -> Result<Result<(Case, Heard), Ground>, Fault> {
        let (mut calls_dropped, mut was_refused) = (0, false);
        loop {
            if !self.stock.0.is_empty() {
                let mut arguments = input.arguments().to_vec();
                self.dropped_calls += self.stock.mend(&mut arguments);
                input = Input::of(arguments);
            }
            let objection = match self.panel.hear(&input)? {
                Ok(heard) => return Ok(Ok((self.problem.case_for(input)?.expecting(heard.answer.clone()), heard))),
                Err(objection) => objection,
            };
            if objection.ground == Ground::Refused && self.tries_of_calls > 0 && !was_refused {
                input = calls::without_refused(&mut self.panel.toolbox, input, &mut self.tries_of_calls)?;
                was_refused = true;
                continue;
            }
            let thrown_at = objection.call.filter(|_| objection.ground == Ground::Throws);
            match thrown_at.and_then(|call| calls::without(&input, call, calls_dropped + 1 == MOST_CALLS_DROPPED)) {
                Some(shorter) if calls_dropped < MOST_CALLS_DROPPED => input = shorter,
                _ => return Ok(Err(self.drop(&input, objection))),
            }
            calls_dropped += 1;
            self.dropped_calls += 1;
        }
    }

    /// Whether all right solutions agree with the answer of `case`.
    pub fn confirm(&mut self, case: &Case) -> Result<bool, Fault> {
        let verdict = self.panel.confirm(&case.input, &case.expected, true)?;
        Ok(verdict.map_err(|objection| self.drop(&case.input, objection)).is_ok())
    }

    /// Counts `input` as dropped.
    pub fn drop(&mut self, input: &Input, Objection { ground, why, .. }: Objection) -> Ground {
        let first = || Dropped {
            count: 0,
            input: input.preview(self.problem.signature.as_ref(), 100).trim_end().replace('\n', " "),
            why: gist(&why),
        };
        self.dropped.entry(ground).or_insert_with(first).count += 1;
        ground
    }

    /// Those of the problem's own cases that are quick to run, with their answers.
    pub fn answer_known(&mut self, cases: &[Case<Option<crate::value::Answer>>]) -> Result<Vec<Case>, Fault> {
        let mut known = Vec::new();
        for case in cases.iter().filter(|case| case.input.to_stdin().size() <= WRITTEN_BYTES) {
            if self.panel.toolbox.validate(&case.input)?.is_err() {
                continue;
            }
            let answer = match &case.expected {
                Some(stated) => Some(stated.clone()),
                None => self.panel.hear_valid(&case.input)?.ok().map(|heard| heard.answer),
            };
            known.extend(answer.map(|answer| case.clone().expecting(answer)));
        }
        // A search must end at the same input whether or not answers are stated.
        self.panel.effort = std::time::Duration::ZERO;
        Ok(known)
    }

    /// Why no case at all has turned up.
    pub fn barrenness(&self, sources: &Sources) -> String {
        let id = &self.problem.id;
        match self.dropped.iter().max_by_key(|(_, dropped)| dropped.count) {
            None => sources.stream.barren().to_string(),
            Some((Ground::Refused, Dropped { input, why, .. })) => format!(
                "no generated input of {id} was valid; name a program that makes valid ones in problem.toml, \
                 as in generator = \"generate.py\". The first was {input}: {why}"
            ),
            Some((_, Dropped { input, why, .. })) => format!(
                "the reference of {id} answered no generated input in a way that makes a case; mend it, or add the \
                 rule that they break to problem.toml. The first was {input}: {why}"
            ),
        }
    }
}

/// The first and the last line of a message. One of them names the error, whichever way a trace runs.
fn gist(message: &str) -> String {
    let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let ends: Vec<_> = lines.next().into_iter().chain(lines.next_back()).map(|line| shorten(line, 120)).collect();
    ends.join(" … ")
}
