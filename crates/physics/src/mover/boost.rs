//! The boost jump's bonus: level speed that comes on quickly, holds, and fades before landing.

use systemflare_core::math::{horizontal, inverse_lerp, with_length};
use systemflare_core::{DT, Ticks, Tuning};

use super::{GroundState, Mover};

/// The share of the bonus that is on at `age` into a boost jump.
pub(super) fn envelope(age: Ticks, tuning: &Tuning) -> f64 {
    let (rules, age) = (&tuning.boost, age.seconds());
    inverse_lerp(age, 0.0, rules.onset.seconds()).min(inverse_lerp(age, fade_end(tuning), rules.held_until.seconds()))
}

/// The most that a boost jump moves, for a body with this speed of its `own` and this `vertical` speed. It never makes
/// lethal speed out of what dashes give.
pub(super) fn speed_ceiling(own: f64, vertical: f64, tuning: &Tuning) -> f64 {
    let high = tuning.speeds().high;
    let below_high = tuning.boost.ceiling * high;
    let ceiling = below_high + (tuning.terminal - below_high) * inverse_lerp(own, tuning.dash_ceiling() + 1e-6, high);
    ceiling.max(vertical.abs()).min(tuning.terminal)
}

/// Seconds from take-off to the tick before landing, on the flat.
fn fade_end(tuning: &Tuning) -> f64 {
    let flight = tuning.boost.rise.seconds() + tuning.jump.hang.seconds() + tuning.boost.fall.seconds();
    (flight - DT).max(tuning.boost.held_until.seconds() + DT)
}

impl Mover {
    /// Whether the body is in a boost jump.
    pub fn is_boosting(&self) -> bool {
        matches!(self.ground_state, GroundState::Air(flight) if flight.arc.is_some_and(|arc| arc.is_boosted()))
    }

    /// A jump that ends early, as on a ledge, keeps its speed, and the bonus in it fades as it would have.
    pub(super) fn fade_boost(&mut self, tuning: &Tuning) {
        if self.boost_speed > 0.0 && !self.is_boosting() && self.anchor.is_none() {
            let rate = tuning.scale(tuning.boost.bonus) / (fade_end(tuning) - tuning.boost.held_until.seconds());
            self.remove_boost(rate * DT, tuning.speeds().base);
        }
    }

    /// The speed that is left of `wanted`, once what a rope or a line adds has first taken the place of the bonus. So
    /// the two never stack.
    pub(super) fn absorb_boost(&mut self, wanted: f64) -> f64 {
        let replaced = (wanted - self.velocity.norm()).clamp(0.0, self.boost_speed);
        self.boost_speed -= replaced;
        wanted - replaced
    }

    /// Takes up to `amount` of the bonus out of the velocity, but not below the speed `least`.
    pub(super) fn remove_boost(&mut self, amount: f64, least: f64) {
        let amount = amount.min(self.boost_speed);
        // On the ground the velocity lies along the floor, and must stay there.
        let part = if self.floor_normal().is_some() { self.velocity } else { horizontal(self.velocity) };
        self.velocity -= with_length(part, amount.min(part.norm() - least).max(0.0));
        self.boost_speed -= amount;
    }
}
