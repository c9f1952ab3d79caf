//! Speed decay, which stops bunny hopping from keeping lethal speed for ever.
//!
//! Above the dashes' speed ceiling, one jump and one turbo are free. Each further one has a slide's friction, until a
//! rope, a speed line or a drop in height resets the count.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{UP, horizontal, with_length};
use systemflare_core::{DT, Tuning, damp};

use super::air::AirState;
use super::{GroundState, MoveContext, MoveEvent, Mover};

/// The jumps and turbos since the last reset. Each count saturates at 2.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SpeedDecay {
    jumps: u8,
    turbos: u8,
    /// The height at which the latest one began.
    height: f64,
}

impl SpeedDecay {
    pub(super) fn has_used_turbo(&self) -> bool {
        self.turbos > 0
    }

    /// Follows a teleport, so that a lower exit does not count as a drop.
    pub(super) fn shift_height(&mut self, rise: f64) {
        if self.jumps > 0 || self.turbos > 0 {
            self.height += rise;
        }
    }
}

/// `speed` after one tick of slide friction, which does not slow it below the dashes' ceiling.
pub(super) fn decayed_speed(speed: f64, tuning: &Tuning) -> f64 {
    damp(speed, tuning.slide.friction, DT).max(tuning.dash_ceiling().min(speed))
}

impl Mover {
    pub(super) fn count_jump(&mut self, ctx: &mut MoveContext) {
        self.speed_decay.jumps = (self.speed_decay.jumps + 1).min(2);
        self.speed_decay.height = self.position.y;
        if self.speed_decay.jumps > 1 {
            ctx.emit(MoveEvent::Scuffed);
        }
    }

    pub(super) fn count_turbo(&mut self, ctx: &mut MoveContext) {
        self.speed_decay.turbos = (self.speed_decay.turbos + 1).min(2);
        self.speed_decay.height = self.position.y;
        if self.speed_decay.turbos > 1 {
            ctx.emit(MoveEvent::Scuffed);
        }
    }

    /// Resets the counts if the body has slowed or found a new source of speed, then applies any decay.
    pub(super) fn update_speed_decay(&mut self, tuning: &Tuning) {
        let is_slow = self.velocity.norm().max(self.turbo.recoverable_speed()) <= tuning.dash_ceiling() + 1e-9;
        if (self.is_grounded() && is_slow)
            || self.position.y < self.speed_decay.height - tuning.carry.step
            || self.line_ride.is_some()
            || (self.anchor.is_some() && self.rope_wear.age() >= tuning.carry.renewal)
        {
            self.speed_decay = SpeedDecay::default();
        }
        let is_in_turbo = self.turbo_left().is_running();
        match &mut self.ground_state {
            GroundState::Air(AirState { jump_reserve, .. }) if self.speed_decay.jumps > 1 => {
                let planar = horizontal(self.velocity);
                let own_speed = planar.norm() + *jump_reserve - self.boost_speed;
                let loss = own_speed - decayed_speed(own_speed, tuning);
                let from_reserve = loss.min(*jump_reserve);
                *jump_reserve -= from_reserve;
                self.velocity = with_length(planar, planar.norm() - (loss - from_reserve)) + UP * self.velocity.y;
            }
            GroundState::Ground { .. } if self.speed_decay.turbos > 1 && is_in_turbo => {
                self.velocity = with_length(self.velocity, decayed_speed(self.velocity.norm(), tuning));
            }
            GroundState::Air(_) | GroundState::Ground { .. } => {}
        }
    }
}
