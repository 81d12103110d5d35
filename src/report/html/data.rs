//! What the script on the interviewer's page needs to open a submission and to draw charts.
//!
//! A large class has hundreds of thousands of results but few different ones, so each submission
//! holds only numbers: for each case its time, and its place in one shared list of outcomes.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::allowance::{cost, fair_share, within};
use super::figure::Drawing;
use super::outcomes::{Gallery, Outcome, Outcomes};
use super::submission::{Reader, SubmissionView};
use crate::outcome::{CaseRecord, CaseResult, Complexity, Counterexample, ProblemRecord, SubmissionResult, Verdict};
use crate::report::standings::Standings;
use crate::report::{details, words};
use crate::text::printable;

/// The room for all sources and compilers' messages.
const ROOM_FOR_TEXTS: usize = 3_500_000;
/// The room for all answers, messages, diffs and printed output.
const ROOM_FOR_OUTCOMES: usize = 2_000_000;
/// The room for the drawings of inputs, and again for those of answers.
const ROOM_FOR_DRAWINGS: usize = 1_500_000;

#[derive(Serialize)]
pub struct Data<'a> {
    problems: Vec<Problem<'a>>,
    /// Row by row of the scoreboard, and in each cell the counted attempt first.
    submissions: Vec<Submission<'a>>,
    outcomes: Vec<Outcome>,
    drawings: Vec<Drawing<'a>>,
    /// The markup of each different [`SubmissionView`], with its number. It goes into the page beside the JSON.
    #[serde(skip)]
    views: HashMap<String, usize>,
}

#[derive(Serialize)]
struct Problem<'a> {
    title: &'a str,
    cases: Vec<Case<'a>>,
}

#[derive(Serialize)]
struct Case<'a> {
    id: &'a str,
    group: &'a str,
    size: u64,
    input: &'a str,
    expected: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'a str>,
    /// The places of its input's drawings in [`Data::drawings`]; null if there was no room for them.
    drawings: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Submission<'a> {
    address: String,
    candidate: String,
    problem: usize,
    file: &'a str,
    language: &'a str,
    about: String,
    verdict: Verdict,
    words: &'static str,
    score: String,
    /// The number of its view.
    view: usize,
    limit: Option<f64>,
    superseded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<&'a Complexity>,
    source: Cow<'a, str>,
    /// Absent if it is one of the problem's cases, and so among the `smallest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<Found<'a>>,
    /// The places of the smallest failures among the problem's cases.
    smallest: Vec<usize>,
    /// Per case, its place in [`Data::outcomes`]; empty if no case was tried.
    outcomes: Vec<usize>,
    /// Per case, in hundredths of a millisecond.
    cpu: Vec<u64>,
}

/// A case that only one submission has.
#[derive(Serialize)]
struct Found<'a> {
    case: Case<'a>,
    /// Its place in [`Data::outcomes`].
    outcome: usize,
}

/// The outcomes and drawings so far, and the room that each submission may take for more.
#[derive(Default)]
struct Store<'a> {
    outcomes: Outcomes,
    /// The places of the outcomes that went in uncut, by result and case. Thousands of answer sheets share a few results.
    whole: HashMap<(*const CaseResult, usize), usize>,
    gallery: Gallery<'a>,
    room_for_texts: usize,
    room_for_drawings: usize,
}

/// What follows the `#` in a submission's address. It does not change when other files come or go.
pub fn address(result: &SubmissionResult) -> String {
    let parts = [("candidate", &result.candidate), ("problem", &result.problem), ("file", &result.file)];
    let parts = parts.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| {
        let Ok(encoded) = askama::filters::urlencode(value);
        format!("{name}={encoded}")
    });
    parts.collect::<Vec<_>>().join("&")
}

