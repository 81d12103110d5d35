//! Grading a whole session.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, bail};

use super::regrade::Earlier;
use super::reports::{Saved, open_store, publish};
use super::{Caller, JudgeFault, Service, open, prepare};
use crate::archive::{Kinship, Store, recording};
use crate::diagnose;
use crate::files::{Submission, is_archive};
use crate::growth::{self, Compared};
use crate::intake::{self, Candidate, Session, Shard};
use crate::judge::{self, Event, GiveUp, Job};
use crate::outcome::{Plan, Results, SubmissionResult};
use crate::problem::{Library, Prepared, Selection, identify};
use crate::runner::{Engine, can_grade};
use crate::session::attempts::{self, Marks};

/// What to grade.
pub struct Request {
    /// The session's folder or zip.
    pub folder: PathBuf,
    /// Where the reports go, and where earlier results are found.
    pub out: PathBuf,
    /// If not empty, only these problems are graded.
    pub problems: Vec<String>,
    /// Replaces the session's own `session.toml`.
    pub settings: Option<PathBuf>,
    /// Solutions whose answers replace those of their problems.
    pub references: Vec<PathBuf>,
    pub give_up: GiveUp,
    /// Whether to measure how time and memory grow, even if the session does not ask for it.
    pub complexity: bool,
    /// Whether to seek fixes, even if the session does not ask for it.
    pub fix: bool,
    /// Whether to reuse nothing.
    pub rerun: bool,
    pub shard: Option<Shard>,
}

/// A graded session.
pub struct Graded {
    pub results: Results,
    /// Whether the reports could be written. A full disk must not cost the results.
    pub published: anyhow::Result<()>,
    /// A line for each verdict or score that has moved; `None` if there was no earlier batch of this session.
    pub moves: Option<Vec<String>>,
}

impl Service {
    /// Finds out who handed in what. It runs no submission and writes no report.
    pub fn plan_batch(&self, request: &Request, caller: &Caller) -> anyhow::Result<Plan> {
        let (library, engine) = (self.library()?, self.engine(caller)?);
        let scratch = tempfile::tempdir().context(JudgeFault)?;
        Ok(open_session(request, scratch.path(), &engine, &library, caller)?.plan())
    }

    /// Grades what has changed in a session, and writes its reports.
    pub fn batch(&self, request: &Request, caller: &Caller) -> anyhow::Result<Graded> {
        let (library, engine) = (self.library()?, self.engine(caller)?);
        let scratch = engine.scratch().context(JudgeFault)?;
        let mut session = open_session(request, scratch.path(), &engine, &library, caller)?;
        let store = open_store(&request.out, caller)?;
        let problems = prepare_all(&engine, &library, &session.problems, &request.references, caller)?;
        let present = Saved::in_store(&store, caller)?;
        let traits = present.as_ref().map(Saved::traits);
        let before = present.map(|present| present.results.submissions).unwrap_or_default();
        let marks = Marks::of(&before);
        let earlier = Earlier::load(&store, before, request.rerun)?;
        let mut record = std::mem::take(&mut session.record);
        for candidate in &mut record.candidates {
            recording::add_open_parts(&request.folder, &problems, candidate)
                .with_context(|| format!("cannot tell which parts were open to {}", candidate.id))?;
        }
        let depth = Depth {
            give_up: request.give_up,
            complexity: request.complexity || session.wants_complexity,
            fix: request.fix || session.wants_fix,
        };
        let credit = session.fix_credit;
        let mut submissions = grade(&engine, session, &problems, depth, earlier, &store, caller)?;
        if let Some(percent) = credit {
            submissions.iter_mut().for_each(|submission| submission.credit_fix(percent));
        }
        submissions.iter_mut().for_each(|it| it.at_deadline = intake::is_from_deadline(&it.file));
        attempts::choose(&mut submissions, record.counting);
        let mut results = judge::results(&engine, Some(record), &problems, submissions);
        diagnose::similar::note_known_code(&mut results, &problems, engine.languages());
        results.similar = diagnose::similar::find(&results, engine.languages());
        let mut saved = Saved { results, source: request.folder.canonicalize().ok() };
        let kinship = saved.traits().enrol(traits.as_ref(), saved.results.session.get_or_insert_default());
        let published = publish(&store, &request.out, traits.as_ref(), &saved, caller)
            .and_then(|()| store.clear_journal().context(JudgeFault));
        let moves = (kinship == Kinship::Same && !marks.is_empty()).then(|| marks.moves(&saved.results.submissions));
        Ok(Graded { results: saved.results, published, moves })
    }
}

