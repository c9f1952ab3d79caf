//! A short pass of `cargo xtask balance survival`, and proof that it can fail.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

use balance::{Metric, REFERENCE_ARENAS, level, survival};
use systemflare_core::Tuning;
use systemflare_datafile::SourceFile;

fn failures(tuning: &Tuning) -> Vec<String> {
    let metrics = survival(&level(REFERENCE_ARENAS[0], tuning).unwrap(), 1);
    metrics.iter().filter(|metric| !metric.is_within_limit()).map(Metric::to_string).collect()
}

#[test]
fn a_survival_run_lasts_ten_to_twenty_minutes_and_rewards_skill_and_variety() {
    assert_eq!(failures(&Tuning::default()), [""; 0]);
}

#[test]
fn a_survival_of_one_wave_is_too_short_and_rewards_neither_skill_nor_variety() {
    let brief = SourceFile::new("tuning", "survival = { last_wave = 1, variety_time = 0.01 }");
    let failures = failures(&Tuning::with_overrides(&brief.parse().unwrap()).unwrap()).join("\n");
    for name in ["shortest run", "over an easy one's", "by Stomp"] {
        assert!(failures.contains(name), "{failures}");
    }
}
