//! A course's authored route: the waypoints and actions that the route bot follows.

use serde::Deserialize;
use systemflare_core::Vec3;

#[derive(Debug, Clone, Copy)]
pub(crate) struct RouteLeg {
    pub(crate) action: LegAction,
    /// The file's `to`. The leg lasts until it is passed.
    pub(crate) waypoint: Option<Vec3>,
    /// The file's `at`.
    pub(crate) aim_point: Option<Vec3>,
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
        )
    }

    pub(crate) fn needs_at(self) -> bool {
        matches!(self, Self::Swing | Self::Reel | Self::Rail | Self::Fetch | Self::Throw | Self::Whip | Self::Reroute)
    }
}
