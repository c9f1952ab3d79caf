//! Cosmetics: a player's trail and podium pose. They are for display, and no rule reads them.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::PlayerId;

/// What a player wears besides their accent. It is serialised as its [code](Self::code).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Cosmetics {
    pub trail: TrailStyle,
    pub pose: PodiumPose,
}

impl Cosmetics {
    /// What the bot in a slot wears. Every other one has the plain trail, so that a crowd stays easy to read.
    pub fn of_bot(player: PlayerId) -> Self {
        let (slot, fancy) = (player.index(), &TrailStyle::ALL[1..]);
        Self {
            trail: if slot.is_multiple_of(2) { TrailStyle::Ribbon } else { fancy[slot / 2 % fancy.len()] },
            pose: PodiumPose::ALL[slot % PodiumPose::ALL.len()],
        }
    }

    /// As replays and the network hold it: the trail's index, and the pose's in the upper four bits.
    pub fn code(self) -> u8 {
        self.trail as u8 | (self.pose as u8) << 4
    }

    /// A part that this version does not know is the default.
    pub fn from_code(code: u8) -> Self {
        Self {
            trail: TrailStyle::ALL.get(usize::from(code & 0xF)).copied().unwrap_or_default(),
            pose: PodiumPose::ALL.get(usize::from(code >> 4)).copied().unwrap_or_default(),
        }
    }
}

impl From<u8> for Cosmetics {
    fn from(code: u8) -> Self {
        Self::from_code(code)
    }
}

impl From<Cosmetics> for u8 {
    fn from(cosmetics: Cosmetics) -> Self {
        cosmetics.code()
    }
}

/// The shape of the trail behind a fast player. Replays store its index, so a new one goes last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TrailStyle {
    #[default]
    Ribbon,
    Beads,
    Ladder,
    Helix,
    Bolt,
    Wings,
}

impl TrailStyle {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.texts()[0]
    }

    /// One sentence on how it looks.
    pub fn about(self) -> &'static str {
        self.texts()[1]
    }

    fn texts(self) -> [&'static str; 2] {
        match self {
            Self::Ribbon => ["Ribbon", "A plain streak from each shoulder."],
            Self::Beads => ["Beads", "Two strings of beads, in your accent."],
            Self::Ladder => ["Ladder", "Rungs in your accent, between the two streaks."],
            Self::Helix => ["Helix", "Two streaks that wind round a thread of your accent."],
            Self::Bolt => ["Bolt", "Forked lightning, with sparks in your accent."],
            Self::Wings => ["Wings", "Long feathers, tipped with your accent."],
        }
    }
}

/// What a player does on the podium. Replays store its index, so a new one goes last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PodiumPose {
    #[default]
    Classic,
    Salute,
    Bow,
    Flex,
    Disco,
    Levitate,
    Backflip,
}

impl PodiumPose {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        self.texts()[0]
    }

    /// One sentence on how it looks.
    pub fn about(self) -> &'static str {
        self.texts()[1]
    }

    fn texts(self) -> [&'static str; 2] {
        match self {
            Self::Classic => ["Classic", "Cheer if you won, and wave or clap if you did not."],
            Self::Salute => ["Salute", "Heels together, and a hand to the visor."],
            Self::Bow => ["Bow", "A deep bow, with a sweep of the arm."],
            Self::Flex => ["Flex", "Both arms, and then one for the crowd."],
            Self::Disco => ["Disco", "Point at the sky, point at the floor."],
            Self::Levitate => ["Levitate", "Cross your legs, and leave the ground."],
            Self::Backflip => ["Backflip", "A standing backflip, again and again."],
        }
    }
}
