//! How the connection and the prediction are doing.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use systemflare_transport::Traffic;

/// How many snapshots the graph goes back.
const PULSES: usize = 150;
/// Errors are counted in steps of this many AU, up to the number of steps.
const ERROR_STEP: f64 = 0.0005;
const ERROR_STEPS: usize = 8000;

/// One snapshot's turn, for a graph.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pulse {
    /// The round trip at the time, or `None` if the snapshot never came.
    pub round_trip: Option<Duration>,
    /// How far it moved the player from where they had been predicted, in AU.
    pub correction: f64,
}

/// A connection so far. It serialises as `join --bot` prints it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Report {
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
    pub prediction_error: Spread,
}

/// Some distances, in AU.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Spread {
    /// The median.
    pub p50: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The largest.
    pub max: f64,
}

#[derive(Debug, Default)]
pub(super) struct Meter {
    pub(super) age: Duration,
    pub(super) distance: f64,
    pub(super) pulses: VecDeque<Pulse>,
    pub(super) errors: ErrorHistogram,
}

/// Prediction errors, counted by size.
#[derive(Debug, Clone, Default)]
pub struct ErrorHistogram {
    /// How many have been at most so many steps, and more than one fewer. The last has all that were larger.
    counts: Vec<u64>,
    worst: f64,
}

impl Meter {
    /// A snapshot has come, after `missed` that have not.
    pub(super) fn pulse(&mut self, missed: u64, round_trip: Duration, error: Option<f64>) {
        self.pulses.extend((0..missed.min(PULSES as u64)).map(|_| Pulse { round_trip: None, correction: 0.0 }));
        self.pulses.push_back(Pulse { round_trip: Some(round_trip), correction: error.unwrap_or(0.0) });
        self.pulses.drain(..self.pulses.len().saturating_sub(PULSES));
        if let Some(error) = error {
            self.errors.add(error);
        }
    }

    pub(super) fn report(&self, traffic: Traffic) -> Report {
        let seconds = self.age.as_secs_f64();
        let rate = |bytes: u64| (bytes as f64 / seconds.max(1.0)) as u64;
        Report {
            seconds,
            rtt_ms: traffic.round_trip.as_millis() as u64,
            bytes_down_per_second: rate(traffic.bytes_received),
            bytes_up_per_second: rate(traffic.bytes_sent),
            distance: self.distance,
            prediction_error: self.errors.spread(),
        }
    }
}

impl ErrorHistogram {
    fn add(&mut self, error: f64) {
        let step = ((error / ERROR_STEP).ceil() as usize).min(ERROR_STEPS);
        self.counts.resize(self.counts.len().max(step + 1), 0);
        self.counts[step] += 1;
        self.worst = self.worst.max(error);
    }

    /// Adds all of another's errors.
    pub fn merge(&mut self, other: &Self) {
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
        self.worst = self.worst.max(other.worst);
    }

    /// The median, the 99th percentile and the largest.
    pub fn spread(&self) -> Spread {
        Spread { p50: self.percentile(0.5), p99: self.percentile(0.99), max: self.worst }
    }

    /// Never less than the true one.
    fn percentile(&self, share: f64) -> f64 {
        let mut left = (self.counts.iter().sum::<u64>() as f64 * share).ceil() as u64;
        let step = self.counts.iter().position(|count| {
            left = left.saturating_sub(*count);
            left == 0
        });
        step.filter(|step| *step < ERROR_STEPS).map_or(self.worst, |step| (step as f64 * ERROR_STEP).min(self.worst))
    }
}
