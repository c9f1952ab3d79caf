//! The stances that say what a player is doing. Each has an outline of its own, so that it reads from far off.

use systemflare_core::math::inverse_lerp;

use super::key_pose::{KeyPose, LimbAngles};
use crate::lerp;

const fn stance(torso: [f64; 3], arms: [LimbAngles; 2], legs: [LimbAngles; 2]) -> KeyPose {
    KeyPose { torso, arms, legs, lift: 0.0 }
}

const READY: KeyPose =
    stance([0.1, -0.25, 0.0], [[0.3, 0.22, 0.9], [-0.05, 0.28, 0.7]], [[0.38, 0.14, 0.42], [-0.02, 0.16, 0.3]]);
/// Feet first, on one hip, with a hand trailing.
pub(super) const SLIDE: KeyPose =
    stance([-0.8, -0.3, -0.2], [[0.5, 0.7, 0.9], [-1.1, 0.6, 0.2]], [[1.42, 0.05, 0.05], [1.5, 0.45, 2.5]]);
/// Dug in against a catch, with both arms out.
pub(super) const SKID: KeyPose =
    stance([0.65, 0.0, 0.0], [[1.9, 0.05, 0.8], [1.8, 0.05, 0.9]], [[1.15, 0.2, 1.35], [-0.6, 0.2, 0.3]]);
/// Side on and low, with the arms out for balance.
pub(super) const GRIND: KeyPose =
    stance([0.45, -0.9, 0.0], [[0.3, 1.3, 0.3], [-0.2, 1.2, 0.3]], [[0.95, 0.0, 1.2], [0.1, 0.0, 1.0]]);
pub(super) const LEAP: KeyPose =
    stance([0.25, 0.3, 0.0], [[-0.8, 0.35, 0.6], [1.3, 0.2, 1.4]], [[1.45, 0.05, 1.9], [-0.45, 0.05, 0.6]]);
pub(super) const FALL: KeyPose =
    stance([0.1, 0.0, 0.0], [[0.5, 1.1, 1.1], [-0.5, 1.9, 0.7]], [[1.0, 0.15, 1.5], [0.1, 0.2, 0.5]]);
/// Hanging from the left arm, with the legs streaming behind.
pub(super) const SWING: KeyPose =
    stance([0.1, -0.35, 0.0], [[2.8, 0.1, 0.1], [-0.6, 0.9, 0.5]], [[0.65, 0.08, 1.6], [-0.4, 0.12, 0.45]]);
/// Thrown forward, with the arms swept back.
pub(super) const DASH: KeyPose =
    stance([0.95, 0.0, 0.0], [[-0.75, 0.4, 0.15], [-0.75, 0.4, 0.15]], [[0.95, 0.05, 1.75], [-0.85, 0.05, 0.3]]);
pub(super) const LANDING: KeyPose =
    stance([0.7, 0.0, 0.0], [[0.3, 0.8, 0.5], [0.7, 0.4, 0.3]], [[1.35, 0.25, 2.1], [0.9, 0.3, 2.0]]);
/// On one knee, on the way up from the floor.
pub(super) const KNEEL: KeyPose =
    stance([0.75, 0.2, 0.0], [[0.9, 0.3, 1.3], [0.95, 0.2, 0.1]], [[1.55, 0.1, 1.9], [0.1, 0.1, 1.7]]);
pub(super) const STAGGER: KeyPose =
    stance([-0.15, 0.4, 0.0], [[1.1, 0.9, 0.9], [0.5, 1.2, 0.6]], [[0.75, 0.1, 0.7], [-0.25, 0.2, 0.5]]);

/// Coiled to throw, with the free hand on the target. The legs go on with whatever they were doing.
pub(super) fn wind_up(under: KeyPose) -> KeyPose {
    KeyPose { torso: [under.torso[0] - 0.25, -0.85, 0.1], arms: [[1.0, 0.8, 0.3], [-0.5, 1.9, 1.1]], ..under }
}

pub(super) fn follow_through(under: KeyPose) -> KeyPose {
    KeyPose { torso: [under.torso[0] + 0.35, 0.7, 0.0], arms: [[-0.7, 0.5, 0.7], [1.6, 0.3, 0.1]], ..under }
}

pub(super) fn carry(under: KeyPose) -> KeyPose {
    KeyPose { arms: [under.arms[0], [0.25 + under.torso[0], 0.5, 1.6]], ..under }
}

/// Standing, running or sprinting. `stride` is in radians, and `pace` is the speed as a multiple of Base.
pub(super) fn on_foot(stride: f64, pace: f64, breath: f64) -> KeyPose {
    let ((sin, cos), sprint) = (stride.sin_cos(), inverse_lerp(pace, 1.2, 3.0));
    // A knee folds as its leg comes through, and is nearly straight as it pushes off.
    let leg = |sin: f64, cos: f64| [0.25 + (0.8 + 0.15 * sprint) * sin, 0.04, 0.3 + 1.7 * (0.5 + 0.5 * cos).powi(2)];
    let arm =
        |sin: f64| [lerp(0.1 + 0.95 * sin, -0.6 + 0.15 * sin, sprint), 0.18 + 0.2 * sprint, lerp(1.5, 0.3, sprint)];
    let run = KeyPose {
        torso: [0.28 + 0.5 * sprint, 0.28 * sin * (1.0 - 0.6 * sprint), 0.0],
        arms: [arm(-sin), arm(sin)],
        legs: [leg(sin, cos), leg(-sin, -cos)],
        lift: 0.2 * sin * sin,
    };
    READY.lerp(LANDING, 0.03 + 0.03 * breath.sin()).lerp(run, inverse_lerp(pace, 0.02, 0.7))
}
