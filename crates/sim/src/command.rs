//! The one way to drive a player, whoever is driving.

use serde::{Deserialize, Serialize};
use systemflare_core::{Aim, Vec3};

/// Something that a command can hold down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Jump.
    Jump,
    /// Slide, for as long as it is held.
    Slide,
    /// Dash.
    Dash,
    /// Run harder, for as long as it is held.
    Afterburner,
    /// Fire the hook, and keep the rope for as long as it is held.
    Hook,
    /// Wind up debris, and throw it on release.
    Primary,
    /// Charge the rail-shard, and fire it on release.
    Secondary,
    /// Catch or pick up a prop.
    Catch,
    /// Brake to charge a burst.
    Turbo,
    /// Says that this tick's turn came from the pad's quick-turn, and not from aiming.
    QuickTurn,
    /// Says that this tick's releases were forced, as by a loss of focus, and must fire nothing.
    Cancel,
}

impl Action {
    /// Every action.
    pub const ALL: &[Self] = {
        use Action::*;
        &[Jump, Slide, Dash, Afterburner, Hook, Primary, Secondary, Catch, Turbo, QuickTurn, Cancel]
    };
}

/// A set of [`Action`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionSet(u16);

impl ActionSet {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `action` is in the set.
    pub fn contains(self, action: Action) -> bool {
        self.0 & 1 << action as u16 != 0
    }

    /// The set with `action` in it, or out of it.
    #[must_use]
    pub fn set(self, action: Action, held: bool) -> Self {
        Self(self.0 & !(1 << action as u16) | u16::from(held) << action as u16)
    }

    /// Each action in the set.
    pub(crate) fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.iter().copied().filter(move |action| self.contains(*action))
    }
}

impl FromIterator<Action> for ActionSet {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        actions.into_iter().fold(Self::NONE, |set, action| set.set(action, true))
    }
}

/// What one player does on one tick. It is quantised, so that it survives a file or the network unchanged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Yaw and pitch, in hundredths of a degree.
    aim: [i16; 2],
    /// Right and forward, in hundredths.
    movement: [i8; 2],
    held: ActionSet,
}

impl Command {
    /// `movement` is right and forward, and is clamped to length 1.
    pub fn new(aim: Aim, movement: [f64; 2], held: ActionSet) -> Self {
        let [right, forward] = movement;
        let length = (right * right + forward * forward).sqrt().max(1.0);
        Self {
            aim: [aim.yaw(), aim.pitch()].map(|degrees| (degrees * 100.0).round() as i16),
            // Away from zero, so that a full tilt in any direction is never short of length 1.
            movement: movement.map(|part| ((part / length * 100.0).abs() - 1e-6).ceil().copysign(part) as i8),
            held,
        }
    }

    /// Looks along `aim`, and lets go of everything without firing it.
    pub fn idle(aim: Aim) -> Self {
        Self::new(aim, [0.0; 2], ActionSet::NONE.set(Action::Cancel, true))
    }

    /// The same aim and move, with other buttons.
    #[must_use]
    pub fn with_held(self, held: ActionSet) -> Self {
        Self { held, ..self }
    }

    /// The same move and buttons, with another aim.
    #[must_use]
    pub(crate) fn with_aim(self, aim: Aim) -> Self {
        Self { aim: Self::idle(aim).aim, ..self }
    }

    /// Where the player looks.
    pub fn aim(&self) -> Aim {
        let [yaw, pitch] = self.aim.map(|hundredths| f64::from(hundredths) / 100.0);
        Aim::new(yaw, pitch)
    }

    /// Where the player wants to go: level, and at most 1 long.
    pub fn wish_dir(&self) -> Vec3 {
        let [right, forward] = self.movement.map(|hundredths| f64::from(hundredths) / 100.0);
        (self.aim().right() * right + self.aim().forward() * forward).cap_magnitude(1.0)
    }

    /// What is held down.
    pub fn held(&self) -> ActionSet {
        self.held
    }
}
