//! The hook on static geometry: the reel, the taut rope and the swing.

use std::f64::consts::FRAC_PI_2;

use systemflare_core::math::{UP, angle_between, direction, horizontal, reject, turn_toward, with_length};
use systemflare_core::{Aim, DT, Ticks, Tuning, Vec3};

use super::air::{Flight, air_steer};
use super::ground::{along_floor, gravity, steer};
use super::{Button, Footing, Move, Mover, Step};
use crate::{RayHit, Terrain, soft_cap};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Hook {
    #[default]
    Ready,
    /// Coming back from a miss. A press made meanwhile waits, for as long as it is held.
    Returning {
        left: Ticks,
        pressed: bool,
    },
    Anchored(Vec3),
}

impl Mover {
    /// Where the rope is fixed, if it is.
    pub fn anchor(&self) -> Option<Vec3> {
        match self.hook {
            Hook::Anchored(anchor) => Some(anchor),
            _ => None,
        }
    }

    /// What the hook would catch if it were fired now along `aim`.
    pub fn hook_target(&self, aim: Aim, terrain: &Terrain, tuning: &Tuning) -> Option<RayHit> {
        terrain.ray(self.eye(tuning), aim.look(), tuning.hook.range)
    }

    pub(super) fn work_hook(&mut self, step: &mut Step) {
        let button = step.intent.hook;
        match self.hook {
            Hook::Ready if button == Button::Pressed => self.fire_hook(step),
            Hook::Ready => {}
            Hook::Returning { mut left, pressed } => {
                left.count_down();
                let pressed = button == Button::Pressed || (pressed && button == Button::Held && !step.intent.cancel);
                match (left.is_running(), pressed) {
                    (true, _) => self.hook = Hook::Returning { left, pressed },
                    (false, true) => self.fire_hook(step),
                    (false, false) => self.hook = Hook::Ready,
                }
            }
            Hook::Anchored(anchor) => {
                let arrived = (anchor - self.eye(step.tuning)).norm() < step.tuning.hook.arrival;
                if button == Button::Up || arrived {
                    self.hook = Hook::Ready;
                    (step.report)(Move::Unhooked);
                }
            }
        }
    }

    fn fire_hook(&mut self, step: &mut Step) {
        if let Some(RayHit { point: anchor, .. }) = self.hook_target(step.intent.aim, step.terrain, step.tuning) {
            self.hook = Hook::Anchored(anchor);
            (step.report)(Move::Hooked { anchor });
        } else {
            self.hook = Hook::Returning { left: step.tuning.hook.retry, pressed: false };
            (step.report)(Move::HookMissed);
        }
    }

    pub(super) fn swing(&mut self, anchor: Vec3, step: &Step) -> Vec3 {
        let (before, floor, tuning) = (self.velocity, self.floor(), step.tuning);
        let steered = match floor {
            Some(floor) => steer(before, along_floor(step.intent.wish, floor), tuning.slide.steering.to_radians() * DT),
            None => (air_steer(horizontal(before), step) + UP * before.y).cap_magnitude(tuning.terminal),
        };
        let pulled = pull(steered, anchor - self.eye(tuning), floor, tuning);
        self.velocity = soft_cap::hasten(pulled, gravity(tuning) * DT, tuning);

        match self.footing {
            Footing::Ground { normal } if self.velocity.dot(&normal) <= 0.0 => {
                self.velocity = reject(self.velocity, normal);
            }
            Footing::Ground { .. } => self.footing = Footing::Air(Flight::leaving_ground(before, tuning.jump.coyote)),
            Footing::Air(Flight { coyote, .. }) => self.footing = Footing::Air(Flight { coyote, ..Flight::default() }),
        }
        before
    }
}

/// One tick of the rope. It is always as long as the way to the anchor, so it is taut whenever the body moves away.
fn pull(velocity: Vec3, to_anchor: Vec3, floor: Option<Vec3>, tuning: &Tuning) -> Vec3 {
    let Some(inward) = direction(to_anchor) else { return velocity };
    let hook = &tuning.hook;

    let past_tangent = (angle_between(velocity, inward) - FRAC_PI_2).max(0.0);
    let turn = past_tangent.min(hook.turn.to_radians() * DT);
    let turned = turn_toward(velocity, turning_side(velocity, inward, floor), turn);

    // The reel leaves alone the speed that the rope is still turning, so hooking backward brings you round whole.
    let reel = if past_tangent > turn { Vec3::zeros() } else { inward * tuning.scale(hook.reel) * DT };
    let reeled = soft_cap::propel(turned, reel, tuning.terminal, tuning);

    let quarter_turns = reject(reeled, inward).norm() * DT / to_anchor.norm() / FRAC_PI_2;
    let gain = reeled.norm() * libm::expm1(quarter_turns * libm::log(hook.swing_gain));
    soft_cap::hasten(reeled, with_length(reeled, gain.min(tuning.scale(hook.swing_limit) * DT)), tuning)
}

/// The way that a taut rope turns `velocity`: toward the anchor, but never into the floor, and sideways in a tie.
fn turning_side(velocity: Vec3, inward: Vec3, floor: Option<Vec3>) -> Vec3 {
    let Some(ahead) = direction(velocity) else { return inward };
    let side = reject(inward, ahead);
    let side = floor.filter(|floor| side.dot(floor) < 0.0).map_or(side, |floor| reject(side, floor));
    direction(side).or_else(|| direction(floor.unwrap_or(UP).cross(&ahead))).unwrap_or(Vec3::x())
}
