//! What saved results say about the judge and the problems.

use std::collections::HashSet;

use super::figures;
use super::partial::{as_constant, commonest};
use super::score::Score;
use crate::outcome::{
    CaseRecord, ConstantAnswer, FORMAT, GroupRecord, JudgeRecord, ProblemRecord, Results, SessionRecord,
    SubmissionResult,
};
use crate::problem::Prepared;
use crate::runner::Engine;
use crate::value::Input;

/// The most characters of an input that a record keeps.
const MAX_INPUT: usize = 1500;
/// The largest size of an input that is drawn although nobody has failed it.
const DRAWN_UNASKED: u64 = 10_000;

/// All that is saved of one `grade` or `batch`.
pub fn results(
    engine: &Engine,
    session: Option<SessionRecord>,
    problems: &[Prepared],
    submissions: Vec<SubmissionResult>,
) -> Results {
    let judge = JudgeRecord {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        unconfined: engine.options.unconfined,
        sandbox: sandbox_in_words(engine),
        time_factor: engine.options.time_factor,
        toolchains: engine.toolchains_in_use().collect(),
    };
    let problems = problems.iter().map(|problem| describe(problem, &submissions)).collect();
    let mut results = Results { format: FORMAT, judge, session, problems, submissions, similar: Vec::new() };
    results.find_suspects();
    results
}

/// The protections that code runs under.
pub fn sandbox_in_words(engine: &Engine) -> String {
    match engine.protection() {
        Ok(Some(protection)) => protection.summary(),
        Ok(None) => "none: resource limits only".to_owned(),
        Err(_) => "not available, so no code was run".to_owned(),
    }
}

/// The record of `problem`, with drawings and explanations for the cases that any of `results` failed.
pub fn describe(problem: &Prepared, results: &[SubmissionResult]) -> ProblemRecord {
    let answers: Vec<_> = problem.cases.iter().map(|case| as_constant(problem, case)).collect();
    let constant = commonest(answers.iter().flatten()).map(|(answer, _)| answer);
    let by_constant = Score::of_passing(problem, answers.iter().map(|it| it.is_some() && it.as_ref() == constant));
    let groups = problem.groups.iter().zip(&by_constant.groups).map(|(group, constant)| GroupRecord {
        name: group.name.clone(),
        weight: group.weight,
        visible: group.visible,
        scoring: group.scoring,
        speed: group.speed,
        constant_passed: constant.passed,
    });
    let cases = problem.cases.iter().map(|case| CaseRecord {
        generated: case.is_generated,
        ..outline(problem, &case.id, &problem.groups[case.group].name, &case.input)
    });
    let mut record = ProblemRecord {
        id: problem.id.clone(),
        title: problem.title.clone(),
        tags: problem.tags.clone(),
        hash: problem.fingerprint.clone(),
        hash_version: 1,
        warnings: problem.warnings(),
        standard_input: problem.signature.is_none(),
        reference_override: problem.replaced_by.as_ref().map(|solution| solution.name.clone()),
        time_limit_ms: problem.limits.time.as_secs_f64() * 1000.0,
        memory_limit_kib: problem.limits.memory >> 10,
        scoring: problem.scheme,
        constant: constant.map(|answer| ConstantAnswer {
            answer: answer.trim().to_owned(),
            passed: by_constant.groups.iter().map(|group| group.passed).sum(),
            score: by_constant.total,
        }),
        suspects: Vec::new(),
        known_code: Default::default(),
        groups: groups.collect(),
        cases: cases.collect(),
    };
    explain(&mut record, problem, results);
    record
}

fn explain(record: &mut ProblemRecord, problem: &Prepared, results: &[SubmissionResult]) {
    let visible: HashSet<_> = problem.groups.iter().filter(|group| group.visible).map(|group| &group.name).collect();
    let (mut failed, mut smallest) = (HashSet::new(), HashSet::new());
    for result in results.iter().filter(|result| result.problem == problem.id) {
        let failures = record.failures(result);
        // A feedback page shows the smallest of the visible ones.
        let for_candidate = failures.iter().filter(|(case, _)| visible.contains(&case.group));
        let shown = failures.iter().take(ProblemRecord::FAILURES_SHOWN);
        smallest
            .extend(shown.chain(for_candidate.take(ProblemRecord::FAILURES_SHOWN)).map(|(case, _)| case.id.clone()));
        failed.extend(failures.iter().map(|(case, _)| case.id.clone()));
    }
    // Whoever runs one case wants to see it, even if it passes. A large one takes longer to draw than to run.
    let is_alone = matches!(&record.cases[..], [only] if only.size <= DRAWN_UNASKED || problem.game().is_some());
    for (case, record) in problem.cases.iter().zip(&mut record.cases) {
        if is_alone || failed.contains(&case.id) {
            illustrate(record, problem, &case.input, is_alone || smallest.contains(&case.id));
        }
    }
}

/// The record of an input that is shown by itself, drawn and explained.
pub fn describe_alone(problem: &Prepared, id: &str, group: &str, input: &Input) -> CaseRecord {
    let mut record = outline(problem, id, group, input);
    illustrate(&mut record, problem, input, true);
    record
}

fn outline(problem: &Prepared, id: &str, group: &str, input: &Input) -> CaseRecord {
    CaseRecord {
        id: id.to_owned(),
        group: group.to_owned(),
        input: input.preview(problem.signature.as_ref(), MAX_INPUT),
        size: problem.size_of(input),
        ..CaseRecord::default()
    }
}

/// As text, a game's drawing can take many times the room of its figure, so it is added only `for_a_terminal`.
fn illustrate(record: &mut CaseRecord, problem: &Prepared, input: &Input, for_a_terminal: bool) {
    // The game's reasons would contradict another reference's answers.
    let game = problem.game().filter(|_| problem.replaced_by.is_none());
    if let Some(explanation) = game.and_then(|game| game.explain(input.arguments()).ok()) {
        let text = if for_a_terminal { &explanation.text } else { explanation.prose() };
        (record.explanation, record.figure) = (Some(text.to_owned()), explanation.figure);
    } else if let Some(signature) = &problem.signature {
        record.figures = figures::of_input(signature, input.arguments());
    }
}
