//! Timing one program on larger and larger inputs, until its growth shows or the budget is spent.
//!
//! A runtime that compiles as it goes would get quicker as n grows, so JavaScript, TypeScript and the submission's Java
//! are only interpreted. Go's collector is off while a call is timed, since it would set in at some size and look like
//! growth.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::fit;
use super::inputs::Probe;
use super::trial::{Trial, Trials};
use crate::outcome::{Band, Complexity, Meter, Point};
use crate::problem::Fault;

/// The milliseconds from which a run is long enough, on a quiet and on a noisy clock. No larger size is then tried.
const ENOUGH_MS: (f64, f64) = (20.0, 120.0);
/// Between those, it is this many times the noise.
const ABOVE_NOISE: f64 = 40.0;
/// No size is started once all runs together have taken this many milliseconds.
const BUDGET_MS: f64 = 3000.0;
/// After a run of fewer milliseconds, even cubic work can take a fourfold size.
const QUICK_MS: f64 = 2.0;
/// After a run of fewer milliseconds, quadratic work can take a double size and still be weighed.
const DOUBLES_MS: f64 = 85.0;
/// Below this size the work may be exponential, so sizes only double.
const SMALL: u64 = 60;
/// A rise by more than this factor between neighbouring small sizes gets a size in between.
const STEEP: f64 = 14.0;
/// How often the slowest family runs at one size. Noise only ever adds, so the least is nearest the truth.
const RUNS: usize = 2;
/// How many of the largest sizes then run again.
const DECIDING_SIZES: usize = 5;
/// How often they do: always, and at most while the band is in doubt.
const ROUNDS: (usize, usize) = (2, 4);
/// How many runs at the first size warm the runtime up, and how many then show the noise.
const WARM_UP_RUNS: usize = 3;

/// The least that one family has cost at one size.
struct Sample {
    family: usize,
    probe: Rc<Probe>,
    least: Trial,
    runs: usize,
}

struct Timer<'a, 'e> {
    trials: Trials<'a, 'e>,
    names: Vec<String>,
    /// The families, with the slowest so far first.
    order: Vec<usize>,
    /// By size, with the slowest family first.
    samples: BTreeMap<u64, Vec<Sample>>,
    /// By family: the largest size asked for so far, and how large that input was.
    reached: HashMap<usize, (u64, u64)>,
    /// How often the largest size is halved to give the next one; `None` once there is no next.
    halvings: Option<u32>,
    enough_ms: f64,
    meter: Meter,
    /// Why no larger size can be tried.
    ended: Option<String>,
    /// Why the latest size without any input had none.
    lack: Option<String>,
}

/// The times of a program, without their band.
pub fn measure(trials: Trials) -> Result<Complexity, Fault> {
    let (names, program) = (trials.inputs.names(), &trials.worker.program);
    let meter = Meter {
        whole_process: !program.is_function(),
        memory_noise_bytes: program.memory_noise(),
        memory_shows_from: program.memory_shows_from(),
        ..Meter::default()
    };
    let mut timer = Timer {
        order: (0..names.len()).collect(),
        names,
        samples: BTreeMap::new(),
        reached: HashMap::new(),
        halvings: Some(trials.inputs.largest().max(1).ilog2().saturating_sub(1)),
        enough_ms: ENOUGH_MS.0,
        meter,
        ended: None,
        lack: None,
        trials,
    };
    timer.climb()?;
    timer.fill_in()?;
    timer.confirm()?;
    if timer.is_in_doubt() {
        timer.enough_ms *= 5.0;
        timer.climb()?;
        timer.confirm()?;
    }
    let (points, worst) = (timer.points(), timer.worst());
    let note = timer.ended.or(timer.lack.filter(|_| points.is_empty()));
    Ok(Complexity { meter: timer.meter, points, worst, note, ..Complexity::default() })
}

impl Timer<'_, '_> {
    fn points(&self) -> Vec<Point> {
        let point = |(size, samples): (&u64, &Vec<Sample>)| Point {
            size: *size,
            cpu_ms: samples[0].least.cpu_ms,
            memory_bytes: samples.iter().filter_map(|sample| sample.least.memory_bytes).max(),
            family: self.names[samples[0].family].clone(),
            timed_out: samples[0].least.timed_out,
        };
        self.samples.iter().map(point).collect()
    }

