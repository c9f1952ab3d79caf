//! Ticks, tick timers, and the fixed-timestep accumulator that turns real time into ticks.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Ticks in a second.
pub const TICK_RATE: u32 = 120;
/// Seconds in a tick.
pub const DT: f64 = 1.0 / TICK_RATE as f64;

/// A point in game time: the number of ticks that ran before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// Seconds since tick 0.
    pub fn seconds(self) -> f64 {
        self.0 as f64 * DT
    }
}

/// A duration in ticks. As a timer it counts down, and is running until it reaches zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const ZERO: Self = Self(0);

    /// The nearest whole number of ticks.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * f64::from(TICK_RATE)).round() as u32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) * DT
    }

    /// Whether any time is left.
    pub fn is_running(self) -> bool {
        self.0 > 0
    }

    /// Adds one tick.
    pub fn count_up(&mut self) {
        self.0 = self.0.saturating_add(1);
    }

    /// Takes off one tick, if any is left.
    pub fn count_down(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }
}

/// Says how many ticks each frame must run. It counts in integers, so no frame rate gains or loses time.
#[derive(Debug, Clone, Copy, Default)]
pub struct FixedTimestep {
    /// Time not yet simulated, in billionths of a tick.
    accumulator: u64,
}

impl FixedTimestep {
    const UNITS_PER_TICK: u64 = 1_000_000_000;
    /// The longest frame that is simulated in full: a stall of half a second on top of a slow frame.
    const MAX_CATCH_UP: Duration = Duration::from_millis(600);
    /// What a longer frame counts as.
    const STALL_FRAME_TIME: Duration = Duration::from_millis(25);

    /// How much of a frame's real time counts as game time.
    pub fn clamp_frame_time(elapsed: Duration) -> Duration {
        if elapsed > Self::MAX_CATCH_UP { Self::STALL_FRAME_TIME } else { elapsed }
    }

    /// Adds a frame's real time, and returns the ticks to run now.
    pub fn advance(&mut self, elapsed: Duration) -> Ticks {
        self.accumulator += Self::clamp_frame_time(elapsed).as_nanos() as u64 * u64::from(TICK_RATE);
        let ticks = self.accumulator / Self::UNITS_PER_TICK;
        self.accumulator %= Self::UNITS_PER_TICK;
        Ticks(ticks as u32)
    }

    /// The interpolation factor between the last two ticks, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.accumulator as f64 / Self::UNITS_PER_TICK as f64
    }
}
