//! Bot difficulty levels. Their numbers are in the `[bots]` section of the tuning file.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Skill {
    /// Lets a newcomer win.
    Easy,
    /// A fair fight.
    #[default]
    Normal,
    /// A threat to a good player.
    Hard,
}

impl Skill {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name in files and on the command line.
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}

impl FromStr for Skill {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim().to_lowercase();
        Self::ALL.iter().copied().find(|skill| skill.name() == name).ok_or("expected `easy`, `normal` or `hard`")
    }
}