fn open_session(
    request: &Request,
    scratch: &Path,
    engine: &Engine,
    library: &Library,
    caller: &Caller,
) -> anyhow::Result<Session> {
    check_folder(&request.folder, engine, library, caller)?;
    let out = request.out.canonicalize().ok();
    let is_report = &|path: &Path| Store::owns(path, out.as_deref());
    let place = intake::Place { folder: &request.folder, settings: request.settings.as_deref(), is_report, scratch };
    let mut session = intake::open(&place, &request.problems, library, engine)?;
    recording::add_to(&mut session, &request.folder);
    caller.warn(std::mem::take(&mut session.warnings));
    if let Some(shard) = request.shard {
        session.keep(shard);
    }
    Ok(session)
}

/// Catches a submission in place of a session, and a workspace that the working folder is not in.
fn check_folder(folder: &Path, engine: &Engine, library: &Library, caller: &Caller) -> anyhow::Result<()> {
    let shown = folder.display();
    if folder.is_file()
        && !is_archive(&shown.to_string())
        && Submission::open(folder).is_ok_and(|it| can_grade(engine, &it))
    {
        bail!("{shown} is one submission, and `batch` takes a folder or a zip; use `deskjudge grade {shown}`");
    }
    if library.folder().is_none()
        && let Some(problems) = Library::above(folder)
    {
        let problems = problems.display();
        caller
            .note(&format!("warning: using the built-in games, not {problems}; for those, add --problems {problems}"));
    }
    Ok(())
}

fn prepare_all(
    engine: &Engine,
    library: &Library,
    ids: &[String],
    paths: &[PathBuf],
    caller: &Caller,
) -> anyhow::Result<Vec<Prepared>> {
    let mut references = std::collections::HashMap::new();
    for path in paths {
        let (flag, reference) = (format!("--reference {}", path.display()), open(path, None)?);
        let id = match (identify(engine, library, &reference), ids) {
            (Ok(header), _) if ids.contains(&header.id) => &header.id,
            (Ok(header), _) => bail!("{flag}: it is for {}, which is not being graded", header.id),
            (Err(_), [only]) => only,
            (Err(why), _) => bail!("{flag}: {why}"),
        };
        if references.insert(id, reference).is_some() {
            bail!("{flag}: {id} already has a --reference");
        }
    }
    ids.iter().map(|id| prepare(engine, library.load(id)?, &Selection::All, references.get(id), caller)).collect()
}

/// How far grading goes.
struct Depth {
    give_up: GiveUp,
    complexity: bool,
    fix: bool,
}

/// A result for every attempt, and for every problem that a candidate left out, in report order.
fn grade(
    engine: &Engine,
    session: Session,
    problems: &[Prepared],
    Depth { give_up, complexity, fix }: Depth,
    earlier: Earlier,
    store: &Store,
    caller: &Caller,
) -> anyhow::Result<Vec<SubmissionResult>> {
    let (mut jobs, mut slots) = (Vec::new(), Vec::new());
    for Candidate { id, mut attempts } in session.candidates {
        for problem in problems {
            let Some(attempts) = attempts.remove(&problem.id) else {
                slots.extend((!session.strays.contains(&problem.id)).then(|| Some(judge::missing(&id, problem))));
                continue;
            };
            for submission in attempts {
                let previous = earlier.result(&id, &problem.id, &submission.name);
                jobs.push(Job { previous, give_up, ..Job::new(&id, submission, problem) });
                slots.push(None);
            }
        }
    }
    let warned = Once::new();
    let graded = judge::grade(engine, &jobs, &|event| {
        if let Event::Finished { job, result } = event
            // Marking a sheet again is as quick as reading its result.
            && !jobs[job].submission.is_sheet()
            && jobs[job].previous.is_none_or(|previous| previous.key != result.key || previous.cases != result.cases)
            && let Err(error) = store.journal(result)
        {
            warned.call_once(|| caller.note(&format!("warning: this batch cannot be resumed if it stops: {error}")));
        }
        (caller.on)(event);
    });
    let mut graded = graded?;
    diagnose::counterexamples(engine, &jobs, &mut graded, caller.on)?;
    if fix {
        diagnose::fix::search(engine, &jobs, &mut graded, caller.on)?;
    }
    if complexity {
        growth::measure(engine, &jobs, &mut graded, Compared::WithReference, caller.on)?;
    }
    let mut graded = graded.into_iter();
    Ok(slots.into_iter().filter_map(|missing| missing.or_else(|| graded.next())).collect())
}
