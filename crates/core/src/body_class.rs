//! The player's weight class. Files and menus call it a "frame".

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Classes differ in mass, thrust, reel strength and dash recharge, and share their speed limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum BodyClass {
    /// Accelerates fastest.
    Light,
    /// Reels in the rope fastest.
    #[default]
    Standard,
    /// Slow to accelerate, and hard to knock back.
    Heavy,
}

impl BodyClass {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in files and on the command line.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}

impl FromStr for BodyClass {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim().to_lowercase();
        Self::ALL.iter().copied().find(|class| class.name() == name).ok_or("expected `light`, `standard` or `heavy`")
    }
}
