//! A replay's metadata, and the JSON header in which it is stored.

use std::io;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use systemflare_core::{Mutators, PlayerId, Seed, Ticks};
use systemflare_sim::{LevelSet, Mode, World};

use crate::chunk::{ARENA, Chunk, HEAD, MAX_REPLAY_LENGTH, TUNING};

const MAX_ARENA_NAME_CHARS: usize = 40;
/// The end of the year 9999, which every system's clock can hold.
const MAX_TIMESTAMP: u64 = 253_402_300_799;

/// What can be read from a replay without decoding any tick.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplayInfo {
    /// The arena's display name, or how many there are if it has several.
    pub arena: String,
    pub mode: Mode,
    pub mutators: Mutators,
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
    /// For a run of a time trial, when it met each goal, counted from its first tick. Empty for a match.
    pub splits: Vec<Ticks>,
    pub(crate) seed: Seed,
}

impl ReplayInfo {
    /// The finishing time, if it is a run of a time trial.
    pub fn run_time(&self) -> Option<Ticks> {
        self.splits.iter().copied().max()
    }
}

/// The body of the `HEAD` chunk.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReplayHeader {
    arena: String,
    mode: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mutators: Vec<String>,
    /// Seconds since 1970.
    recorded: u64,
    seed: u64,
    owner: Option<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) splits: Vec<u32>,
}

impl ReplayHeader {
    pub(crate) fn of(world: &World, owner: Option<PlayerId>) -> Self {
        Self {
            arena: match &world.levels()[..] {
                [only] => only.arena().name.clone(),
                several => format!("{} arenas", several.len()),
            },
            mode: world.referee().mode().info().name.to_owned(),
            mutators: world.level().tuning().mutators.iter().map(|mutator| mutator.name().to_owned()).collect(),
            recorded: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            seed: world.seed().0,
            owner: owner.map(|id| id.0),
            splits: Vec::new(),
        }
    }

    /// The chunks that come before the ticks.
    pub(crate) fn opening_chunks(&self, levels: &LevelSet) -> io::Result<Vec<Chunk>> {
        let mut chunks = vec![Chunk::new(HEAD, serde_json::to_vec(self)?)];
        chunks.extend(levels.iter().map(|level| Chunk::new(ARENA, level.arena().text())));
        chunks.push(Chunk::new(TUNING, levels.first().tuning().text()));
        Ok(chunks)
    }

    /// Arena and mode, as part of a file's name.
    pub(crate) fn slug(&self) -> String {
        let words = self.arena.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.chain([self.mode.as_str()]).collect::<Vec<_>>().join("-").to_ascii_lowercase()
    }

    /// `None` if the mode is unknown, or a split is impossible.
    pub(crate) fn info(&self, length: Ticks, players: usize, is_truncated: bool) -> Option<ReplayInfo> {
        let split = |&ticks| Some(Ticks(ticks)).filter(|&split| split <= MAX_REPLAY_LENGTH);
        Some(ReplayInfo {
            arena: self.arena.chars().filter(|letter| !letter.is_control()).take(MAX_ARENA_NAME_CHARS).collect(),
            mode: Mode::from_name(&self.mode)?,
            mutators: Mutators::from_known_names(&self.mutators),
            recorded: UNIX_EPOCH + Duration::from_secs(self.recorded.min(MAX_TIMESTAMP)),
            length,
            players,
            owner: self.owner.map(PlayerId).filter(|id| id.index() < players),
            is_truncated,
            splits: self.splits.iter().map(split).collect::<Option<_>>()?,
            seed: Seed(self.seed),
        })
    }
}
