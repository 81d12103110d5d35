//! How much it says that two submissions share what they do.
//! `docs/reference/accuracy.md` tells how the figures were chosen.

use std::collections::{HashMap, HashSet};

use super::oddities::{self, Oddities};
use super::pieces;
use super::statements::Code;
use crate::outcome::{Oddity, SubmissionResult};

/// Before anybody else's answer is seen, a piece is taken to be in this share of all answers.
const PRIOR_SHARE: f64 = 0.15;
/// That guess counts as this many answers.
const PRIOR_ANSWERS: f64 = 3.0;
/// A piece of the problem's own solutions counts as seen in this many more.
const SOLUTION_ANSWERS: f64 = 2.0;
/// Weight that is added to what a pair does not share, so that short answers must be more alike than long ones.
const DAMPING: f64 = 3.0;
/// What an oddity adds to a pair's strength, and to the weight that it shares.
const ODDITY: (f64, f64) = (0.05, 10.0);
/// How many oddities count. They back up similar code, and are no finding by themselves.
const MOST_ODDITIES: usize = 3;
/// A file with fewer pieces is in no pair, since a line or two can be the same by chance.
const FEWEST_PIECES: usize = 20;

/// The answers to one problem in one language.
pub struct Field {
    entries: Vec<Entry>,
    pieces: HashMap<u64, Piece>,
    /// How many different texts there are.
    size: f64,
}

struct Entry {
    /// Without the starter's.
    pieces: Vec<u64>,
    /// That of all its pieces.
    weight: f64,
    /// The place of the first entry with the same text, which may be its own.
    text: usize,
    /// How many entries have that text.
    twins: usize,
    /// A hash of its terms with their names, unless more than two entries have those.
    wording: Option<u64>,
    /// Those that are rare.
    oddities: Oddities,
}

#[derive(Default)]
struct Piece {
    /// The places of the entries that have it. One stands for all with its text.
    holders: Vec<usize>,
    /// 1 if it is in two texts at most, and less the commoner it is.
    weight: f64,
}

/// Two entries that are worth a look.
pub struct Pair {
    /// In ascending order.
    pub places: [usize; 2],
    /// How much of their weight they share, from 0 to 1.
    pub share: f64,
    pub is_identical: bool,
    /// What pairs are ranked by.
    pub strength: f64,
}

impl Field {
    /// `codes` are those of `answers`.
    pub fn new(answers: &[&SubmissionResult], codes: &[Code], starter: &Code, solutions: &[Code]) -> Field {
        let given = pieces::of(starter);
        let (mut entries, mut texts, mut pieces) = (Vec::new(), HashMap::new(), HashMap::<u64, Piece>::new());
        for (place, (answer, code)) in answers.iter().zip(codes).enumerate() {
            let mut own = pieces::of(code);
            own.retain(|piece| given.binary_search(piece).is_err());
            let text = *texts.entry(code.text.split_whitespace().collect::<String>()).or_insert(place);
            for piece in own.iter().filter(|_| text == place) {
                pieces.entry(*piece).or_default().holders.push(place);
            }
            let mut oddities = oddities::in_code(code);
            oddities.extend(oddities::in_answers(answer));
            entries.push(Entry {
                pieces: own,
                weight: 0.0,
                text,
                twins: 0,
                wording: Some(pieces::wording(code)),
                oddities,
            });
        }
        let mut field = Field { entries, pieces, size: texts.len().max(2) as f64 };
        field.weigh(&solutions.iter().flat_map(pieces::of).collect());
        field.keep_rare_wordings();
        field.keep_rare_oddities(solutions.iter().chain([starter]).flat_map(oddities::in_code).collect());
        field
    }

