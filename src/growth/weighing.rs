//! Measuring the memory of one function, at sizes at which it has been timed.

use std::cmp::Reverse;

use super::inputs::Probe;
use super::trial::Trials;
use crate::outcome::Complexity;
use crate::problem::Fault;

/// No size is started that would take the CPU time of all runs beyond this many milliseconds.
const BUDGET_MS: f64 = 1200.0;
/// Tables that an alphabet or a range of values bounds have filled up by this size.
const LEAST_ENOUGH: u64 = 4096;
/// A size is enough once a byte for each element would be this many times the noise.
const ABOVE_NOISE: u64 = 8;
/// How many sizes are weighed, each about a quarter of the next.
const SIZES: usize = 5;

/// Adds to some of the points the most memory that any family took.
pub fn measure(mut trials: Trials, found: &mut Complexity) -> Result<(), Fault> {
    found.meter.memory_noise_bytes = trials.worker.program.memory_noise();
    let (mut latest_cost_ms, mut latest_time_ms) = (0.0, 1.0);
    for index in chosen(found, trials.inputs.names().len()) {
        let (point, spent_before) = (&mut found.points[index], trials.spent_ms);
        if spent_before + latest_cost_ms * point.cpu_ms / latest_time_ms > BUDGET_MS {
            break;
        }
        point.memory_bytes = heaviest(&mut trials, point.size)?;
        if point.memory_bytes.is_none() {
            break;
        }
        (latest_cost_ms, latest_time_ms) = (trials.spent_ms - spent_before, point.cpu_ms.max(0.001));
    }
    Ok(())
}

/// The indices of the points to weigh, in rising order, since a shared process shows only its deepest stack so far.
fn chosen(found: &Complexity, families: usize) -> Vec<usize> {
    let enough = LEAST_ENOUGH.max(found.meter.memory_noise_bytes * ABOVE_NOISE);
    let mut chosen: Vec<usize> = Vec::new();
    for (index, point) in found.points.iter().enumerate().rev() {
        let is_affordable = !point.timed_out && point.cpu_ms * (families as f64) < BUDGET_MS / 2.0;
        let is_beyond_enough = index > 0 && found.points[index - 1].size >= enough;
        let is_apart = chosen.last().is_none_or(|above| point.size * 7 <= found.points[*above].size * 2);
        if is_affordable && !is_beyond_enough && is_apart && chosen.len() < SIZES {
            chosen.push(index);
        }
    }
    chosen.reverse();
    chosen
}

/// `None` if a run failed, or the driver has no figure on this system.
fn heaviest(trials: &mut Trials, size: u64) -> Result<Option<u64>, Fault> {
    let mut weighed = Vec::new();
    for family in 0..trials.inputs.names().len() {
        let Ok(probe) = trials.inputs.get(family, size)? else { continue };
        // The first run in a process also pays for what the runtime loads.
        if trials.spent_ms == 0.0 {
            weigh(trials, &probe)?;
        }
        let Some(bytes) = weigh(trials, &probe)? else { return Ok(None) };
        weighed.push((bytes, probe));
    }
    weighed.sort_by_key(|(bytes, _)| Reverse(*bytes));
    if !trials.worker.program.keeps_garbage() {
        return Ok(weighed.first().map(|(bytes, _)| *bytes));
    }
    // A first run may count garbage, which the driver leaves out when it meets the same input again.
    let mut most = None;
    for (at_most, probe) in weighed {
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
