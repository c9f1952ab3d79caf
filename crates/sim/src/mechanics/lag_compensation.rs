//! Lag compensation: a hit also counts against where the attacker's screen showed the victim.

use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::Actors;
use crate::Player;

/// A second hit capsule for `victim`, which only `attacker` can hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LagCompensation {
    pub attacker: PlayerId,
    pub victim: PlayerId,
    /// From the victim's true position to where the attacker saw them.
    pub offset: Vec3,
}

impl Actors {
    /// The capsules that `attacker` can hit: `victim`'s at the start of this tick, then its lag-compensated copy.
    pub(super) fn hit_capsules(
        &self,
        attacker: Option<PlayerId>,
        victim: &Player,
        tuning: &Tuning,
    ) -> impl Iterator<Item = Capsule> + use<> {
        let capsule = victim.previous_capsule(tuning);
        let compensation =
            self.lag_compensation.iter().find(|entry| Some(entry.attacker) == attacker && entry.victim == victim.id);
        std::iter::once(capsule).chain(compensation.map(|compensation| capsule.translated(compensation.offset)))
    }

    /// The margin that a broad-phase distance test must add.
    pub(super) fn max_lag_offset(&self) -> f64 {
        self.lag_compensation.iter().map(|compensation| compensation.offset.norm()).fold(0.0, f64::max)
    }
}
