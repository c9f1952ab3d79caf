//! Lethal speed perishes. Above the dashes' ceiling one jump and one turbo are free, and each further one costs what a
//! slide would, until the arena gives speed again.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, horizontal, with_length};
use systemflare_core::{DT, Tuning, damp};

use super::air::Flight;
use super::{Footing, Move, Mover, Step};

/// What a body has used since a rope, a line or a drop in height last gave it speed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Coasting {
    jumps: u8,
    turbos: u8,
    /// Where the last of them began.
    height: f64,
}

impl Coasting {
    pub(super) fn has_used_turbo(&self) -> bool {
        self.turbos > 0
    }
}

/// `speed` after a tick of a slide's friction, which stops at the dashes' ceiling.
pub(super) fn perished(speed: f64, tuning: &Tuning) -> f64 {
    damp(speed, tuning.slide.friction, DT).max(tuning.dash_ceiling().min(speed))
}

impl Mover {
    pub(super) fn count_jump(&mut self, step: &mut Step) {
        self.coasting = Coasting { jumps: (self.coasting.jumps + 1).min(2), height: self.position.y, ..self.coasting };
        if self.coasting.jumps > 1 {
            (step.report)(Move::Scuffed);
        }
    }

    pub(super) fn count_turbo(&mut self, step: &mut Step) {
        self.coasting =
            Coasting { turbos: (self.coasting.turbos + 1).min(2), height: self.position.y, ..self.coasting };
        if self.coasting.turbos > 1 {
            (step.report)(Move::Scuffed);
        }
    }

    pub(super) fn coast(&mut self, tuning: &Tuning) {
        let is_slow = self.velocity.norm().max(self.turbo.stored_speed()) <= tuning.dash_ceiling() + 1e-9;
        if (self.floor().is_some() && is_slow)
            || self.position.y < self.coasting.height - tuning.carry.step
            || self.ride.is_some()
            || (self.anchor.is_some() && self.wear.age() >= tuning.carry.renewal)
        {
            self.coasting = Coasting::default();
        }
        let is_in_turbo = self.turbo_left().is_running();
        match &mut self.footing {
            Footing::Air(Flight { lent_to_jump, .. }) if self.coasting.jumps > 1 => {
                let level = horizontal(self.velocity);
                let own = level.norm() + *lent_to_jump - self.boost;
                let loss = own - perished(own, tuning);
                let from_loan = loss.min(*lent_to_jump);
                *lent_to_jump -= from_loan;
                self.velocity = with_length(level, level.norm() - (loss - from_loan)) + UP * self.velocity.y;
            }
            Footing::Ground { .. } if self.coasting.turbos > 1 && is_in_turbo => {
                self.velocity = with_length(self.velocity, perished(self.velocity.norm(), tuning));
            }
            Footing::Air(_) | Footing::Ground { .. } => {}
        }
    }
}
