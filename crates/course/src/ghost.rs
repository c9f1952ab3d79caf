//! A run as it looked: states and not inputs, so it plays the same whatever happens to the rules.

use systemflare_core::{Aim, DT, Ticks, Vec3};
use systemflare_sim::{PlayerState, PropState, World};

use crate::Run;

/// Ticks between two glimpses.
const STRIDE: u32 = 4;
/// Ten minutes. A longer run's ghost stops there.
pub(crate) const MOST_GLIMPSES: usize = 18_000;

/// How a ghost holds itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    /// Standing or running.
    Upright = 0,
    /// Off the ground.
    Airborne = 1,
    /// Sliding, riding a line, or knocked down.
    Low = 2,
}

/// One moment of a run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glimpse {
    /// The feet.
    pub position: Vec3,
    /// The way it faces, in degrees.
    pub yaw: f64,
    /// How it holds itself.
    pub posture: Posture,
    /// The far end of its rope.
    pub rope: Option<Vec3>,
    /// The prop that it holds, whirls or has thrown.
    pub prop: Option<Vec3>,
}

/// A run, thirty times a second from the start of its clock.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ghost(pub(crate) Vec<Glimpse>);

impl Ghost {
    pub(crate) fn follow(&mut self, world: &World, clock: Ticks) {
        if !clock.0.is_multiple_of(STRIDE) || self.0.len() >= MOST_GLIMPSES {
            return;
        }
        let player = world.player(Run::PLAYER);
        let posture = match player.state() {
            PlayerState::Air => Posture::Airborne,
            PlayerState::Slide | PlayerState::Line | PlayerState::Stunned => Posture::Low,
            _ => Posture::Upright,
        };
        let rope = world.rope_end(Run::PLAYER);
        let prop = world.props().iter().rev().find(|prop| match prop.state {
            PropState::Held { by, .. } | PropState::Flail { by } | PropState::Flying { by: Some(by), .. } => {
                by == Run::PLAYER
            }
            _ => false,
        });
        let (position, prop) = (player.position(), prop.map(|prop| prop.motion.position));
        self.0.push(Glimpse { position, yaw: player.aim().yaw(), posture, rope, prop });
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.0.len().saturating_sub(1) as f64 * f64::from(STRIDE) * DT
    }

    /// How it looked when the clock said `seconds`, unless that is before its start or after its end.
    pub fn at(&self, seconds: f64) -> Option<Glimpse> {
        let place = Some(seconds / (f64::from(STRIDE) * DT)).filter(|place| *place >= 0.0)?;
        let (&[from, to], share) = (self.0.get(place as usize..)?.first_chunk()?, place.fract());
        let between = |from: Option<Vec3>, to: Option<Vec3>| from.map(|from| from.lerp(&to.unwrap_or(from), share));
        Some(Glimpse {
            position: from.position.lerp(&to.position, share),
            yaw: from.yaw + Aim::new(from.yaw, 0.0).turn_to(Aim::new(to.yaw, 0.0))[0] * share,
            posture: from.posture,
            rope: between(from.rope, to.rope),
            prop: between(from.prop, to.prop),
        })
    }
}
