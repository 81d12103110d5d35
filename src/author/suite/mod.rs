//! A whole suite from a problem's rules and its reference.
//!
//! A few thousand small inputs are answered ([`pool`]), and a few hundred with varied answers are kept ([`choice`]).
//! Large ones follow, as recipes ([`large`]). Then the reference is changed by small edits, and each edit that passes
//! gets a case that it fails ([`harden`]). No input becomes a case without the [`examiner`]'s consent.

mod calls;
mod choice;
mod counted;
mod examiner;
mod harden;
mod large;
mod parts;
mod pool;
mod progress;
mod sources;
mod store;
mod summary;

use std::collections::{BTreeMap, HashSet};

use examiner::Examiner;
pub use harden::{EditsCaught, measure};
use progress::Progress;
use sources::Sources;
use store::Entry;
pub use store::Written;
pub use summary::Summary;

use super::add::{self, NotAdded};
use super::scaffold::PLACEHOLDER;
use crate::judge::Listener;
use crate::problem::{Case, Fault, Ground, Problem, Toolbox, generated_name};
use crate::runner::Engine;

/// Inputs that even brute force gets through.
const SMALL: &str = "small";
/// The others that are written out, and the shapes at a size that costs next to nothing.
const MEDIUM: &str = "medium";
const LARGE: &str = "large";
/// The groups whose generated cases a whole suite replaces.
const GROUPS: [&str; 3] = [SMALL, MEDIUM, LARGE];

/// What to generate.
pub struct Plan<'a> {
    pub scope: Scope<'a>,
    pub seed: u64,
    /// The problem's largest size if `None`.
    pub max_size: Option<usize>,
    /// Whether to write nothing.
    pub dry_run: bool,
}

/// How many cases, and for where.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    /// A whole suite, with about so many cases that are written out.
    Suite { cases: usize },
    /// So many more cases for one group.
    Group { name: &'a str, count: usize },
}

impl Plan<'_> {
    pub const USUAL_CASES: usize = 300;
}

impl Default for Plan<'_> {
    fn default() -> Self {
        Plan { scope: Scope::Suite { cases: Plan::USUAL_CASES }, seed: 1, max_size: None, dry_run: false }
    }
}

/// Why nothing was generated.
#[derive(Debug, thiserror::Error)]
pub enum Shortfall {
    /// The problem is sound, but its author must do something first. The text says what.
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl From<NotAdded> for Shortfall {
    fn from(why: NotAdded) -> Shortfall {
        Fault::Author(why.to_string()).into()
    }
}

impl From<std::io::Error> for Shortfall {
    fn from(error: std::io::Error) -> Shortfall {
        Fault::from(error).into()
    }
}

/// Generates cases and stores them. A suite replaces the one that was generated before, and no other case.
pub fn generate(engine: &Engine, problem: &Problem, plan: &Plan, on: &Listener) -> Result<Summary, Shortfall> {
    if !plan.dry_run {
        add::writable(problem)?;
    }
    let progress = Progress::new(on);
    let (name, count) = match plan.scope {
        Scope::Suite { cases } => return whole_suite(engine, problem, plan, cases, &progress),
        Scope::Group { name, count } => (name, count),
    };
    let open = parts::up_to(problem, problem.part_of_name(name));
    let bare = without_cases(&open);
    let mut sources = Sources::new(&bare, plan.seed, plan.max_size).map_err(impossible)?;
    add::check_group(problem, name)?;
    let mut examiner = examiner_for(engine, &bare, &written_cases(&open), &mut sources)?;
    let elsewhere = problem.cases.iter().filter(|case| problem.groups[case.group].name != name);
    let taken = elsewhere.map(|case| case.hash.clone()).collect();
    let cases = counted::make(&mut examiner, &mut sources, taken, count, &progress)?;
    let mut summary = Summary::of(problem, &cases, &examiner);
    summary.groups = vec![store::append(problem, name, &cases, plan.dry_run)?];
    Ok(summary)
}

/// The cases that have been made so far.
#[derive(Default)]
struct Harvest {
    written: Vec<Case>,
    /// Each with its group.
    large: Vec<(String, Entry)>,
}

impl Harvest {
    /// Adds about `count` cases for the problem that `examiner` has, which may end before the last part of `stored`.
    /// Returns the cases of `kept` that are quick to run, and all the inputs that were tried.
    fn add<'a>(
        &mut self,
        (examiner, sources): (&mut Examiner<'a>, &mut Sources<'a>),
        (stored, kept): (&Problem, &Problem),
        count: usize,
        progress: &Progress,
    ) -> Result<(Vec<Case>, pool::Pool), Shortfall> {
        let known = examiner.answer_known(&kept.cases)?;
        let pool = pool::fill(examiner, sources, &known, &progress.part(0.0, 0.55))?;
        self.written.extend(choice::choose(examiner, &pool, &kept.cases, count)?);
        let part = examiner.problem.parts.len().saturating_sub(1);
        let large = large::make(examiner, sources, stored, &progress.part(0.6, 1.0))?;
        self.large.extend(large.into_iter().map(|(group, entry)| (parts::group(stored, group, part), entry)));
        Ok((known, pool))
    }

