//! All chance comes from one seed.

use rand::RngExt;
use rand_pcg::Pcg32;

/// The number that decides everything left to chance in a match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

/// Who draws. Each has its own sequence, so drawing more sparks never moves a spawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RngStream {
    /// The simulation.
    World,
    /// Computer players.
    Bots,
    /// What is only seen or heard.
    Effects,
}

impl Seed {
    /// The start of one stream.
    pub fn stream(self, stream: RngStream) -> Rng {
        // PCG streams that share a state are correlated, so each gets a state of its own too.
        let state = self.0 ^ (stream as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Rng(Pcg32::new(state, stream as u64))
    }
}

/// A repeatable sequence of random draws.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// A number from `low` up to `high`.
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// True in `share` of all draws.
    pub fn chance(&mut self, share: f64) -> bool {
        self.range(0.0, 1.0) < share
    }

    /// A new sequence, started from this one.
    pub fn fork(&mut self) -> Self {
        Self(Pcg32::new(self.0.random(), self.0.random::<u64>() >> 1))
    }

    /// One of `choices`, unless there are none.
    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.range(0.0, choices.len() as f64) as usize)
    }
}