impl<'a> Data<'a> {
    pub fn of(standings: &Standings<'a>) -> Self {
        let entries = standings.candidates.iter().flat_map(|row| row.entries.iter().enumerate().map(move |e| (row, e)));
        let attempts = entries.flat_map(|(row, (column, entry))| entry.attempts().map(move |s| (row, column, s)));
        let attempts: Vec<_> = attempts.collect();
        let texts = attempts.iter().flat_map(|(.., s)| [&s.source, s.message.as_deref().unwrap_or_default()]);
        let text_room = fair_share(texts.map(cost).collect(), ROOM_FOR_TEXTS);
        let has_figures =
            |s: &SubmissionResult| s.counterexample.is_some() || s.cases.iter().any(|it| !it.figures.is_empty());
        let with_figures = attempts.iter().filter(|(.., s)| has_figures(s));
        let mut store = Store {
            room_for_texts: ROOM_FOR_OUTCOMES / attempts.len().max(1),
            room_for_drawings: ROOM_FOR_DRAWINGS / with_figures.count().max(1),
            ..Store::default()
        };
        let mut problems: Vec<_> = standings.problems.iter().map(|problem| Problem::of(problem.record)).collect();

        let (mut submissions, mut views) = (Vec::new(), HashMap::new());
        for (row, column, result) in attempts {
            let record = standings.problems[column].record;
            let view = SubmissionView::of(record, result, Reader::Interviewer).among(&row.entries[column]);
            let next = views.len();
            let view = *views.entry(view.cut_to(text_room).to_string()).or_insert(next);
            let mut submission = Submission::outline(row.label(), column, result, view, text_room);
            if details::was_examined(result) {
                let cases = details::by_case(record, result);
                problems[column].learn_answers(record, &cases);
                submission.add_cases(record, &problems[column], &cases, &mut store);
                let found = result.counterexample.as_deref().filter(|it| it.case.id == Counterexample::ID);
                submission.counterexample = found.map(|it| Found::of(record, it, &mut store));
            }
            submissions.push(submission);
        }
        let mut room = ROOM_FOR_DRAWINGS;
        for (column, (problem, standing)) in problems.iter_mut().zip(&standings.problems).enumerate() {
            let first = submissions.iter().filter(|it| it.problem == column).flat_map(|it| it.smallest.clone());
            // What one problem leaves over goes to those after it.
            let share = room / (standings.problems.len() - column);
            room -= share - problem.add_drawings(standing.record, &first.collect(), &mut store.gallery, share);
        }
        Data { problems, submissions, outcomes: store.outcomes.into_list(), drawings: store.gallery.drawings, views }
    }

    /// The views in the order of their numbers.
    pub fn views(&self) -> Vec<&String> {
        let mut views: Vec<_> = self.views.keys().collect();
        views.sort_by_key(|view| self.views[*view]);
        views
    }

    /// JSON that cannot end the `script` element that holds it, and that [`printable`] leaves alone.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("the data has only strings as keys").replace('<', "\\u003c");
        if matches!(printable(&json), Cow::Borrowed(_)) {
            return json;
        }
        let mut safe = String::with_capacity(json.len());
        for c in json.split_inclusive(|_| true) {
            match printable(c) {
                Cow::Borrowed(c) => safe.push_str(c),
                Cow::Owned(escape) => safe.extend(["\\", &escape]),
            }
        }
        safe
    }
}

impl<'a> Case<'a> {
    fn of(case: &'a CaseRecord) -> Self {
        Case {
            id: &case.id,
            group: &case.group,
            size: case.size,
            input: &case.input,
            expected: None,
            why: case.explanation.as_deref().map(details::prose),
            drawings: None,
        }
    }
}

impl<'a> Found<'a> {
    fn of(problem: &ProblemRecord, found: &'a Counterexample, store: &mut Store<'a>) -> Self {
        let (mut for_texts, mut for_drawings) = (store.room_for_texts, store.room_for_drawings);
        let case = Case {
            expected: details::answer(problem, &found.result, &found.result.expected),
            drawings: store
                .gallery
                .place(details::figures(found.as_case()).collect::<Vec<_>>().into_iter(), &mut for_drawings),
            ..Case::of(&found.case)
        };
        let outcome = Outcome::of(problem, found.as_case(), case.expected.as_deref());
        let guarantee = Some(store.room_for_texts / ProblemRecord::FAILURES_SHOWN);
        Found { case, outcome: store.outcomes.place(outcome, &mut for_texts, guarantee) }
    }
}

