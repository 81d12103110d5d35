//! `deskjudge batch`

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, bail};

use super::out;
use super::progress::Progress;
use super::regrade::Earlier;
use super::render::print_results;
use super::{Exit, Format, JudgeFault, Shared, output};
use crate::judge::{self, Event, Job, Options};
use crate::outcome::{FORMAT, Results, SessionRecord, SubmissionResult, Verdict};
use crate::problem::{Header, Library, Problem};
use crate::report::standings::Standings;
use crate::runner::{Engine, Submission};
use crate::session::attempts::{self, Marks};
use crate::session::tree::{FileTree, is_zip};
use crate::session::{self, Candidate, Recogniser, Session, Settings, Shard, Store};
use crate::text::read_limited;

const LARGEST_SETTINGS: u64 = 16 << 20;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The session: a folder or a zip, with a folder per candidate or files such as c01_1145.py
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the reports go; a second batch into it runs only what changed
    #[arg(long, short, value_name = "DIR", default_value = "deskjudge-report")]
    out: PathBuf,
    /// Grade only this problem; may be repeated
    #[arg(long, short, value_name = "ID")]
    problem: Vec<String>,
    /// The session's settings [default: DIR/session.toml]
    #[arg(long, value_name = "FILE")]
    session: Option<PathBuf>,
    /// Exit with 1 if a candidate's total is below this score
    #[arg(long, value_name = "SCORE", value_parser = score)]
    fail_under: Option<f64>,
    /// Take a problem's expected answers from this solution; may be repeated
    #[arg(long, value_name = "FILE")]
    reference: Vec<PathBuf>,
    /// Keep running a group's cases after three time-outs
    #[arg(long)]
    all: bool,
    /// Run everything again, reusing nothing from --out
    #[arg(long)]
    rerun: bool,
    /// Grade only part I of N of the candidates; `report` merges the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    let (library, engine) = (shared.library()?, shared.engine()?);
    check_folder(&arguments.folder, &engine, &library)?;
    let scratch = engine.scratch().context(JudgeFault)?;
    let tree = session::open_folder(&arguments.folder, &arguments.out, scratch.path(), &library);
    let tree = tree.with_context(|| format!("cannot read the session {}", arguments.folder.display()))?;
    let settings = read_settings(arguments, &tree, &library)?;
    let session = take_in(arguments, &tree, &settings, &Tools { engine: &engine, library: &library })?;
    let store = out::open(&arguments.out)?;
    let problems = load_problems(arguments, &session.problems, &engine, &library)?;
    let record = SessionRecord {
        title: settings.title.unwrap_or_else(|| tree.name.clone()),
        weights: settings.weights,
        counting: settings.counting,
        candidates: session.candidates.iter().map(|candidate| candidate.record.clone()).collect(),
        ungraded: session.ungraded,
        shard: arguments.shard.map(|shard| [shard.index, shard.count]),
    };

    let earlier = Earlier::load(&store, arguments.rerun)?;
    let options = Options { all: arguments.all };
    let mut submissions = grade(&engine, session.candidates, &problems, &options, &earlier, &store);
    let marks = earlier.into_marks();
    attempts::choose(&mut submissions, record.counting);
    let problems = problems.iter().map(|problem| judge::describe(problem, &submissions)).collect();
    let results =
        Results { format: FORMAT, judge: judge::record(&engine), session: Some(record), problems, submissions };

    // Neither a full disk nor a broken standard output may keep the results from the other.
    let published = out::publish(&store, &arguments.out, &results);
    print_results(&results, shared.format)?;
    published?;
    store.clear_journal().context(JudgeFault)?;
    print_moves(&marks, &results, shared.format)?;
    Ok(exit(&results, arguments.fail_under))
}

