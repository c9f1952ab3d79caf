//! Names for things in the world. Ids count from 0.

use serde::{Deserialize, Serialize};

/// One player. When they leave, the next to join may be given the same id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    /// The player's place in a list of players or commands.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One prop. Its id is never used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PropId(pub u32);

/// One breakable barrier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BarrierId(pub u8);

impl BarrierId {
    /// An arena has at most this many.
    pub const MAX_COUNT: usize = 128;

    /// The barrier's place in a list of barriers.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Some players.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSet(u64);

impl PlayerSet {
    /// A world has at most this many players.
    pub const CAPACITY: usize = 64;

    /// Whether `player` is one of them.
    pub fn contains(self, player: PlayerId) -> bool {
        self.0 >> player.0 & 1 == 1
    }

    /// Puts `player` in, or takes them out.
    pub fn set(&mut self, player: PlayerId, member: bool) {
        self.0 = self.0 & !(1 << player.0) | u64::from(member) << player.0;
    }
}
