//! How the connection and the prediction are doing.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use systemflare_transport::LinkStats;

/// How many snapshots the graph goes back.
const MAX_SAMPLES: usize = 150;
/// Errors are counted in steps of this many AU, up to the number of steps.
const BUCKET_WIDTH: f64 = 0.0005;
const LAST_BUCKET: usize = 8000;

/// One snapshot's turn, for a graph.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NetSample {
    /// The round trip at the time, or `None` if the snapshot never came.
    pub round_trip: Option<Duration>,
    /// How far it moved the player from where they had been predicted, in AU.
    pub correction: f64,
}

/// A connection so far. It serialises as `join --bot` prints it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NetReport {
    /// How long it has been.
    pub seconds: f64,
    /// The round trip now.
    pub rtt_ms: u64,
    /// In UDP payloads.
    pub bytes_down_per_second: u64,
    /// Likewise.
    pub bytes_up_per_second: u64,
    /// How far the player has moved while alive, in AU.
    pub distance: f64,
    /// From where the player was first predicted on a tick to where the server put them, at every snapshot.
    pub prediction_error: Percentiles,
}

/// Some distances, in AU.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Percentiles {
    /// The median.
    pub p50: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The largest.
    pub max: f64,
}

#[derive(Debug, Default)]
pub(super) struct NetStats {
    pub(super) elapsed: Duration,
    pub(super) distance: f64,
    pub(super) samples: VecDeque<NetSample>,
    pub(super) errors: ErrorHistogram,
}

/// Prediction errors, counted by size.
#[derive(Debug, Clone, Default)]
pub struct ErrorHistogram {
    /// How many have been at most so many steps, and more than one fewer. The last has all that were larger.
    counts: Vec<u64>,
    max: f64,
}

impl NetStats {
    /// A snapshot has come, after `missed` that have not.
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

impl ErrorHistogram {
    fn add(&mut self, error: f64) {
        let bucket = ((error / BUCKET_WIDTH).ceil() as usize).min(LAST_BUCKET);
        self.counts.resize(self.counts.len().max(bucket + 1), 0);
        self.counts[bucket] += 1;
        self.max = self.max.max(error);
    }

    /// Adds all of another's errors.
    pub fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
        self.max = self.max.max(other.max);
    }

    /// The median, the 99th percentile and the largest.
    pub fn percentiles(&self) -> Percentiles {
        Percentiles { p50: self.percentile(0.5), p99: self.percentile(0.99), max: self.max }
    }

    /// Never less than the true one.
    fn percentile(&self, share: f64) -> f64 {
        let mut left = (self.counts.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let bucket = self.counts.iter().position(|count| {
            left = left.saturating_sub(*count);
            left == 0
        });
        bucket.filter(|step| *step < LAST_BUCKET).map_or(self.max, |step| (step as f64 * BUCKET_WIDTH).min(self.max))
    }
}
