//! The boost jump's bonus: extra horizontal speed with an attack, hold and release envelope that ends before landing.

use systemflare_core::math::{horizontal, inverse_lerp, with_length};
use systemflare_core::{DT, Ticks, Tuning};

use super::{GroundState, Mover};

/// The fraction of the bonus that applies at `age` into a boost jump.
pub(super) fn envelope(age: Ticks, tuning: &Tuning) -> f64 {
    let (rules, age) = (&tuning.boost, age.seconds());
    inverse_lerp(age, 0.0, rules.onset.seconds()).min(inverse_lerp(age, fade_end(tuning), rules.held_until.seconds()))
}

/// A boost jump's maximum speed, given the body's `own_speed` without the bonus and its `vertical` speed. If dashes
/// alone could have given `own_speed`, the ceiling is below High, the lethal tier.
pub(super) fn speed_ceiling(own_speed: f64, vertical: f64, tuning: &Tuning) -> f64 {
    let high = tuning.speeds().high;
    let below_high = tuning.boost.ceiling * high;
    let ceiling =
        below_high + (tuning.terminal - below_high) * inverse_lerp(own_speed, tuning.dash_ceiling() + 1e-6, high);
    ceiling.max(vertical.abs()).min(tuning.terminal)
}

/// When the bonus reaches zero, in seconds from take-off: the tick before landing on flat ground.
fn fade_end(tuning: &Tuning) -> f64 {
    let air_time = tuning.boost.rise.seconds() + tuning.jump.hang.seconds() + tuning.boost.fall.seconds();
    (air_time - DT).max(tuning.boost.held_until.seconds() + DT)
}

impl Mover {
    /// Whether the body is in a boost jump.
    pub fn is_boosting(&self) -> bool {
        matches!(self.ground_state, GroundState::Air(air) if air.arc.is_some_and(|arc| arc.is_boosted()))
    }

    /// After a jump that ended early, such as on a ledge, fades the bonus at the rate that it would have in the air.
    pub(super) fn fade_boost(&mut self, tuning: &Tuning) {
        if self.boost_speed > 0.0 && !self.is_boosting() && self.anchor.is_none() {
            let rate = tuning.scale(tuning.boost.bonus) / (fade_end(tuning) - tuning.boost.held_until.seconds());
            self.remove_boost(rate * DT, tuning.speeds().base);
        }
    }

    /// Converts the bonus into ordinary speed as a rope or a speed line accelerates the body to `wanted`, so that the
    /// two never stack. Returns the resulting speed.
    pub(super) fn absorb_boost(&mut self, wanted: f64) -> f64 {
        let absorbed = (wanted - self.velocity.norm()).clamp(0.0, self.boost_speed);
        self.boost_speed -= absorbed;
        wanted - absorbed
    }

    /// Removes up to `amount` of the bonus from the velocity, without slowing below `min_speed`.
    pub(super) fn remove_boost(&mut self, amount: f64, min_speed: f64) {
        let amount = amount.min(self.boost_speed);
        // On the ground the velocity lies along the floor, and must stay there.
        let part = if self.is_grounded() { self.velocity } else { horizontal(self.velocity) };
        self.velocity -= with_length(part, amount.min(part.norm() - min_speed).max(0.0));
        self.boost_speed -= amount;
    }
}
