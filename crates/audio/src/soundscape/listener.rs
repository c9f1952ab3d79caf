//! Who hears a tick, and how much of it.

use systemflare_core::{Aim, PlayerId, Vec3};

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
}

impl From<PlayerId> for AudioListener {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}
