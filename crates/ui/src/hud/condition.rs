//! The recent history of the viewer's own condition, which the edges, gauges, crosshair and warning animate by.

use systemflare_analysis::condition::{LethalState, is_lethal};
use systemflare_analysis::threats::{Warning, Warnings};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, PlayerId, Ticks, Tuning, damp_toward};
use systemflare_sim::{Player, World};

/// The seconds in which the surge on becoming lethal settles, and in which lethal effects fade afterwards.
const SURGE_TIME: f64 = 0.4;
const FADE_TIME: f64 = 0.2;
/// Lost health stays on the gauge for this long, and then drains at this damping rate.
const LOSS_HOLD: Ticks = Ticks(60);
const LOSS_DECAY: f64 = 5.0;
/// Health counts as returning for this long after it last rose, since online it arrives in steps.
const HEALING_HOLD: Ticks = Ticks(30);

/// It is empty after a cut, until the next tick. The readers then go by the player alone.
#[derive(Debug, Clone, Default)]
pub(super) struct ConditionHistory {
    lethal: Option<LethalState>,
    health: Option<HealthHistory>,
    warnings: Warnings,
}

#[derive(Debug, Clone, Copy)]
struct HealthHistory {
    current: f64,
    /// Follows `current` down after a delay.
    lagging: f64,
    loss_hold: Ticks,
    healing_hold: Ticks,
}

impl HealthHistory {
    fn new(health: f64) -> Self {
        Self { current: health, lagging: health, loss_hold: Ticks::ZERO, healing_hold: Ticks::ZERO }
    }

    fn observe(&mut self, health: f64) {
        self.loss_hold.count_down();
        self.healing_hold.count_down();
        if health < self.current {
            (self.loss_hold, self.healing_hold) = (LOSS_HOLD, Ticks::ZERO);
        } else if health > self.current {
            self.healing_hold = HEALING_HOLD;
        }
        let rate = if self.loss_hold.is_running() { 0.0 } else { LOSS_DECAY };
        (self.current, self.lagging) = (health, damp_toward(self.lagging, health, rate, DT).max(health));
    }
}

impl ConditionHistory {
    pub(super) fn observe(&mut self, world: &World, me: PlayerId) {
        let (player, tuning) = (world.player(me), world.level().tuning());
        if !player.is_alive() {
            *self = Self::default();
            return;
        }
        self.lethal.get_or_insert_with(|| LethalState::new(player, tuning)).observe(player, tuning);
        self.health.get_or_insert_with(|| HealthHistory::new(player.health())).observe(player.health());
        self.warnings.observe(world, me);
    }

    /// Debounced, so that what shows it cannot strobe.
    pub(super) fn is_lethal(&self, player: &Player, tuning: &Tuning) -> bool {
        self.lethal.map_or_else(|| is_lethal(player, tuning), |state| state.is_lethal())
    }

    /// 1 while lethal, falling to 0 just afterwards.
    pub(super) fn lethal_strength(&self, player: &Player, tuning: &Tuning) -> f32 {
        if self.is_lethal(player, tuning) { 1.0 } else { self.decay_since_crossing(FADE_TIME) }
    }

    /// 1 on becoming lethal, falling to 0.
    pub(super) fn lethal_surge(&self) -> f32 {
        if self.lethal.is_some_and(|state| state.is_lethal()) { self.decay_since_crossing(SURGE_TIME) } else { 0.0 }
    }

    fn decay_since_crossing(&self, seconds: f64) -> f32 {
        let elapsed = self.lethal.and_then(|state| state.since_crossing());
        elapsed.map_or(0.0, |elapsed| inverse_lerp(elapsed.seconds(), seconds, 0.0) as f32)
    }

    /// The health that was lost a moment ago.
    pub(super) fn recent_loss(&self) -> f64 {
        self.health.map_or(0.0, |health| health.lagging - health.current)
    }

    pub(super) fn is_healing(&self) -> bool {
        self.health.is_some_and(|health| health.healing_hold.is_running())
    }

    /// The most urgent first.
    pub(super) fn warnings(&self) -> &[Warning] {
        self.warnings.as_slice()
    }
}
