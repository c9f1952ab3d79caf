//! The boost jump's bonus: level speed that comes on quickly, holds, and fades before landing.

use systemflare_core::math::{horizontal, progress, with_length};
use systemflare_core::{DT, Ticks, Tuning};

use super::{Footing, Mover};

/// The share of the bonus that is on at `age` into a boost jump.
pub(super) fn strength(age: Ticks, tuning: &Tuning) -> f64 {
    let (rules, age) = (&tuning.boost, age.seconds());
    progress(age, 0.0, rules.onset.seconds()).min(progress(age, gone_at(tuning), rules.held_until.seconds()))
}

/// The most that a boost jump moves, for a body with this speed of its `own` and this `vertical` speed. It never makes
/// lethal speed out of what dashes give.
pub(super) fn ceiling(own: f64, vertical: f64, tuning: &Tuning) -> f64 {
    let high = tuning.speeds().high;
    let below_high = tuning.boost.ceiling * high;
    let ceiling = below_high + (tuning.terminal - below_high) * progress(own, tuning.dash_ceiling() + 1e-6, high);
    ceiling.max(vertical.abs()).min(tuning.terminal)
}

/// Seconds from take-off to the tick before landing, on the flat.
fn gone_at(tuning: &Tuning) -> f64 {
    let flight = tuning.boost.rise.seconds() + tuning.jump.hang.seconds() + tuning.boost.fall.seconds();
    (flight - DT).max(tuning.boost.held_until.seconds() + DT)
}

impl Mover {
    /// Whether the body is in a boost jump.
    pub fn is_boosting(&self) -> bool {
        matches!(self.footing, Footing::Air(flight) if flight.arc.is_some_and(|arc| arc.is_boosted()))
    }

    /// A jump that ends early, as on a ledge, keeps its speed, and the bonus in it fades as it would have.
    pub(super) fn fade_boost(&mut self, tuning: &Tuning) {
        if self.boost > 0.0 && !self.is_boosting() && self.anchor.is_none() {
            let rate = tuning.scale(tuning.boost.bonus) / (gone_at(tuning) - tuning.boost.held_until.seconds());
            self.shed_boost(rate * DT, tuning.speeds().base);
        }
    }

    /// The speed that is left of `wanted`, once what a rope or a line adds has first taken the place of the bonus. So
    /// the two never stack.
    pub(super) fn in_place_of_boost(&mut self, wanted: f64) -> f64 {
        let replaced = (wanted - self.velocity.norm()).clamp(0.0, self.boost);
        self.boost -= replaced;
        wanted - replaced
    }

    /// Takes up to `amount` of the bonus out of the velocity, but not below the speed `least`.
    pub(super) fn shed_boost(&mut self, amount: f64, least: f64) {
        let amount = amount.min(self.boost);
        // On the ground the velocity lies along the floor, and must stay there.
        let part = if self.floor().is_some() { self.velocity } else { horizontal(self.velocity) };
        self.velocity -= with_length(part, amount.min(part.norm() - least).max(0.0));
        self.boost -= amount;
    }
}
