//! What became of each case, and the drawings, each kept once and only while the page has room.

use std::collections::HashMap;

use serde::Serialize;

use super::allowance::{cost, fair_share, within};
use super::case::Row;
use super::figure::Drawing;
use crate::outcome::{Figure, ProblemRecord, Verdict};
use crate::report::details::{self, Case};
use crate::report::difference;

/// What became of a case. A row without parts stands for the case's own input or expected answer.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Outcome {
    verdict: Verdict,
    rows: Vec<Row>,
    whole: Vec<Row>,
    /// Places in the [`Gallery`].
    pub drawings: Vec<usize>,
    /// Whether there was no room for some of it.
    pub cut: bool,
}

impl Outcome {
    /// `expected` is the answer that the page holds with the case.
    pub fn of(problem: &ProblemRecord, (record, result): Case, expected: Option<&str>) -> Outcome {
        let mut rows = Row::all(details::private_facts(problem, (record, result)));
        let mut whole = Row::all(difference::whole_answers(problem, result));
        for row in rows.iter_mut().chain(&mut whole) {
            let is_shared = match (row.label, &row.parts[..]) {
                (details::INPUT, _) => true,
                (details::EXPECTED | details::ACTUAL, [text]) => Some(&**text) == expected,
                _ => false,
            };
            if is_shared {
                row.parts.clear();
            }
        }
        Outcome { verdict: result.verdict, rows, whole, ..Outcome::default() }
    }

    /// For a case that the submission has no result for.
    pub fn unknown() -> Outcome {
        Outcome { verdict: Verdict::Skipped, rows: shared_rows(), ..Outcome::default() }
    }

    /// The bytes that it adds to the page, or a little more.
    pub fn cost(&self) -> usize {
        const FIELD_NAMES: usize = 64;
        let rows = self.rows.iter().chain(&self.whole);
        FIELD_NAMES + rows.map(|row| FIELD_NAMES + row.parts.iter().map(|it| cost(it)).sum::<usize>()).sum::<usize>()
    }

    /// Cuts the longest texts. Those with a mark are short, and matter most.
    fn shorten(&mut self, room: usize) {
        let share = fair_share(self.rows.iter().flat_map(|row| &row.parts).map(|text| cost(text)).collect(), room);
        for row in &mut self.rows {
            if let [text] = &mut row.parts[..] {
                *text = within(text, share).into_owned();
            }
        }
    }
}

fn shared_rows() -> Vec<Row> {
    [details::INPUT, details::EXPECTED].map(|label| Row { label, parts: Vec::new(), is_verbatim: false }).into()
}

/// The different outcomes so far.
#[derive(Default)]
pub struct Outcomes(HashMap<Outcome, usize>);

impl Outcomes {
    /// Finds or adds an outcome, and takes its cost from `room`. A new one that does not fit loses its texts. One that
    /// must be shown has a `guarantee` of room, and loses only their ends.
    pub fn place(&mut self, mut outcome: Outcome, room: &mut usize, guarantee: Option<usize>) -> usize {
        if let Some(place) = self.0.get(&outcome) {
            return *place;
        }
        let limit = guarantee.unwrap_or(*room);
        if outcome.cost() > limit && !outcome.whole.is_empty() {
            (outcome.whole, outcome.cut) = (Vec::new(), true);
        }
        if outcome.cost() > limit && outcome.rows.iter().any(|row| !row.parts.is_empty()) {
            match guarantee {
                Some(limit) => outcome.shorten(limit),
                None => (outcome.rows, outcome.cut) = (shared_rows(), true),
            }
        }
        let next = self.0.len();
        *self.0.entry(outcome).or_insert_with_key(|outcome| {
            *room = room.saturating_sub(outcome.cost());
            next
        })
    }

    /// The outcomes in the order of their places.
    pub fn into_list(self) -> Vec<Outcome> {
        let mut outcomes: Vec<_> = self.0.into_iter().collect();
        outcomes.sort_unstable_by_key(|(_, place)| *place);
        outcomes.into_iter().map(|(outcome, _)| outcome).collect()
    }
}

/// The different drawings so far.
#[derive(Default)]
pub struct Gallery<'a> {
    places: HashMap<&'a Figure, usize>,
    pub drawings: Vec<Drawing<'a>>,
}

impl<'a> Gallery<'a> {
    /// Finds or adds the drawings of all `figures`, and takes their cost from `room`. Nothing if one is new and
    /// the room is used up.
    pub fn place(&mut self, figures: impl Iterator<Item = &'a Figure> + Clone, room: &mut usize) -> Option<Vec<usize>> {
        if *room == 0 && figures.clone().any(|figure| !self.places.contains_key(figure)) {
            return None;
        }
        Some(figures.filter_map(|figure| self.place_one(figure, room)).collect())
    }

    fn place_one(&mut self, figure: &'a Figure, room: &mut usize) -> Option<usize> {
        if !self.places.contains_key(figure) {
            let drawing = Drawing::of(figure)?;
            *room = room.saturating_sub(serde_json::to_vec(&drawing).map_or(0, |json| json.len()));
            self.places.insert(figure, self.drawings.len());
            self.drawings.push(drawing);
        }
        self.places.get(figure).copied()
    }
}
