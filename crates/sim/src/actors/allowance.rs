//! Letting a player who is online hit what their screen showed.

use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::Actors;
use crate::Player;

/// A second place in which one player can hit another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowance {
    /// Who saw it.
    pub attacker: PlayerId,
    /// Whom they saw.
    pub victim: PlayerId,
    /// From where the victim is to where they were shown.
    pub offset: Vec3,
}

impl Actors {
    /// Where `victim` was when this tick began, and then where `attacker` is allowed to have seen them.
    pub(super) fn targets(
        &self,
        attacker: Option<PlayerId>,
        victim: &Player,
        tuning: &Tuning,
    ) -> impl Iterator<Item = Capsule> + use<> {
        let capsule = victim.capsule_before(tuning);
        let allowed = self.allowances.iter().find(|it| Some(it.attacker) == attacker && it.victim == victim.id);
        std::iter::once(capsule).chain(allowed.map(|allowed| capsule.moved(allowed.offset)))
    }

    /// How much further apart than usual two things can be, and still meet.
    pub(super) fn widest_allowance(&self) -> f64 {
        self.allowances.iter().map(|allowance| allowance.offset.norm()).fold(0.0, f64::max)
    }
}
