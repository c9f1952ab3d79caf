//! A histogram of tick durations, for their mean and 99th percentile.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// Tick times, in microseconds.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct TickMicros {
    pub mean: u64,
    pub p99: u64,
}

/// Equal times share a bucket, so a long match needs little more memory than a short one.
#[derive(Debug, Default)]
pub struct TickTimes {
    total: Duration,
    /// How many ticks took each whole number of microseconds.
    counts: BTreeMap<u64, u64>,
}

impl TickTimes {
    pub fn add(&mut self, time: Duration) {
        self.total += time;
        *self.counts.entry(time.as_micros() as u64).or_default() += 1;
    }

    /// The mean and the 99th percentile. Both are 0 before the first tick.
    pub fn micros(&self) -> TickMicros {
        let (ticks, mut counted) = (self.counts.values().sum::<u64>(), 0);
        let p99 = self.counts.iter().find_map(|(&micros, count)| {
            counted += count;
            (counted * 100 >= ticks * 99).then_some(micros)
        });
        TickMicros { mean: self.total.as_micros() as u64 / ticks.max(1), p99: p99.unwrap_or(0) }
    }
}
