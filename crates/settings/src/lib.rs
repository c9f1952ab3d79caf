//! The player's settings, and the file that keeps them.
//!
//! One table, [`SETTINGS`], gives each value its key, range and wording. The file and the menus are both made from it.

mod comfort;
mod file;
mod format;
mod setting;
mod table;
mod values;

pub use comfort::{ColorVision, Comfort, SignalColors};
pub use file::{SettingsFile, check};
pub use setting::{Setting, SettingGroup, SettingKind};
pub use table::SETTINGS;
pub use values::{Difficulty, MatchSetup, OnlineSettings, ReplaySettings, Settings, SoundSettings, VideoSettings};
