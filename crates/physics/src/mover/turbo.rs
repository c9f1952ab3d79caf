//! Turbo: hold to brake and charge, then release to launch along the aim, a little faster than before braking.

use serde::{Deserialize, Serialize};
use systemflare_core::math::with_length;
use systemflare_core::{DT, Ticks, Tuning, Vec3, damp_toward};

use super::speed_decay::decayed_speed;
use super::steering::along_floor;
use super::{ButtonState, MoveContext, MoveEvent, Mover, Traction};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct TurboState {
    /// Seconds of braking, less what has drained.
    charge: f64,
    /// The speed before braking.
    stored_speed: f64,
    button: TurboButton,
    /// While this runs, there is no friction.
    time_left: Ticks,
}

impl TurboState {
    pub(super) fn from_visible_state(braking: bool, charge: f64, time_left: Ticks) -> Self {
        Self {
            charge,
            stored_speed: 0.0,
            button: if braking { TurboButton::Charging } else { TurboButton::Released },
            time_left,
        }
    }

    /// The stored speed, or 0 once the charge has drained.
    pub(super) fn recoverable_speed(&self) -> f64 {
        if self.charge > 0.0 { self.stored_speed } else { 0.0 }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum TurboButton {
    #[default]
    Released,
    Charging,
    /// The press has been acted on, and is ignored until the button is released.
    Consumed,
}

impl Mover {
    /// Seconds of turbo charge.
    pub fn turbo_charge(&self) -> f64 {
        self.turbo.charge
    }

    /// The time until the running turbo ends.
    pub fn turbo_left(&self) -> Ticks {
        self.turbo.time_left
    }

    /// Whether the body is braking to charge a turbo.
    pub fn is_braking(&self) -> bool {
        self.turbo.button == TurboButton::Charging && self.is_grounded() && self.anchor.is_none()
    }

    /// The button's state machine: cancels, charges or fires a turbo.
    pub(super) fn update_turbo(&mut self, ctx: &mut MoveContext) {
        let (input, rules) = (ctx.input, &ctx.tuning.turbo);
        self.turbo.time_left.count_down();
        if input.traction != Traction::Firm {
            self.turbo = TurboState::default();
            return;
        }
        let floor = self.floor_normal().filter(|_| self.anchor.is_none());
        match (input.turbo, self.turbo.button, floor) {
            (ButtonState::Pressed, ..) if self.turbo.time_left.is_running() => {
                self.turbo = TurboState { button: TurboButton::Consumed, ..TurboState::default() };
                ctx.emit(MoveEvent::TurboCancelled);
            }
            (ButtonState::Pressed, _, Some(floor)) if input.instant_turbo => {
                self.turbo.stored_speed = self.velocity.norm();
                self.fire_turbo(floor, true, ctx);
            }
            (ButtonState::Pressed | ButtonState::Held, TurboButton::Released, Some(_)) => {
                let speed = self.velocity.norm();
                self.turbo.stored_speed =
                    if self.turbo.charge > 0.0 { self.turbo.stored_speed.max(speed) } else { speed };
                self.turbo.button = TurboButton::Charging;
                ctx.emit(MoveEvent::Braked);
            }
            (ButtonState::Up, TurboButton::Charging, _) if input.cancel => self.turbo = TurboState::default(),
            (ButtonState::Up, TurboButton::Charging, Some(floor))
                if self.turbo.charge >= rules.threshold.seconds() - 1e-9 =>
            {
                self.fire_turbo(floor, false, ctx);
            }
            (ButtonState::Pressed, _, None) => ctx.emit(MoveEvent::TurboRefused),
            _ => {}
        }
        if input.turbo == ButtonState::Up {
            self.turbo.button = TurboButton::Released;
        }
        self.update_turbo_charge(ctx.tuning);
    }

    fn update_turbo_charge(&mut self, tuning: &Tuning) {
        let (rules, is_braking, turbo) = (&tuning.turbo, self.is_braking(), &mut self.turbo);
        let is_full = turbo.charge >= rules.full.seconds() - 1e-9;
        // The stored speed decays, so that neither holding nor tapping can save it for later.
        if is_full || !is_braking {
            turbo.stored_speed =
                turbo.stored_speed.min(damp_toward(turbo.stored_speed, tuning.speeds().base, rules.decay, DT));
        }
        if self.speed_decay.has_used_turbo() {
            turbo.stored_speed = decayed_speed(turbo.stored_speed, tuning);
        }
        let change = if is_braking { DT } else { -rules.drain * DT };
        turbo.charge = (turbo.charge + change).clamp(0.0, rules.full.seconds());
    }

    fn fire_turbo(&mut self, floor: Vec3, instant: bool, ctx: &mut MoveContext) {
        let (rules, speeds) = (&ctx.tuning.turbo, ctx.tuning.speeds());
        let TurboState { stored_speed, charge, .. } = self.turbo;
        let speed = (stored_speed.max(speeds.base) * rules.gain).min(rules.ceiling * speeds.high).max(stored_speed);
        let is_full = instant || charge >= rules.full.seconds() - 1e-9;
        self.velocity = along_floor(ctx.input.aim.forward() * speed, floor);
        self.boost_speed = 0.0;
        self.turbo = TurboState {
            button: TurboButton::Consumed,
            time_left: if is_full { rules.full_time } else { rules.time },
            ..TurboState::default()
        };
        ctx.emit(MoveEvent::Turbo { speed, instant });
        self.count_turbo(ctx);
    }

    /// Brakes while a turbo charges. Returns the velocity at the start of the tick.
    pub(super) fn brake_move(&mut self, ctx: &MoveContext) -> Vec3 {
        let (before, tuning) = (self.velocity, ctx.tuning);
        let min_speed = tuning.scale(tuning.turbo.least).min(before.norm());
        self.velocity = with_length(before, (before.norm() - tuning.scale(tuning.turbo.brake) * DT).max(min_speed));
        before
    }
}
