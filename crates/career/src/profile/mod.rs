//! What a player has earned and done, as a value that merges: stars and bests only rise, and counts add up.

mod file;
mod format;
mod tally;

use std::collections::BTreeMap;

pub use file::{CareerFile, check_profile};
use systemflare_core::{Cosmetics, PodiumPose, TrailStyle};
use systemflare_sim::Attack;
pub use tally::MatchTally;

use crate::StarTable;

/// One profile's whole career, or a part of one that is to be [added](Self::add) to it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Career {
    pub stars: StarTable,
    /// Of players, and of survival's enemies.
    pub kills: BTreeMap<Attack, u32>,
    /// Those that were played to their end.
    pub matches: u32,
    pub wins: u32,
    pub bests: PersonalBests,
    pub survival: BTreeMap<SurvivalBoard, SurvivalBest>,
    /// Each is `None` until one has been chosen.
    pub trail: Option<TrailStyle>,
    pub pose: Option<PodiumPose>,
}

/// Under the standard tuning. Each is 0 until there is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PersonalBests {
    /// The impact speed of a hit on a player, in whole AU/s.
    pub fastest_hit: u32,
    /// Players killed in one life.
    pub streak: u32,
    /// Players killed in one match.
    pub match_kills: u32,
}

/// The runs of survival that are compared with each other.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SurvivalBoard {
    arena: String,
    has_team: bool,
}

/// The two may come from different runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SurvivalBest {
    pub wave: u32,
    /// The team's.
    pub score: u32,
}

impl SurvivalBoard {
    /// A server's arena may have a name of any length.
    const MAX_NAME_CHARS: usize = 40;

    pub fn new(arena: &str, has_team: bool) -> Self {
        Self { arena: arena.to_lowercase().chars().take(Self::MAX_NAME_CHARS).collect(), has_team }
    }

    /// In lower case.
    pub fn arena(&self) -> &str {
        &self.arena
    }

    /// Whether the player had team-mates, people or bots.
    pub fn has_team(&self) -> bool {
        self.has_team
    }
}

impl SurvivalBest {
    #[must_use]
    pub fn best_of(self, other: Self) -> Self {
        Self { wave: self.wave.max(other.wave), score: self.score.max(other.score) }
    }
}

impl Career {
    pub fn cosmetics(&self) -> Cosmetics {
        Cosmetics { trail: self.trail.unwrap_or_default(), pose: self.pose.unwrap_or_default() }
    }

    pub fn kills_by(&self, attack: Attack) -> u32 {
        self.kills.get(&attack).copied().unwrap_or(0)
    }

    pub fn total_kills(&self) -> u32 {
        self.kills.values().copied().fold(0, u32::saturating_add)
    }

    /// Adds what was done `later`.
    pub fn add(&mut self, later: &Self) {
        self.merge(later, u32::saturating_add);
    }

    /// Takes in a `later` copy of this same career, which may have lost some of it.
    fn catch_up(&mut self, later: &Self) {
        self.merge(later, u32::max);
    }

    fn merge(&mut self, later: &Self, merge_counts: fn(u32, u32) -> u32) {
        let Self { stars, kills, matches, wins, bests, survival, trail, pose } = later;
        for (key, stars) in stars.iter() {
            self.stars.add(key, stars);
        }
        for (&attack, &count) in kills {
            let own = self.kills.entry(attack).or_default();
            *own = merge_counts(*own, count);
        }
        self.matches = merge_counts(self.matches, *matches);
        self.wins = merge_counts(self.wins, *wins);
        self.bests = PersonalBests {
            fastest_hit: self.bests.fastest_hit.max(bests.fastest_hit),
            streak: self.bests.streak.max(bests.streak),
            match_kills: self.bests.match_kills.max(bests.match_kills),
        };
        for (board, &best) in survival {
            let own = self.survival.entry(board.clone()).or_default();
            *own = own.best_of(best);
        }
        self.trail = trail.or(self.trail);
        self.pose = pose.or(self.pose);
    }
}
