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
    pub bots: usize,
    /// Assigned to the bots round-robin. If empty, they are all `Normal`.
    pub skills: Vec<Skill>,
}

impl MatchConfig {
    /// A player of the standard class against `Normal` bots.
    pub fn new(mode: Mode, bots: usize) -> Self {
        Self { mode, body_class: BodyClass::default(), bots, skills: Vec::new() }
    }

    /// The match that `setup` describes, for this many local players.
    pub fn for_players(setup: MatchSetup, players: usize) -> Self {
        // A match against nobody would only be a clock running down.
        let has_no_rival = setup.bots == 0 && players < 2 && !setup.mode.info().has_waves;
        Self {
            mode: if has_no_rival { Mode::Roam } else { setup.mode },
            body_class: setup.body_class,
            bots: setup.bot_count() as usize,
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
}

impl From<MatchSetup> for MatchLimits {
    fn from(setup: MatchSetup) -> Self {
        Self {
            score: setup.score_limit,
            time: Ticks::from_seconds(60.0 * f64::from(setup.minutes)),
            mutators: setup.mutators,
        }
    }
}

impl From<&Tuning> for MatchLimits {
    fn from(tuning: &Tuning) -> Self {
        Self { score: tuning.match_.score_limit, time: tuning.match_.time_limit, mutators: tuning.mutators }
    }
}
