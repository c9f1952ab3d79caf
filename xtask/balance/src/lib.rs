//! Automated balance testing: an evolutionary search for exploits, and statistics from matches between bots.
//!
//! Everything is seeded, so a metric changes only when the game does. `docs/balance.md` has the method and the results.

mod career;
mod core_run;
mod crude_script;
mod hiding;
mod input_loop;
mod matches;
mod rounds;
mod search;
mod survival;
mod teams;
mod trials;

use std::fmt;
use std::sync::Arc;

pub use career::{Attempt, attempt, career, challenge};
pub use core_run::{CarrierStrategy, core_run};
pub use hiding::hiding;
pub use matches::{duel, frames, moves, tournament};
pub use rounds::rounds;
pub use search::{SearchGoal, search};
pub use survival::{survival, waves};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_sim::Level;
pub use teams::teams;
pub use trials::{crude_scripts, hooked_obvious_line, trials};

/// The arenas in which the rules are measured, so that those figures do not move when an arena is added.
pub const REFERENCE_ARENAS: [&str; 4] = ["halo", "crucible", "helix", "meridian"];
/// The arena that is only a floor.
pub const BARE_FLOOR: &str = "flat";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MetricLimit {
    AtLeast(f64),
    Below(f64),
    /// Inclusive.
    Between(f64, f64),
}

/// One measurement, and the limit that it must keep to.
#[derive(Debug, Clone, PartialEq)]
pub struct Metric {
    /// What was measured, and where.
    pub name: String,
    pub value: f64,
    pub limit: MetricLimit,
    /// Supporting data, such as the winning input loop.
    pub detail: String,
}

impl Metric {
    fn new(name: String, value: f64, limit: MetricLimit) -> Self {
        Self { name, value, limit, detail: String::new() }
    }

    pub fn is_within_limit(&self) -> bool {
        match self.limit {
            MetricLimit::AtLeast(min) => self.value >= min,
            MetricLimit::Below(max) => self.value < max,
            MetricLimit::Between(min, max) => (min..=max).contains(&self.value),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let limit = match self.limit {
            MetricLimit::AtLeast(min) => format!("at least {min}"),
            MetricLimit::Below(max) => format!("below {max}"),
            MetricLimit::Between(min, max) => format!("{min} to {max}"),
        };
        let verdict = if self.is_within_limit() { "ok" } else { "FAIL" };
        write!(out, "{verdict:<5}{:<58}{:>8.2}  {limit:<14}{}", self.name, self.value, self.detail)
    }
}

/// Loads a built-in arena, or the file at that path.
pub fn level(arena: &str, tuning: &Tuning) -> Result<Arc<Level>, String> {
    let arena = Arena::find(arena, "".as_ref())?.map_err(|error| error.to_string())?;
    Ok(Arc::new(Level::new(arena, tuning.clone())))
}

/// How many bots an arena is measured with: eight, or the nearest number that it suits.
pub fn suited_players(level: &Level) -> usize {
    const USUAL: usize = 8;
    level.arena().players.as_ref().map_or(USUAL, |suited| USUAL.clamp(*suited.start(), *suited.end())).max(2)
}
