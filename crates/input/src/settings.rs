//! Input settings: bindings, mouse sensitivity, stick response, and hold or toggle.

use crate::{Bindings, InputAction};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputSettings {
    pub bindings: Bindings,
    pub mouse: MouseSettings,
    pub pad: PadSettings,
    pub toggles: Toggles,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MouseSettings {
    /// Degrees for each count.
    pub sensitivity: f64,
    /// Counts in an inch. Used only by [`Self::centimetres_per_turn`].
    pub dpi: f64,
    /// Whether pushing forward looks down.
    pub invert: bool,
}

impl Default for MouseSettings {
    fn default() -> Self {
        Self { sensitivity: 0.05, dpi: 800.0, invert: false }
    }
}

impl MouseSettings {
    /// How far the mouse travels for 360°. It is unknown on macOS, which reports the pointer's motion and not counts.
    pub fn centimetres_per_turn(&self) -> Option<f64> {
        cfg!(not(target_os = "macos")).then(|| 360.0 / self.sensitivity / self.dpi * 2.54)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PadSettings {
    /// Yaw in degrees a second at full tilt. The default winds up a full-power throw in a quarter of a second.
    pub turn_speed: f64,
    /// Pitch in degrees a second at full tilt.
    pub pitch_speed: f64,
    /// Whether pushing forward looks down.
    pub invert: bool,
    /// Whether the left stick looks and the right one moves.
    pub swap_sticks: bool,
    /// The response curve's exponent. Higher is finer near the centre.
    pub curve: f64,
    /// The fraction of turn speed gained by holding the stick at its edge.
    pub acceleration: f64,
    /// Aim assist: the fraction of turn speed lost with an enemy under the crosshair.
    pub slowdown: f64,
    /// A radial dead zone, as a fraction of full tilt.
    pub move_dead_zone: f64,
    pub look_dead_zone: f64,
    /// From 0 to 1.
    pub rumble: f64,
}

impl Default for PadSettings {
    fn default() -> Self {
        Self {
            turn_speed: 480.0,
            pitch_speed: 260.0,
            invert: false,
            swap_sticks: false,
            curve: 2.6,
            acceleration: 0.2,
            slowdown: 0.4,
            move_dead_zone: 0.15,
            look_dead_zone: 0.15,
            rumble: 0.8,
        }
    }
}

/// For each action that is held by default, whether one press starts it and the next ends it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Toggles {
    pub slide: bool,
    pub hook: bool,
    pub throw: bool,
    pub rail: bool,
    pub scores: bool,
}

impl Toggles {
    pub(crate) fn is_toggle(self, action: InputAction) -> bool {
        (self.slide && action == InputAction::Slide)
            || (self.hook && action == InputAction::Hook)
            || (self.throw && action == InputAction::Throw)
            || (self.rail && action == InputAction::Rail)
            || (self.scores && action == InputAction::Scores)
    }
}
