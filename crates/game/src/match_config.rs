//! The options of an offline match: its mode, its bots and its limits.

use systemflare_core::{BodyClass, Mutators, Skill, Ticks, Tuning};
use systemflare_settings::{Difficulty, MatchSetup};
use systemflare_sim::Mode;

/// The mode of a match, and who plays in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MatchConfig {
    pub mode: Mode,
    /// That of somebody who plays alone. In split-screen, each has their profile's.
    pub body_class: BodyClass,
    /// In a duel, more take any places that are left empty.
    pub bots: usize,
    /// Assigned to the bots round-robin. If empty, they are all `Normal`.
    pub skills: Vec<Skill>,
    /// The players on each side of a duel, in place of the tuning's.
    pub team_size: Option<u32>,
    /// Whether a duel goes through the small arenas, in place of the one that is selected.
    pub rotates_arenas: bool,
}

impl MatchConfig {
    /// A player of the standard class against `Normal` bots.
    pub fn new(mode: Mode, bots: usize) -> Self {
        Self {
            mode,
            body_class: BodyClass::default(),
            bots,
            skills: Vec::new(),
            team_size: None,
            rotates_arenas: false,
        }
    }

    /// The match that `setup` describes, for this many local players.
    pub fn for_players(setup: MatchSetup, players: usize) -> Self {
        // A match against nobody would only be a clock running down.
        let mode = setup.mode.info();
        let has_no_rival = setup.bots == 0 && players < 2 && !mode.has_waves && !mode.has_rounds;
        Self {
            mode: if has_no_rival { Mode::Roam } else { setup.mode },
            body_class: setup.body_class,
            bots: setup.bot_count() as usize,
            team_size: mode.has_rounds.then_some(setup.team_size),
            rotates_arenas: setup.is_in_rotation(),
            skills: match setup.difficulty {
                Difficulty::Easy => vec![Skill::Easy],
                Difficulty::Normal => vec![Skill::Normal],
                Difficulty::Hard => vec![Skill::Hard],
                Difficulty::Mixed => vec![Skill::Easy, Skill::Easy, Skill::Normal],
            },
        }
    }
}

impl From<MatchSetup> for MatchConfig {
    fn from(setup: MatchSetup) -> Self {
        Self::for_players(setup, 1)
    }
}

/// When a match ends, and its mutators. These override the tuning, and stay through a hot reload or a rematch.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MatchLimits {
    pub(crate) score: u32,
    pub(crate) time: Ticks,
    pub(crate) mutators: Mutators,
    /// In a duel.
    pub(crate) rounds: u32,
}

impl From<MatchSetup> for MatchLimits {
    fn from(setup: MatchSetup) -> Self {
        Self {
            score: setup.score_limit,
            time: Ticks::from_seconds(60.0 * f64::from(setup.minutes)),
            mutators: setup.mutators,
            rounds: setup.rounds,
        }
    }
}

impl From<&Tuning> for MatchLimits {
    fn from(tuning: &Tuning) -> Self {
        Self {
            score: tuning.match_.score_limit,
            time: tuning.match_.time_limit,
            mutators: tuning.mutators,
            rounds: tuning.duel.rounds_to_win,
        }
    }
}