    /// A piece weighs the surprise of finding it in an answer, going by all answers but the two that are compared.
    fn weigh(&mut self, in_solutions: &HashSet<u64>) {
        let others = self.size - 2.0;
        let surprise = |seen: f64, of: f64| -((seen + PRIOR_SHARE * PRIOR_ANSWERS) / (of + PRIOR_ANSWERS)).ln();
        for (hash, piece) in &mut self.pieces {
            let more = if in_solutions.contains(hash) { SOLUTION_ANSWERS } else { 0.0 };
            let seen = piece.holders.len().saturating_sub(2) as f64;
            piece.weight = surprise(seen + more, others + more) / surprise(0.0, others);
        }
        let mut twins = vec![0; self.entries.len()];
        self.entries.iter().for_each(|entry| twins[entry.text] += 1);
        for entry in &mut self.entries {
            entry.weight = entry.pieces.iter().filter_map(|hash| self.pieces.get(hash)).map(|it| it.weight).sum();
            entry.twins = twins[entry.text];
        }
    }

    fn keep_rare_wordings(&mut self) {
        let mut holders = HashMap::<Option<u64>, usize>::new();
        self.entries.iter().for_each(|entry| *holders.entry(entry.wording).or_default() += 1);
        self.entries
            .iter_mut()
            .for_each(|entry| entry.wording = entry.wording.filter(|_| holders[&entry.wording] <= 2));
    }

    /// One that more than a tenth of the answers have comes from a template, or is a common mistake.
    fn keep_rare_oddities(&mut self, known: Oddities) {
        let mut holders = HashMap::<u64, usize>::new();
        for hash in self.entries.iter().flat_map(|entry| entry.oddities.keys()) {
            *holders.entry(*hash).or_default() += 1;
        }
        let most = (self.entries.len() / 10).max(2);
        for entry in &mut self.entries {
            entry.oddities.retain(|hash, _| (2..=most).contains(&holders[hash]) && !known.contains_key(hash));
        }
    }

    /// The rare oddities that both have, as far as they count.
    pub fn oddities(&self, places: [usize; 2]) -> Vec<Oddity> {
        let [first, second] = places.map(|at| &self.entries[at].oddities);
        let mut shared: Vec<_> = first.iter().filter(|(hash, _)| second.contains_key(hash)).map(|(_, it)| it).collect();
        shared.sort();
        shared.into_iter().take(MOST_ODDITIES).cloned().collect()
    }

    /// The pairs that the entry at `place` is in.
    pub fn pairs_of(&self, place: usize) -> Vec<Pair> {
        let mut shared = vec![0.0; self.entries.len()];
        for piece in self.entries[place].pieces.iter().filter_map(|hash| self.pieces.get(hash)) {
            for holder in &piece.holders {
                shared[*holder] += piece.weight;
            }
        }
        let others = self.entries.iter().enumerate().filter(|(other, _)| *other != place);
        others.filter_map(|(other, it)| self.pair([place.min(other), place.max(other)], shared[it.text])).collect()
    }

    /// Two entries that have the weight `shared` in common, if that is a finding.
    fn pair(&self, places: [usize; 2], shared: f64) -> Option<Pair> {
        let (first, second) = (&self.entries[places[0]], &self.entries[places[1]]);
        let (whole, is_identical) = ((first.weight * second.weight).sqrt(), first.text == second.text);
        let oddities = first.oddities.keys().filter(|hash| second.oddities.contains_key(hash)).count();
        let oddities = oddities.min(MOST_ODDITIES) as f64;
        let (strength, evidence) = (shared / (whole + DAMPING) + oddities * ODDITY.0, shared + oddities * ODDITY.1);
        // Few answers tell little of what is usual, and a textbook's then looks rare. So a small field asks for more.
        let (least_strength, least_evidence) = (0.63 + 0.37 / self.size.sqrt(), 70.0 / (self.size - 1.0).powf(0.7));
        let has_same_names = is_identical || (first.wording.is_some() && first.wording == second.wording);
        let is_finding = match has_same_names {
            _ if first.pieces.len().min(second.pieces.len()) < FEWEST_PIECES => false,
            true => (is_identical && first.twins == 2) || evidence >= least_evidence / 2.0,
            false => strength >= least_strength && evidence >= least_evidence,
        };
        let strength = strength + f64::from(u8::from(is_identical));
        is_finding.then(|| Pair { places, share: (shared / whole).min(1.0), is_identical, strength })
    }
}
