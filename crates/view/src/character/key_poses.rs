//! The characters' key poses. Each has a distinct silhouette, so that a player's action can be read from far away.

use systemflare_core::math::inverse_lerp;

use super::key_pose::{KeyPose, LimbAngles};
use crate::math::lerp;

const fn key_pose(torso: [f64; 3], arms: [LimbAngles; 2], legs: [LimbAngles; 2]) -> KeyPose {
    KeyPose { torso, arms, legs, lift: 0.0 }
}

const READY: KeyPose =
    key_pose([0.1, -0.25, 0.0], [[0.3, 0.22, 0.9], [-0.05, 0.28, 0.7]], [[0.38, 0.14, 0.42], [-0.02, 0.16, 0.3]]);
/// Feet first, on one hip, with a hand trailing.
pub(super) const SLIDE: KeyPose =
    key_pose([-0.8, -0.3, -0.2], [[0.5, 0.7, 0.9], [-1.1, 0.6, 0.2]], [[1.42, 0.05, 0.05], [1.5, 0.45, 2.5]]);
/// Braced against the push of a catch, with both arms out.
pub(super) const SKID: KeyPose =
    key_pose([0.65, 0.0, 0.0], [[1.9, 0.05, 0.8], [1.8, 0.05, 0.9]], [[1.15, 0.2, 1.35], [-0.6, 0.2, 0.3]]);
/// Side on and low, with the arms out for balance.
pub(super) const GRIND: KeyPose =
    key_pose([0.45, -0.9, 0.0], [[0.3, 1.3, 0.3], [-0.2, 1.2, 0.3]], [[0.95, 0.0, 1.2], [0.1, 0.0, 1.0]]);
pub(super) const LEAP: KeyPose =
    key_pose([0.25, 0.3, 0.0], [[-0.8, 0.35, 0.6], [1.3, 0.2, 1.4]], [[1.45, 0.05, 1.9], [-0.45, 0.05, 0.6]]);
pub(super) const FALL: KeyPose =
    key_pose([0.1, 0.0, 0.0], [[0.5, 1.1, 1.1], [-0.5, 1.9, 0.7]], [[1.0, 0.15, 1.5], [0.1, 0.2, 0.5]]);
/// Hanging from the left arm, with the legs streaming behind.
pub(super) const SWING: KeyPose =
    key_pose([0.1, -0.35, 0.0], [[2.8, 0.1, 0.1], [-0.6, 0.9, 0.5]], [[0.65, 0.08, 1.6], [-0.4, 0.12, 0.45]]);
/// Thrown forward, with the arms swept back.
pub(super) const DASH: KeyPose =
    key_pose([0.95, 0.0, 0.0], [[-0.75, 0.4, 0.15], [-0.75, 0.4, 0.15]], [[0.95, 0.05, 1.75], [-0.85, 0.05, 0.3]]);
pub(super) const LANDING: KeyPose =
    key_pose([0.7, 0.0, 0.0], [[0.3, 0.8, 0.5], [0.7, 0.4, 0.3]], [[1.35, 0.25, 2.1], [0.9, 0.3, 2.0]]);
/// On one knee, on the way up from the floor.
pub(super) const KNEEL: KeyPose =
    key_pose([0.75, 0.2, 0.0], [[0.9, 0.3, 1.3], [0.95, 0.2, 0.1]], [[1.55, 0.1, 1.9], [0.1, 0.1, 1.7]]);
pub(super) const STAGGER: KeyPose =
    key_pose([-0.15, 0.4, 0.0], [[1.1, 0.9, 0.9], [0.5, 1.2, 0.6]], [[0.75, 0.1, 0.7], [-0.25, 0.2, 0.5]]);

/// An upper-body layer: wound up to throw, with the free hand toward the target.
pub(super) fn wind_up(base: KeyPose) -> KeyPose {
    KeyPose { torso: [base.torso[0] - 0.25, -0.85, 0.1], arms: [[1.0, 0.8, 0.3], [-0.5, 1.9, 1.1]], ..base }
}

/// An upper-body layer: the end of a throw.
pub(super) fn follow_through(base: KeyPose) -> KeyPose {
    KeyPose { torso: [base.torso[0] + 0.35, 0.7, 0.0], arms: [[-0.7, 0.5, 0.7], [1.6, 0.3, 0.1]], ..base }
}

/// An upper-body layer: the right arm holds a prop.
pub(super) fn carry(base: KeyPose) -> KeyPose {
    KeyPose { arms: [base.arms[0], [0.25 + base.torso[0], 0.5, 1.6]], ..base }
}

/// The idle, run and sprint cycle. The phases are in radians, and `pace` is the speed as a multiple of Base.
pub(super) fn on_foot(stride_phase: f64, pace: f64, breath_phase: f64) -> KeyPose {
    let ((sin, cos), sprint) = (stride_phase.sin_cos(), inverse_lerp(pace, 1.2, 3.0));
    // A knee bends as its leg swings forward, and is nearly straight as it pushes off.
    let leg = |sin: f64, cos: f64| [0.25 + (0.8 + 0.15 * sprint) * sin, 0.04, 0.3 + 1.7 * (0.5 + 0.5 * cos).powi(2)];
    let arm =
        |sin: f64| [lerp(0.1 + 0.95 * sin, -0.6 + 0.15 * sin, sprint), 0.18 + 0.2 * sprint, lerp(1.5, 0.3, sprint)];
    let run = KeyPose {
        torso: [0.28 + 0.5 * sprint, 0.28 * sin * (1.0 - 0.6 * sprint), 0.0],
        arms: [arm(-sin), arm(sin)],
        legs: [leg(sin, cos), leg(-sin, -cos)],
        lift: 0.2 * sin * sin,
    };
    READY.lerp(LANDING, 0.03 + 0.03 * breath_phase.sin()).lerp(run, inverse_lerp(pace, 0.02, 0.7))
}
