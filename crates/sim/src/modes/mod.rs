//! Game modes: a file for each, and the one table that the referee, menus, command line, server and replays read.
//!
//! To add a mode, copy `deathmatch.rs`, then add its `mod` line, its [`Mode`] variant, its arm in [`Mode::info`] and
//! its place in [`Mode::PLAYABLE`]. No other code compares modes: it reads a field of [`ModeInfo`].

mod core_run;
mod deathmatch;
mod duel;
mod roam;
mod scenario;
mod survival;
mod teams;

pub(crate) use core_run::CoreState;
pub(crate) use duel::Starts;
pub use duel::{Duel, Place, RoundStage};
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};
pub(crate) use survival::Director;
pub use survival::{AttackSet, Multiplier, SetPiece, Survival, WaveStage};
use systemflare_core::Tuning;
use systemflare_core::tuning::MatchTuning;

use crate::Referee;
use crate::mechanics::{Actors, TickContext};

/// The network sends the variant's index, so a new mode goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Scenario,
    Roam,
    Deathmatch,
    Teams,
    Core,
    Survival,
    Duel,
}

impl Mode {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The modes that a player can choose, in menu order. The length makes a forgotten one a compile error.
    pub const PLAYABLE: [Self; Self::COUNT - 1] =
        [Self::Deathmatch, Self::Teams, Self::Core, Self::Duel, Self::Survival, Self::Roam];

    pub const fn info(self) -> &'static ModeInfo {
        match self {
            Self::Scenario => &scenario::INFO,
            Self::Roam => &roam::INFO,
            Self::Deathmatch => &deathmatch::INFO,
            Self::Teams => &teams::INFO,
            Self::Core => &core_run::INFO,
            Self::Survival => &survival::INFO,
            Self::Duel => &duel::INFO,
        }
    }

    /// The mode with exactly this [`ModeInfo::name`], playable or not.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|mode| mode.info().name == name)
    }

    pub const fn has_teams(self) -> bool {
        self.info().has_teams
    }

    /// The points that win the match, for a player or for a team.
    pub fn score_target(self, tuning: &Tuning) -> u32 {
        if self.info().has_rounds {
            return tuning.duel.rounds_to_win;
        }
        tuning.match_.score_limit.saturating_mul((self.info().score_factor)(&tuning.match_))
    }
}

/// Everything that differs between modes.
#[derive(Debug)]
pub struct ModeInfo {
    /// The id in settings, configs, replays and on the command line. It is stored, so it never changes.
    pub name: &'static str,
    /// The name shown in menus and on the HUD.
    pub title: &'static str,
    pub menu_help: &'static str,
    /// The line beside it in the help of `--mode`.
    pub cli_help: &'static str,
    pub has_teams: bool,
    /// Whether the match starts with a countdown, and has an end: a score limit or a time limit, unless it has waves
    /// or rounds.
    pub has_limits: bool,
    /// Whether the players are one team, against waves of enemies. The match then ends when all of them are down.
    pub has_waves: bool,
    /// Whether two sides fight rounds, with one life each, while anybody else queues. The rules deal out the sides.
    pub has_rounds: bool,
    /// People and bots together. Whoever adds players keeps to it.
    pub max_players: usize,
    /// Whether the dead respawn. If they do, or there are waves, the living heal.
    pub respawns: bool,
    /// The unit of a team's points. Without teams, the match is always won on kills.
    pub scoring: Scoring,
    /// What the tuning's `score_limit` is multiplied by.
    score_factor: fn(&MatchTuning) -> u32,
    /// The mode's own rules. They run on each authoritative tick, after respawns and before deaths are scored.
    pub(crate) update: fn(&mut Referee, &mut Actors, &mut TickContext),
}

/// What a point is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    Kills,
    /// Whole seconds for which the core was carried at Chained or faster.
    CoreSeconds,
    /// What destroying enemies earns.
    Points,
    /// Rounds won.
    Rounds,
}

impl Scoring {
    /// The unit to print after this many points.
    pub fn unit(self, points: u32) -> &'static str {
        match self {
            Self::Kills if points == 1 => "kill",
            Self::Kills => "kills",
            Self::CoreSeconds => "s",
            Self::Points if points == 1 => "point",
            Self::Points => "points",
            Self::Rounds if points == 1 => "round",
            Self::Rounds => "rounds",
        }
    }
}
