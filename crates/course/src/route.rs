//! A course's authored routes: the waypoints and actions that the route bot follows.

use serde::Deserialize;
use systemflare_core::Vec3;

/// Which of a course's routes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RouteKind {
    /// The file's `route`, which ghosts and maps show.
    #[default]
    Obvious,
    /// The file's `shortcut`, which sets the time for Flare and is never shown.
    Shortcut,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct RouteLeg {
    pub(crate) action: LegAction,
    /// The file's `to`. The leg lasts until it is passed.
    pub(crate) waypoint: Option<Vec3>,
    /// The file's `at`.
    pub(crate) aim_point: Option<Vec3>,
    /// The file's `shoot`: a rail shot that is lined up from this leg on, and holds no leg up.
    pub(crate) shot: Option<Vec3>,
    /// Its byte offset in the course file, for error messages.
    pub(crate) offset: usize,
}

/// A leg's `do`. `docs/courses.md` describes each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LegAction {
    /// Dashing and sliding.
    #[default]
    Rush,
    Run,
    /// Sliding, with the dashes saved.
    Coast,
    Jump,
    Boost,
    Turbo,
    Ride,
    Disarm,
    Swing,
    /// Rushing, with the hook on the road ahead.
    Reel,
    Rail,
    Fetch,
    Throw,
    Whip,
    Catch,
    Reroute,
    Tether,
    Fight,
    /// One dash, on the ground or in the air, and then coasting.
    Dash,
    /// Holding a rope until the waypoint is passed.
    Hook,
    Stomp,
    /// Rushing until a pad launches the player.
    Pad,
    /// Rushing until the player comes out of a portal.
    Portal,
}

impl LegAction {
    pub(crate) fn needs_to(self) -> bool {
        !matches!(
            self,
            Self::Rail
                | Self::Fetch
                | Self::Throw
                | Self::Whip
                | Self::Reroute
                | Self::Catch
                | Self::Tether
                | Self::Fight
                | Self::Stomp
        )
    }

    /// Whether `to` is a thing to touch. The leg then ends when that takes effect, and not when `to` is passed.
    pub(crate) fn ends_on_touch(self) -> bool {
        matches!(self, Self::Pad | Self::Portal)
    }

    pub(crate) fn may_dash(self) -> bool {
        matches!(
            self,
            Self::Rush | Self::Reel | Self::Swing | Self::Rail | Self::Hook | Self::Stomp | Self::Pad | Self::Portal
        )
    }

    pub(crate) fn needs_at(self) -> bool {
        matches!(
            self,
            Self::Swing
                | Self::Reel
                | Self::Rail
                | Self::Fetch
                | Self::Throw
                | Self::Whip
                | Self::Reroute
                | Self::Hook
                | Self::Stomp
        )
    }
}
