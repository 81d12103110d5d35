//! Answering many more small inputs than a suite will hold, so that there are rare answers to choose from.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use super::examiner::{Examiner, WRITTEN_BYTES};
use super::progress::Progress;
use super::sources::Sources;
use crate::inputs::{Domain, Spread};
use crate::problem::{Case, Fault, Ground};
use crate::value::{Answer, Input, Value};

/// How many inputs are tried of each origin.
const TINY: usize = 300;
const DRAWN: usize = 900;
const SHAPED: usize = 150;
const VARIED: usize = 1100;
/// Each of these starts a program, so few are made where the rules can make the others.
const GENERATED: [usize; 2] = [40, 300];
/// The [effort](crate::problem::Panel::effort) that all may take.
const EFFORT: Duration = Duration::from_secs(4);
/// Only a validator or a generator in a language that starts slowly makes it take this long.
const LONGEST: Duration = Duration::from_secs(90);
/// So many of each origin are tried whatever they take.
const FEWEST: usize = 12;
/// The most that a case takes of what the reference may. There are hundreds of them.
const LIGHT: f64 = 0.2;
const LENGTHS: [usize; 18] = [2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 15, 20, 26, 34, 48];

/// How an input came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Tiny,
    Bound,
    Drawn,
    Varied,
    /// It is one step from an input with another kind of answer.
    NearMiss,
    /// The same, and the step changed only the order of its elements.
    Rearranged,
}

pub struct Found {
    pub case: Case,
    pub origin: Origin,
    /// [`kind_of`] its answer.
    pub kind: String,
    /// [`Heard::time`](crate::problem::Heard::time).
    pub time: f64,
}

#[derive(Default)]
pub struct Pool {
    pub found: Vec<Found>,
    /// Whether the tiny inputs are all that there are.
    pub is_whole: bool,
}

/// `known` are the problem's own cases, which are varied too.
pub fn fill<'a>(
    examiner: &mut Examiner<'a>,
    sources: &mut Sources<'a>,
    known: &[Case],
    progress: &Progress,
) -> Result<Pool, Fault> {
    let started = Instant::now();
    let mut search = Search { examiner, sources, pool: Pool::default(), seen: HashSet::new(), started, tried: 0 };
    if let Some(domain) = search.sources.domain {
        let smallest = domain.smallest(TINY);
        search.pool.is_whole = smallest.is_whole;
        search.try_all(smallest.inputs, Origin::Tiny, 0.15)?;
        if search.pool.is_whole && search.tried == search.seen.len() {
            return Ok(search.pool);
        }
        search.pool.is_whole = false;
        let bounds = (0..2).flat_map(|_| domain.at_bounds(&mut search.sources.random)).collect();
        search.try_all(bounds, Origin::Bound, 0.35)?;
        progress.reach(1, 5);
    }
    if search.sources.has_own_generator() {
        search.generate()?;
    }
    if let Some(domain) = search.sources.domain {
        search.draw(domain, &progress.part(0.2, 0.6))?;
        search.shape(domain)?;
        search.vary(domain, known, &progress.part(0.6, 1.0))?;
    }
    Ok(search.pool)
}

struct Search<'s, 'a> {
    examiner: &'s mut Examiner<'a>,
    sources: &'s mut Sources<'a>,
    pool: Pool,
    /// The hashes of the inputs met so far.
    seen: HashSet<String>,
    started: Instant,
    /// How many were put to the examiner in the present step.
    tried: usize,
}

impl Search<'_, '_> {
    /// Whether the present step may go on, if it and those before it may take this share of the effort.
    fn may_go_on(&self, share: f64) -> bool {
        self.tried < FEWEST || (self.examiner.panel.effort < EFFORT.mul_f64(share) && self.started.elapsed() < LONGEST)
    }

