//! `deskjudge grade`.

use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};

use super::progress::Progress;
use super::render::print_results;
use super::{Exit, Shared, output, watch};
use crate::judge::{self, Examiner, Job, Options};
use crate::outcome::{FORMAT, Kind, Results, SubmissionResult, Verdict};
use crate::problem::{Group, Library, Problem};
use crate::runner::{Engine, Submission};
use crate::text::nearest;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The files to grade
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The problem [default: told from each file's name or function]
    #[arg(long, short, value_name = "ID")]
    problem: Option<String>,
    /// How to grade the files [default: told from their names and contents]
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    /// Run only the cases that candidates may see
    #[arg(long, conflicts_with_all = ["case", "input"])]
    samples: bool,
    /// Run only this case or group; may be repeated
    #[arg(long, value_name = "ID", conflicts_with = "input")]
    case: Vec<String>,
    /// Run only this input, as pasted from a problem page; `-` reads it from standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// Take this solution's answers as the expected ones
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Run every case, even after three time-outs in its group
    #[arg(long)]
    all: bool,
    /// Grade again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

pub fn run(mut arguments: Arguments, shared: &Shared) -> anyhow::Result<Exit> {
    if arguments.input.as_deref() == Some("-") {
        arguments.input = Some(std::io::read_to_string(std::io::stdin()).context("cannot read standard input")?);
    }
    let engine = shared.engine()?;
    let once = || grade(&arguments, shared, &engine);
    if arguments.watch { watch::repeat(&arguments.files, once) } else { once() }
}

fn open(path: &std::path::Path, kind: Option<Kind>) -> anyhow::Result<Submission> {
    Ok(Submission { kind, ..Submission::open(path).with_context(|| format!("cannot read {}", path.display()))? })
}

/// A problem as it is graded. An answer file is read against all cases, whichever are shown.
struct Loaded {
    selected: Problem,
    whole: Option<Problem>,
}

fn grade(arguments: &Arguments, shared: &Shared, engine: &Engine) -> anyhow::Result<Exit> {
    let library = shared.library()?;
    let mut submissions = Vec::new();
    for path in &arguments.files {
        let submission = open(path, arguments.kind)?;
        if !engine.can_grade(&submission) {
            engine.recognise(&submission, None).map_err(anyhow::Error::msg)?;
        }
        let header = match &arguments.problem {
            Some(name) => library.find(name)?,
            None => judge::identify(engine, &library, &submission)
                .map_err(|why| anyhow!("{}: {why}, or give --problem", submission.name))?,
        };
        if arguments.problem.is_some()
            && let Ok(other) = judge::identify(engine, &library, &submission)
            && other.id != header.id
        {
            output::note(&format!("warning: {} looks like an answer to {}", submission.name, other.id));
        }
        submissions.push((header.id.as_str(), submission));
    }
    let mut problems: Vec<Loaded> = Vec::new();
    for (id, _) in &submissions {
        if !problems.iter().any(|loaded| loaded.selected.id == *id) {
            ensure!(
                arguments.reference.is_none() || problems.is_empty(),
                "--reference is for one problem; grade each problem's files apart"
            );
            let has_sheet = submissions.iter().any(|(other, submission)| other == id && submission.is_sheet());
            problems.push(load(arguments, engine, &library, id, has_sheet)?);
        }
    }
    let loaded = |id: &str| problems.iter().find(|loaded| loaded.selected.id == id).expect("each was loaded above");
    let job = |(id, submission): (&str, Submission)| {
        let Loaded { selected, whole } = loaded(id);
        let problem = whole.as_ref().filter(|_| submission.is_sheet()).unwrap_or(selected);
        Job { candidate: submission.stem().to_owned(), submission, problem, previous: None }
    };
    let jobs: Vec<_> = submissions.into_iter().map(job).collect();
    let progress = Progress::new("grading");
    let graded = judge::grade(engine, &jobs, &Options { all: arguments.all }, &|event| progress.on(&event));
    drop(progress);
    let narrow = |result: SubmissionResult| match loaded(&result.problem) {
        Loaded { selected, whole: Some(_) } => judge::restrict(result, selected),
        _ => result,
    };
    let submissions: Vec<_> = graded.into_iter().map(narrow).collect();
    let problems = problems.iter().map(|loaded| judge::describe(&loaded.selected, &submissions)).collect();
    let results = Results { format: FORMAT, judge: judge::record(engine), session: None, problems, submissions };
    print_results(&results, shared.format)?;
    if arguments.samples || !arguments.case.is_empty() {
        output::note("Only the chosen cases ran, so this is not the full verdict.");
    }
    let exit = |result: &SubmissionResult| match (result.score, result.verdict) {
        (None, _) => Exit::JudgeFailed,
        (_, Verdict::Accepted) => Exit::Success,
        _ => Exit::Rejected,
    };
    Ok(results.submissions.iter().map(exit).max().unwrap_or(Exit::Rejected))
}

fn load(
    arguments: &Arguments,
    engine: &Engine,
    library: &Library,
    id: &str,
    has_sheet: bool,
) -> anyhow::Result<Loaded> {
    let mut problem = library.load(id)?;
    let narrowed = arguments.samples || !arguments.case.is_empty();
    let complete = |problem: &mut Problem| match &arguments.reference {
        Some(path) => Ok(judge::replace_reference(engine, problem, &open(path, None)?)?),
        None => anyhow::Ok(judge::complete(engine, problem)?),
    };
    if narrowed && has_sheet {
        complete(&mut problem)?;
        return Ok(Loaded { selected: select(arguments, problem.clone())?, whole: Some(problem) });
    }
    if let Some(text) = &arguments.input {
        ensure!(!has_sheet, "an answer file cannot be run on --input; use --case");
        problem = only_input(engine, problem, text, arguments.reference.is_some())?;
    } else if narrowed {
        problem = select(arguments, problem)?;
    }
    complete(&mut problem)?;
    Ok(Loaded { selected: problem, whole: None })
}

/// Keeps the cases that `--samples` or `--case` ask for, and their groups.
fn select(arguments: &Arguments, mut problem: Problem) -> anyhow::Result<Problem> {
    let names = |id: &str, wanted: &str| {
        id == wanted || id.strip_prefix(wanted.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'))
    };
    if let Some(unknown) =
        arguments.case.iter().find(|wanted| !problem.cases.iter().any(|case| names(&case.id, wanted)))
    {
        // A hidden case's name may give its input away on a shared screen.
        let visible =
            problem.cases.iter().filter(|case| problem.groups[case.group].visible).map(|case| case.id.as_str());
        let same_name = visible.clone().find(|id| id.split_once('/').is_some_and(|(_, name)| name == unknown));
        let remedy = same_name
            .or_else(|| nearest(unknown, visible))
            .map_or("an id is GROUP/NAME".to_owned(), |near| format!("did you mean `{near}`?"));
        bail!("{} has no case `{unknown}`; {remedy}", problem.id);
    }
    let groups = std::mem::take(&mut problem.groups);
    problem.cases.retain(|case| {
        arguments.samples && groups[case.group].visible || arguments.case.iter().any(|wanted| names(&case.id, wanted))
    });
    ensure!(!problem.cases.is_empty(), "{} has no visible cases; add cases/sample.toml", problem.id);
    for case in &mut problem.cases {
        if problem.groups.last() != Some(&groups[case.group]) {
            problem.groups.push(groups[case.group].clone());
        }
        case.group = problem.groups.len() - 1;
    }
    Ok(problem)
}

/// Replaces the cases with the one given.
fn only_input(engine: &Engine, mut problem: Problem, text: &str, other_reference: bool) -> anyhow::Result<Problem> {
    let (input, pasted) = problem.read_input(text).map_err(|why| anyhow!("--input: {why}"))?;
    let mut case = problem.case_for(input)?;
    let mut examiner = Examiner::new(engine, &problem);
    examiner.validate(&case.input)?.map_err(|why| anyhow!("--input: {why}"))?;
    if let (Some(known), Some(pasted), false) = (&case.expected, &pasted, other_reference) {
        let agrees = examiner.agrees(&case.input, known, pasted)?.is_none();
        ensure!(
            agrees,
            "--input: the pasted output is not the right answer, {}; leave it out",
            known.preview(60).trim()
        );
    }
    drop(examiner);
    case.expected = case.expected.or(pasted);
    let answerable = case.expected.is_some() || problem.reference.is_some() || other_reference;
    ensure!(
        answerable,
        "{} has no reference to answer --input; add an `Output:` line, or give --reference",
        problem.id
    );
    case.id = "input/given".to_owned();
    problem.groups = vec![Group { visible: true, ..Group::unlisted("input") }];
    problem.cases = vec![case];
    Ok(problem)
}
