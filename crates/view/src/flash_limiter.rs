//! Photosensitivity guard: a sliding-window rate limiter that allows one viewer three flashes in any second.

use systemflare_core::TICK_RATE;

const MAX_PER_SECOND: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct FlashLimiter {
    /// The age in ticks of each flash of the last second.
    ages: Vec<u32>,
}

impl FlashLimiter {
    pub(crate) fn update(&mut self) {
        self.ages.retain_mut(|age| {
            *age += 1;
            *age <= TICK_RATE
        });
    }

    /// Counts a full-screen flash, if one is allowed now.
    pub(crate) fn try_screen_flash(&mut self) -> bool {
        self.try_flash(MAX_PER_SECOND)
    }

    /// Counts a kill's flash, if one is allowed now. One slot stays free for the flash that ends a stun.
    pub(crate) fn try_kill_flash(&mut self) -> bool {
        self.try_flash(MAX_PER_SECOND - 1)
    }

    fn try_flash(&mut self, limit: usize) -> bool {
        let is_allowed = self.ages.len() < limit;
        if is_allowed {
            self.ages.push(0);
        }
        is_allowed
    }
}
