//! The player's settings, and their file.
//!
//! One table, [`SETTINGS`], gives each value its key, range and text. Both the file and the menus are built from it.

mod comfort;
mod file;
mod format;
mod setting;
mod table;
mod values;

pub use comfort::{ColorVision, Comfort, SignalColors};
pub use file::{SettingsFile, check};
pub use setting::{EnumVariant, Setting, SettingGroup, SettingKind};
pub use table::SETTINGS;
pub use values::{Difficulty, MatchSetup, OnlineSettings, ReplaySettings, Settings, SoundSettings, VideoSettings};
