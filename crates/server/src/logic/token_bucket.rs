//! Limits on how often something is done.

use systemflare_core::DT;

/// How often something may be done: so many times a second, after a first burst.
#[derive(Debug, Clone, Copy)]
pub(super) struct TokenBucket {
    per_second: f64,
    capacity: f64,
    tokens: f64,
}

impl TokenBucket {
    pub(super) const fn new(per_second: f64, capacity: f64) -> Self {
        Self { per_second, capacity, tokens: capacity }
    }

    /// Lets a tick pass.
    pub(super) fn refill(&mut self) {
        self.tokens = (self.tokens + self.per_second * DT).min(self.capacity);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tokens < 1.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.tokens >= self.capacity
    }

    /// Says whether there was one to take.
    pub(super) fn try_take(&mut self) -> bool {
        let had = !self.is_empty();
        self.tokens -= f64::from(had);
        had
    }
}
