//! What the tests, the benchmarks and the fuzz targets share. It needs no window, sound or graphics.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

mod combat;
pub mod forge;
pub mod hostile;
pub mod limits;
pub mod maps;
pub mod network;
mod scenario;

pub use combat::{CHEST, EYE, HitRecord};
use proptest::test_runner::{Config, RngSeed};
pub use scenario::{ALWAYS, ScenarioBuilder, ScenarioRun, scenario};
use systemflare_sim::World;

// The speed tiers and gravity of the default tuning, written out so that no test reads them from the code under test.
pub const BASE: f64 = 10.0;
pub const CHAINED: f64 = 25.0;
pub const HIGH: f64 = 45.0;
pub const TERMINAL: f64 = 60.0;
pub const GRAVITY: f64 = 24.0;
/// In seconds.
pub const TICK: f64 = 1.0 / 120.0;

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "expected {expected} ± {tolerance}, got {actual}");
}

#[track_caller]
pub fn assert_within(actual: f64, range: std::ops::Range<f64>) {
    assert!(range.contains(&actual), "expected {range:?}, got {actual}");
}

pub fn max_of(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::max).expect("there are values")
}

pub fn min_of(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().reduce(f64::min).expect("there are values")
}

/// The difference between each value and the one before it.
pub fn deltas(values: &[f64]) -> Vec<f64> {
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// Runs `ticks` ticks in which no player gives any input.
pub fn step_idle(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step(&[]);
    }
}

/// The proptest configuration: seeded, with this many cases.
pub fn config(cases: u32) -> Config {
    // `PROPTEST_CASES` asks for a longer search.
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Config::default() }
}

/// The mean of a pixel's colour channels, from 0 to 255.
pub fn brightness([red, green, blue, _]: [u8; 4]) -> f64 {
    (f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0
}
