//! Running just far enough ahead of the server that each command gets there in time.

use std::collections::VecDeque;
use std::time::Duration;

use systemflare_core::{TICK_RATE, Tick};

/// Ticks of slack beyond what nearly every command has lately needed: enough for a lost packet and a slow frame.
const MARGIN: f64 = 3.0;
/// The same before anything has been measured.
const INITIAL_MARGIN: f64 = 7.0;
/// How many of the server's reports are remembered, and how many of the worst are put down to bad luck.
const MAX_SAMPLES: usize = 90;
const OUTLIERS: usize = 4;
/// By what share the clock may run fast, and slow. Neither can be felt.
const MAX_SPEEDUP: f64 = 0.08;
const MAX_SLOWDOWN: f64 = 0.02;
/// Further out than this many ticks, it is set and not eased.
const SNAP_THRESHOLD: f64 = 24.0;

/// The client's time, in ticks of the server.
#[derive(Debug, Default)]
pub(super) struct ClientClock {
    /// Real time so far.
    elapsed: f64,
    /// What is added to it.
    offset: f64,
    /// The offset with which each command that was reported on would have been just in time.
    required_offsets: VecDeque<f64>,
}

impl ClientClock {
    /// Starts afresh, from a snapshot that has just come.
    pub(super) fn reset(&mut self, snapshot: Tick, round_trip: Duration) {
        self.offset =
            snapshot.0 as f64 + ticks(round_trip.min(Duration::from_millis(500))) + INITIAL_MARGIN - self.elapsed;
        self.required_offsets.clear();
    }

    pub(super) fn offset(&self) -> f64 {
        self.offset
    }

    /// A command that was made with `offset` was `late` ticks late.
    pub(super) fn add_sample(&mut self, offset: f64, late: i32) {
        self.required_offsets.push_back(offset + f64::from(late));
        self.required_offsets.drain(..self.required_offsets.len().saturating_sub(MAX_SAMPLES));
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        let elapsed = ticks(elapsed);
        self.elapsed += elapsed;
        let mut sorted: Vec<f64> = self.required_offsets.iter().copied().collect();
        sorted.sort_by(|a, b| b.total_cmp(a));
        let Some(target) = sorted.get(OUTLIERS).map(|needed| needed + MARGIN) else { return };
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

    /// How far the present is past `tick`, from 0 to 1.
    pub(super) fn alpha(&self, tick: Tick) -> f64 {
        (self.elapsed + self.offset - tick.0 as f64).clamp(0.0, 1.0)
    }
}

fn ticks(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICK_RATE)
}
