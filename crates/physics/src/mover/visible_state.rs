//! The part of a mover's state that can be seen, which is what a replay stores.

use systemflare_core::math::UP;
use systemflare_core::{BodyClass, Ticks, Tuning, Vec3};

use super::{AirState, GroundState, LineRide, Mover, RopeWear, SpeedDecay, Stance, TurboState};

/// What the view and the HUD read from a [`Mover`], without the state that only its next tick needs.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoverVisibleState {
    /// The position of the feet.
    pub position: Vec3,
    /// In AU per second.
    pub velocity: Vec3,
    pub body_class: BodyClass,
    pub stance: Stance,
    /// Can also be true in the air.
    pub crouched: bool,
    /// See [`Mover::anchor`].
    pub anchor: Option<Vec3>,
    /// See [`Mover::rope_fatigue`].
    pub rope_fatigue: f64,
    /// The time until every dash charge is back, at a recharge rate of 1.
    pub dash_recharge: Ticks,
    /// Whether it is braking to charge a turbo.
    pub braking: bool,
    /// Seconds of turbo charge.
    pub turbo_charge: f64,
    /// The time until the running turbo ends.
    pub turbo_left: Ticks,
    /// The time until a speed line can be grabbed.
    pub regrab_cooldown: Ticks,
}

impl MoverVisibleState {
    pub fn of(mover: &Mover, tuning: &Tuning) -> Self {
        // No `..`, so that a new field fails to compile until it is either listed as visible or left out here.
        let Mover {
            position,
            velocity,
            body_class,
            crouched,
            anchor,
            dash_recharge,
            regrab_cooldown,
            // Visible in part, through the accessors below.
            ground_state: _,
            line_ride: _,
            rope_wear: _,
            turbo: _,
            // Not visible.
            bleed_grace: _,
            jump_buffer: _,
            speed_decay: _,
            boost_speed: _,
        } = *mover;
        Self {
            position,
            velocity,
            body_class,
            stance: mover.stance(),
            crouched,
            anchor,
            rope_fatigue: mover.rope_fatigue(tuning),
            dash_recharge: Ticks(dash_recharge.round() as u32),
            braking: mover.is_braking(),
            turbo_charge: mover.turbo_charge(),
            turbo_left: mover.turbo_left(),
            regrab_cooldown,
        }
    }
}

impl Mover {
    /// A mover that looks like `state`. It is for display only: stepping it would diverge from the original.
    pub fn from_visible_state(state: MoverVisibleState, tuning: &Tuning) -> Self {
        let MoverVisibleState {
            position,
            velocity,
            body_class,
            stance,
            crouched,
            anchor,
            rope_fatigue,
            dash_recharge,
            braking,
            turbo_charge,
            turbo_left,
            regrab_cooldown,
        } = state;
        Self {
            position,
            velocity,
            body_class,
            ground_state: match stance {
                Stance::Ground | Stance::Slide => GroundState::Ground { normal: UP },
                Stance::Air | Stance::Line => GroundState::Air(AirState::default()),
            },
            crouched,
            bleed_grace: Ticks::ZERO,
            jump_buffer: Ticks::ZERO,
            dash_recharge: dash_recharge.0.into(),
            anchor,
            rope_wear: RopeWear::from_fatigue(rope_fatigue, tuning),
            speed_decay: SpeedDecay::default(),
            boost_speed: 0.0,
            turbo: TurboState::from_visible_state(braking, turbo_charge, turbo_left),
            line_ride: (stance == Stance::Line).then(LineRide::default),
            regrab_cooldown,
        }
    }
}
