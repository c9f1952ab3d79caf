//! Seeded, deterministic random numbers (PCG), in a separate stream for each subsystem.

use rand::RngExt;
use rand_pcg::Pcg32;

/// The seed of every random draw in a match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

/// Each subsystem has its own sequence, so that drawing more particles never changes a spawn point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RngStream {
    /// The simulation.
    World,
    Bots,
    /// Visual and sound effects.
    Effects,
}

impl Seed {
    /// A generator at the start of `stream`.
    pub fn stream(self, stream: RngStream) -> Rng {
        // PCG streams that share a state are correlated, so each gets a state of its own too.
        let state = self.0 ^ (stream as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Rng(Pcg32::new(state, stream as u64))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rng(Pcg32);

impl Rng {
    /// Uniform in `low..high`.
    pub fn range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.range(0.0, 1.0) < probability
    }

    /// An independent generator, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self(Pcg32::new(self.0.random(), self.0.random::<u64>() >> 1))
    }

    /// A uniform choice, or `None` if the slice is empty.
    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.range(0.0, choices.len() as f64) as usize)
    }
}
