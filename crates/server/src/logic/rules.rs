//! A server's game settings: mode, mutators, map rotation, warm-up, ballot, bots, password and player limit.

use std::sync::Arc;

use systemflare_arena::Arena;
use systemflare_core::{Mutator, Mutators, Seed, Skill, TICK_RATE, Ticks, Tuning};
use systemflare_net::PlayerKey;
use systemflare_sim::{Level, Mode};

/// The most players in a match, humans and bots together.
pub(crate) const MAX_PLAYERS: usize = 16;
/// Long enough for a client to play the match's ending, and then show the scores and the ballot for several seconds.
pub(crate) const INTERMISSION: Ticks = Ticks(25 * TICK_RATE);
/// How long a dedicated server's warm-up lasts at most, unless its operator says otherwise.
pub const WARM_UP: Ticks = Ticks(30 * TICK_RATE);

#[derive(Debug, Clone)]
pub struct ServerRules {
    /// Shown in server lists.
    pub name: String,
    pub password: Option<String>,
    /// What is played when nobody votes.
    pub mode: Mode,
    /// Likewise.
    pub mutators: Mutators,
    /// The map rotation, without the mutators. It must not be empty.
    pub rotation: Vec<Arc<Level>>,
    /// What a duel goes through, a new one each round, of which the first eight count. With none, it stays in the
    /// rotation's arena.
    pub duel_arenas: Vec<Arena>,
    pub warm_up: WarmUp,
    /// On the ballot after the rotation's own arenas, in turns, unless they are too small for those who are playing.
    /// They are played with the tuning of its first level.
    pub vote_arenas: Vec<Arena>,
    /// On the ballot after `mode`. One that has no end is left off, since no vote would follow it.
    pub vote_modes: Vec<Mode>,
    /// Those that a vote can turn on or off for a match.
    pub vote_mutators: Mutators,
    /// How many humans may play at once, up to 16.
    pub max_players: usize,
    /// A target for humans and bots together: bots are added until the match has this many players, or
    /// as many as can play its mode at once.
    pub bots: usize,
    /// Difficulty levels, assigned to the bots round-robin.
    pub skills: Vec<Skill>,
    /// The first match's seed. Each later match increments it.
    pub seed: Seed,
    /// The time from the end of one match to the start of the next.
    pub intermission: Ticks,
}

impl ServerRules {
    /// A deathmatch on one level, with no password, no warm-up and no bots.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        Self {
            name: "SystemFlare".to_owned(),
            password: None,
            mode: Mode::Deathmatch,
            mutators: Mutators::NONE,
            rotation: vec![level.into()],
            duel_arenas: Vec::new(),
            warm_up: WarmUp::Off,
            vote_arenas: Vec::new(),
            vote_modes: Mode::PLAYABLE.into_iter().filter(|mode| mode.info().has_limits).collect(),
            vote_mutators: Mutator::all().collect(),
            max_players: MAX_PLAYERS,
            bots: 0,
            skills: Vec::new(),
            seed: Seed::default(),
            intermission: INTERMISSION,
        }
    }

    /// How many players the match has with this many humans in it.
    pub(super) fn match_size(&self, humans: usize) -> usize {
        self.bots.min(self.max_players).max(humans)
    }

    /// How many of this many humans fit on one team, if the teams are to stay within one player of each other.
    pub(super) fn team_capacity(&self, humans: usize) -> usize {
        self.match_size(humans).div_ceil(2)
    }
}

/// What ends a warm-up, besides everybody being ready and the host's command. A mode with no clock never has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WarmUp {
    /// There is none: the match starts when somebody comes.
    Off,
    /// This long after somebody comes, so that an idle player cannot hold it up.
    Timed(Ticks),
    /// Nothing else. `host` is the key that the host's own game connects with.
    Hosted { host: Option<PlayerKey> },
}

/// What a host may change without rehosting. `None` leaves a setting as it is.
#[derive(Debug, Clone, Default)]
pub struct SetupChange {
    pub level: Option<Arc<Level>>,
    pub mode: Option<Mode>,
    pub mutators: Option<Mutators>,
    /// As [`ServerRules::duel_arenas`].
    pub duel_arenas: Option<Vec<Arena>>,
    pub limits: Option<Limits>,
    /// As [`ServerRules::bots`].
    pub bots: Option<usize>,
    pub skills: Option<Vec<Skill>>,
}

/// When a match ends. These override the limits in each level's tuning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// In kills for a deathmatch. Other modes scale it.
    pub score: u32,
    pub time: Ticks,
}

impl Limits {
    pub(super) fn apply_to(self, tuning: &mut Tuning) {
        // Clients refuse a tuning with a limit of nothing.
        (tuning.match_.score_limit, tuning.match_.time_limit) = (self.score.max(1), self.time.max(Ticks(TICK_RATE)));
    }
}
