//! Ghost recording and playback. A ghost stores states and not inputs, so a change to the rules cannot desync it.

use systemflare_core::{Aim, DT, PlayerId, Ticks, Vec3};
use systemflare_sim::{PlayerState, PropState, World};

const TICKS_PER_FRAME: u32 = 4;
/// Ten minutes. A longer run's ghost stops there.
pub(crate) const MAX_GHOST_FRAMES: usize = 18_000;

/// In AU. A step this much longer than those beside it is a portal's jump.
const JUMP_MARGIN: f64 = 1.5;

/// The discriminants are stored in record files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GhostPosture {
    Upright = 0,
    Airborne = 1,
    /// Sliding, riding a line, or knocked down.
    Low = 2,
}

/// One keyframe.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GhostFrame {
    /// The feet.
    pub position: Vec3,
    /// In degrees.
    pub yaw: f64,
    pub posture: GhostPosture,
    /// The far end of its rope.
    pub rope: Option<Vec3>,
    /// The prop that it holds, swings as a flail or has thrown.
    pub prop: Option<Vec3>,
}

/// A run's keyframes, thirty a second from the start of its clock.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ghost(pub(crate) Vec<GhostFrame>);

impl Ghost {
    /// The time from one keyframe to the next.
    pub(crate) const FRAME_SECONDS: f64 = TICKS_PER_FRAME as f64 * DT;

    pub(crate) fn record(&mut self, world: &World, id: PlayerId, clock: Ticks) {
        if !clock.0.is_multiple_of(TICKS_PER_FRAME) || self.0.len() >= MAX_GHOST_FRAMES {
            return;
        }
        let player = world.player(id);
        let posture = match player.state() {
            PlayerState::Air => GhostPosture::Airborne,
            PlayerState::Slide | PlayerState::Line | PlayerState::Stunned => GhostPosture::Low,
            PlayerState::Ground | PlayerState::Skid | PlayerState::Dead => GhostPosture::Upright,
        };
        let rope = world.rope_end(id);
        let prop = world.props().iter().rev().find(|prop| match prop.state {
            PropState::Held { by, .. } | PropState::Flail { by } | PropState::Flying { by: Some(by), .. } => by == id,
            PropState::Loose { .. } | PropState::Flying { by: None, .. } => false,
        });
        let (position, prop) = (player.position(), prop.map(|prop| prop.motion.position));
        self.0.push(GhostFrame { position, yaw: player.aim().yaw(), posture, rope, prop });
    }

    pub fn seconds(&self) -> f64 {
        self.0.len().saturating_sub(1) as f64 * f64::from(TICKS_PER_FRAME) * DT
    }

    /// Interpolates between keyframes. `None` before the first and after the last.
    pub fn sample(&self, seconds: f64) -> Option<GhostFrame> {
        let index = Some(seconds / (f64::from(TICKS_PER_FRAME) * DT)).filter(|index| *index >= 0.0)?;
        let (&[from, to], alpha) = (self.0.get(index as usize..)?.first_chunk()?, index.fract());
        if self.jumps_after(index as usize, |frame| Some(frame.position)) {
            return Some(if alpha < 0.5 { from } else { to });
        }
        let lerp = |from: Option<Vec3>, to: Option<Vec3>| from.map(|from| from.lerp(&to.unwrap_or(from), alpha));
        let prop_jumps = self.jumps_after(index as usize, |frame| frame.prop);
        Some(GhostFrame {
            position: from.position.lerp(&to.position, alpha),
            yaw: from.yaw + Aim::new(from.yaw, 0.0).delta_to(Aim::new(to.yaw, 0.0))[0] * alpha,
            posture: from.posture,
            rope: lerp(from.rope, to.rope),
            prop: if prop_jumps { from.prop } else { lerp(from.prop, to.prop) },
        })
    }

    /// Whether it goes through a portal between these two times.
    pub fn jumps_between(&self, from: f64, to: f64) -> bool {
        let [first, last] = [from, to].map(|seconds| (seconds / Self::FRAME_SECONDS) as usize);
        (first..=last).any(|index| self.jumps_after(index, |frame| Some(frame.position)))
    }

    /// Whether `point` jumps from the keyframe with this index to the next. It is judged by the steps on either side,
    /// so that it holds at any speed.
    fn jumps_after(&self, index: usize, point: impl Fn(&GhostFrame) -> Option<Vec3>) -> bool {
        let step = |index: usize| Some((point(self.0.get(index + 1)?)? - point(self.0.get(index)?)?).norm());
        let beside = [index.checked_sub(1), Some(index + 1)].into_iter().flatten().filter_map(step).fold(0.0, f64::max);
        step(index).is_some_and(|step| step > beside + JUMP_MARGIN)
    }
}
