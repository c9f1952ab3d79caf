//! What the unit tests share. Expected values are written out from the game's rules, not read from the tuning.

pub(crate) const BASE: f64 = 10.0;
pub(crate) const CHAINED: f64 = 25.0;
pub(crate) const HIGH: f64 = 45.0;
pub(crate) const TERMINAL: f64 = 60.0;

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-9, "expected {expected}, got {actual}");
}
