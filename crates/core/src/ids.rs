//! Names for things in the world. Ids count from 0 and are never reused.

use serde::Serialize;

/// One player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct PlayerId(pub u16);

impl PlayerId {
    /// The player's place in a list of players or commands.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// One prop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct PropId(pub u32);
