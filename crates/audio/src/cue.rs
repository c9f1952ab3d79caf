//! What the game asks of the synthesiser. It is all plain data.

use systemflare_core::{PlayerId, PropId};

use crate::patch::{Patch, Texture};
use crate::place::{Ears, Place};

/// Who gives way when there are too many sounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Decoration,
    /// A threat, or an answer to the listener.
    Vital,
    /// The listener's heart, which even a stun does not muffle.
    Heart,
}

/// A [`Patch`] to play once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cue {
    pub(crate) patch: &'static Patch,
    pub(crate) place: Place,
    pub(crate) rank: Rank,
    pub(crate) force: f32,
    pub(crate) gain: f32,
    /// What the patch's pitches are multiplied by.
    pub(crate) pitch: f32,
    /// Seconds at full level before it dies away.
    pub(crate) hold: f32,
}

impl Cue {
    /// In the middle of the listener's head.
    pub(crate) fn new(patch: &'static Patch, force: f32) -> Self {
        Self { patch, place: Place::CENTRE, rank: Rank::Vital, force, gain: 1.0, pitch: 1.0, hold: 0.0 }
    }
}

/// What a [`Drone`] belongs to, by which it is known from one tick to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Listener,
    LeftEar,
    RightEar,
    Player(PlayerId),
    Prop(PropId),
}

/// A [`Texture`] to keep playing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Drone {
    pub(crate) texture: &'static Texture,
    pub(crate) owner: Owner,
    pub(crate) place: Place,
    pub(crate) rank: Rank,
    pub(crate) force: f32,
    pub(crate) gain: f32,
    pub(crate) orbit: Option<Orbit>,
}

/// A drone that swells once a revolution.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Orbit {
    /// Turns since the last swell, from 0 to 1.
    pub(crate) phase: f32,
    pub(crate) turns_a_second: f32,
}

impl Drone {
    /// In the middle of the listener's head.
    pub(crate) fn new(texture: &'static Texture, force: f32, gain: f32) -> Self {
        Self { texture, owner: Owner::Listener, place: Place::CENTRE, rank: Rank::Vital, force, gain, orbit: None }
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.owner == other.owner && std::ptr::eq(self.texture, other.texture)
    }
}

/// How things stand. Each replaces the last, so ticks that come in a burst cost the synthesiser nothing.
#[derive(Debug, Default)]
pub(crate) struct Situation {
    pub(crate) ears: Ears,
    pub(crate) drones: Vec<Drone>,
    pub(crate) stunned: bool,
    /// How much of the band should play, from 0 in the menus to 1.
    pub(crate) excitement: f32,
    /// How far the music should make way for something else, from 0 to 1.
    pub(crate) ducking: f32,
}
