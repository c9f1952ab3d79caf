//! A replay's metadata, and the JSON header in which it is stored.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use systemflare_core::{PlayerId, Seed, Ticks};
use systemflare_sim::{Mode, World};

const MAX_ARENA_NAME_CHARS: usize = 40;
/// The end of the year 9999, which every system's clock can hold.
const MAX_TIMESTAMP: u64 = 253_402_300_799;

/// What can be read from a replay without decoding any tick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplayInfo {
    /// The arena's display name.
    pub arena: String,
    pub mode: Mode,
    /// When the recording began.
    pub recorded: SystemTime,
    /// At least one tick.
    pub length: Ticks,
    /// The number of player slots, which is at least one.
    pub players: usize,
    /// Who recorded it, if a player did.
    pub owner: Option<PlayerId>,
    /// Whether the file lacks its end chunk, as after a crash. It plays up to where it stops.
    pub is_truncated: bool,
    pub(crate) seed: Seed,
}

/// The body of the `HEAD` chunk.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReplayHeader {
    arena: String,
    mode: String,
    /// Seconds since 1970.
    recorded: u64,
    seed: u64,
    owner: Option<u16>,
}

impl ReplayHeader {
    pub(crate) fn of(world: &World, owner: Option<PlayerId>) -> Self {
        Self {
            arena: world.level().arena().name.clone(),
            mode: world.referee().mode().info().name.to_owned(),
            recorded: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            seed: world.seed().0,
            owner: owner.map(|id| id.0),
        }
    }

    /// Arena and mode, as part of a file's name.
    pub(crate) fn slug(&self) -> String {
        let words = self.arena.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.chain([self.mode.as_str()]).collect::<Vec<_>>().join("-").to_ascii_lowercase()
    }

    /// `None` if the mode is unknown.
    pub(crate) fn info(&self, length: Ticks, players: usize, is_truncated: bool) -> Option<ReplayInfo> {
        Some(ReplayInfo {
            arena: self.arena.chars().filter(|letter| !letter.is_control()).take(MAX_ARENA_NAME_CHARS).collect(),
            mode: Mode::from_name(&self.mode)?,
            recorded: UNIX_EPOCH + Duration::from_secs(self.recorded.min(MAX_TIMESTAMP)),
            length,
            players,
            owner: self.owner.map(PlayerId).filter(|id| id.index() < players),
            is_truncated,
            seed: Seed(self.seed),
        })
    }
}