    /// Adds `input` if it is new and makes a case. The error is `None` if it was not tried.
    fn try_one(&mut self, input: Input, origin: Origin) -> Result<Result<&mut Found, Option<Ground>>, Fault> {
        let (hash, problem) = (input.fingerprint()?, self.examiner.problem);
        let is_over = |most: usize| problem.signature.is_some() && problem.size_of(&input) > most as u64;
        let is_too_long = input.to_stdin().size() > WRITTEN_BYTES || self.sources.max_size.is_some_and(is_over);
        if is_too_long || !self.seen.insert(hash.clone()) {
            return Ok(Err(None));
        }
        self.tried += 1;
        let (case, heard) = match self.examiner.hear(input)? {
            Ok(heard) => heard,
            Err(ground) => return Ok(Err(Some(ground))),
        };
        if heard.time > if matches!(origin, Origin::Bound | Origin::Tiny) { 1.0 } else { LIGHT } {
            return Ok(Err(Some(Ground::TooHeavy)));
        }
        // With calls dropped, it may have become one that was met before.
        if case.hash != hash && !self.seen.insert(case.hash.clone()) {
            return Ok(Err(None));
        }
        self.pool.found.push(Found { kind: kind_of(&case.expected, &case.input), case, origin, time: heard.time });
        Ok(self.pool.found.last_mut().ok_or(None))
    }

    fn try_all(&mut self, inputs: Vec<Vec<Value>>, origin: Origin, share: f64) -> Result<(), Fault> {
        self.tried = 0;
        for arguments in inputs {
            if !self.may_go_on(share) {
                self.pool.is_whole = false;
                break;
            }
            let _ = self.try_one(Input::of(arguments), origin)?;
        }
        Ok(())
    }

    /// Rising sizes. Where they are numbers, a large input is no longer than a small one.
    fn sizes(&self) -> Vec<usize> {
        let largest = self.sources.largest;
        if self.sources.stream.sizes_are_numbers() {
            let tripled = std::iter::successors(Some(10usize), |size| size.checked_mul(3).filter(|_| *size < largest));
            return tripled.map(|size| size.min(largest)).collect();
        }
        LENGTHS.iter().map(|size| largest.min(*size)).collect()
    }

    fn generate(&mut self) -> Result<(), Fault> {
        let starts_a_program = self.examiner.problem.generator.is_some();
        let count = if starts_a_program { GENERATED[usize::from(self.sources.domain.is_none())] } else { DRAWN };
        let (mut ceiling, mut in_vain) = (usize::MAX, 0);
        self.tried = 0;
        for size in self.sizes().into_iter().cycle().take(count) {
            if size <= ceiling && self.may_go_on(0.7) && (in_vain < LENGTHS.len() || self.tried > 0) {
                let Some(input) = self.sources.stream.next(&mut self.examiner.panel.toolbox, size)? else {
                    in_vain += 1;
                    continue;
                };
                if matches!(self.try_one(input, Origin::Drawn)?, Err(Some(Ground::TooHeavy))) {
                    ceiling = size * 2 / 3;
                }
            }
        }
        Ok(())
    }

    /// Few different values make ties, repeats and hits, and many make their absence.
    fn draw(&mut self, domain: &Domain, progress: &Progress) -> Result<(), Fault> {
        const SPREADS: usize = 13;
        let (sizes, mut ceilings) = (self.sizes(), [usize::MAX; SPREADS]);
        self.tried = 0;
        for index in 0..DRAWN {
            progress.reach(index, DRAWN);
            let (size, lane) = (sizes[index % sizes.len()], (index % sizes.len() + index / sizes.len()) % SPREADS);
            if size > ceilings[lane] || !self.may_go_on(0.65) {
                continue;
            }
            let (random, many) = (&mut self.sources.random, size as u64);
            let within = [2, 2, 3, 4, 6, many.max(10), many.saturating_mul(4).max(30)];
            let drawn = match lane {
                7 => domain.draw_in(random, size, Spread::Whole),
                8 => domain.draw_in(random, size, Spread::Ends),
                9 | 10 => domain.draw(random, size),
                11.. => self.sources.mix(size),
                _ if domain.sizes_are_numbers() => domain.draw(random, size),
                _ => domain.draw_in(random, size, Spread::Within(within[lane])),
            };
            let Some(arguments) = drawn else { continue };
            if matches!(self.try_one(Input::of(arguments), Origin::Drawn)?, Err(Some(Ground::TooHeavy))) {
                ceilings[lane] = size / 2;
            }
        }
        Ok(())
    }

