//! Where each arm is held for each job, from the eye and at life size. All are written for the right arm.

use systemflare_core::{Tuning, Vec3};
use systemflare_sim::{Player, PlayerState};

use crate::mix;

#[derive(Debug, Clone, Copy)]
pub(super) struct Posture {
    pub(super) wrist: Vec3,
    /// The forearm's pitch, its yaw toward the middle, and its roll from palm down toward palm up, in radians.
    pub(super) turn: Vec3,
    /// How far the hand is bent back, in radians.
    pub(super) bend: f64,
    /// From 0 with the fingers spread to 1 in a fist.
    pub(super) grip: f64,
}

const fn posture([x, y, z]: [f64; 3], [pitch, yaw, roll]: [f64; 3], bend: f64, grip: f64) -> Posture {
    Posture { wrist: Vec3::new(x, y, z), turn: Vec3::new(pitch, yaw, roll), bend, grip }
}

/// Out of sight.
pub(super) const LOWERED: Posture = posture([0.42, -0.62, -0.5], [0.1, 0.1, 0.5], 0.0, 0.5);
const LAUNCHER_READY: Posture = posture([0.385, -0.29, -0.62], [0.4, 0.12, -0.25], -0.2, 0.95);
const LAUNCHER_FIRED: Posture = posture([0.34, -0.235, -0.65], [0.42, 0.16, -0.25], -0.35, 1.0);
const BALANCING: Posture = posture([0.46, -0.275, -0.62], [0.5, 0.0, -0.2], 0.1, 0.15);
const EMPTY: Posture = posture([0.42, -0.35, -0.62], [0.5, 0.15, -0.1], 0.1, 0.3);
const CARRYING: Posture = posture([0.42, -0.32, -0.61], [0.45, 0.22, 2.7], 0.3, 0.36);
const WOUND_UP: Posture = posture([0.47, -0.17, -0.53], [0.95, 0.0, 2.9], 0.75, 0.42);
pub(super) const THROWN: Posture = posture([0.27, -0.26, -0.72], [0.4, 0.35, -0.1], 0.3, 0.0);
const REACHING: Posture = posture([0.3, -0.22, -0.62], [0.6, 0.2, -0.1], 0.7, 0.08);
const BRACING: Posture = posture([0.3, -0.25, -0.52], [0.7, 0.45, 0.5], 0.4, 0.55);
const CHARGING: Posture = posture([0.38, -0.32, -0.62], [0.4, 0.22, 2.65], 0.3, 0.3);

impl Posture {
    /// This posture, `share` of the way to `other`.
    pub(super) fn toward(self, other: Self, share: f64) -> Self {
        Self {
            wrist: self.wrist.lerp(&other.wrist, share),
            turn: self.turn.lerp(&other.turn, share),
            bend: mix(self.bend, other.bend, share),
            grip: mix(self.grip, other.grip, share),
        }
    }

    /// What the arm with the launcher should be doing.
    pub(super) fn of_left(player: &Player) -> Self {
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.tether().is_some() => LAUNCHER_FIRED,
            PlayerState::Skid => BRACING,
            PlayerState::Slide | PlayerState::Line => LAUNCHER_READY.toward(BALANCING, 0.8),
            _ => LAUNCHER_READY,
        }
    }

    /// What the throwing arm should be doing.
    pub(super) fn of_right(player: &Player, tuning: &Tuning) -> Self {
        let is_full = player.holding().is_some();
        match player.state() {
            PlayerState::Stunned | PlayerState::Dead => LOWERED,
            _ if player.catch_window().is_open() && !is_full => REACHING,
            _ if player.rail().charge(tuning).is_some() => {
                if is_full {
                    CARRYING.toward(LOWERED, 0.12)
                } else {
                    CHARGING
                }
            }
            _ if player.is_winding_up() => {
                let wound = player.swing().speed(tuning) / tuning.scale(tuning.tiers.whip_cap);
                Self { grip: if is_full { WOUND_UP.grip } else { 1.0 }, ..CARRYING.toward(WOUND_UP, 0.7 + 0.3 * wound) }
            }
            _ if is_full => CARRYING,
            PlayerState::Skid => BRACING,
            PlayerState::Slide | PlayerState::Line => EMPTY.toward(BALANCING, 0.6),
            _ => EMPTY,
        }
    }
}
