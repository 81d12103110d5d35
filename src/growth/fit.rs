//! From measurements to bands. Everything here is pure.
//!
//! The *exponent* between two points is the slope of their cost against their size, both on logarithmic
//! scales, once the fixed cost of a run is taken off. Each band accepts a range of exponents, and the gaps
//! between those ranges are `unclear`.

use crate::outcome::{Band, Meter, Point};

/// Below this size, a quadratic term can hide behind a linear one.
const LINEAR_FROM: u64 = 1000;
/// Exponential work that is still quick at this size does not occur in practice; a cliff does.
const EXPONENTIAL_UP_TO: u64 = 300;
/// No loop takes fewer milliseconds for each element, short of vector instructions.
const FASTEST_STEP_MS: f64 = 0.25e-6;
/// Below this size, a quick loop can hide behind the fixed cost of a call.
const SUBLINEAR_FROM: u64 = 30_000;
/// A loop over the input would take more milliseconds for each element than a whole sublinear call may.
const SUBLINEAR_STEP_MS: f64 = 4e-6;
/// The time of a call moves by up to this many milliseconds for no reason.
const CLOCK_NOISE_MS: f64 = 0.004;
/// The peak memory of a whole process moves by up to this many bytes for no reason.
const PROCESS_NOISE_BYTES: f64 = 1_000_000.0;
/// Below this size, a table that an alphabet bounds is still filling up.
const SPACE_FROM: u64 = 250;
/// A driver may keep this many bytes of the answer to each call of a class.
const ANSWER_BYTES: f64 = 48.0;
/// More bytes for each element than any linear structure takes.
const MOST_BYTES_EACH: f64 = 2000.0;

/// A size, and what it cost.
#[derive(Clone, Copy)]
struct Cost {
    size: f64,
    amount: f64,
}

fn exponent(from: Cost, to: Cost) -> f64 {
    (to.amount / from.amount).ln() / (to.size / from.size).ln()
}

/// The exponent up to the last cost, from the nearest one whose size is about `span` times smaller or more.
fn exponent_over(costs: &[Cost], span: f64) -> Option<f64> {
    let last = *costs.last()?;
    let from = costs.iter().rfind(|cost| cost.size * span * 0.95 <= last.size)?;
    Some(exponent(*from, last))
}

/// The exponent that fits best, by least squares, over the sizes that are at most `span` times below the last.
fn trend(costs: &[Cost], span: f64) -> f64 {
    let smallest = costs.last().map_or(0.0, |last| last.size * 0.95 / span);
    let within = costs.iter().filter(|cost| cost.size >= smallest);
    let logs: Vec<_> = within.map(|cost| (cost.size.ln(), cost.amount.ln())).collect();
    let middle = logs.iter().map(|(x, _)| x).sum::<f64>() / logs.len() as f64;
    let spread: f64 = logs.iter().map(|(x, _)| (x - middle).powi(2)).sum();
    logs.iter().map(|(x, y)| (x - middle) * y).sum::<f64>() / spread
}

/// The last costs that all exceed `fixed` by `noise` or more, less `fixed`.
fn signal(costs: &[Cost], fixed: f64, noise: f64) -> Vec<Cost> {
    let start = costs.iter().rposition(|cost| cost.amount - fixed < noise).map_or(0, |last_quiet| last_quiet + 1);
    costs[start..].iter().map(|cost| Cost { amount: cost.amount - fixed, ..*cost }).collect()
}

fn least(costs: &[Cost]) -> f64 {
    costs.iter().map(|cost| cost.amount).fold(f64::INFINITY, f64::min)
}

fn finished_times(points: &[Point]) -> Vec<Cost> {
    let finished = points.iter().take_while(|point| !point.timed_out);
    finished.map(|point| Cost { size: point.size as f64, amount: point.cpu_ms.max(0.001) }).collect()
}

fn rising_times(times: &[Cost], meter: Meter) -> Vec<Cost> {
    let fixed = least(times);
    let clock_noise = if meter.whole_process { 1.0 } else { CLOCK_NOISE_MS };
    signal(times, fixed, (meter.time_noise_ms * 2.0).max(clock_noise).max(fixed / 2.0))
}

/// Whether more runs might change the band: there is none, or the curve ends so steeply that a higher one may be
/// beginning.
pub fn is_time_in_doubt(points: &[Point], meter: Meter) -> bool {
    let latest = exponent_over(&rising_times(&finished_times(points), meter), 4.0).unwrap_or(0.0);
    match time(points, meter) {
        Band::Linear => latest > 1.2,
        Band::Quadratic => !(1.8..2.2).contains(&latest),
        band => band == Band::Unclear,
    }
}

/// How the time grows. `points` are in order of size.
pub fn time(points: &[Point], meter: Meter) -> Band {
    let costs = finished_times(points);
    let [_, _, .., last] = costs[..] else { return Band::Unclear };
    let rising = rising_times(&costs, meter);
    let stopped = points.get(costs.len()).map(|point| Cost { size: point.size as f64, amount: point.cpu_ms });
    // The time may leap from within the noise, which leaves too little of a rise above it.
    if is_exponential(&rising, stopped) || is_exponential(&costs, stopped) {
        return Band::Exponential;
    }
    let band = if is_flat(&costs, last) { Band::Sublinear } else { polynomial(&rising) };
    // A time-out that the band does not explain shows that something else happens at larger sizes.
    let steepest = match band {
        Band::Quadratic => 2.6,
        Band::Cubic => 3.8,
        _ => 1.5,
    };
    if stopped.is_some_and(|stopped| exponent(last, stopped) > steepest) { Band::Unclear } else { band }
}

