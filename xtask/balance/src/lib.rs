//! Looks for cheap ways to win: by searching over input scripts, and by matches between bots.
//!
//! Everything is seeded, so a figure changes only when the game does. `docs/balance.md` has the method and the results.

mod core_run;
mod matches;
mod script;
mod search;

use std::fmt;
use std::sync::Arc;

pub use core_run::{CarrierStrategy, core_run};
pub use matches::{duel, frames, moves, tournament};
pub use search::{SearchGoal, search};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_sim::Level;

/// The arenas that matches are played in.
pub const ARENAS: [&str; 4] = ["halo", "crucible", "helix", "meridian"];
/// The arena that is only a floor.
pub const BARE_FLOOR: &str = "flat";

/// What a figure has to be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MetricLimit {
    /// This, or more.
    AtLeast(f64),
    /// Less than this.
    Below(f64),
    /// From the first to the second.
    Between(f64, f64),
}

/// One measurement.
#[derive(Debug, Clone, PartialEq)]
pub struct Metric {
    /// What was measured, and where.
    pub name: String,
    /// The result.
    pub value: f64,
    /// What it has to be.
    pub limit: MetricLimit,
    /// How it came about, such as the script that made it.
    pub detail: String,
}

impl Metric {
    fn new(name: String, value: f64, limit: MetricLimit) -> Self {
        Self { name, value, limit, detail: String::new() }
    }

    /// Whether it is within its limit.
    pub fn is_within_limit(&self) -> bool {
        match self.limit {
            MetricLimit::AtLeast(least) => self.value >= least,
            MetricLimit::Below(most) => self.value < most,
            MetricLimit::Between(least, most) => (least..=most).contains(&self.value),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let limit = match self.limit {
            MetricLimit::AtLeast(least) => format!("at least {least}"),
            MetricLimit::Below(most) => format!("below {most}"),
            MetricLimit::Between(least, most) => format!("{least} to {most}"),
        };
        let verdict = if self.is_within_limit() { "ok" } else { "FAIL" };
        write!(out, "{verdict:<5}{:<58}{:>8.2}  {limit:<14}{}", self.name, self.value, self.detail)
    }
}

/// A built-in arena, ready to be played. Panics on any other name.
pub fn level(arena: &str, tuning: &Tuning) -> Arc<Level> {
    let arena = Arena::find(arena, "".as_ref()).ok().and_then(Result::ok).expect("the arena is built in");
    Arc::new(Level::new(arena, tuning.clone()))
}
