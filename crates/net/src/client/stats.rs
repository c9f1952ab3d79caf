//! Network statistics: round-trip time, snapshot loss, bandwidth and prediction error.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use crate::LinkStats;

/// How many snapshots the network graph shows.
const MAX_SAMPLES: usize = 150;
/// In AU: the resolution of the error histogram.
const BUCKET_WIDTH: f64 = 0.0005;
const LAST_BUCKET: usize = 8000;

/// One bar of the network graph: a snapshot, received or lost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NetSample {
    /// `None` if the snapshot was lost.
    pub round_trip: Option<Duration>,
    /// The local player's prediction error, in AU.
    pub correction: f64,
}

/// Totals for a connection. `join --bot` prints them as JSON, so the fields' names are stable.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NetReport {
    /// The connection's age.
    pub seconds: f64,
    /// The current round-trip time.
    pub rtt_ms: u64,
    /// Both rates count whole UDP payloads.
    pub bytes_down_per_second: u64,
    pub bytes_up_per_second: u64,
    /// How far the player has moved while alive, in AU.
    pub distance: f64,
    /// The distance between the local player's first predicted position and the server's, sampled at every snapshot.
    pub prediction_error: Percentiles,
}

/// A summary of prediction errors, in AU.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

#[derive(Debug, Default)]
pub(super) struct NetStats {
    pub(super) elapsed: Duration,
    pub(super) distance: f64,
    pub(super) samples: VecDeque<NetSample>,
    pub(super) errors: PredictionErrorHistogram,
}

/// A histogram of prediction errors, with buckets of equal width.
#[derive(Debug, Clone, Default)]
pub struct PredictionErrorHistogram {
    /// Bucket `n` counts errors above `n - 1` widths and up to `n`. The last also counts all larger ones.
    counts: Vec<u64>,
    max: f64,
}

impl NetStats {
    /// Records a snapshot that arrived after `missed` lost ones.
    pub(super) fn record_snapshot(&mut self, missed: u64, round_trip: Duration, error: Option<f64>) {
        self.samples
            .extend((0..missed.min(MAX_SAMPLES as u64)).map(|_| NetSample { round_trip: None, correction: 0.0 }));
        self.samples.push_back(NetSample { round_trip: Some(round_trip), correction: error.unwrap_or(0.0) });
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
        if let Some(error) = error {
            self.errors.add(error);
        }
    }

    pub(super) fn report(&self, link: LinkStats) -> NetReport {
        let seconds = self.elapsed.as_secs_f64();
        let rate = |bytes: u64| (bytes as f64 / seconds.max(1.0)) as u64;
        NetReport {
            seconds,
            rtt_ms: link.round_trip.as_millis() as u64,
            bytes_down_per_second: rate(link.bytes_received),
            bytes_up_per_second: rate(link.bytes_sent),
            distance: self.distance,
            prediction_error: self.errors.percentiles(),
        }
    }
}

impl PredictionErrorHistogram {
    fn add(&mut self, error: f64) {
        let bucket = ((error / BUCKET_WIDTH).ceil() as usize).min(LAST_BUCKET);
        self.counts.resize(self.counts.len().max(bucket + 1), 0);
        self.counts[bucket] += 1;
        self.max = self.max.max(error);
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
        self.max = self.max.max(other.max);
    }

    pub fn percentiles(&self) -> Percentiles {
        Percentiles { p50: self.percentile(0.5), p99: self.percentile(0.99), max: self.max }
    }

    /// Rounded up to a bucket's edge, so never an underestimate.
    fn percentile(&self, fraction: f64) -> f64 {
        let mut remaining = (self.counts.iter().sum::<u64>() as f64 * fraction).ceil() as u64;
        let bucket = self.counts.iter().position(|count| {
            remaining = remaining.saturating_sub(*count);
            remaining == 0
        });
        bucket
            .filter(|bucket| *bucket < LAST_BUCKET)
            .map_or(self.max, |bucket| (bucket as f64 * BUCKET_WIDTH).min(self.max))
    }
}
