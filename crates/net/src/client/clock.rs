//! Clock synchronization: the client runs just far enough ahead of the server for its commands to arrive in time.
//!
//! The server reports how late each command was. The clock then speeds up or slows down slightly (time dilation) until
//! nearly all of them arrive [`MARGIN`] ticks early.

use std::collections::VecDeque;
use std::time::Duration;

use systemflare_core::{TICK_RATE, Tick};

/// How many ticks early commands should arrive: enough to absorb a lost packet and a slow frame.
const MARGIN: f64 = 3.0;
/// The margin before anything has been measured.
const INITIAL_MARGIN: f64 = 7.0;
/// How many timing reports are kept, and how many of the worst are ignored.
const MAX_SAMPLES: usize = 90;
const OUTLIERS: usize = 4;
/// The fractions by which the clock may run fast or slow. Neither is noticeable.
const MAX_SPEEDUP: f64 = 0.08;
const MAX_SLOWDOWN: f64 = 0.02;
/// An error of more ticks than this is corrected at once.
const SNAP_THRESHOLD: f64 = 24.0;
/// Caps the round trip in the first estimate.
const MAX_ROUND_TRIP: Duration = Duration::from_millis(500);

/// The server tick that the client should be simulating. Every value is in ticks.
#[derive(Debug, Default)]
pub(super) struct ClientClock {
    /// Local real time.
    elapsed: f64,
    /// Added to `elapsed` to give the server tick.
    offset: f64,
    /// For each recent report, the offset with which its command would have arrived just in time.
    required_offsets: VecDeque<f64>,
}

impl ClientClock {
    /// Estimates the offset from a snapshot that has just arrived, and discards earlier reports.
    pub(super) fn reset(&mut self, snapshot: Tick, round_trip: Duration) {
        self.offset = snapshot.0 as f64 + ticks(round_trip.min(MAX_ROUND_TRIP)) + INITIAL_MARGIN - self.elapsed;
        self.required_offsets.clear();
    }

    pub(super) fn offset(&self) -> f64 {
        self.offset
    }

    /// Records that a command made while the offset was `offset` arrived `ticks_late` (negative if early).
    pub(super) fn add_sample(&mut self, offset: f64, ticks_late: i32) {
        self.required_offsets.push_back(offset + f64::from(ticks_late));
        self.required_offsets.drain(..self.required_offsets.len().saturating_sub(MAX_SAMPLES));
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        let elapsed = ticks(elapsed);
        self.elapsed += elapsed;
        let mut sorted: Vec<f64> = self.required_offsets.iter().copied().collect();
        sorted.sort_by(|a, b| b.total_cmp(a));
        let Some(target) = sorted.get(OUTLIERS).map(|required| required + MARGIN) else { return };
        let error = target - self.offset;
        self.offset += if error.abs() > SNAP_THRESHOLD {
            error
        } else {
            error.clamp(-MAX_SLOWDOWN * elapsed, MAX_SPEEDUP * elapsed)
        };
    }

    /// Every tick before this one is due.
    pub(super) fn now(&self) -> Tick {
        Tick((self.elapsed + self.offset) as u64)
    }

    /// The interpolation factor: how far the present is past `tick`, from 0 to 1.
    pub(super) fn alpha(&self, tick: Tick) -> f64 {
        (self.elapsed + self.offset - tick.0 as f64).clamp(0.0, 1.0)
    }
}

fn ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICK_RATE)
}