    /// The slowest family, if it stood out at the largest size at which several ran.
    fn worst(&self) -> Option<String> {
        let samples = self.samples.values().rfind(|samples| samples.len() > 1)?;
        let (slowest, quickest) = (samples.first()?, samples.last()?);
        let gap = slowest.least.cpu_ms - quickest.least.cpu_ms;
        let stands_out = gap > quickest.least.cpu_ms && gap > f64::max(self.meter.time_noise_ms * 10.0, 0.1);
        stands_out.then(|| self.names[slowest.family].clone())
    }

    fn has_budget(&self) -> bool {
        self.trials.spent_ms < BUDGET_MS
    }

    fn is_in_doubt(&self) -> bool {
        fit::is_time_in_doubt(&self.points(), self.meter)
    }

    /// How much longer the largest size so far took than the quickest one; without end if it was stopped.
    fn rise_ms(&self) -> f64 {
        let points = self.points();
        let fixed = points.iter().map(|point| point.cpu_ms).fold(f64::INFINITY, f64::min);
        points.last().map_or(0.0, |last| if last.timed_out { f64::INFINITY } else { last.cpu_ms - fixed })
    }

    /// Whether this next size is the first at which memory would show, or the one before, and can be afforded.
    fn is_wanted_for_memory(&self, size: u64) -> bool {
        let shows_from = self.meter.memory_shows_from;
        !self.meter.whole_process && (shows_from / 2..shows_from * 2).contains(&size) && self.rise_ms() < DOUBLES_MS
    }

    /// Goes on towards the largest size, in longer strides while runs are quick.
    fn climb(&mut self) -> Result<(), Fault> {
        while let Some(halvings) = self.halvings {
            let size = self.trials.inputs.largest().max(1) >> halvings;
            let is_enough = self.rise_ms() >= self.enough_ms && !self.is_wanted_for_memory(size);
            if self.ended.is_some() || is_enough || !self.has_budget() {
                break;
            }
            self.measure(size)?;
            let stride = match self.rise_ms() {
                rise if size < SMALL || rise >= QUICK_MS => 1,
                _ if size >= 1 << 16 && halvings > 6 => 4,
                _ => 2,
            };
            self.halvings = (halvings > 0).then(|| halvings.saturating_sub(stride));
        }
        Ok(())
    }

    /// Halves the gaps in which the time has shot up at small sizes, so that exponential work shows in finished runs.
    fn fill_in(&mut self) -> Result<(), Fault> {
        while self.has_budget() && fit::time(&self.points(), self.meter) != Band::Exponential {
            let points = self.points();
            let is_gap = |pair: &&[Point]| {
                let is_steep = pair[1].timed_out || pair[1].cpu_ms > f64::max(pair[0].cpu_ms * STEEP, 1.0);
                is_steep && pair[0].cpu_ms < self.enough_ms && pair[0].size + 1 < pair[1].size && pair[0].size < 256
            };
            let Some(gap) = points.windows(2).rfind(is_gap) else { break };
            self.measure(gap[0].size.midpoint(gap[1].size))?;
            if self.samples.len() == points.len() {
                break;
            }
        }
        Ok(())
    }

    /// Runs the sizes that decide the band again, in turn. A machine's speed drifts, and runs of one size that follow
    /// each other may all fall into a slow spell.
    fn confirm(&mut self) -> Result<(), Fault> {
        let sizes: Vec<_> = self.samples.keys().rev().take(DECIDING_SIZES).copied().collect();
        for round in 0..ROUNDS.1 {
            if round >= ROUNDS.0 && !self.is_in_doubt() {
                break;
            }
            for &size in sizes.iter().rev() {
                if self.has_budget()
                    && let Some(mut samples) = self.samples.remove(&size)
                {
                    self.run_slowest_again(size, &mut samples)?;
                    self.samples.insert(size, samples);
                }
            }
        }
        Ok(())
    }

