//! What the tests share: a scenario builder, the binary, and the named speeds.

pub(crate) mod binary;
pub(crate) mod pad;
pub(crate) mod rig;
mod scenario;
#[cfg(target_os = "linux")]
pub(crate) mod subprocess;

pub(crate) use binary::Folder;
pub(crate) use scenario::{ALWAYS, Run, Setup, scenario};

pub(crate) const BASE: f64 = 10.0;
pub(crate) const CHAINED: f64 = 25.0;
pub(crate) const HIGH: f64 = 45.0;
pub(crate) const TERMINAL: f64 = 60.0;
pub(crate) const GRAVITY: f64 = 24.0;
pub(crate) const TICK: f64 = 1.0 / 120.0;

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "expected {expected} ± {tolerance}, got {actual}");
}

#[track_caller]
pub(crate) fn assert_within(actual: f64, range: std::ops::Range<f64>) {
    assert!(range.contains(&actual), "expected {range:?}, got {actual}");
}

pub(crate) fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).expect("there are values")
}

pub(crate) fn smallest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::min).expect("there are values")
}

/// Each value less the one before it.
pub(crate) fn changes(values: &[f64]) -> Vec<f64> {
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
