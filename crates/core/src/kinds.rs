//! The kinds of thing that files can name.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A player's build. Frames differ in mass, thrust, reel and dash recharge, and share their speed limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyClass {
    /// Quick off the mark.
    Light,
    /// The strongest reel.
    #[default]
    Standard,
    /// Slow to start, hard to move.
    Heavy,
}

impl FromStr for BodyClass {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_lowercase().as_str() {
            "light" => Ok(Self::Light),
            "standard" => Ok(Self::Standard),
            "heavy" => Ok(Self::Heavy),
            _ => Err("expected `light`, `standard` or `heavy`"),
        }
    }
}

/// A kind of debris.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PropKind {
    /// A blunt cube.
    Crate,
    /// A long spike, with its tip toward its own -Z.
    Shard,
    /// A rail-shard in flight. Once spent, it is a shard.
    #[serde(skip_deserializing)]
    Rail,
}

/// One of the two sides in a team match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// Its half of the arena is toward +Z.
    Dawn,
    /// Its half is toward -Z.
    Dusk,
}

impl Team {
    /// Both, in the order that players are dealt to them.
    pub const BOTH: [Self; 2] = [Self::Dawn, Self::Dusk];

    /// The opposing one.
    #[must_use]
    pub fn opponent(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}
