//! The user command: one player's input for one tick, whether from a device, a bot, a script or the network.

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use systemflare_core::{Aim, Vec3};

/// A button of a [`Command`]. The variant's index is its bit in an [`ActionSet`], so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Jump,
    /// Slide, for as long as it is held.
    Slide,
    Dash,
    /// Sprint, for as long as it is held.
    Afterburner,
    /// Fire the hook, and keep the rope for as long as it is held.
    Hook,
    /// Wind up a prop, and throw it on release.
    Primary,
    /// Charge the rail-shard, and fire it on release.
    Secondary,
    /// Catch or pick up a prop.
    Catch,
    /// Brake to charge a burst.
    Turbo,
    /// A flag: this tick's turn came from the pad's quick-turn, so it builds no swing.
    QuickTurn,
    /// A flag: this tick's releases were forced, as by a loss of focus, and must fire nothing.
    Cancel,
}

impl Action {
    pub const ALL: &[Self] = Self::VARIANTS;
}

/// A bit set of [`Action`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionSet(u16);

impl ActionSet {
    pub const NONE: Self = Self(0);

    pub fn contains(self, action: Action) -> bool {
        self.0 & 1 << action as u16 != 0
    }

    /// The set with `action` in it, or out of it.
    #[must_use]
    pub fn set(self, action: Action, held: bool) -> Self {
        Self(self.0 & !(1 << action as u16) | u16::from(held) << action as u16)
    }

    /// The set difference.
    pub(crate) fn without(self, other: Self) -> Self {
        Action::ALL.iter().copied().filter(|&action| self.contains(action) && !other.contains(action)).collect()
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
            // Away from zero, so that a stick at its limit is never short of length 1.
            movement: movement.map(|part| ((part / length * 100.0).abs() - 1e-6).ceil().copysign(part) as i8),
            held,
        }
    }

    /// Looks along `aim`, and releases every button without firing it.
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

    /// The same command, turned left by `hundredths` of a degree.
    #[must_use]
    pub(crate) fn turned(self, hundredths: i32) -> Self {
        if hundredths == 0 {
            return self;
        }
        Self { aim: [Self::wrap_yaw(i32::from(self.aim[0]) + hundredths), self.aim[1]], ..self }
    }

    /// Wraps hundredths of a degree as [`Aim`] wraps its yaw.
    pub(crate) fn wrap_yaw(hundredths: i32) -> i16 {
        (18_000 - (18_000 - hundredths).rem_euclid(36_000)) as i16
    }

    pub fn aim(&self) -> Aim {
        let [yaw, pitch] = self.aim.map(|hundredths| f64::from(hundredths) / 100.0);
        Aim::new(yaw, pitch)
    }

    /// The desired movement in world space: horizontal, and at most 1 long.
    pub fn wish_dir(&self) -> Vec3 {
        let [right, forward] = self.movement.map(|hundredths| f64::from(hundredths) / 100.0);
        (self.aim().right() * right + self.aim().forward() * forward).cap_magnitude(1.0)
    }

    pub fn held(&self) -> ActionSet {
        self.held
    }
}