/// Whether the time has hardly risen, up to a size at which any loop over the input would have shown.
fn is_flat(costs: &[Cost], last: Cost) -> bool {
    let would_show = last.size >= SUBLINEAR_FROM as f64 && last.amount < last.size * SUBLINEAR_STEP_MS;
    // A call of one microsecond that takes three on a larger input has not grown.
    let blurred: Vec<_> = costs.iter().map(|cost| Cost { amount: cost.amount + CLOCK_NOISE_MS, ..*cost }).collect();
    let rises_less = |span, than| exponent_over(&blurred, span).is_some_and(|exponent| exponent < than);
    // The fixed cost of a call may step up once, where preparing its input has emptied the processor's caches.
    would_show && (rises_less(64.0, 0.2) || rises_less(16.0, 0.1))
}

/// Whether the cost rises a hundredfold far more steeply than n⁴. A time-out alone may be an endless loop,
/// so runs that finished must show a tenfold rise of that kind too.
fn is_exponential(rising: &[Cost], stopped: Option<Cost>) -> bool {
    let Some(&last) = rising.last() else { return false };
    let rises = |to: Cost, factor: f64| {
        let from = rising.iter().rfind(|from| from.amount * factor <= to.amount);
        from.is_some_and(|from| exponent(*from, to) > 4.7)
    };
    last.size <= EXPONENTIAL_UP_TO as f64 && rises(last, 10.0) && rises(stopped.unwrap_or(last), 100.0)
}

/// The band on which the trend and the last fourfold rise in size agree. The trend evens out noise, and the
/// last rise shows a steeper term that has only begun to tell.
fn polynomial(rising: &[Cost]) -> Band {
    let (Some(latest), Some(last)) = (exponent_over(rising, 4.0), rising.last()) else { return Band::Unclear };
    // Data that outgrows the processor's caches steepens a linear curve, at a cost far below any quadratic one.
    let is_cache_effect = last.amount < last.size.powi(2) * FASTEST_STEP_MS / 100.0;
    match (trend(rising, 16.0), latest) {
        (0.7..1.4, ..1.5) | (0.7..1.3, ..1.6) if last.size >= LINEAR_FROM as f64 => Band::Linear,
        (0.7..1.5, _) if is_cache_effect => Band::Linear,
        (1.65..2.4, 1.55..2.4) if !is_cache_effect => Band::Quadratic,
        (2.4..3.5, 2.5..3.7) => Band::Cubic,
        _ => Band::Unclear,
    }
}

/// How the memory beyond the input grows. `points` and `cut_short` are in order of size.
pub fn space(points: &[Point], cut_short: &[Point], meter: Meter) -> Band {
    match space_of_finished(points, meter) {
        Band::Unclear if rises_with_size(cut_short) => Band::Linear,
        band => band,
    }
}

/// Whether, of runs that were stopped after the same time, the one on the largest input held clearly more than the
/// first. Memory that fills up as the work goes on would be about the same in all.
pub fn rises_with_size(cut_short: &[Point]) -> bool {
    let [small, .., large] = cut_short else { return false };
    let (before, after) = (small.memory_bytes.unwrap_or(0) as f64, large.memory_bytes.unwrap_or(0) as f64);
    let rise = after - before;
    rise >= PROCESS_NOISE_BYTES.max(before / 2.0) && rise < MOST_BYTES_EACH * large.size as f64
}

fn space_of_finished(points: &[Point], meter: Meter) -> Band {
    let cost = |point: &Point| Some(Cost { size: point.size as f64, amount: point.memory_bytes? as f64 });
    let costs: Vec<_> = points.iter().filter_map(cost).collect();
    let [_, .., previous, last] = costs[..] else { return Band::Unclear };
    let noise = if meter.whole_process { PROCESS_NOISE_BYTES } else { meter.memory_noise_bytes as f64 };
    let fixed = least(&costs);
    let bytes_each = (last.amount - fixed) / last.size;
    let latest = exponent_over(&signal(&costs, fixed, noise), 3.5);
    match latest {
        // At small sizes a collector may not have run yet, so that all garbage counts.
        _ if last.size * 4.0 < meter.memory_shows_from as f64 => return Band::Unclear,
        Some(1.65..2.5) if bytes_each > MOST_BYTES_EACH / 10.0 => return Band::Quadratic,
        Some(2.65..3.4) if bytes_each > MOST_BYTES_EACH => return Band::Cubic,
        _ => {}
    }
    // A program holds its input too.
    if meter.whole_process || last.size < SPACE_FROM as f64 {
        return Band::Unclear;
    }
    let has_levelled = (last.amount - previous.amount).abs() <= noise;
    if has_levelled || last.amount - fixed <= noise.max(last.size / 4.0) {
        return if last.size >= meter.memory_shows_from as f64 { Band::Sublinear } else { Band::Unclear };
    }
    let is_linear = match latest {
        Some(exponent) => (0.55..1.65).contains(&exponent),
        None => last.amount - fixed >= noise * 2.0 && bytes_each >= 0.5,
    };
    let may_be_answers = meter.keeps_answers && bytes_each < ANSWER_BYTES;
    if is_linear && bytes_each < MOST_BYTES_EACH && !may_be_answers { Band::Linear } else { Band::Unclear }
}
