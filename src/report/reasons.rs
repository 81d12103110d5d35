//! How scores and totals came about, in words. Candidates read them, so they tell only counts of cases.

use std::fmt;

use super::standings::Standing;
use super::{details, fix, words};
use crate::outcome::{Breakdown, PartResult, ProblemRecord, Results, Scheme, Scoring, SubmissionResult, Verdict};

/// One figure, and where it comes from.
pub struct Reason {
    /// Such as `Speed 100%`.
    pub figure: String,
    /// A sentence that follows a colon.
    pub why: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.figure, self.why)
    }
}

/// Correctness and speed as percentages, if the score is made of them.
pub fn figures(submission: &SubmissionResult) -> Option<[String; 2]> {
    let parts = submission.breakdown.as_ref()?;
    let speed = if parts.speed_cases == 0 { "not tested".to_owned() } else { percentage(parts.speed) };
    Some([percentage(parts.correctness), speed])
}

/// The score of each part, such as `100, 45, 0`, if the problem has parts.
pub fn by_part(submission: &SubmissionResult) -> Option<String> {
    let scores: Vec<_> = submission.parts.iter().map(|part| words::score(part.score)).collect();
    (!scores.is_empty()).then(|| scores.join(", "))
}

/// The parts of a submission's score, and then the score. There are none if no case was tried and no fix is credited.
pub fn of_score(problem: &ProblemRecord, submission: &SubmissionResult) -> Vec<Reason> {
    let figure = format!("Score {}", words::maybe_score(submission.score));
    let credited = fix::why_credited(submission).map(|why| Reason { figure, why });
    of_own_score(problem, submission).into_iter().chain(credited).collect()
}

fn of_own_score(problem: &ProblemRecord, submission: &SubmissionResult) -> Vec<Reason> {
    let Some(score) = submission.own_score().filter(|_| details::was_examined(submission)) else { return Vec::new() };
    let label = if submission.fix_credit().is_some() { "As it stands" } else { "Score" };
    let figure = format!("{label} {}", words::score(score));
    if submission.unchanged {
        return vec![Reason {
            figure,
            why: "it is the starter, unchanged, so what it passes earns nothing.".to_owned(),
        }];
    }
    if !submission.parts.is_empty() {
        let term =
            |part: &PartResult| format!("{} × {}", words::score(part.score), percentage(part.max_points / 100.0));
        let rest = score - submission.parts.iter().map(|part| part.score * part.max_points / 100.0).sum::<f64>();
        let rest = (rest > 0.05).then(|| format!("{} for the rest of the problem", words::score(rest)));
        let sum = submission.parts.iter().map(term).chain(rest).collect::<Vec<_>>().join(" + ");
        let total = Reason { figure, why: format!("each part counts by its share: {sum}.") };
        return submission.parts.iter().map(of_part).chain([total]).collect();
    }
    let (Some(parts), Some([correctness, speed])) = (&submission.breakdown, figures(submission)) else {
        let why = match problem.scoring {
            Scheme::Groups => why_by_groups(problem),
            Scheme::Partial => "no case was answered.".to_owned(),
        };
        return vec![Reason { figure, why }];
    };
    let why = match submission.verdict {
        Verdict::Accepted => "every case passed.".to_owned(),
        _ => format!(
            "{} = {}; only AC gets 100.",
            formula("correctness", "speed"),
            formula(&correctness, &percentage(parts.speed))
        ),
    };
    let mut reasons = vec![
        Reason { figure: format!("Correctness {correctness}"), why: why_correctness(parts) },
        Reason { figure: format!("Speed {speed}"), why: why_speed(parts) },
    ];
    match submission.from_starter {
        None => reasons.push(Reason { figure, why }),
        Some(scores) => {
            let [plain, starter] = [scores.plain_score, scores.starter_score].map(words::score);
            let rise =
                format!("the starter itself gets {starter}, which counts as 0; from there it rises evenly to 100.");
            reasons.extend([Reason { figure: format!("By its cases {plain}"), why }, Reason { figure, why: rise }]);
        }
    }
    reasons
}

fn of_part(part: &PartResult) -> Reason {
    let title = part.title.as_ref().map(|title| format!(" ({title})")).unwrap_or_default();
    let why = match &part.breakdown {
        _ if part.passed == part.total => "every case passed.".to_owned(),
        Some(of) if part.passed > 0 => {
            let sum = formula(&percentage(of.correctness), &percentage(of.speed));
            let speed = if of.speed_cases > 0 { format!(" As to speed, {}", why_speed(of)) } else { String::new() };
            format!("{} = {sum}; {}{speed}", formula("correctness", "speed"), why_correctness(of))
        }
        _ => format!("{} of {} passed.", part.passed, words::count(part.total, "case")),
    };
    Reason { figure: format!("Part {}{title} scores {}", part.number, words::score(part.score)), why }
}