/// Catches a submission in place of a session, and a workspace that the working folder is not in.
fn check_folder(folder: &Path, engine: &Engine, library: &Library) -> anyhow::Result<()> {
    let shown = folder.display();
    if folder.is_file() && !is_zip(&shown.to_string()) && Submission::open(folder).is_ok_and(|it| engine.can_grade(&it))
    {
        bail!("{shown} is one submission, and `batch` takes a folder or a zip; use `deskjudge grade {shown}`");
    }
    if library.folder().is_none()
        && let Some(problems) = Library::above(folder)
    {
        let problems = problems.display();
        output::note(&format!(
            "warning: using the built-in games, not {problems}; for those, add --problems {problems}"
        ));
    }
    Ok(())
}

fn read_settings(arguments: &Arguments, tree: &FileTree, library: &Library) -> anyhow::Result<Settings> {
    let is_settings = |name: &str| name.eq_ignore_ascii_case(Settings::FILE);
    let (shown, path) = match (&arguments.session, tree.files.iter().find(|file| is_settings(&file.name))) {
        (Some(path), _) => (path.clone(), path),
        (None, Some(file)) => (arguments.folder.join(&file.name), &file.path),
        (None, None) => match tree.refused.iter().find(|refusal| is_settings(&refusal.name)) {
            Some(refusal) => bail!("{}: {}; name the file with --session", refusal.name, refusal.reason),
            None => return Ok(Settings::default()),
        },
    };
    let bytes = read_limited(path, LARGEST_SETTINGS).with_context(|| format!("cannot read {}", shown.display()))?;
    Ok(Settings::read(&shown.to_string_lossy(), &bytes, library)?)
}

struct Tools<'a> {
    engine: &'a Engine,
    library: &'a Library,
}

impl Recogniser for Tools<'_> {
    fn can_grade(&self, submission: &Submission) -> bool {
        self.engine.can_grade(submission)
    }

    fn problem_of(&self, submission: &Submission) -> Result<&Header, String> {
        judge::identify(self.engine, self.library, submission)
    }
}

fn take_in(arguments: &Arguments, tree: &FileTree, settings: &Settings, tools: &Tools) -> anyhow::Result<Session> {
    let mut only = Vec::new();
    for name in &arguments.problem {
        let id = &tools.library.find(name)?.id;
        only.extend((!only.contains(id)).then(|| id.clone()));
    }
    let mut session = session::take_in(tree, settings, &only, tools.library, tools);
    let inner = session::sessions_inside(tree, session.candidates.len(), tools.library);
    if !inner.is_empty() && settings.candidates.is_empty() {
        let paths: Vec<_> = inner.iter().map(|name| arguments.folder.join(name).display().to_string()).collect();
        bail!(
            "{folder} seems to hold sessions, not candidates; did you mean {}?\n  \
             If {folder} is the session, put a session.toml into it; an empty one will do.",
            paths.join(" or "),
            folder = arguments.folder.display()
        );
    }
    let handed_in = session.candidates.iter().any(|candidate| !candidate.attempts.is_empty());
    if session.problems.is_empty() || (!handed_in && settings.candidates.is_empty()) {
        let reasons = session.ungraded.iter().take(10).map(|file| format!("\n  {}: {}", file.file, file.reason));
        bail!(
            "{} holds nothing to grade; name files like c01/PROBLEM.py or c01_PROBLEM.py{}",
            arguments.folder.display(),
            reasons.collect::<String>()
        );
    }
    let is_listed = |id: &&str| settings.candidates.iter().any(|listed| listed.id == *id);
    let unlisted: Vec<&str> = session.candidates.iter().map(|it| &*it.record.id).filter(|id| !is_listed(id)).collect();
    if settings.has_roster && !unlisted.is_empty() {
        output::note(&format!("warning: not on the roster, but graded: {}", unlisted.join(", ")));
    }
    if let Some(shard) = arguments.shard {
        session.keep(shard);
    }
    Ok(session)
}

