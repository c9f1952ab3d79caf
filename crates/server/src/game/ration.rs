//! Limits on how often something is done.

use systemflare_core::DT;

/// How often something may be done: so many times a second, after a first burst.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ration {
    per_second: f64,
    burst: f64,
    left: f64,
}

impl Ration {
    pub(super) const fn new(per_second: f64, burst: f64) -> Self {
        Self { per_second, burst, left: burst }
    }

    /// Lets a tick pass.
    pub(super) fn refill(&mut self) {
        self.left = (self.left + self.per_second * DT).min(self.burst);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left < 1.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.left >= self.burst
    }

    /// Says whether there was one to take.
    pub(super) fn take(&mut self) -> bool {
        let had = !self.is_spent();
        self.left -= f64::from(had);
        had
    }
}