    /// Adds the samples of `size`, unless something ends the measuring there.
    fn measure(&mut self, size: u64) -> Result<(), Fault> {
        let (mut samples, mut has_grown) = (Vec::new(), false);
        for family in self.order.clone() {
            let probe = match self.trials.inputs.get(family, size)? {
                Ok(probe) => probe,
                Err(why) => {
                    self.lack = Some(format!("there is no input of size {size}: {why}"));
                    // A family may start late. One that ends early would take its cost out of the curve.
                    if self.reached.contains_key(&family) {
                        self.ended = self.lack.clone();
                        return Ok(());
                    }
                    continue;
                }
            };
            has_grown |= self.has_grown(family, size, probe.actual_size);
            let Some(least) = self.run(family, size, &probe, true)? else { return Ok(()) };
            let mut sample = Sample { family, probe, least, runs: 1 };
            if self.samples.is_empty() && samples.is_empty() && !least.timed_out {
                self.warm_up(size, &mut sample)?;
            }
            // A second run tells a slow family, after which the others do not matter, from a disturbed run.
            if sample.least.cpu_ms >= self.enough_ms {
                self.repeat_slowest(size, std::slice::from_mut(&mut sample))?;
            }
            let is_enough = sample.least.cpu_ms >= self.enough_ms && !self.samples.is_empty();
            samples.push(sample);
            if is_enough {
                break;
            }
        }
        if samples.is_empty() {
            return Ok(());
        }
        if !has_grown {
            self.ended = Some(format!("the inputs stop growing before size {size}"));
            return Ok(());
        }
        self.repeat_slowest(size, &mut samples)?;
        self.order.sort_by_key(|family| *family != samples[0].family);
        self.samples.insert(size, samples);
        Ok(())
    }

    /// Lets the runtime load and compile what every run needs, and then finds how much a run's time varies.
    fn warm_up(&mut self, size: u64, sample: &mut Sample) -> Result<(), Fault> {
        let mut times = Vec::new();
        for _ in 0..WARM_UP_RUNS * 2 {
            let Some(trial) = self.run(sample.family, size, &sample.probe, false)? else { return Ok(()) };
            times.push(trial.cpu_ms);
            sample.add(trial);
        }
        let warm = &mut times[WARM_UP_RUNS..];
        warm.sort_by(f64::total_cmp);
        self.meter.time_noise_ms = ((warm[WARM_UP_RUNS / 2] - warm[0]) * 1000.0).round() / 1000.0;
        self.enough_ms = (self.meter.time_noise_ms.max(warm[0] / 4.0) * ABOVE_NOISE).clamp(ENOUGH_MS.0, ENOUGH_MS.1);
        Ok(())
    }

    /// Only the slowest family counts, so only whichever seems slowest is run again, until it has had its runs.
    fn repeat_slowest(&mut self, size: u64, samples: &mut [Sample]) -> Result<(), Fault> {
        slowest_first(samples);
        while samples[0].runs < RUNS && self.run_slowest_again(size, samples)? {}
        Ok(())
    }

    /// Runs the first sample once more and sorts them anew, unless it timed out or fails. Says whether it did.
    fn run_slowest_again(&mut self, size: u64, samples: &mut [Sample]) -> Result<bool, Fault> {
        let slowest = &mut samples[0];
        if slowest.least.timed_out {
            return Ok(false);
        }
        let Some(trial) = self.run(slowest.family, size, &slowest.probe, false)? else { return Ok(false) };
        slowest.add(trial);
        slowest_first(samples);
        Ok(true)
    }

    /// Whether an input has kept pace with the size asked for. A generator that caps its size would
    /// make any solution look sublinear.
    fn has_grown(&mut self, family: usize, size: u64, actual: u64) -> bool {
        let (last_size, last_actual) = self.reached.get(&family).copied().unwrap_or_default();
        if size > last_size {
            self.reached.insert(family, (size, actual));
        }
        last_size < 32 || size < last_size || actual as f64 / size as f64 >= 0.7 * last_actual as f64 / last_size as f64
    }

    /// One run; `None` if it failed, which ends the measuring.
    fn run(&mut self, family: usize, size: u64, probe: &Probe, checks_answer: bool) -> Result<Option<Trial>, Fault> {
        let trial = self.trials.run(probe, checks_answer)?;
        if let Err(verdict) = trial {
            let family = &self.names[family];
            self.ended = Some(format!("it got {verdict} at size {size} ({family}), which is not held against it"));
        }
        Ok(trial.ok())
    }
}

fn slowest_first(samples: &mut [Sample]) {
    samples.sort_by(|a, b| b.least.cpu_ms.total_cmp(&a.least.cpu_ms));
}

impl Sample {
    fn add(&mut self, trial: Trial) {
        if trial.cpu_ms < self.least.cpu_ms {
            self.least = trial;
        }
        self.runs += 1;
    }
}
