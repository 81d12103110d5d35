//! What the script on the interviewer's page needs to open a submission and to draw charts.
//!
//! A large class has hundreds of thousands of results but few different ones, so each submission
//! holds only numbers: for each case its time, and its place in one shared list of outcomes.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Serialize;

use super::allowance::{cost, fair_share, fit};
use crate::outcome::{CaseResult, GroupResult, Mistake, Point, ProblemRecord, SubmissionResult, Verdict};
use crate::report::standings::Standings;
use crate::report::{details, growth, words};
use crate::text::printable;

/// The room for all sources and compilers' messages.
const ROOM_FOR_TEXTS: usize = 3_500_000;
/// The room for all answers, messages, diffs and printed output.
const ROOM_FOR_OUTCOMES: usize = 2_000_000;
const CUT: &str = "\n… (cut here; results.json has more)";

#[derive(Serialize)]
pub struct Data<'a> {
    problems: Vec<Problem<'a>>,
    /// Row by row of the scoreboard, and in each cell the counted attempt first.
    submissions: Vec<Submission<'a>>,
    outcomes: Vec<Outcome<'a>>,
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
}

#[derive(Serialize)]
struct Submission<'a> {
    candidate: String,
    problem: usize,
    file: &'a str,
    language: &'a str,
    kind: String,
    verdict: Verdict,
    words: &'static str,
    score: String,
    rate: String,
    usage: Option<String>,
    limit: Option<f64>,
    superseded: bool,
    message: Option<Cow<'a, str>>,
    notes: &'a [String],
    mistake: Option<&'a Mistake>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<Growth<'a>>,
    groups: Vec<Group<'a>>,
    source: Cow<'a, str>,
    /// The places of the smallest failures among the problem's cases.
    smallest: Vec<usize>,
    /// Per case, its place in [`Data::outcomes`]; empty if no case was tried.
    outcomes: Vec<usize>,
    /// Per case, in hundredths of a millisecond.
    cpu: Vec<u64>,
}

#[derive(Serialize)]
struct Growth<'a> {
    line: String,
    points: &'a [Point],
    reference: &'a [Point],
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    summary: String,
}

/// What became of a case, less all that is the same for every submission.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Outcome<'a> {
    verdict: Verdict,
    /// The answer (unless it is the expected one), the diff, the message, what was printed, and the checker's note.
    texts: [Option<Cow<'a, str>>; 5],
    /// Whether there was no room for all of the texts.
    cut: bool,
}

