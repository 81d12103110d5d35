//! Grading with and without `--isolate`, and comparing the two case by case.

use serde_json::Value;

use super::Desk;

/// All that a case's result says, apart from what was measured.
const FIELDS: [&str; 8] = ["id", "verdict", "actual", "message", "printed", "note", "calls", "answer_hash"];

impl Desk {
    /// Runs `grade` on one thread, so that as many cases as possible share a process, and again with `--isolate`.
    /// It asserts that both agree, and returns the submissions.
    #[track_caller]
    pub fn grade_both_ways(&self, args: &[&str]) -> Vec<Value> {
        let [shared, alone] = [&["--jobs", "1"][..], &["--isolate"]]
            .map(|mode| self.run(&[&["grade", "--format", "json"], args, mode].concat()).json());
        assert_alike(&shared, &alone);
        shared["submissions"].as_array().unwrap().clone()
    }
}

/// Asserts that two results say the same about every case.
#[track_caller]
pub fn assert_alike(shared: &Value, alone: &Value) {
    let [shared, alone] = [shared, alone].map(|results| results["submissions"].as_array().unwrap());
    assert!(!shared.is_empty() && shared.len() == alone.len());
    for (shared, alone) in shared.iter().zip(alone) {
        let [cases, others] = [shared, alone].map(|submission| submission["cases"].as_array().unwrap());
        assert!(!cases.is_empty() && cases.len() == others.len());
        let limit = shared["time_limit_ms"].as_f64().unwrap_or(f64::INFINITY);
        let mut may_skip_others = false;
        for (case, other) in cases.iter().zip(others) {
            let either_is = |verdict: &str| case["verdict"] == verdict || other["verdict"] == verdict;
            // So slow a case has its own process in both modes, and the clock may put it on either side of the limit.
            let is_slow = [case, other].iter().all(|case| case["cpu_ms"].as_f64().unwrap() > limit / 3.0);
            if case["verdict"] != other["verdict"]
                && (is_slow && either_is("TLE") || may_skip_others && either_is("SKIP"))
            {
                may_skip_others = true;
                continue;
            }
            // The message of a limit holds a measurement, and what was printed until then depends on it.
            let has_hit_a_limit = ["TLE", "MLE", "OLE"].into_iter().any(either_is);
            for field in &FIELDS[..if has_hit_a_limit { 2 } else { FIELDS.len() }] {
                assert_eq!(case[field], other[field], "{}: {field} of {}", shared["file"], case["id"]);
            }
        }
    }
}
