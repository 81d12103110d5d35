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
