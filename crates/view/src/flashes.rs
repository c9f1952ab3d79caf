//! Keeps a view to three flashes in any second, whatever happens in the world.

use systemflare_core::TICK_RATE;

const MOST_IN_A_SECOND: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Flashes {
    /// How many ticks ago each flash of the last second began.
    ages: Vec<u32>,
}

impl Flashes {
    pub(super) fn advance(&mut self) {
        self.ages.iter_mut().for_each(|age| *age += 1);
        self.ages.retain(|&age| age <= TICK_RATE);
    }

    /// Whether the whole screen may flash now.
    pub(super) fn allow_screen(&mut self) -> bool {
        self.allow_within(MOST_IN_A_SECOND)
    }

    /// Whether a burst may flash now. Bursts leave one over, so that a recovery is never missed for them.
    pub(super) fn allow_burst(&mut self) -> bool {
        self.allow_within(MOST_IN_A_SECOND - 1)
    }

    fn allow_within(&mut self, limit: usize) -> bool {
        let allowed = self.ages.len() < limit;
        self.ages.extend(allowed.then_some(0));
        allowed
    }
}