/// The problems with their expected answers, which come from `--reference` where that is given.
fn load_problems(
    arguments: &Arguments,
    ids: &[String],
    engine: &Engine,
    library: &Library,
) -> anyhow::Result<Vec<Problem>> {
    let mut references = Vec::new();
    for path in &arguments.reference {
        let context = || format!("--reference {}", path.display());
        let reference = Submission::open(path).with_context(context)?;
        let id = match (judge::identify(engine, library, &reference), ids) {
            (Ok(header), _) if ids.contains(&header.id) => &header.id,
            (Ok(header), _) => bail!("{}: it is for {}, which is not being graded", context(), header.id),
            (Err(_), [only]) => only,
            (Err(why), _) => bail!("{}: {why}", context()),
        };
        if references.iter().any(|(other, _)| *other == id) {
            bail!("{}: {id} already has a --reference", context());
        }
        references.push((id, reference));
    }
    let load = |id: &String| {
        let mut problem = library.load(id)?;
        match references.iter().find(|(of, _)| *of == id) {
            Some((_, reference)) => judge::replace_reference(engine, &mut problem, reference)?,
            None => judge::complete(engine, &mut problem)?,
        }
        Ok(problem)
    };
    ids.iter().map(load).collect()
}

/// A result for every attempt, and for every problem that a candidate left out, in report order.
fn grade(
    engine: &Engine,
    candidates: Vec<Candidate>,
    problems: &[Problem],
    options: &Options,
    earlier: &Earlier,
    store: &Store,
) -> Vec<SubmissionResult> {
    let (mut jobs, mut slots) = (Vec::new(), Vec::new());
    for Candidate { record, mut attempts } in candidates {
        for problem in problems {
            let Some(attempts) = attempts.remove(&problem.id) else {
                slots.push(Some(judge::missing(&record.id, problem)));
                continue;
            };
            for submission in attempts {
                let previous = earlier.result(&record.id, &problem.id, &submission.name);
                jobs.push(Job { candidate: record.id.clone(), submission, problem, previous });
                slots.push(None);
            }
        }
    }
    let (progress, warned) = (Progress::new("grading"), Once::new());
    let graded = judge::grade(engine, &jobs, options, &|event| {
        if let Event::Finished { job, result } = event
            && jobs[job].previous.is_none_or(|previous| previous.key != result.key || previous.cases != result.cases)
            && let Err(error) = store.journal(result)
        {
            warned.call_once(|| output::note(&format!("warning: this batch cannot be resumed if it stops: {error}")));
        }
        progress.on(&event);
    });
    let mut graded = graded.into_iter();
    slots.into_iter().filter_map(|missing| missing.or_else(|| graded.next())).collect()
}

/// Beside a format for programs, this is a note.
fn print_moves(before: &Marks, results: &Results, format: Format) -> anyhow::Result<()> {
    if before.is_empty() {
        return Ok(());
    }
    let moves: String = before.moves(&results.submissions).iter().map(|line| format!("\n  {line}")).collect();
    let text = match moves.is_empty() {
        true => "No verdict or score has moved since the last batch.".to_owned(),
        false => format!("Moved since the last batch:{moves}"),
    };
    if format == Format::Text {
        return output::print(&format!("\n{text}\n"));
    }
    output::note(&text);
    Ok(())
}

fn exit(results: &Results, fail_under: Option<f64>) -> Exit {
    let mut exit = Exit::Success;
    if let Some(least) = fail_under {
        for row in Standings::of(results).candidates {
            if let Some(score) = row.score().filter(|score| *score < least) {
                output::note(&format!("{} scored {score}, below --fail-under {least}", row.id));
                exit = Exit::Rejected;
            } else if row.is_incomplete() {
                output::note(&format!("warning: {} has work with no score, which --fail-under cannot see", row.id));
            }
        }
    }
    let is_judges_fault = |result: &&SubmissionResult| {
        result.verdict == Verdict::JudgeError || result.cases.iter().any(|case| case.verdict == Verdict::JudgeError)
    };
    for result in results.submissions.iter().filter(is_judges_fault) {
        output::note(&format!("error: the judge failed on {}; another batch will try it again", result.file));
        exit = Exit::JudgeFailed;
    }
    exit
}

fn score(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|score| (0.0..=100.0).contains(score))
        .ok_or_else(|| "use a score from 0 to 100".to_owned())
}
