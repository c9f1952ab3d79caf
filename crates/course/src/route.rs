//! The way through a course, as its author wrote it down for the pacemaker.

use serde::Deserialize;
use systemflare_core::Vec3;

/// One step of a route.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RouteLeg {
    pub(crate) mode: TravelMode,
    /// Where to go meanwhile. The leg lasts until this is passed.
    pub(crate) to: Option<Vec3>,
    /// What to aim at.
    pub(crate) at: Option<Vec3>,
    /// Where it starts in its file, in bytes.
    pub(crate) offset: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TravelMode {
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

impl TravelMode {
    pub(crate) fn needs_to(self) -> bool {
        !self.needs_at() && !matches!(self, Self::Catch | Self::Tether | Self::Fight)
            || matches!(self, Self::Swing | Self::Reel)
    }

    pub(crate) fn needs_at(self) -> bool {
        matches!(self, Self::Swing | Self::Reel | Self::Rail | Self::Fetch | Self::Throw | Self::Whip | Self::Reroute)
    }
}