impl<'a> Problem<'a> {
    fn of(record: &'a ProblemRecord) -> Self {
        Problem { title: &record.title, cases: record.cases.iter().map(Case::of).collect() }
    }

    /// Draws the inputs at the places `first`, then the others from the smallest up. Returns the room that is left.
    fn add_drawings(
        &mut self,
        record: &'a ProblemRecord,
        first: &HashSet<usize>,
        gallery: &mut Gallery<'a>,
        mut room: usize,
    ) -> usize {
        let mut order: Vec<_> = record.cases.iter().enumerate().collect();
        order.sort_by_key(|(at, case)| (!first.contains(at), case.size));
        for (at, case) in order {
            self.cases[at].drawings = gallery.place(case.figure.iter().chain(&case.figures), &mut room);
        }
        room
    }

    /// Expected answers are saved with the submissions' results, not with the problem.
    fn learn_answers(&mut self, record: &ProblemRecord, results: &[Option<&'a CaseResult>]) {
        for (case, result) in self.cases.iter_mut().zip(results).filter(|(case, _)| case.expected.is_none()) {
            case.expected = result.and_then(|result| details::answer(record, result, &result.expected));
        }
    }
}

impl<'a> Submission<'a> {
    fn outline(candidate: String, problem: usize, result: &'a SubmissionResult, view: usize, room: usize) -> Self {
        Submission {
            address: address(result),
            candidate,
            problem,
            file: &result.file,
            language: &result.language,
            about: words::about(result),
            verdict: result.verdict,
            words: words::verdict(result),
            score: words::maybe_score(result.score),
            view,
            limit: result.time_limit_ms,
            superseded: result.superseded,
            growth: result.complexity.as_ref().filter(|it| !it.points.is_empty()),
            source: within(&result.source, room),
            counterexample: None,
            smallest: Vec::new(),
            outcomes: Vec::new(),
            cpu: Vec::new(),
        }
    }

    /// The smallest failures get their room first.
    fn add_cases(
        &mut self,
        record: &ProblemRecord,
        problem: &Problem,
        cases: &[Option<&'a CaseResult>],
        store: &mut Store<'a>,
    ) {
        let failed = |at: usize| cases[at].is_some_and(|case| details::is_failure(case.verdict));
        let mut order: Vec<_> = (0..cases.len()).collect();
        order.sort_by_key(|at| (!failed(*at), record.cases[*at].size));
        self.smallest = order.iter().copied().take(ProblemRecord::FAILURES_SHOWN).filter(|at| failed(*at)).collect();
        self.cpu = cases.iter().map(|case| case.map_or(0, |case| (case.cpu_ms * 100.0).round() as u64)).collect();
        self.outcomes = vec![0; cases.len()];
        let (mut for_texts, mut for_drawings) = (store.room_for_texts, store.room_for_drawings);
        for (rank, at) in order.into_iter().enumerate() {
            let shared = cases[at].map(|case| (std::ptr::from_ref(case), at));
            if let Some(place) = shared.and_then(|shared| store.whole.get(&shared)) {
                self.outcomes[at] = *place;
                continue;
            }
            let mut outcome = Outcome::unknown();
            if let Some(case) = cases[at] {
                outcome = Outcome::of(record, (&record.cases[at], case), problem.cases[at].expected.as_deref());
                match store.gallery.place(case.figures.iter(), &mut for_drawings) {
                    Some(drawings) => outcome.drawings = drawings,
                    None => outcome.cut = true,
                }
            }
            let guarantee =
                (rank < self.smallest.len()).then_some(store.room_for_texts / ProblemRecord::FAILURES_SHOWN);
            let is_whole = !outcome.cut && outcome.cost() <= guarantee.unwrap_or(for_texts);
            self.outcomes[at] = store.outcomes.place(outcome, &mut for_texts, guarantee);
            let is_unmeasured = cases[at].is_some_and(|case| case.wall_ms == 0.0);
            store.whole.extend(shared.filter(|_| is_whole && is_unmeasured).zip(Some(self.outcomes[at])));
        }
    }
}