    /// By group, without the inputs that `kept` has.
    fn into_groups(self, kept: &Problem) -> BTreeMap<String, Vec<Entry>> {
        let mut groups = BTreeMap::<String, Vec<Entry>>::new();
        let mut taken: HashSet<_> = kept.cases.iter().map(|case| case.hash.clone()).collect();
        let written = self.written.into_iter().map(|case| {
            let group = parts::group(kept, choice::group_of(kept, &case.input), kept.part_called(&case.input));
            (group, Entry::written(kept, case))
        });
        for (group, entry) in written.chain(self.large) {
            // Eight digits of a hash name a case, and two inputs may share those.
            if taken.insert(entry.hash.clone()) && taken.insert(generated_name(&entry.hash)) {
                groups.entry(group).or_default().push(entry);
            }
        }
        // After time-outs, a slow solution is spared the larger cases that follow.
        groups.values_mut().for_each(|entries| entries.sort_by_key(|entry| entry.size));
        groups
    }
}

fn whole_suite(
    engine: &Engine,
    problem: &Problem,
    plan: &Plan,
    cases: usize,
    progress: &Progress,
) -> Result<Summary, Shortfall> {
    let bare = without_cases(problem);
    let mut sources = Sources::new(&bare, plan.seed, plan.max_size).map_err(impossible)?;
    let (kept, earlier, mut harvest) = (kept_cases(engine, problem)?, parts::earlier(problem), Harvest::default());
    let (count, step) = (cases.div_ceil(earlier.len() + 1), 0.65 / (earlier.len() + 1) as f64);
    let during = |done: usize| progress.part(step * done as f64, step * (done + 1) as f64);
    for (done, part) in earlier.iter().enumerate() {
        let open = parts::up_to(&kept, *part);
        let bare = without_cases(&open);
        let mut sources = Sources::new(&bare, plan.seed, plan.max_size).map_err(impossible)?;
        let mut examiner = examiner_for(engine, &bare, &written_cases(&open), &mut sources)?;
        harvest.add((&mut examiner, &mut sources), (problem, &open), count, &during(done))?;
    }
    let mut examiner = examiner_for(engine, &bare, &written_cases(&kept), &mut sources)?;
    let (known, pool) = harvest.add((&mut examiner, &mut sources), (problem, &kept), count, &during(earlier.len()))?;
    if pool.found.is_empty() && harvest.large.is_empty() {
        return Err(Shortfall::Impossible(examiner.barrenness(&sources)));
    }
    let suite: Vec<_> = known.iter().chain(&harvest.written).collect();
    let (edits, telling) = harden::harden(&mut examiner, &suite, &pool, &progress.part(0.65, 1.0))?.unzip();
    harvest.written.extend(telling.into_iter().flatten());

    let groups = harvest.into_groups(&kept);
    let mut summary = Summary { edits, ..Summary::of(problem, groups.values().flatten(), &examiner) };
    let largest = kept.cases.iter().map(|case| problem.size_of(&case.input)).fold(summary.largest_size, u64::max);
    summary.needs_a_generator =
        summary.dropped.contains_key(&Ground::Refused) && largest.saturating_mul(10) < sources.largest as u64;
    summary.groups = store::replace(problem, &groups, plan.dry_run)?;
    Ok(summary)
}

fn impossible(fault: Fault) -> Shortfall {
    match fault {
        Fault::Author(why) => Shortfall::Impossible(why),
        other => other.into(),
    }
}

/// The problem as new inputs meet it. No stored answer then stands in for the reference's.
fn without_cases(problem: &crate::problem::Definition) -> Problem {
    Problem { definition: problem.clone(), groups: Vec::new(), cases: Vec::new(), recipes: Vec::new() }
}

/// The problem without what a suite replaces, and with its other recipes made.
fn kept_cases(engine: &Engine, problem: &Problem) -> Result<Problem, Fault> {
    let (replaced, mut kept) = (store::replaced_ids(problem), problem.clone());
    kept.keep_cases(|id, _| !replaced.contains(id) && !id.ends_with(PLACEHOLDER));
    kept.make_cases(engine)?;
    Ok(kept)
}

fn written_cases(problem: &Problem) -> Vec<&Case<Option<crate::value::Answer>>> {
    problem.cases.iter().filter(|case| !case.is_generated && !case.id.ends_with(PLACEHOLDER)).collect()
}

/// Tries the problem's programs on its first cases, since an unfinished one must not pass judgement on new inputs.
fn examiner_for<'a>(
    engine: &'a Engine,
    bare: &'a Problem,
    written: &[&Case<Option<crate::value::Answer>>],
    sources: &mut Sources,
) -> Result<Examiner<'a>, Shortfall> {
    const TRIED: usize = 5;
    let (mut toolbox, mut sample) = (Toolbox::new(engine, bare), None);
    for case in written.iter().take(TRIED) {
        if toolbox.validate(&case.input).map_err(impossible)?.is_err() {
            continue;
        }
        let answer = toolbox.expected(&case.input)?;
        let difference = toolbox.agrees(&case.input, case.expected.as_ref().unwrap_or(&answer), &answer);
        if let Some(difference) = difference.map_err(|fault| Shortfall::Impossible(fault.to_string()))? {
            let (place, why) = (case.place(), difference.message);
            return Err(Fault::Author(format!("{place}: the reference fails it; mend one of the two\n{why}")).into());
        }
        sample = sample.or(Some(&case.input));
    }
    Ok(Examiner::new(engine, bare, sample, sources)?)
}
