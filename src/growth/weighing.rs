//! Measuring the memory of one program, once it has been timed.
//!
//! | language | what its driver counts |
//! |---|---|
//! | Python | every object and stack frame |
//! | C, C++, Rust | the pages that the call is the first to touch |
//! | Go, C# | the heap that outlives a collection, and the stack |
//! | Java, JavaScript, TypeScript | the same, with 100 to 150 kB of stack that the runtime always uses |
//!
//! A single bit for each element can go unseen. A whole program holds its input too, so its finished runs can show only
//! quadratic or cubic memory. A design class's answers are kept until its last call, and hide a little of its own.

use std::cmp::Reverse;

use super::fit;
use super::inputs::Probe;
use super::trial::Trials;
use crate::outcome::{Complexity, Point};
use crate::problem::Fault;

/// Once all runs would take more milliseconds of CPU time, only the heaviest family goes on.
const BUDGET_MS: f64 = 800.0;
/// No run is started that is likely to take more milliseconds.
const LONGEST_RUN_MS: f64 = 700.0;
/// About how many times as long a call takes while its memory is watched.
const SLOWDOWN: f64 = 3.0;
/// Tables that an alphabet or a range of values bounds have filled up by this size.
const LEAST_ENOUGH: u64 = 4096;
/// A size is enough once a byte for each element would be this many times the noise.
const ABOVE_NOISE: u64 = 8;
/// How many sizes are weighed, each about a quarter of the next.
const SIZES: usize = 5;
/// Exponential work ends at none of these sizes. At the second, a stack as deep as n takes megabytes. The third is for
/// the small frames of compiled code, which can hide below the peak that a process inherits.
const CUT_SHORT_AT: [u64; 3] = [1 << 8, 1 << 18, 1 << 21];

/// Adds to some of the points the most memory that any family took.
pub fn measure(mut trials: Trials, found: &mut Complexity) -> Result<(), Fault> {
    let mut order: Vec<_> = (0..trials.inputs.names().len()).collect();
    order.sort_by_key(|family| Some(*family) != slowest_family(&trials, found));
    let mut before: Option<Point> = None;
    for index in chosen(found) {
        let point = &mut found.points[index];
        if before.is_some_and(|before| likely_ms(&before, trials.latest_ms, point) > LONGEST_RUN_MS) {
            break;
        }
        point.memory_bytes = heaviest(&mut trials, &mut order, point.size)?;
        if point.memory_bytes.is_none() {
            break;
        }
        before = Some(point.clone());
    }
    Ok(())
}

/// The peak of the process in runs that are stopped long before their end. Exponential work finishes only at sizes
/// at which its memory is too small to show, but it goes as deep as it ever will at once.
pub fn cut_short(mut trials: Trials, found: &Complexity) -> Result<Vec<Point>, Fault> {
    let Some(family) = slowest_family(&trials, found) else { return Ok(Vec::new()) };
    let mut points = Vec::new();
    for size in CUT_SHORT_AT.map(|size| size.min(trials.inputs.largest())) {
        let Ok(probe) = trials.inputs.unanswered(family, size)? else { break };
        let Some(trial) = trials.run(&probe, false)?.ok().filter(|trial| trial.timed_out) else { break };
        let family = trials.inputs.names()[family].clone();
        points.push(Point { size, cpu_ms: trial.cpu_ms, memory_bytes: Some(trial.peak), family, timed_out: true });
        if size == trials.inputs.largest() || fit::rises_with_size(&points) {
            break;
        }
    }
    Ok(points)
}

fn slowest_family(trials: &Trials, found: &Complexity) -> Option<usize> {
    let name = &found.points.last()?.family;
    trials.inputs.names().iter().position(|each| each == name)
}

/// How long weighing at `next` will take, if it took `taken_ms` at `before`. The cost of watching keeps pace either
/// with the call's work, or with the size of the input, which each collection walks.
fn likely_ms(before: &Point, taken_ms: f64, next: &Point) -> f64 {
    let by_work = taken_ms * next.cpu_ms / before.cpu_ms.max(0.001);
    let by_size = taken_ms * next.size as f64 / before.size as f64 + next.cpu_ms * SLOWDOWN;
    by_work.min(by_size)
}

/// The indices of the points to weigh, in rising order, since a shared process shows only its deepest stack so far.
fn chosen(found: &Complexity) -> Vec<usize> {
    let enough = LEAST_ENOUGH.max(found.meter.memory_noise_bytes * ABOVE_NOISE);
    let mut chosen: Vec<usize> = Vec::new();
    for (index, point) in found.points.iter().enumerate().rev() {
        let is_affordable = !point.timed_out && point.cpu_ms < LONGEST_RUN_MS / 2.0;
        let is_beyond_enough = index > 0 && found.points[index - 1].size >= enough;
        let is_apart = chosen.last().is_none_or(|above| point.size * 7 <= found.points[*above].size * 2);
        if is_affordable && !is_beyond_enough && is_apart && chosen.len() < SIZES {
            chosen.push(index);
        }
    }
    chosen.reverse();
    chosen
}

/// Weighs the families in `order`, and moves the heaviest to its front. `None` if a run failed, or the driver has no
/// figure on this system.
fn heaviest(trials: &mut Trials, order: &mut [usize], size: u64) -> Result<Option<u64>, Fault> {
    let mut weighed = Vec::new();
    for &family in order.iter() {
        if !weighed.is_empty() && trials.spent_ms + trials.latest_ms > BUDGET_MS {
            break;
        }
        let Ok(probe) = trials.inputs.get(family, size)? else { continue };
        // The first run in a process also pays for what the runtime loads.
        if trials.runs == 0 {
            weigh(trials, &probe)?;
        }
        let Some(bytes) = weigh(trials, &probe)? else { return Ok(None) };
        weighed.push((bytes, family, probe));
    }
    weighed.sort_by_key(|(bytes, ..)| Reverse(*bytes));
    let Some(&(most, first, _)) = weighed.first() else { return Ok(None) };
    order.sort_by_key(|family| *family != first);
    if !trials.worker.program.keeps_garbage() {
        return Ok(Some(most));
    }
    // A first run may count garbage, which the driver leaves out when it meets the same input again.
    let mut most = None;
    for (at_most, _, probe) in weighed {
        if most.is_some_and(|most| at_most <= most + most / 8) {
            break;
        }
        let Some(bytes) = weigh(trials, &probe)? else { return Ok(None) };
        most = most.max(Some(bytes));
    }
    Ok(most)
}

fn weigh(trials: &mut Trials, probe: &Probe) -> Result<Option<u64>, Fault> {
    Ok(trials.run(probe, false)?.ok().and_then(|trial| trial.memory_bytes))
}
