//! What kind of bot to spawn: its skill, body class and repertoire of attacks.

use systemflare_core::{BodyClass, Skill, Tuning};

/// Each entry goes to two bots in a row, so that two alternating skills get the same body classes.
const BODY_CLASS_ROTATION: [BodyClass; 4] =
    [BodyClass::Standard, BodyClass::Light, BodyClass::Heavy, BodyClass::Standard];

/// The attacks that a bot may make. All but the default exist to measure the game's balance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tactic {
    /// Every attack.
    #[default]
    AllRound,
    Stomp,
    /// Only aimed throws.
    Throw,
    /// Only the flail and its release.
    Whip,
    Rail,
    /// Only reeling enemies in and throwing them.
    Tether,
    /// Never moves, and makes any attack that needs no movement.
    Camp,
}

impl Tactic {
    pub(crate) fn allows(self, attack: Self) -> bool {
        self == attack || self == Self::AllRound || (self == Self::Camp && attack != Self::Stomp)
    }

    /// False for an attack that the tuning has switched off.
    pub(crate) fn works_under(self, tuning: &Tuning) -> bool {
        match self {
            Self::Rail => tuning.attacks.rail,
            Self::Throw | Self::Whip => tuning.attacks.debris,
            Self::Stomp | Self::Tether => tuning.attacks.body,
            Self::AllRound | Self::Camp => true,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BotProfile {
    pub skill: Skill,
    pub body_class: BodyClass,
    pub tactic: Tactic,
}

impl BotProfile {
    /// The first `count` profiles of [`Self::nth`].
    pub fn round_robin(count: usize, skills: &[Skill], body_classes: &[BodyClass]) -> Vec<Self> {
        (0..count).map(|index| Self::nth(index, skills, body_classes)).collect()
    }

    /// The all-round bot at `index`, when bots take `skills` and `body_classes` in rotation. An empty list gives the
    /// default skill, or the default mix of body classes.
    pub fn nth(index: usize, skills: &[Skill], body_classes: &[BodyClass]) -> Self {
        let default_class = BODY_CLASS_ROTATION[index / 2 % BODY_CLASS_ROTATION.len()];
        Self {
            skill: cycled(skills, index).unwrap_or_default(),
            body_class: cycled(body_classes, index).unwrap_or(default_class),
            tactic: Tactic::AllRound,
        }
    }
}

fn cycled<T: Copy>(items: &[T], index: usize) -> Option<T> {
    index.checked_rem(items.len()).map(|index| items[index])
}
