//! What kind of game to play, and against whom.

use systemflare_bots::Skill;
use systemflare_core::BodyClass;
use systemflare_settings::{Difficulty, MatchSetup};
use systemflare_sim::Mode;

/// What kind of game to play, and against whom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MatchConfig {
    /// The kind of game.
    pub mode: Mode,
    /// The player's build.
    pub body_class: BodyClass,
    /// How many bots.
    pub bots: usize,
    /// Their skills, dealt out in turn.
    pub skills: Vec<Skill>,
}

impl MatchConfig {
    /// A player of the standard build, and this many `normal` bots.
    pub fn new(mode: Mode, bots: usize) -> Self {
        Self { mode, body_class: BodyClass::default(), bots, skills: Vec::new() }
    }
}

impl From<MatchSetup> for MatchConfig {
    fn from(setup: MatchSetup) -> Self {
        let skills = match setup.difficulty {
            Difficulty::Easy => vec![Skill::Easy],
            Difficulty::Normal => vec![Skill::Normal],
            Difficulty::Hard => vec![Skill::Hard],
            _ => vec![Skill::Easy, Skill::Easy, Skill::Normal],
        };
        // A match against nobody would only be a clock running down.
        Self {
            mode: if setup.bots == 0 { Mode::Roam } else { setup.mode },
            body_class: setup.body_class,
            bots: setup.bots as usize,
            skills,
        }
    }
}
