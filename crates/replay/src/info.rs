//! What a replay says of itself.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use systemflare_core::{PlayerId, Seed, Ticks};
use systemflare_sim::{Mode, World};

const MODES: [(Mode, &str); 5] = [
    (Mode::Scenario, "scenario"),
    (Mode::Roam, "roam"),
    (Mode::Deathmatch, "deathmatch"),
    (Mode::Teams, "teams"),
    (Mode::Core, "core"),
];
const MAX_ARENA_NAME_CHARS: usize = 40;
/// The end of the year 9999, which every system's clock can hold.
const MAX_TIMESTAMP: u64 = 253_402_300_799;

/// What is known of a replay without playing it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplayInfo {
    /// The arena's name, as players see it.
    pub arena: String,
    /// The kind of game.
    pub mode: Mode,
    /// When the recording began.
    pub recorded: SystemTime,
    /// How many ticks it holds, which is at least one.
    pub length: Ticks,
    /// How many places for players it has, which is at least one.
    pub players: usize,
    /// Who recorded it, if a player did.
    pub owner: Option<PlayerId>,
    /// Whether it stops without its proper end, as after a crash. It plays up to there.
    pub is_truncated: bool,
    pub(crate) seed: Seed,
}

/// The JSON in the first chunk.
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
        let mode = MODES.iter().find(|(mode, _)| *mode == world.referee().mode()).unwrap_or(&MODES[0]);
        Self {
            arena: world.level().arena().name.clone(),
            mode: mode.1.to_owned(),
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

    pub(crate) fn info(&self, length: Ticks, players: usize, is_cut: bool) -> Option<ReplayInfo> {
        Some(ReplayInfo {
            arena: self.arena.chars().filter(|letter| !letter.is_control()).take(MAX_ARENA_NAME_CHARS).collect(),
            mode: MODES.iter().find(|(_, name)| *name == self.mode)?.0,
            recorded: UNIX_EPOCH + Duration::from_secs(self.recorded.min(MAX_TIMESTAMP)),
            length,
            players,
            owner: self.owner.map(PlayerId).filter(|id| id.index() < players),
            is_truncated: is_cut,
            seed: Seed(self.seed),
        })
    }
}
