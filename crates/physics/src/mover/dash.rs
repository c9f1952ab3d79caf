//! The dash, and its charges.

use systemflare_core::math::{UP, angle_between, horizontal, progress, turn_toward, with_length};
use systemflare_core::{Tuning, Vec3};

use super::ground::along_floor;
use super::{Button, Footing, Move, Mover, Step};
use crate::soft_cap;

impl Mover {
    /// Dash charges in hand. The fraction is how far the next one has come.
    pub fn dash_charges(&self, tuning: &Tuning) -> f64 {
        f64::from(tuning.dash.charges) - self.dash_recharge / f64::from(tuning.dash.recharge.0)
    }

    pub(super) fn dash(&mut self, step: &mut Step) {
        let tuning = step.tuning;
        self.dash_recharge = (self.dash_recharge - tuning.build(self.frame).recharge).max(0.0);
        if step.intent.dash != Button::Pressed {
            return;
        }
        if self.dash_charges(tuning) < 1.0 {
            return (step.report)(Move::DashRefused);
        }
        self.dash_recharge += f64::from(tuning.dash.recharge.0);
        self.grace = tuning.carry.grace;

        if let Footing::Air(flight) = &mut self.footing
            && flight.arc.is_some_and(|arc| arc.is_boosted())
        {
            // The dash works on the body's own speed, and the jump puts its bonus back on top.
            let unseen = flight.lent_to_jump.min(self.boost);
            (flight.lent_to_jump, self.boost) = (flight.lent_to_jump - unseen, self.boost - unseen);
            self.shed_boost(self.boost, 0.0);
        }

        let heading = step.intent.heading();
        self.velocity = match self.floor() {
            Some(floor) => dashed(self.velocity, Vec3::zeros(), along_floor(heading, floor), tuning),
            None => dashed_in_air(self.velocity, heading, tuning),
        };
        (step.report)(Move::Dashed);
    }
}

/// Turns `planar` toward `heading` and adds the impulse. `rest` is the part of the velocity that a dash does not turn.
fn dashed(planar: Vec3, rest: Vec3, heading: Vec3, tuning: &Tuning) -> Vec3 {
    let dash = &tuning.dash;
    let grip = progress(angle_between(planar, heading).to_degrees(), dash.backward, dash.sideways);
    let turned = turn_toward(planar, heading, dash.turn.to_radians() * grip);
    soft_cap::propel(turned + rest, heading * tuning.scale(dash.impulse), tuning.dash_ceiling(), tuning)
}

/// As on the ground, but the vertical speed is left alone, unless that would leave the dash with nothing to show.
fn dashed_in_air(velocity: Vec3, heading: Vec3, tuning: &Tuning) -> Vec3 {
    let pushed = dashed(horizontal(velocity), UP * velocity.y, heading, tuning);
    let other_leg = |leg: f64| (pushed.norm_squared() - leg * leg).max(0.0).sqrt();
    let least = (tuning.scale(tuning.dash.impulse) * tuning.dash.least_sideways).min(horizontal(pushed).norm());
    match other_leg(velocity.y) {
        level if level >= least => with_length(horizontal(pushed), level) + UP * velocity.y,
        _ => with_length(horizontal(pushed), least) + UP * other_leg(least).copysign(velocity.y),
    }
}
