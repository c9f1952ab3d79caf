//! A run as it looked: states and not inputs, so it plays the same whatever happens to the rules.

use systemflare_core::{Aim, DT, Ticks, Vec3};
use systemflare_sim::{PlayerState, PropState, World};

use crate::CourseRun;

/// Ticks between two glimpses.
const TICKS_PER_FRAME: u32 = 4;
/// Ten minutes. A longer run's ghost stops there.
pub(crate) const MAX_GHOST_FRAMES: usize = 18_000;

/// How a ghost holds itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GhostPosture {
    /// Standing or running.
    Upright = 0,
    /// Off the ground.
    Airborne = 1,
    /// Sliding, riding a line, or knocked down.
    Low = 2,
}

/// One moment of a run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GhostFrame {
    /// The feet.
    pub position: Vec3,
    /// The way it faces, in degrees.
    pub yaw: f64,
    /// How it holds itself.
    pub posture: GhostPosture,
    /// The far end of its rope.
    pub rope: Option<Vec3>,
    /// The prop that it holds, whirls or has thrown.
    pub prop: Option<Vec3>,
}

/// A run, thirty times a second from the start of its clock.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ghost(pub(crate) Vec<GhostFrame>);

impl Ghost {
    pub(crate) fn record(&mut self, world: &World, clock: Ticks) {
        if !clock.0.is_multiple_of(TICKS_PER_FRAME) || self.0.len() >= MAX_GHOST_FRAMES {
            return;
        }
        let player = world.player(CourseRun::PLAYER);
        let posture = match player.state() {
            PlayerState::Air => GhostPosture::Airborne,
            PlayerState::Slide | PlayerState::Line | PlayerState::Stunned => GhostPosture::Low,
            _ => GhostPosture::Upright,
        };
        let rope = world.rope_end(CourseRun::PLAYER);
        let prop = world.props().iter().rev().find(|prop| match prop.state {
            PropState::Held { by, .. } | PropState::Flail { by } | PropState::Flying { by: Some(by), .. } => {
                by == CourseRun::PLAYER
            }
            _ => false,
        });
        let (position, prop) = (player.position(), prop.map(|prop| prop.motion.position));
        self.0.push(GhostFrame { position, yaw: player.aim().yaw(), posture, rope, prop });
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.0.len().saturating_sub(1) as f64 * f64::from(TICKS_PER_FRAME) * DT
    }

    /// How it looked when the clock said `seconds`, unless that is before its start or after its end.
    pub fn sample(&self, seconds: f64) -> Option<GhostFrame> {
        let place = Some(seconds / (f64::from(TICKS_PER_FRAME) * DT)).filter(|place| *place >= 0.0)?;
        let (&[from, to], share) = (self.0.get(place as usize..)?.first_chunk()?, place.fract());
        let between = |from: Option<Vec3>, to: Option<Vec3>| from.map(|from| from.lerp(&to.unwrap_or(from), share));
        Some(GhostFrame {
            position: from.position.lerp(&to.position, share),
            yaw: from.yaw + Aim::new(from.yaw, 0.0).delta_to(Aim::new(to.yaw, 0.0))[0] * share,
            posture: from.posture,
            rope: between(from.rope, to.rope),
            prop: between(from.prop, to.prop),
        })
    }
}
