//! Keeps a view to three flashes in any second, whatever happens in the world.

use systemflare_core::TICK_RATE;

const MAX_PER_SECOND: usize = 3;

#[derive(Debug, Default)]
pub(super) struct FlashLimiter {
    /// How many ticks ago each flash of the last second began.
    ages: Vec<u32>,
}

impl FlashLimiter {
    pub(super) fn update(&mut self) {
        self.ages.iter_mut().for_each(|age| *age += 1);
        self.ages.retain(|&age| age <= TICK_RATE);
    }

    /// Whether the whole screen may flash now.
    pub(super) fn try_screen_flash(&mut self) -> bool {
        self.try_flash(MAX_PER_SECOND)
    }

    /// Whether a burst may flash now. Bursts leave one over, so that a recovery is never missed for them.
    pub(super) fn try_burst(&mut self) -> bool {
        self.try_flash(MAX_PER_SECOND - 1)
    }

    fn try_flash(&mut self, limit: usize) -> bool {
        let allowed = self.ages.len() < limit;
        self.ages.extend(allowed.then_some(0));
        allowed
    }
}
