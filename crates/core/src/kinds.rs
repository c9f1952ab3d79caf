//! The kinds of body that files can name.

use serde::{Deserialize, Serialize};

/// A player's build. Frames differ in mass and thrust, and share their speed limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Frame {
    /// Quick off the mark.
    Light,
    /// In between.
    #[default]
    Standard,
    /// Slow to start, hard to move.
    Heavy,
}

/// A kind of debris.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PropKind {
    /// A blunt cube.
    Crate,
    /// A long spike, with its tip toward its own -Z.
    Shard,
    /// A rail-shard in flight. Once spent, it is a shard.
    #[serde(skip_deserializing)]
    Rail,
}
