//! Token-bucket rate limiting, clocked in ticks.

use systemflare_core::DT;

/// Allows a burst of `capacity`, and then `per_second`. It starts full.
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

    /// Adds one tick's worth of tokens.
    pub(super) fn refill(&mut self) {
        self.tokens = (self.tokens + self.per_second * DT).min(self.capacity);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tokens < 1.0
    }

    pub(super) fn is_full(&self) -> bool {
        self.tokens >= self.capacity
    }

    /// Takes a token. Returns false if there was none.
    pub(super) fn try_take(&mut self) -> bool {
        let has_token = !self.is_empty();
        self.tokens -= f64::from(has_token);
        has_token
    }
}