fn why_correctness(parts: &Breakdown) -> String {
    let cases = words::count(parts.counted, if parts.counts_visible { "case" } else { "hidden case" });
    let mut why = match parts.counted {
        0 => "no hidden case finished".to_owned(),
        _ if parts.within_limits < parts.speed_cases => {
            format!("{} of {cases} passed, not counting the speed cases over the limits", parts.passed)
        }
        _ => format!("{} of {cases} passed", parts.passed),
    };
    if parts.unanswered > 0 {
        why += &format!(", and {} left blank", parts.unanswered);
    }
    let is_flawless = parts.passed + parts.unanswered == parts.counted && parts.passed > parts.constant_passed;
    if parts.passed > 0 && parts.correctness < 1.0 && parts.constant_passed > 0 && !is_flawless {
        why += &format!("; a constant answer passes {}, which counts as 0%", parts.constant_passed);
    }
    if parts.passed_late > 0 {
        why += &format!("; {} more passed only in the extra time that --all gives", parts.passed_late);
    }
    why + "."
}

fn why_speed(parts: &Breakdown) -> String {
    if parts.speed_cases == 0 {
        return "the problem has no speed case, so it counts as 100%.".to_owned();
    }
    if parts.gave_up {
        return "too few of the speed cases were answered rightly to show any speed.".to_owned();
    }
    let is_cut = (1..parts.speed_cases).contains(&parts.within_limits);
    let cut = if is_cut { "; unless all do, a third of that share counts" } else { "" };
    format!(
        "{} of {} stayed within the limits{cut}.",
        parts.within_limits,
        words::count(parts.speed_cases, "speed case")
    )
}

fn why_by_groups(problem: &ProblemRecord) -> String {
    let by_case = problem.groups.iter().filter(|group| group.scoring == Scoring::Each).count();
    let earned = match by_case {
        0 => "A group earns them only if all of its cases pass.",
        _ if by_case == problem.groups.len() => "Each case that passes earns its share of them.",
        _ => "Some groups earn them case by case, and the others only if all of their cases pass.",
    };
    format!("the sum of the groups' points. {earned}")
}

/// Sentences on how a session's scores and totals are worked out.
pub fn of_session(results: &Results) -> Vec<String> {
    let is_partial = |problem: &&ProblemRecord| problem.scoring == Scheme::Partial;
    let (partial, by_groups): (Vec<_>, Vec<_>) = results.problems.iter().partition(is_partial);
    let mut sentences = Vec::new();
    if !partial.is_empty() {
        sentences.push(format!("An accepted solution scores 100, and any other {}.", formula("correctness", "speed")));
    }
    if results.submissions.iter().any(|submission| !submission.parts.is_empty()) {
        sentences.push("Each part of a problem is scored so by itself, and counts by its share.".to_owned());
    }
    if !by_groups.is_empty() {
        let titles: Vec<_> = by_groups.iter().map(|problem| problem.title.as_str()).collect();
        sentences.push(format!("The score is the sum of the groups' points in: {}.", titles.join(", ")));
    }
    sentences.extend(weighting(results));
    sentences
}

/// How the problems' scores make a total, if there are several.
pub fn weighting(results: &Results) -> Option<String> {
    let session = results.session.as_ref().filter(|_| results.problems.len() > 1)?;
    let weight = |problem: &ProblemRecord| session.weights.get(&problem.id).copied().unwrap_or(1.0);
    let (counted, free): (Vec<_>, Vec<_>) = results.problems.iter().partition(|problem| weight(problem) > 0.0);
    let weights: Vec<_> = counted.iter().map(|problem| format!("{} ×{}", problem.title, weight(problem))).collect();
    let mut sentence =
        format!("A total is the mean of the problems' scores, by their weights: {}.", weights.join(", "));
    if !free.is_empty() {
        let titles: Vec<_> = free.iter().map(|problem| problem.title.as_str()).collect();
        sentence += &format!(" It leaves out {}.", titles.join(", "));
    }
    Some(sentence)
}

/// Why a candidate's total is a range, if it is one.
pub fn incomplete(standing: &Standing) -> Option<String> {
    let range = words::bounds(standing.score());
    standing.is_incomplete().then(|| format!("Some work could not be graded, so the total is incomplete: {range}."))
}

fn formula(correctness: &str, speed: &str) -> String {
    format!("{correctness} × ({} + {} × {speed})", Breakdown::BASE_POINTS, Breakdown::SPEED_POINTS)
}

fn percentage(share: f64) -> String {
    words::rate(Some(100.0 * share))
}
