//! A server's game settings: mode, map rotation, bots, password and player limit.

use std::sync::Arc;

use systemflare_core::{Seed, Skill, TICK_RATE, Ticks};
use systemflare_sim::{Level, Mode};

/// The most players in a match, humans and bots together.
pub(crate) const MAX_PLAYERS: usize = 16;
/// Long enough for a client to play the match's ending, and then show the scores for several seconds.
pub(crate) const INTERMISSION: Ticks = Ticks(25 * TICK_RATE);

#[derive(Debug, Clone)]
pub struct ServerRules {
    /// Shown in server lists.
    pub name: String,
    pub password: Option<String>,
    pub mode: Mode,
    /// The map rotation. It must not be empty.
    pub rotation: Vec<Arc<Level>>,
    /// How many humans may play at once, up to 16.
    pub max_players: usize,
    /// A target for humans and bots together: bots are added until the match has this many players.
    pub bots: usize,
    /// Difficulty levels, assigned to the bots round-robin.
    pub skills: Vec<Skill>,
    /// The first match's seed. Each later match increments it.
    pub seed: Seed,
    /// The time from the end of one match to the start of the next.
    pub intermission: Ticks,
}

impl ServerRules {
    /// A deathmatch on one level, with no password and no bots.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self {
            name: "SystemFlare".to_owned(),
            password: None,
            mode: Mode::Deathmatch,
            rotation: vec![level.into()],
            max_players: MAX_PLAYERS,
            bots: 0,
            skills: Vec::new(),
            seed: Seed::default(),
            intermission: INTERMISSION,
        }
    }
}
