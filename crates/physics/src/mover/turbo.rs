//! Turbo: brake to build a charge, then get the speed back, and a little more, in a new direction.

use serde::{Deserialize, Serialize};
use systemflare_core::math::with_length;
use systemflare_core::{DT, Ticks, Tuning, Vec3, damp_toward};

use super::coasting::perished;
use super::ground::along_floor;
use super::{Button, Move, Mover, Step, Traction};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Turbo {
    /// Seconds of braking, less what has drained.
    charge: f64,
    /// The speed from before the braking.
    stored: f64,
    hold: Hold,
    /// While this runs, there is no friction.
    running: Ticks,
}

impl Turbo {
    pub(super) fn seen(braking: bool, charge: f64, running: Ticks) -> Self {
        Self { charge, stored: 0.0, hold: if braking { Hold::Charging } else { Hold::Free }, running }
    }

    /// The speed that it could still give back.
    pub(super) fn stored_speed(&self) -> f64 {
        if self.charge > 0.0 { self.stored } else { 0.0 }
    }
}

/// What the button is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Hold {
    #[default]
    Free,
    Charging,
    /// Its press has done something already, and counts for nothing more until it is let go.
    Spent,
}

impl Mover {
    /// Seconds of turbo charge.
    pub fn turbo_charge(&self) -> f64 {
        self.turbo.charge
    }

    /// How long the turbo has still to run.
    pub fn turbo_left(&self) -> Ticks {
        self.turbo.running
    }

    /// Whether the body is braking to charge a turbo.
    pub fn is_braking(&self) -> bool {
        self.turbo.hold == Hold::Charging && self.floor().is_some() && self.anchor.is_none()
    }

    pub(super) fn work_turbo(&mut self, step: &mut Step) {
        let (intent, rules) = (step.intent, &step.tuning.turbo);
        self.turbo.running.count_down();
        if intent.traction != Traction::Firm {
            self.turbo = Turbo::default();
            return;
        }
        let floor = self.floor().filter(|_| self.anchor.is_none());
        match (intent.turbo, self.turbo.hold, floor) {
            (Button::Pressed, ..) if self.turbo.running.is_running() => {
                self.turbo = Turbo { hold: Hold::Spent, ..Turbo::default() };
                (step.report)(Move::TurboCancelled);
            }
            (Button::Pressed, _, Some(floor)) if intent.instant_turbo => {
                self.turbo.stored = self.velocity.norm();
                self.fire_turbo(floor, true, step);
            }
            (Button::Pressed | Button::Held, Hold::Free, Some(_)) => {
                let speed = self.velocity.norm();
                self.turbo.stored = if self.turbo.charge > 0.0 { self.turbo.stored.max(speed) } else { speed };
                self.turbo.hold = Hold::Charging;
                (step.report)(Move::Braked);
            }
            (Button::Up, Hold::Charging, _) if intent.cancel => self.turbo = Turbo::default(),
            (Button::Up, Hold::Charging, Some(floor)) if self.turbo.charge >= rules.threshold.seconds() - 1e-9 => {
                self.fire_turbo(floor, false, step);
            }
            (Button::Pressed, _, None) => (step.report)(Move::TurboRefused),
            _ => {}
        }
        if intent.turbo == Button::Up {
            self.turbo.hold = Hold::Free;
        }
        self.tend_charge(step.tuning);
    }

    fn tend_charge(&mut self, tuning: &Tuning) {
        let (rules, is_braking, turbo) = (&tuning.turbo, self.is_braking(), &mut self.turbo);
        let is_full = turbo.charge >= rules.full.seconds() - 1e-9;
        // Speed cannot be banked for later, by holding on or by tapping.
        if is_full || !is_braking {
            turbo.stored = turbo.stored.min(damp_toward(turbo.stored, tuning.speeds().base, rules.decay, DT));
        }
        if self.coasting.has_used_turbo() {
            turbo.stored = perished(turbo.stored, tuning);
        }
        let change = if is_braking { DT } else { -rules.drain * DT };
        turbo.charge = (turbo.charge + change).clamp(0.0, rules.full.seconds());
    }

    fn fire_turbo(&mut self, floor: Vec3, instant: bool, step: &mut Step) {
        let (rules, speeds, Turbo { stored, charge, .. }) = (&step.tuning.turbo, step.tuning.speeds(), self.turbo);
        let speed = (stored.max(speeds.base) * rules.gain).min(rules.ceiling * speeds.high).max(stored);
        let is_full = instant || charge >= rules.full.seconds() - 1e-9;
        self.velocity = along_floor(step.intent.aim.forward() * speed, floor);
        self.boost = 0.0;
        self.turbo = Turbo {
            hold: Hold::Spent,
            running: if is_full { rules.full_time } else { rules.time },
            ..Turbo::default()
        };
        (step.report)(Move::Turbo { speed, instant });
        self.count_turbo(step);
    }

    pub(super) fn brake(&mut self, step: &Step) -> Vec3 {
        let (before, tuning) = (self.velocity, step.tuning);
        let least = tuning.scale(tuning.turbo.least).min(before.norm());
        self.velocity = with_length(before, (before.norm() - tuning.scale(tuning.turbo.brake) * DT).max(least));
        before
    }
}
