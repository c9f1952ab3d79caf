//! The cosmetics as rewards: the stars that earn each.

use systemflare_core::{PodiumPose, TrailStyle};

/// Where a cosmetic is worn. A player wears one of each kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CosmeticKind {
    Trail,
    Pose,
    Accent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cosmetic {
    Trail(TrailStyle),
    Pose(PodiumPose),
    /// An index into the accents that are earned. `None` is any of the free ones.
    Accent(Option<usize>),
}

/// In the order in which they are earned. Raising a number would take a cosmetic away from those who have it.
const REWARDS: [(u32, Cosmetic); 20] = [
    (0, Cosmetic::Trail(TrailStyle::Ribbon)),
    (0, Cosmetic::Pose(PodiumPose::Classic)),
    (0, Cosmetic::Accent(None)),
    (1, Cosmetic::Trail(TrailStyle::Beads)),
    (3, Cosmetic::Pose(PodiumPose::Salute)),
    (5, Cosmetic::Accent(Some(0))),
    (8, Cosmetic::Pose(PodiumPose::Bow)),
    (11, Cosmetic::Trail(TrailStyle::Ladder)),
    (14, Cosmetic::Accent(Some(1))),
    (18, Cosmetic::Pose(PodiumPose::Flex)),
    (22, Cosmetic::Accent(Some(2))),
    (26, Cosmetic::Trail(TrailStyle::Helix)),
    (30, Cosmetic::Pose(PodiumPose::Disco)),
    (35, Cosmetic::Accent(Some(3))),
    (40, Cosmetic::Trail(TrailStyle::Bolt)),
    (46, Cosmetic::Pose(PodiumPose::Levitate)),
    (52, Cosmetic::Accent(Some(4))),
    (58, Cosmetic::Pose(PodiumPose::Backflip)),
    (65, Cosmetic::Trail(TrailStyle::Wings)),
    (72, Cosmetic::Accent(Some(5))),
];

impl CosmeticKind {
    pub const ALL: [Self; 3] = [Self::Trail, Self::Pose, Self::Accent];

    /// Each with the stars that earn it, from the fewest.
    pub fn rewards(self) -> impl Iterator<Item = (u32, Cosmetic)> {
        Cosmetic::rewards().filter(move |(_, cosmetic)| cosmetic.kind() == self)
    }
}

impl Cosmetic {
    /// Each with the stars that earn it, from the fewest.
    pub fn rewards() -> impl Iterator<Item = (u32, Self)> {
        REWARDS.into_iter()
    }

    /// Those that somebody with `stars` has yet to earn, the nearest first.
    pub fn rewards_above(stars: u32) -> impl Iterator<Item = (u32, Self)> {
        Self::rewards().filter(move |&(needed, _)| needed > stars)
    }

    pub fn kind(self) -> CosmeticKind {
        match self {
            Self::Trail(_) => CosmeticKind::Trail,
            Self::Pose(_) => CosmeticKind::Pose,
            Self::Accent(_) => CosmeticKind::Accent,
        }
    }
}
