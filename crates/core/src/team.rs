//! The two teams of a team match.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// Spawns in the +Z half of the arena.
    Dawn,
    /// Spawns in the -Z half.
    Dusk,
}

impl Team {
    /// In the order in which new players are assigned to them.
    pub const BOTH: [Self; 2] = [Self::Dawn, Self::Dusk];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dawn => "Dawn",
            Self::Dusk => "Dusk",
        }
    }

    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Dawn => Self::Dusk,
            Self::Dusk => Self::Dawn,
        }
    }
}