    /// The shapes of the large cases have rare answers at small sizes too.
    fn shape(&mut self, domain: &Domain) -> Result<(), Fault> {
        let (sizes, mut ceiling) = (self.sizes(), usize::MAX);
        self.tried = 0;
        for shape in domain.shapes().into_iter().cycle().take(SHAPED) {
            let (size, seed) = (sizes[self.sources.random.below(sizes.len())], self.sources.random.below(1 << 30));
            if size <= ceiling
                && self.may_go_on(0.72)
                && let Some(arguments) = domain.large(shape, size, seed as u64)
                && matches!(self.try_one(Input::of(arguments), Origin::Drawn)?, Err(Some(Ground::TooHeavy)))
            {
                ceiling = size / 2;
            }
        }
        Ok(())
    }

    /// Every kind of answer is as likely as any other to have one of its inputs varied, so the rare kinds multiply.
    fn vary(&mut self, domain: &Domain, known: &[Case], progress: &Progress) -> Result<(), Fault> {
        let (problem, mut parents) = (self.examiner.problem, BTreeMap::<String, Vec<Input>>::new());
        let own: Vec<_> = known.iter().map(|case| (kind_of(&case.expected, &case.input), &case.input)).collect();
        let found = self.pool.found.iter().map(|found| (found.kind.clone(), &found.case.input));
        for (kind, input) in own.iter().cloned().chain(found) {
            parents.entry(kind).or_default().push(input.clone());
        }
        self.tried = 0;
        for index in 0..VARIED {
            progress.reach(index, VARIED);
            if !self.may_go_on(1.0) || parents.is_empty() {
                break;
            }
            let random = &mut self.sources.random;
            let Some((kind, alike)) = parents.iter().nth(random.below(parents.len())) else { break };
            // Most inputs with a rare answer are tiny, and a slip may show only in a longer one.
            let picks = (0..if random.one_in(2) { 6 } else { 1 }).filter_map(|_| random.pick(alike));
            let mut parent = (kind.clone(), picks.max_by_key(|input| problem.size_of(input)));
            // A person chose these for what they show.
            if let Some((kind, input)) = random.pick(&own).filter(|_| index % 5 == 0) {
                parent = (kind.clone(), Some(*input));
            }
            let ((kind, Some(given)), Some(other)) = (parent, random.pick(alike)) else { continue };
            let (child, miss) = match random.below(4) {
                0 => (self.sources.splice(given, other), Origin::NearMiss),
                1 => (self.sources.rearrange(given), Origin::Rearranged),
                _ => (None, Origin::NearMiss),
            };
            let varied =
                || Some((Input::of(domain.vary(&mut self.sources.random, given.arguments())?), Origin::NearMiss));
            let Some((child, miss)) = child.map(|child| (child, miss)).or_else(varied) else { continue };
            if let Ok(found) = self.try_one(child, Origin::Varied)? {
                if found.kind != kind {
                    found.origin = miss;
                }
                parents.entry(found.kind.clone()).or_default().push(found.case.input.clone());
            }
        }
        Ok(())
    }
}

/// Puts answers into a few classes, so that -1 can be told as rare among sums that all differ.
pub fn kind_of(answer: &Answer, input: &Input) -> String {
    fn order(number: u64) -> u64 {
        [0, 1, 2, 3, 4, 8, 16, 64, 1000, 1 << 31].iter().filter(|step| number > **step).count() as u64
    }
    let Some(value) = answer.value() else { return format!("{} bytes", order(answer.to_stdout().size())) };
    match value {
        Value::Array(_) | Value::Str(_) if input.arguments().contains(value) => "=".to_owned(),
        Value::Int(number @ ..=-2) => format!("-{}", order(number.unsigned_abs()).max(7)),
        Value::Int(number @ 0..) => format!("+{}", order(number.unsigned_abs())),
        Value::Float(number) => format!("{} {}", number.signum(), number.fract() == 0.0),
        Value::Array(items) => {
            format!("[{}] {}", order(items.len() as u64), items.windows(2).all(|pair| pair[0] == pair[1]))
        }
        Value::Str(text) => format!("\"{}", order(text.len() as u64)),
        other => other.to_string(),
    }
}
