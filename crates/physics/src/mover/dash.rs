//! The dash: an impulse that also turns the velocity, limited by charges that refill over time.

use systemflare_core::math::{UP, angle_between, horizontal, inverse_lerp, rotate_toward, with_length};
use systemflare_core::{Tuning, Vec3};

use super::steering::along_floor;
use super::{ButtonState, GroundState, MoveContext, MoveEvent, Mover};
use crate::soft_cap;

impl Mover {
    /// The charges available. The fractional part is the next one's progress.
    pub fn dash_charges(&self, tuning: &Tuning) -> f64 {
        f64::from(tuning.dash.charges) - self.dash_recharge / f64::from(tuning.dash.recharge.0)
    }

    pub(super) fn update_dash(&mut self, ctx: &mut MoveContext) {
        let tuning = ctx.tuning;
        self.dash_recharge = (self.dash_recharge - tuning.body_class(self.body_class).recharge).max(0.0);
        if ctx.input.dash != ButtonState::Pressed {
            return;
        }
        if self.dash_charges(tuning) < 1.0 {
            ctx.emit(MoveEvent::DashRefused);
            return;
        }
        self.dash_recharge += f64::from(tuning.dash.recharge.0);
        self.bleed_grace = tuning.carry.grace;

        if let GroundState::Air(air) = &mut self.ground_state
            && air.arc.is_some_and(|arc| arc.is_boosted())
        {
            // Dash from the body's own speed; the jump adds its bonus back afterwards.
            let reserved_bonus = air.jump_reserve.min(self.boost_speed);
            air.jump_reserve -= reserved_bonus;
            self.boost_speed -= reserved_bonus;
            self.remove_boost(self.boost_speed, 0.0);
        }

        let heading = ctx.input.dash_direction();
        self.velocity = match self.floor_normal() {
            Some(floor) => dash_velocity(self.velocity, Vec3::zeros(), along_floor(heading, floor), tuning),
            None => air_dash_velocity(self.velocity, heading, tuning),
        };
        ctx.emit(MoveEvent::Dashed);
    }
}

/// Turns `planar` toward `heading` and adds the impulse. `rest` is the part of the velocity that is not turned.
fn dash_velocity(planar: Vec3, rest: Vec3, heading: Vec3, tuning: &Tuning) -> Vec3 {
    let dash = &tuning.dash;
    let turn_scale = inverse_lerp(angle_between(planar, heading).to_degrees(), dash.backward, dash.sideways);
    let turned = rotate_toward(planar, heading, dash.turn.to_radians() * turn_scale);
    soft_cap::add_thrust(turned + rest, heading * tuning.scale(dash.impulse), tuning.dash_ceiling(), tuning)
}

/// Like [`dash_velocity`], but keeps the vertical speed, unless that leaves less than the minimum horizontal speed.
fn air_dash_velocity(velocity: Vec3, heading: Vec3, tuning: &Tuning) -> Vec3 {
    let pushed = dash_velocity(horizontal(velocity), UP * velocity.y, heading, tuning);
    // Given the horizontal or the vertical speed, the other one that keeps the total speed of `pushed`.
    let other_leg = |leg: f64| (pushed.norm_squared() - leg * leg).max(0.0).sqrt();
    let min_planar = (tuning.scale(tuning.dash.impulse) * tuning.dash.least_sideways).min(horizontal(pushed).norm());
    let planar = other_leg(velocity.y);
    if planar >= min_planar {
        with_length(horizontal(pushed), planar) + UP * velocity.y
    } else {
        with_length(horizontal(pushed), min_planar) + UP * other_leg(min_planar).copysign(velocity.y)
    }
}
