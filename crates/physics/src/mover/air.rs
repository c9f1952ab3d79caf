//! Flight: steering in the air, under gravity or along a jump's arc.

use systemflare_core::math::{UP, horizontal, with_length};
use systemflare_core::{DT, Ticks, Vec3};

use super::ground::{gravity, nudge, steer};
use super::jump::JumpArc;
use super::{Footing, Mover, Step};
use crate::soft_cap;

/// What a body remembers between leaving the ground and landing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Flight {
    /// The jump that decides the vertical speed, until gravity takes over.
    pub(super) arc: Option<JumpArc>,
    /// While this runs, a jump is still allowed.
    pub(super) coyote: Ticks,
    /// Level speed given up so that a jump stays within Terminal. It comes back as soon as there is room.
    pub(super) lent_to_jump: f64,
    /// Speed that pointed up or down a slope at take-off. It comes back on landing, if the body still has it.
    pub(super) lent_to_slope: f64,
}

impl Flight {
    pub(super) fn leaving_ground(velocity: Vec3, coyote: Ticks) -> Self {
        Self { coyote, lent_to_slope: velocity.norm() - horizontal(velocity).norm(), ..Self::default() }
    }
}

impl Mover {
    pub(super) fn fly(&mut self, mut flight: Flight, step: &Step) -> Vec3 {
        let tuning = step.tuning;
        let level = horizontal(self.velocity);
        let steered = air_steer(level, step);

        let before = if let Some((from, to)) = flight.arc.as_mut().and_then(|arc| arc.advance(tuning)) {
            let repaid = |level: Vec3| with_length(level, level.norm() + flight.lent_to_jump);
            let (level, steered) = (repaid(level), repaid(steered));
            self.velocity = within_ceiling(steered, to, tuning.terminal);
            flight.lent_to_jump = steered.norm() - horizontal(self.velocity).norm();
            within_ceiling(level, from, tuning.terminal)
        } else {
            flight.arc = None;
            let before = self.velocity;
            let turned = (steered + UP * before.y).cap_magnitude(tuning.terminal);
            self.velocity = soft_cap::hasten(turned, gravity(tuning) * DT, tuning);
            before
        };
        self.footing = Footing::Air(flight);
        before
    }
}

/// Turns a level velocity toward the wish. Only a body that is all but still may be pushed.
pub(super) fn air_steer(level: Vec3, step: &Step) -> Vec3 {
    let (wish, tuning) = (step.intent.wish, step.tuning);
    let limit = tuning.scale(tuning.air.nudge_limit);
    if level.norm() <= limit + 1e-9 {
        nudge(level, wish * tuning.scale(tuning.air.nudge) * DT, limit)
    } else {
        steer(level, wish, tuning.air.steering.to_radians() * DT)
    }
}

/// The velocity with this vertical speed and as much of `level` as fits under the ceiling.
fn within_ceiling(level: Vec3, vertical: f64, ceiling: f64) -> Vec3 {
    let vertical = vertical.clamp(-ceiling, ceiling);
    // A sliver of level speed always stays, to remember the heading by.
    let room = (ceiling * ceiling - vertical * vertical).sqrt().max(1e-6);
    level.cap_magnitude(room) + UP * vertical
}
