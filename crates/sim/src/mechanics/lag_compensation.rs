//! Letting a player who is online hit what their screen showed.

use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::Actors;
use crate::Player;

/// A second place in which one player can hit another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LagCompensation {
    /// Who saw it.
    pub attacker: PlayerId,
    /// Whom they saw.
    pub victim: PlayerId,
    /// From where the victim is to where they were shown.
    pub offset: Vec3,
}

impl Actors {
    /// Where `victim` was when this tick began, and then where `attacker` is allowed to have seen them.
    pub(super) fn hit_capsules(
        &self,
        attacker: Option<PlayerId>,
        victim: &Player,
        tuning: &Tuning,
    ) -> impl Iterator<Item = Capsule> + use<> {
        let capsule = victim.previous_capsule(tuning);
        let allowed = self.lag_compensation.iter().find(|it| Some(it.attacker) == attacker && it.victim == victim.id);
        std::iter::once(capsule).chain(allowed.map(|allowed| capsule.translated(allowed.offset)))
    }

    /// How much further apart than usual two things can be, and still meet.
    pub(super) fn max_lag_offset(&self) -> f64 {
        self.lag_compensation.iter().map(|allowance| allowance.offset.norm()).fold(0.0, f64::max)
    }
}
