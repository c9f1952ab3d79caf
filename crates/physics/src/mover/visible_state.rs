//! A body as it looks, without what only its next tick needs.

use systemflare_core::math::UP;
use systemflare_core::{BodyClass, Ticks, Tuning, Vec3};

use super::{AirState, GroundState, LineRide, Mover, RopeWear, SpeedDecay, Stance, TurboState};

/// All that can be seen of a [`Mover`]. A new field must be recorded in replays too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoverVisibleState {
    /// The feet.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// The build.
    pub body_class: BodyClass,
    /// How it is moving.
    pub stance: Stance,
    /// Whether it is low, which it can be in the air too.
    pub crouched: bool,
    /// Where the rope is fixed.
    pub anchor: Option<Vec3>,
    /// As [`Mover::rope_fatigue`].
    pub rope_fatigue: f64,
    /// Time until every dash charge is back, at a frame's `recharge` of 1.
    pub dash_recharge: Ticks,
    /// Whether it is braking to charge a turbo.
    pub braking: bool,
    /// Seconds of turbo charge.
    pub turbo_charge: f64,
    /// How long the turbo has still to run.
    pub turbo_left: Ticks,
    /// Time until a speed line can be grabbed.
    pub regrab_cooldown: Ticks,
}

impl MoverVisibleState {
    /// How `mover` looks.
    pub fn of(mover: &Mover, tuning: &Tuning) -> Self {
        let &Mover {
            position,
            velocity,
            body_class: frame,
            crouched,
            anchor,
            dash_recharge,
            regrab_cooldown: regrab,
            ..
        } = mover;
        Self {
            position,
            velocity,
            body_class: frame,
            stance: mover.stance(),
            crouched,
            anchor,
            rope_fatigue: mover.rope_fatigue(tuning),
            dash_recharge: Ticks(dash_recharge.round() as u32),
            braking: mover.is_braking(),
            turbo_charge: mover.turbo_charge(),
            turbo_left: mover.turbo_left(),
            regrab_cooldown: regrab,
        }
    }
}

impl Mover {
    /// A body that looks like `seen`, but would not go on the same.
    pub fn from_visible_state(seen: MoverVisibleState, tuning: &Tuning) -> Self {
        let MoverVisibleState {
            position,
            velocity,
            body_class: frame,
            stance,
            crouched,
            anchor,
            dash_recharge,
            regrab_cooldown: regrab,
            ..
        } = seen;
        Self {
            position,
            velocity,
            body_class: frame,
            ground_state: match stance {
                Stance::Ground | Stance::Slide => GroundState::Ground { normal: UP },
                Stance::Air | Stance::Line => GroundState::Air(AirState::default()),
            },
            crouched,
            bleed_grace: Ticks::ZERO,
            jump_buffer: Ticks::ZERO,
            dash_recharge: dash_recharge.0.into(),
            anchor,
            rope_wear: RopeWear::from_fatigue(seen.rope_fatigue, tuning),
            speed_decay: SpeedDecay::default(),
            boost_speed: 0.0,
            turbo: TurboState::from_visible_state(seen.braking, seen.turbo_charge, seen.turbo_left),
            line_ride: (stance == Stance::Line).then(LineRide::default),
            regrab_cooldown: regrab,
        }
    }
}
