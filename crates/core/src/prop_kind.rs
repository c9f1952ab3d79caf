//! The kinds of prop (objects that can be thrown), and the table of how the rules treat each.
//!
//! The simulation reads [`PropProperties`] and never compares kinds. Size and mass are in [`crate::Tuning::prop`].

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Snapshots send the variant's index, so a new kind goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum PropKind {
    /// A blunt cube.
    Crate,
    /// A long spike, with its tip along its local -Z.
    Shard,
    /// A shard in flight from the rail weapon. Files cannot place one.
    #[serde(skip_deserializing)]
    Rail,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PropProperties {
    /// Whether a catch can stop it.
    pub is_catchable: bool,
    /// Whether gravity and drag act on it in flight. If not, it flies straight at any speed until it hits something.
    pub is_ballistic: bool,
    /// What it turns into when its flight ends. That prop is spent: it cannot be thrown at lethal speed.
    pub spent_kind: Option<PropKind>,
}

impl PropKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub const fn properties(self) -> PropProperties {
        match self {
            Self::Crate | Self::Shard => PropProperties { is_catchable: true, is_ballistic: true, spent_kind: None },
            Self::Rail => PropProperties { is_catchable: false, is_ballistic: false, spent_kind: Some(Self::Shard) },
        }
    }
}
