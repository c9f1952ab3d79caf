//! The things besides attacks that a feat can ask for, and how each is recognised.

use serde::Deserialize;
use systemflare_arena::Arena;
use systemflare_sim::{Event, Player, PlayerState, SurvivalEvent, Tether, Trick};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stunt {
    Dash,
    Slide,
    /// Hooking the arena.
    Swing,
    BoostJump,
    Turbo,
    SpeedLine,
    Disarm,
    /// A re-route is one too.
    Catch,
    Pad,
    Portal,
    Revive,
}

impl Stunt {
    /// Whether `event` is `player` starting it.
    pub(crate) fn is_started_by(self, event: &Event, player: &Player) -> bool {
        let is_own = event.player() == Some(player.id());
        // A body that is knocked onto a pad or through a portal has done nothing.
        let is_willed = is_own && player.is_standing();
        match self {
            Self::Dash => is_own && matches!(event, Event::Dash { .. }),
            Self::Slide => is_own && matches!(event, Event::Slide { .. }),
            Self::Swing => is_own && matches!(event, Event::Hook { .. }) && self.is_held_by(player),
            Self::BoostJump => is_own && matches!(event, Event::Trick { kind: Trick::BoostJump, .. }),
            Self::Turbo => is_own && matches!(event, Event::Turbo { .. }),
            Self::SpeedLine => is_own && matches!(event, Event::Trick { kind: Trick::Line, .. }),
            Self::Disarm => is_own && matches!(event, Event::Trick { kind: Trick::Disarm, .. }),
            Self::Catch => is_own && matches!(event, Event::Catch { .. }),
            Self::Pad => is_willed && matches!(event, Event::Launch { .. }),
            Self::Portal => is_willed && matches!(event, Event::Teleport { .. }),
            Self::Revive => {
                matches!(*event, Event::Survival(SurvivalEvent::Revive { by, .. }) if by == Some(player.id()))
            }
        }
    }

    /// Whether it is one that lasts, and `player` is in the middle of it.
    pub(crate) fn is_held_by(self, player: &Player) -> bool {
        match self {
            Self::Slide => player.state() == PlayerState::Slide,
            Self::Swing => matches!(player.tether(), Some(Tether::World(_))),
            Self::SpeedLine => player.state() == PlayerState::Line,
            Self::Turbo => player.body().turbo_left().is_running(),
            Self::Dash | Self::BoostJump | Self::Disarm | Self::Catch | Self::Pad | Self::Portal | Self::Revive => {
                false
            }
        }
    }

    /// What it needs that `arena` does not have.
    pub(crate) fn missing_from(self, arena: &Arena) -> Option<&'static str> {
        match self {
            Self::SpeedLine => arena.lines.is_empty().then_some("speed line"),
            Self::Disarm => arena.traps.is_empty().then_some("trap"),
            Self::Pad => arena.pads.is_empty().then_some("launch pad"),
            Self::Portal => arena.portals.is_empty().then_some("portal"),
            Self::Dash | Self::Slide | Self::Swing | Self::BoostJump | Self::Turbo | Self::Catch | Self::Revive => None,
        }
    }

    /// The verb and the noun of a request for it, as in "Disarm" and "trap". The noun takes an `s`.
    pub(crate) fn request(self) -> (&'static str, &'static str) {
        match self {
            Self::Dash => ("Use", "dash charge"),
            Self::Slide => ("Make", "slide"),
            Self::Swing => ("Make", "swing"),
            Self::BoostJump => ("Make", "boost jump"),
            Self::Turbo => ("Fire", "turbo"),
            Self::SpeedLine => ("Ride", "speed line"),
            Self::Disarm => ("Disarm", "trap"),
            Self::Catch => ("Catch", "throw"),
            Self::Pad => ("Take", "launch pad"),
            Self::Portal => ("Go through", "portal"),
            Self::Revive => ("Revive", "friend"),
        }
    }

    /// As it follows "within 3 s of a".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Dash => "dash",
            Self::Disarm => "disarm",
            Self::Catch => "catch",
            Self::Revive => "revive",
            Self::Slide | Self::Swing | Self::BoostJump | Self::Turbo | Self::SpeedLine | Self::Pad | Self::Portal => {
                self.request().1
            }
        }
    }
}
