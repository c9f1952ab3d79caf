//! What happened on a tick.

use serde::Serialize;
use systemflare_core::{PlayerId, PropId};
use systemflare_physics::Move;

/// Something that happened on a tick. It serialises as it appears in a trace.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// `player` took off in a jump.
    Jump { player: PlayerId },
    /// `player` met a floor, at `speed` along its normal.
    Land { player: PlayerId, speed: f64 },
    /// `player` met a wall or a ceiling, at `speed` along its normal.
    Bump { player: PlayerId, speed: f64 },
    /// `player` was moved up a step by `rise`, or down one, in no time.
    Step { player: PlayerId, rise: f64 },
    /// `player` dashed.
    Dash { player: PlayerId },
    /// `player` asked for a dash with no charge.
    DashRefused { player: PlayerId },
    /// `player` went low into a slide.
    Slide { player: PlayerId },
    /// `player`'s hook caught at `anchor`.
    Hook { player: PlayerId, anchor: [f64; 3] },
    /// `player`'s hook found nothing in range.
    HookMiss { player: PlayerId },
    /// `player`'s rope let go.
    Unhook { player: PlayerId },
    /// `player` ran into `prop`, and added `speed` to it.
    Kick { player: PlayerId, prop: PropId, speed: f64 },
    /// `player` died.
    Death { player: PlayerId },
    /// `player` came back at a spawn.
    Respawn { player: PlayerId },
}

impl Event {
    pub(crate) fn of_move(player: PlayerId, done: Move) -> Self {
        match done {
            Move::Jumped => Self::Jump { player },
            Move::Landed { speed } => Self::Land { player, speed },
            Move::Bumped { speed } => Self::Bump { player, speed },
            Move::Stepped { rise } => Self::Step { player, rise },
            Move::Dashed => Self::Dash { player },
            Move::DashRefused => Self::DashRefused { player },
            Move::Slid => Self::Slide { player },
            Move::Hooked { anchor } => Self::Hook { player, anchor: anchor.into() },
            Move::HookMissed => Self::HookMiss { player },
            Move::Unhooked => Self::Unhook { player },
        }
    }

    /// The player that it happened to.
    pub fn player(&self) -> PlayerId {
        match *self {
            Self::Jump { player }
            | Self::Land { player, .. }
            | Self::Bump { player, .. }
            | Self::Step { player, .. }
            | Self::Dash { player }
            | Self::DashRefused { player }
            | Self::Slide { player }
            | Self::Hook { player, .. }
            | Self::HookMiss { player }
            | Self::Unhook { player }
            | Self::Kick { player, .. }
            | Self::Death { player }
            | Self::Respawn { player } => player,
        }
    }
}
