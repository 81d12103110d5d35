//! The fitting, on measurements that `benches/growth.py --record` took, and on curves that must not get a band.

use serde::Deserialize;

use super::fit;
use crate::outcome::{Band, Meter, Point};

#[derive(Deserialize)]
struct Record {
    name: String,
    labels: Labels,
    meter: Meter,
    points: Vec<Point>,
    #[serde(default)]
    cut_short: Vec<Point>,
}

#[derive(Deserialize)]
struct Labels {
    time: Band,
    space: Band,
}

fn recorded() -> Vec<Record> {
    let lines = include_str!("../../tests/growth/recorded.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The names of the records that get a wrong band, and the share that gets the right one.
fn assess(bands: impl Fn(&Record) -> (Band, Band)) -> (Vec<String>, f64) {
    let (mut wrong, mut right, mut known) = (Vec::new(), 0.0, 0.0);
    for record in recorded() {
        let (found, label) = bands(&record);
        known += 1.0;
        if found == label {
            right += 1.0;
        } else if found != Band::Unclear {
            wrong.push(format!("{}: {found:?}", record.name));
        }
    }
    (wrong, right / known)
}

#[test]
fn recorded_times_get_their_band_or_none() {
    let (wrong, right) = assess(|record| (fit::time(&record.points, record.meter), record.labels.time));
    assert!(wrong.is_empty() && right >= 0.92, "{right} {wrong:#?}");
}

#[test]
fn recorded_memory_gets_its_band_or_none() {
    let space = |record: &Record| fit::space(&record.points, &record.cut_short, record.meter);
    let (wrong, right) = assess(|record| (space(record), record.labels.space));
    assert!(wrong.is_empty() && right >= 0.85, "{right} {wrong:#?}");
}

#[test]
fn runs_that_are_cut_short_show_a_deep_stack_but_not_memory_that_fills_with_time() {
    let space = |small, large| {
        let point = |size, bytes| Point { size, memory_bytes: Some(bytes), timed_out: true, ..Point::default() };
        fit::space(&[], &[point(256, small), point(262_144, large)], Meter::default())
    };
    assert_eq!(space(1_500_000, 14_000_000), Band::Linear);
    assert_eq!(space(60_000_000, 70_000_000), Band::Unclear);
    assert_eq!(space(500_000, 900_000), Band::Unclear);
}

/// Points at the powers of two up to `2^last`, with a fixed cost of 0.1 ms and the given nanoseconds.
fn curve(last: u32, nanoseconds: impl Fn(f64) -> f64) -> Vec<Point> {
    let point = |size: u64| Point { size, cpu_ms: 0.1 + nanoseconds(size as f64) / 1e6, ..Point::default() };
    (0..=last).map(|power| point(1 << power)).collect()
}

#[test]
fn growth_between_the_bands_or_on_small_sizes_is_unclear() {
    let time = |points: Vec<Point>| fit::time(&points, Meter::default());
    assert_eq!(time(curve(17, |n| 50.0 * n * n.log2())), Band::Linear);
    assert_eq!(time(curve(17, |n| n.powf(1.52))), Band::Unclear);
    assert_eq!(time(curve(22, |n| 100.0 * n.sqrt())), Band::Unclear);
    assert_eq!(time(curve(7, |n| n.powi(4))), Band::Unclear);
    assert_eq!(time(curve(7, |n| 5000.0 * n)), Band::Unclear);
    assert_eq!(time(curve(12, |_| 0.0)), Band::Unclear);
    assert_eq!(time(Vec::new()), Band::Unclear);
}

#[test]
fn a_sudden_time_out_may_be_an_endless_loop() {
    for last in [4, 14] {
        let mut points = curve(last, |n| 1000.0 * n);
        points.push(Point { size: 2 << last, cpu_ms: 600.0, timed_out: true, ..Point::default() });
        assert_eq!(fit::time(&points, Meter::default()), Band::Unclear);
    }
}

fn measured(times: &[(u64, f64)]) -> Vec<Point> {
    times.iter().map(|&(size, cpu_ms)| Point { size, cpu_ms, timed_out: cpu_ms > 500.0, ..Point::default() }).collect()
}

#[test]
fn one_step_in_the_fixed_cost_is_no_growth() {
    let binary_search = [(256, 0.045), (1024, 0.018), (4096, 0.017), (16384, 0.064), (65536, 0.062), (262_144, 0.073)];
    assert_eq!(fit::time(&measured(&binary_search), Meter::default()), Band::Sublinear);
    let scan = [(256, 0.027), (1024, 0.032), (4096, 0.044), (16384, 0.122), (65536, 0.379), (262_144, 1.627)];
    assert_eq!(fit::time(&measured(&scan), Meter::default()), Band::Linear);
}

#[test]
fn a_leap_from_within_the_noise_can_be_exponential() {
    let points = measured(&[(8, 0.05), (16, 0.049), (32, 0.06), (64, 5.262), (128, 503.0)]);
    assert_eq!(fit::time(&points, Meter::default()), Band::Exponential);
}

#[test]
fn a_curve_that_still_steepens_is_in_doubt() {
    let is_in_doubt = |points: Vec<Point>| fit::is_time_in_doubt(&points, Meter::default());
    assert!(is_in_doubt(curve(12, |n| 3000.0 * n + n * n)));
    assert!(is_in_doubt(curve(7, |n| 800.0 * n * n + 10.0 * n.powi(3))));
    assert!(!is_in_doubt(curve(17, |n| 50.0 * n * n.log2())));
    assert!(!is_in_doubt(curve(12, |n| n * n)));
}
