//! Rivals and allies: bots with a name, a look, a style of fighting and a finely graded skill.

use serde::Deserialize;
use systemflare_bots::Tactic;
use systemflare_core::tuning::SkillTuning;
use systemflare_core::{BodyClass, Skill, Ticks, Tuning};

#[derive(Debug, Clone, PartialEq)]
pub struct Character {
    pub name: String,
    pub body_class: BodyClass,
    /// The index of their colour.
    pub accent: Option<u8>,
    /// What they say as the match starts. It may be empty.
    pub line: String,
    pub style: Style,
    pub rating: Rating,
}

impl Character {
    /// The numbers of their rating. Whatever their style depends on is at least as good as a `hard` bot's.
    pub fn skill_tuning(&self, tuning: &Tuning) -> SkillTuning {
        let own = self.rating.skill_tuning(tuning);
        let best = Rating(self.rating.0.max(Rating::from(Skill::Hard).0)).skill_tuning(tuning);
        match self.style {
            Style::AllRound => own,
            Style::Stomp | Style::Whip | Style::Tether => SkillTuning { drive: best.drive, ..own },
            Style::Throw => SkillTuning { rest: best.rest, ..own },
            Style::Rail | Style::Turret => SkillTuning { aim_error: best.aim_error, ..own },
            Style::Counter => SkillTuning { reaction: best.reaction, defence: best.defence, ..own },
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    AllRound,
    Stomp,
    Throw,
    Whip,
    Rail,
    Tether,
    Counter,
    Turret,
}

impl Style {
    pub fn description(self) -> &'static str {
        match self {
            Self::AllRound => "Uses every move",
            Self::Stomp => "Charges straight at you",
            Self::Throw => "Never stops throwing",
            Self::Whip => "Whips debris on the tether",
            Self::Rail => "Snipes with the rail",
            Self::Tether => "Reels you in and slams you",
            Self::Counter => "Sends your throws back",
            Self::Turret => "Stands still and shoots",
        }
    }

    pub(crate) fn tactic(self) -> Tactic {
        match self {
            Self::AllRound | Self::Counter => Tactic::AllRound,
            Self::Stomp => Tactic::Stomp,
            Self::Throw => Tactic::Throw,
            Self::Whip => Tactic::Whip,
            Self::Rail => Tactic::Rail,
            Self::Tether => Tactic::Tether,
            Self::Turret => Tactic::Camp,
        }
    }
}

/// Skill on a scale on which `easy`, `normal` and `hard` are 1, 2 and 3. At 0 a bot is half as sharp as an `easy` one,
/// and at 4 it has no delay and no error.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Rating(pub(crate) f64);

impl Rating {
    pub(crate) const MAX: f64 = 4.0;

    /// The skill that a replay labels the bot with.
    pub fn nearest_skill(self) -> Skill {
        Skill::ALL[(self.0.round() as usize).clamp(1, Skill::ALL.len()) - 1]
    }

    /// Interpolates between the whole numbers on either side.
    fn skill_tuning(self, tuning: &Tuning) -> SkillTuning {
        let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| tuning.skill(skill));
        let novice = SkillTuning {
            reaction: Ticks(easy.reaction.0 * 2),
            aim_error: easy.aim_error * 2.0,
            rest: Ticks(easy.rest.0 * 2),
            defence: 0.0,
            drive: 0.0,
        };
        let flawless =
            SkillTuning { reaction: Ticks::ZERO, aim_error: 0.0, rest: Ticks::ZERO, defence: 1.0, drive: 1.0 };
        let steps = [&novice, easy, normal, hard, &flawless];
        let below = (self.0 as usize).min(steps.len() - 2);
        let mix = |number: fn(&SkillTuning) -> f64| {
            let (low, high) = (number(steps[below]), number(steps[below + 1]));
            low + (high - low) * (self.0 - below as f64)
        };
        SkillTuning {
            reaction: Ticks::from_seconds(mix(|it| it.reaction.seconds())),
            aim_error: mix(|it| it.aim_error),
            rest: Ticks::from_seconds(mix(|it| it.rest.seconds())),
            defence: mix(|it| it.defence),
            drive: mix(|it| it.drive),
        }
    }
}

impl From<Skill> for Rating {
    fn from(skill: Skill) -> Self {
        Self(match skill {
            Skill::Easy => 1.0,
            Skill::Normal => 2.0,
            Skill::Hard => 3.0,
        })
    }
}