impl<'a> Data<'a> {
    pub fn of(standings: &Standings<'a>) -> Self {
        let entries = standings.candidates.iter().flat_map(|row| row.entries.iter().enumerate().map(move |e| (row, e)));
        let attempts = entries.flat_map(|(row, (column, entry))| entry.attempts().map(move |s| (row, column, s)));
        let attempts: Vec<_> = attempts.collect();
        let texts = attempts.iter().flat_map(|(.., s)| [&s.source, s.message.as_deref().unwrap_or_default()]);
        let text_room = fair_share(texts.map(cost).collect(), ROOM_FOR_TEXTS);
        let mut outcomes = Outcomes { room_each: ROOM_FOR_OUTCOMES / attempts.len().max(1), places: HashMap::new() };
        let mut problems: Vec<_> = standings.problems.iter().map(|problem| Problem::of(problem.record)).collect();

        let mut submissions = Vec::new();
        for (row, column, result) in attempts {
            let record = standings.problems[column].record;
            let mut submission = Submission::outline(row.label(), column, record, result, text_room);
            if details::was_examined(result) {
                let cases = details::by_case(record, result);
                problems[column].learn_answers(record, &cases);
                submission.add_cases(record, &cases, &mut outcomes);
            }
            submissions.push(submission);
        }
        let mut outcomes: Vec<_> = outcomes.places.into_iter().collect();
        outcomes.sort_unstable_by_key(|(_, place)| *place);
        Data { problems, submissions, outcomes: outcomes.into_iter().map(|(outcome, _)| outcome).collect() }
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

impl<'a> Problem<'a> {
    fn of(record: &'a ProblemRecord) -> Self {
        let cases = record.cases.iter().map(|case| Case {
            id: &case.id,
            group: &case.group,
            size: case.size,
            input: &case.input,
            expected: None,
            why: case.explanation.as_deref().map(details::prose),
        });
        Problem { title: &record.title, cases: cases.collect() }
    }

    /// Expected answers are saved with the submissions' results, not with the problem.
    fn learn_answers(&mut self, record: &ProblemRecord, results: &[Option<&'a CaseResult>]) {
        for (case, result) in self.cases.iter_mut().zip(results).filter(|(case, _)| case.expected.is_none()) {
            case.expected = result.and_then(|result| details::answer(record, result, &result.expected));
        }
    }
}

impl<'a> Submission<'a> {
    fn outline(
        candidate: String,
        problem: usize,
        record: &ProblemRecord,
        result: &'a SubmissionResult,
        room: usize,
    ) -> Self {
        let group = |group: &'a GroupResult| {
            let (points, most) = (words::score(group.points), words::score(group.max_points));
            Group {
                name: &group.name,
                summary: format!("{}/{} passed · {points}/{most} points", group.passed, group.total),
            }
        };
        Submission {
            candidate,
            problem,
            file: &result.file,
            language: &result.language,
            kind: words::kind(result),
            verdict: result.verdict,
            words: words::verdict(result),
            score: words::maybe_score(result.score),
            rate: words::pass_rate(result.passed, result.total),
            usage: words::usage(record, result),
            limit: result.time_limit_ms,
            superseded: result.superseded,
            message: result.message.as_deref().map(|message| within(message.into(), room)),
            notes: &result.notes,
            mistake: result.mistake.as_ref(),
            growth: result.complexity.as_ref().map(|it| Growth {
                line: growth::line(it),
                points: &it.points,
                reference: &it.reference,
            }),
            groups: result.groups.iter().map(group).collect(),
            source: within(result.source.as_str().into(), room),
            smallest: Vec::new(),
            outcomes: Vec::new(),
            cpu: Vec::new(),
        }
    }

    /// The smallest failures get their room first.
    fn add_cases(&mut self, record: &ProblemRecord, cases: &[Option<&'a CaseResult>], outcomes: &mut Outcomes<'a>) {
        let failed = |at: usize| cases[at].is_some_and(|case| details::is_failure(case.verdict));
        let mut order: Vec<_> = (0..cases.len()).collect();
        order.sort_by_key(|at| (!failed(*at), record.cases[*at].size));
        self.smallest = order.iter().copied().take(ProblemRecord::FAILURES_SHOWN).filter(|at| failed(*at)).collect();
        self.cpu = cases.iter().map(|case| case.map_or(0, |case| (case.cpu_ms * 100.0).round() as u64)).collect();
        self.outcomes = vec![0; cases.len()];
        let mut room = outcomes.room_each;
        for (rank, at) in order.into_iter().enumerate() {
            self.outcomes[at] = outcomes.place(Outcome::of(record, cases[at]), &mut room, rank < self.smallest.len());
        }
    }
}

impl<'a> Outcome<'a> {
    fn of(record: &ProblemRecord, case: Option<&'a CaseResult>) -> Self {
        let Some(case) = case else {
            return Outcome { verdict: Verdict::Skipped, texts: Default::default(), cut: false };
        };
        let is_expected = case.verdict == Verdict::Accepted && case.actual == case.expected;
        let actual = if is_expected { None } else { details::answer(record, case, &case.actual) };
        let [diff, message, printed] =
            [case.diff.as_deref(), details::message(case), case.printed.as_deref()].map(|text| text.map(Cow::from));
        Outcome {
            verdict: case.verdict,
            texts: [actual, diff, message, printed, case.private_message.as_deref().map(Cow::from)],
            cut: false,
        }
    }

    /// The bytes that it adds to the page, or nothing if they are more than `room`.
    fn cost_within(&self, room: usize) -> Option<usize> {
        const FIELD_NAMES: usize = 64;
        let mut sum = FIELD_NAMES;
        for text in self.texts.iter().flatten() {
            if sum + text.len() > room {
                return None;
            }
            sum += cost(text);
        }
        if sum <= room { Some(sum) } else { None }
    }
}

/// The different outcomes so far.
struct Outcomes<'a> {
    places: HashMap<Outcome<'a>, usize>,
    /// How much each submission may add.
    room_each: usize,
}

impl<'a> Outcomes<'a> {
    /// Finds or adds an outcome. A new one that does not fit in `room` loses its texts, or if it
    /// `must_show`, their ends.
    fn place(&mut self, mut outcome: Outcome<'a>, room: &mut usize, must_show: bool) -> usize {
        if let Some(place) = self.places.get(&outcome) {
            return *place;
        }
        let limit = if must_show { self.room_each / ProblemRecord::FAILURES_SHOWN } else { *room };
        if let Some(cost) = outcome.cost_within(limit) {
            *room = room.saturating_sub(cost);
        } else if must_show {
            let share = fair_share(outcome.texts.iter().flatten().map(|text| cost(text)).collect(), limit);
            outcome.texts = outcome.texts.map(|text| text.map(|text| within(text, share)));
            *room = room.saturating_sub(limit);
        } else {
            outcome.cut = outcome.texts.iter().any(Option::is_some);
            outcome.texts = Default::default();
        }
        let next = self.places.len();
        *self.places.entry(outcome).or_insert(next)
    }
}

fn within(text: Cow<'_, str>, room: usize) -> Cow<'_, str> {
    let start = fit(&text, room);
    if start.len() == text.len() { text } else { format!("{start}{CUT}").into() }
}
