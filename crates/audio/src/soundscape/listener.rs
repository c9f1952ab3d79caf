//! Who hears a tick, and how much of it.

use systemflare_core::{Aim, PlayerId, Vec3};

use crate::spatial::MAX_LISTENERS;

/// Where the world is heard from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AudioListener {
    Player(PlayerId),
    /// A free camera, at this position and looking this way.
    Camera(Vec3, Aim),
    /// A moment that is played back, as `player` heard it. At a `speed` under 1 it is slower and lower. It has no
    /// stingers or callouts, and is no part of any streak.
    Playback {
        player: PlayerId,
        speed: f64,
    },
    /// A live tick while something else is on screen. Only its stingers, callouts and the names of kills are heard,
    /// as this player or a spectator would hear them.
    MatchOnly(Option<PlayerId>),
    /// One of several, from [`Self::in_view`].
    Split(SplitListener),
}

/// The listener of one view of split-screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SplitListener {
    pub(super) view: usize,
    pub(super) views: usize,
    pub(super) ears: Ears,
    pub(super) hears: Hears,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Ears {
    Player(PlayerId),
    Camera(Vec3, Aim),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Hears {
    Everything,
    /// At this speed.
    Playback(f64),
    MatchOnly,
}

impl AudioListener {
    /// This listener as that of one view out of several. Play each tick once for every view, in their order. A
    /// playback in one view is not heard, since it would be taken for the match.
    #[must_use]
    pub fn in_view(self, view: usize, views: usize) -> Self {
        let views = views.min(MAX_LISTENERS);
        if views > 1 { Self::Split(SplitListener { view: view.min(views - 1), views, ..self.parts() }) } else { self }
    }

    /// Whether it is the first to hear a live tick, which is so of one listener for each.
    pub fn is_live_tick(self) -> bool {
        let SplitListener { view, hears, .. } = self.parts();
        view == 0 && !matches!(hears, Hears::Playback(_))
    }

    pub(super) fn parts(self) -> SplitListener {
        let (ears, hears) = match self {
            Self::Player(id) => (Ears::Player(id), Hears::Everything),
            Self::Camera(position, aim) => (Ears::Camera(position, aim), Hears::Everything),
            Self::Playback { player, speed } => (Ears::Player(player), Hears::Playback(speed)),
            Self::MatchOnly(Some(id)) => (Ears::Player(id), Hears::MatchOnly),
            Self::MatchOnly(None) => (Ears::Camera(Vec3::zeros(), Aim::default()), Hears::MatchOnly),
            Self::Split(listener) => return listener,
        };
        SplitListener { view: 0, views: 1, ears, hears }
    }
}

impl From<PlayerId> for AudioListener {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}
