//! The input to one tick of movement: the player's command, and what the rest of the simulation does to the body.

use systemflare_core::math::direction;
use systemflare_core::{Aim, Vec3};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct MoveInput {
    pub aim: Aim,
    /// The desired direction of movement in world space: horizontal, and at most 1 long.
    pub wish_dir: Vec3,
    pub jump: ButtonState,
    pub slide: ButtonState,
    pub dash: ButtonState,
    pub turbo: ButtonState,
    /// Whether the turbo gauge is full, so that a press of `turbo` fires without charging.
    pub instant_turbo: bool,
    pub afterburner: bool,
    /// Whether a jump that starts now, or has just started, becomes a boost jump.
    pub boost: bool,
    /// The speed that flow adds to the run limit.
    pub run_bonus: f64,
    /// Discards a buffered jump and a turbo's charge, as after a pause.
    pub cancel: bool,
    /// The acceleration from another player's tether.
    pub tether_pull: Vec3,
    pub traction: Traction,
}

impl MoveInput {
    /// Whether something other than the player is moving the body.
    pub(super) fn is_dragged(&self) -> bool {
        self.traction != Traction::Firm || self.tether_pull != Vec3::zeros()
    }

    /// The direction that a dash would take: the wish direction, or else forward.
    pub fn dash_direction(&self) -> Vec3 {
        direction(self.wish_dir).unwrap_or_else(|| self.aim.forward())
    }
}

/// A button's state on one tick.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ButtonState {
    #[default]
    Up,
    /// Went down on this tick.
    Pressed,
    /// Down since an earlier tick.
    Held,
}

/// How much control a player has over their movement. It selects the ground friction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Traction {
    /// Full control.
    #[default]
    Firm,
    /// Pushed backward by catching a fast prop.
    Skidding,
    /// Stunned.
    Limp,
    /// Stunned, and whipped or thrown on another player's tether.
    Flung,
}
