//! Asking the validators and the reference about every case, unless they have been asked before.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::memo::{Finding, Memo};
use super::reference::Oracle;
use super::{Fault, Toolbox};
use crate::document::{Diagnostic, Diagnostics};
use crate::files::Submission;
use crate::problem::fingerprint::case_key;
use crate::problem::{Case, Definition, Reference};
use crate::runner::{Engine, Recognised, Unbuilt};
use crate::text::Fingerprint;
use crate::value::Answer;

type Stated = Case<Option<Answer>>;

/// Why this machine cannot run the validators, if it has no sandbox or lacks a toolchain. That must not keep it from
/// grading answer sheets, or code in another language.
pub fn validators_obstacle(engine: &Engine, problem: &Definition) -> Option<Fault> {
    problem.validators.iter().find_map(|validator| {
        let path = &validator.tool.path;
        match (engine.protection(), problem.recognise_tool(engine, path).ok()?.identity(engine)) {
            (Err(why), _) | (_, Err(Unbuilt::Toolchain(why))) => {
                Some(Fault::Judge(format!("{path} cannot be run: {why}")))
            }
            _ => None,
        }
    })
}

/// For each case, why a validator refuses it, if one does. Empty if there are no validators. A crash is a fault.
pub fn find_refusals(engine: &Engine, problem: &Definition, cases: &[Stated]) -> Result<Vec<Option<String>>, Fault> {
    if problem.validators.is_empty() {
        return Ok(Vec::new());
    }
    // Under the label "validators", a cache may hold crashes as refusals.
    let mut hash = Fingerprint::default().with("validators' judgements");
    for validator in &problem.validators {
        let path = &validator.tool.path;
        let built_with =
            problem.recognise_tool(engine, path)?.identity(engine).map_err(|why| Fault::unbuilt(path, why))?;
        hash = problem.with_tool(hash, &validator.tool, validator.convention).with(built_with.finish());
    }
    let mut memo = Memo::open(engine, hash)?;
    let new: Vec<_> = cases.iter().filter(|case| !memo.findings.contains_key(&case.hash)).collect();
    let start = || Ok(Toolbox::new(engine, problem));
    let found = ask_each(engine, &new, start, |toolbox, case| toolbox.examine(&case.input)?.or_fault(|| case.place()))?;
    for (case, finding) in new.iter().zip(found) {
        memo.findings.insert(case.hash.clone(), finding.map_or_else(Finding::Text, |()| Finding::Confirmed));
    }
    if !new.is_empty() {
        memo.save();
    }
    let refusal = |case: &Stated| match memo.findings.get(&case.hash) {
        Some(Finding::Text(why)) => Some(why.clone()),
        _ => None,
    };
    Ok(cases.iter().map(refusal).collect())
}

/// The cases with the answers of `replacement`, or else with their own. A reference file fills in
/// those that are not stated, and must agree with those that are.
pub fn find_answers(
    engine: &Engine,
    problem: &Definition,
    mut cases: Vec<Stated>,
    replacement: Option<&Submission>,
) -> Result<Vec<Case>, Fault> {
    if let Some(solution) = replacement {
        for case in &mut cases {
            case.expected = None;
        }
        consult(engine, problem, &mut cases, solution)?;
    } else if let Some(Reference::File(file)) = &problem.reference {
        let solution = problem.open(file)?;
        // Where no code can run, stated answers still serve, so that answer files grade everywhere.
        let cannot_run =
            || engine.protection().is_err() || matches!(identity(engine, problem, &solution), Err(Fault::Judge(_)));
        if cases.iter().any(|case| case.expected.is_none()) || !cannot_run() {
            consult(engine, problem, &mut cases, &solution)?;
        }
    }
    let certain = |mut case: Stated| match case.expected.take() {
        Some(expected) => Ok(case.expecting(expected)),
        None => Err(Fault::Author(format!("{} has no expected answer", case.place()))),
    };
    cases.into_iter().map(certain).collect()
}

fn identity(engine: &Engine, problem: &Definition, solution: &Submission) -> Result<Fingerprint, Fault> {
    let identity = Recognised::of(engine, solution, problem.signature.as_ref()).and_then(|it| it.identity(engine));
    identity.map_err(|why| Fault::unbuilt(&solution.name, why))
}

fn consult(engine: &Engine, problem: &Definition, cases: &mut [Stated], solution: &Submission) -> Result<(), Fault> {
    let mut memo = Memo::open(engine, identity(engine, problem, solution)?.with(problem.marking_hash()))?;
    let mut new = Vec::new();
    for case in cases {
        let key = case_key(&case.hash, case.expected.as_ref())?;
        if case.expected.is_none() {
            case.expected = recall(&memo, &key, problem, case);
            if case.expected.is_some() {
                continue;
            }
        } else if memo.findings.contains_key(&key) {
            continue;
        }
        new.push((key, case));
    }
    let start = || Oracle::start(engine, problem, solution);
    let answers = ask_each(engine, &new, start, |oracle, (_, case)| Ok(oracle.answer(&case.input, || case.place())??))?;
    let is_news = !new.is_empty();
    let (mut toolbox, mut contradictions) = (Toolbox::new(engine, problem), Diagnostics::default());
    for ((key, case), answer) in new.into_iter().zip(answers) {
        let Some(stated) = &case.expected else {
            // An answer that cannot be kept is asked for again next time.
            let _ = memo.keep(&key, &answer.to_stdout());
            case.expected = Some(answer);
            continue;
        };
        let Some(difference) = toolbox.agrees(&case.input, stated, &answer)? else {
            memo.findings.insert(key, Finding::Confirmed);
            continue;
        };
        let (stated, given) = (stated.preview(60), answer.preview(60));
        let mut message =
            format!("case {} expects {}, but the reference gives {}", case.id, stated.trim(), given.trim());
        if !difference.mismatch.is_some_and(|mismatch| mismatch.whole) {
            message += &format!(" ({})", difference.message);
        }
        let remedy = match case.is_by_gen() {
            true => format!("run `deskjudge gen {}` again, or mend {}", problem.id, solution.file_name()),
            false => format!("correct the expected answer, remove it, or mend {}", solution.file_name()),
        };
        contradictions.push(Diagnostic::new(&case.file, case.line, message, remedy));
    }
    if is_news {
        memo.save();
    }
    contradictions.or_value(Some(())).map_err(|found| Fault::Author(found.to_string()))
}

fn recall(memo: &Memo, key: &str, problem: &Definition, case: &Stated) -> Option<Answer> {
    match &problem.signature {
        Some(signature) => Answer::written(signature, &case.input, memo.bytes(key)?),
        None => memo.output(key).map(Answer::Text),
    }
}

/// Asks about each item on all cores, each with the means that `start` makes. The error is that of
/// the first item that has one.
pub(super) fn ask_each<I: Sync, M, T: Send>(
    engine: &Engine,
    items: &[I],
    start: impl Fn() -> Result<M, Fault> + Sync,
    ask: impl Fn(&mut M, &I) -> Result<T, Fault> + Sync,
) -> Result<Vec<T>, Fault> {
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut means, mut found) = (start()?, Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return Ok::<_, Fault>(found) };
            let answer = ask(&mut means, item);
            if answer.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            found.push((index, answer));
        }
    };
    let mut found = Vec::new();
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().take(engine.pool().size).map(|_| scope.spawn(work)).collect();
        for thread in threads {
            found.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, Fault>(())
    })?;
    found.sort_by_key(|(index, _)| *index);
    found.into_iter().map(|(_, answer)| answer).collect()
}
