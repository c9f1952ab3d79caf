//! Typed ids for players, props and barriers, and a bit set of players. Ids count from 0.

use serde::{Deserialize, Serialize};

/// A player's slot. It is reused after they leave.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    /// The index into a list of players or commands.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Ids rise in order of creation, and are never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PropId(pub u32);

/// A breakable wall of the arena.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BarrierId(pub u8);

impl BarrierId {
    /// An arena has at most this many.
    pub const MAX_COUNT: usize = 128;

    /// The index into a list of barriers.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A bit set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSet(u64);

impl PlayerSet {
    /// A world has at most this many players.
    pub const CAPACITY: usize = 64;

    pub fn contains(self, player: PlayerId) -> bool {
        self.0 >> player.0 & 1 == 1
    }

    /// Inserts or removes `player`.
    pub fn set(&mut self, player: PlayerId, member: bool) {
        self.0 = self.0 & !(1 << player.0) | u64::from(member) << player.0;
    }
}
