//! A player's own condition: whether they are fast enough to kill, and how near they are to death.

use systemflare_core::math::inverse_lerp;
use systemflare_core::{Ticks, Tuning};
use systemflare_sim::Player;

/// Low health throbs, in the picture, the sound and the rumble, at each multiple of this many ticks.
pub const THROB_TICKS: u64 = 96;
/// The fractions of full health below which health is low, and at which it counts as lowest.
const LOW_HEALTH: [f64; 2] = [0.5, 0.1];
/// A dip below lethal speed is ignored for this long, unless it goes below this fraction of that speed.
const MAX_DIP: Ticks = Ticks(24);
const MIN_DIP_SPEED: f64 = 0.9;
/// A dip is also ignored this soon after becoming lethal, so that hovering changes state at most three times a second.
const MIN_LETHAL_TIME: Ticks = Ticks(40);

/// Whether running into a standing enemy would kill them.
pub fn is_lethal(player: &Player, tuning: &Tuning) -> bool {
    player.is_standing() && player.speed() >= tuning.lethal_stomp_speed()
}

/// 0 at half health and above, rising to 1 at a tenth. It is 0 for the dead.
pub fn low_health(player: &Player, tuning: &Tuning) -> f64 {
    if player.is_alive() {
        inverse_lerp(player.health() / tuning.body.health, LOW_HEALTH[0], LOW_HEALTH[1])
    } else {
        0.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LethalCrossing {
    Entered,
    Left,
}

/// [`is_lethal`], debounced. It turns on at once, and is never wrongly on for more than a third of a second.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LethalState {
    is_lethal: bool,
    /// The time since the last crossing. `None` before the first.
    since_crossing: Option<Ticks>,
    /// The time for which the player has been too slow.
    dip: Ticks,
}

impl LethalState {
    /// The state for a view that cuts to `player`, which is not a crossing.
    pub fn new(player: &Player, tuning: &Tuning) -> Self {
        Self { is_lethal: is_lethal(player, tuning), ..Self::default() }
    }

    /// Call after every tick. Returns the crossing that this tick made, if any.
    pub fn observe(&mut self, player: &Player, tuning: &Tuning) -> Option<LethalCrossing> {
        if let Some(time) = &mut self.since_crossing {
            time.count_up();
        }
        let is_fast_enough = is_lethal(player, tuning);
        self.dip = if is_fast_enough { Ticks::ZERO } else { Ticks(self.dip.0.saturating_add(1)) };
        let is_close = player.is_standing() && player.speed() >= tuning.lethal_stomp_speed() * MIN_DIP_SPEED;
        let is_brief = self.dip <= MAX_DIP || self.since_crossing.is_some_and(|time| time < MIN_LETHAL_TIME);
        let is_lethal = is_fast_enough || (self.is_lethal && is_close && is_brief);
        if is_lethal == self.is_lethal {
            return None;
        }
        (self.is_lethal, self.since_crossing) = (is_lethal, Some(Ticks::ZERO));
        Some(if is_lethal { LethalCrossing::Entered } else { LethalCrossing::Left })
    }

    pub fn is_lethal(&self) -> bool {
        self.is_lethal
    }

    /// The time since the last crossing, in either direction, if there has been one.
    pub fn since_crossing(&self) -> Option<Ticks> {
        self.since_crossing
    }
}
