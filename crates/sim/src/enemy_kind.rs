//! The kinds of enemy in survival, and the table of how the rules treat each.
//!
//! The simulation reads [`EnemyProperties`] and never compares kinds. Their numbers are in [`EnemyKind::tuning`].

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use systemflare_core::Tuning;
use systemflare_core::tuning::EnemyTuning;

use crate::Attack;

/// Snapshots send the variant's index, so a new kind goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum EnemyKind {
    /// Small, weak and many: to be bowled through.
    Swarmer,
    /// Keeps its distance and throws crates: to be re-routed.
    Thrower,
    /// Charges behind a shield: to be hit from behind, or reeled in.
    Brute,
    /// Fires a beam from high up: to be swung up to.
    Flyer,
    /// A giant brute, which nothing stuns.
    Colossus,
}

/// How an enemy attacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weapon {
    /// With its body, in a straight line.
    Ram,
    /// With a crate, which can be caught.
    Crate,
    /// Along a line that it shows first.
    Beam,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct EnemyProperties {
    pub weapon: Weapon,
    /// A hit by this move kills it, however weak.
    pub weakness: Option<Attack>,
    /// Whether whatever kills it carries on, with no shockwave. Such an enemy does not stand in a player's way either.
    pub is_light: bool,
    /// Whether it is never stunned, and takes a lethal hit as plain damage.
    pub is_boss: bool,
    pub has_shield: bool,
    /// Whether it stays above its target, and not at their level.
    pub flies_high: bool,
    /// Whether the hook pulls the player to it, and not it to the player.
    pub is_anchor: bool,
    pub dodges_props: bool,
    pub dodges_bodies: bool,
}

impl EnemyKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub const fn name(self) -> &'static str {
        match self {
            Self::Swarmer => "swarmer",
            Self::Thrower => "thrower",
            Self::Brute => "brute",
            Self::Flyer => "flyer",
            Self::Colossus => "colossus",
        }
    }

    pub const fn tuning(self, tuning: &Tuning) -> &EnemyTuning {
        match self {
            Self::Swarmer => &tuning.survival.swarmer,
            Self::Thrower => &tuning.survival.thrower,
            Self::Brute => &tuning.survival.brute,
            Self::Flyer => &tuning.survival.flyer,
            Self::Colossus => &tuning.survival.colossus,
        }
    }

    pub const fn properties(self) -> EnemyProperties {
        const PLAIN: EnemyProperties = EnemyProperties {
            weapon: Weapon::Ram,
            weakness: None,
            is_light: false,
            is_boss: false,
            has_shield: false,
            flies_high: false,
            is_anchor: false,
            dodges_props: false,
            dodges_bodies: false,
        };
        match self {
            Self::Swarmer => EnemyProperties { weakness: Some(Attack::Stomp), is_light: true, ..PLAIN },
            Self::Thrower => EnemyProperties {
                weapon: Weapon::Crate,
                weakness: Some(Attack::Reroute),
                dodges_props: true,
                dodges_bodies: true,
                ..PLAIN
            },
            Self::Brute => EnemyProperties { has_shield: true, ..PLAIN },
            Self::Flyer => EnemyProperties {
                weapon: Weapon::Beam,
                weakness: Some(Attack::Stomp),
                flies_high: true,
                is_anchor: true,
                dodges_props: true,
                ..PLAIN
            },
            Self::Colossus => EnemyProperties { is_boss: true, has_shield: true, is_anchor: true, ..PLAIN },
        }
    }
}
