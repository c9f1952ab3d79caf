//! How the player likes their devices to answer.

use crate::{Bindings, InputAction};

/// Everything about the controls that a player can change.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputSettings {
    /// Which control does what.
    pub bindings: Bindings,
    /// The mouse.
    pub mouse: MouseSettings,
    /// The sticks and motors.
    pub pad: PadSettings,
    /// What stays on from one press to the next.
    pub toggles: Toggles,
}

/// How the mouse turns the view.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MouseSettings {
    /// Degrees for each count.
    pub sensitivity: f64,
    /// Counts in an inch. It changes only what [`Self::centimetres_per_turn`] says.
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

/// How the sticks move and turn the player.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PadSettings {
    /// Degrees a second at full tilt. The default is a full flick in a quarter of a second.
    pub turn_speed: f64,
    /// The same, up and down.
    pub pitch_speed: f64,
    /// Whether pushing forward looks down.
    pub invert: bool,
    /// Whether the left stick looks and the right one moves.
    pub swap_sticks: bool,
    /// The power that tilt is raised to; higher is finer near the middle.
    pub curve: f64,
    /// The share of turning speed that is gained by holding the stick at its edge.
    pub acceleration: f64,
    /// The share of turning speed that is lost with an enemy under the crosshair.
    pub slowdown: f64,
    /// The share of the moving stick's reach, in any direction, that does nothing.
    pub move_dead_zone: f64,
    /// The same for the looking stick.
    pub look_dead_zone: f64,
    /// The motors' strength, from 0 to 1.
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

/// For each function that is held by default, whether one press starts it and the next ends it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its function")]
pub struct Toggles {
    pub slide: bool,
    pub hook: bool,
    pub throw: bool,
    pub rail: bool,
    pub scores: bool,
}

impl Toggles {
    pub(crate) fn is_toggle(self, function: InputAction) -> bool {
        match function {
            InputAction::Slide => self.slide,
            InputAction::Hook => self.hook,
            InputAction::Throw => self.throw,
            InputAction::Rail => self.rail,
            InputAction::Scores => self.scores,
            _ => false,
        }
    }
}
