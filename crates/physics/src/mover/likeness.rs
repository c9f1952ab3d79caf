//! A body as it looks, without what only its next tick needs.

use systemflare_core::math::UP;
use systemflare_core::{Frame, Ticks, Tuning, Vec3};

use super::{Coasting, Flight, Footing, Mover, Ride, RopeWear, Stance, Turbo};

/// All that can be seen of a [`Mover`]. A new field must be recorded in replays too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoverLikeness {
    /// The feet.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    /// The build.
    pub frame: Frame,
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
    pub regrab: Ticks,
}

impl MoverLikeness {
    /// How `mover` looks.
    pub fn of(mover: &Mover, tuning: &Tuning) -> Self {
        let &Mover { position, velocity, frame, crouched, anchor, dash_recharge, regrab, .. } = mover;
        Self {
            position,
            velocity,
            frame,
            stance: mover.stance(),
            crouched,
            anchor,
            rope_fatigue: mover.rope_fatigue(tuning),
            dash_recharge: Ticks(dash_recharge.round() as u32),
            braking: mover.is_braking(),
            turbo_charge: mover.turbo_charge(),
            turbo_left: mover.turbo_left(),
            regrab,
        }
    }
}

impl Mover {
    /// A body that looks like `seen`, but would not go on the same.
    pub fn seen(seen: MoverLikeness, tuning: &Tuning) -> Self {
        let MoverLikeness { position, velocity, frame, stance, crouched, anchor, dash_recharge, regrab, .. } = seen;
        Self {
            position,
            velocity,
            frame,
            footing: match stance {
                Stance::Ground | Stance::Slide => Footing::Ground { normal: UP },
                Stance::Air | Stance::Line => Footing::Air(Flight::default()),
            },
            crouched,
            grace: Ticks::ZERO,
            jump_buffer: Ticks::ZERO,
            dash_recharge: dash_recharge.0.into(),
            anchor,
            wear: RopeWear::seen(seen.rope_fatigue, tuning),
            coasting: Coasting::default(),
            boost: 0.0,
            turbo: Turbo::seen(seen.braking, seen.turbo_charge, seen.turbo_left),
            ride: (stance == Stance::Line).then(Ride::default),
            regrab,
        }
    }
}
