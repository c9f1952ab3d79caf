//! The player's settings, and their file.
//!
//! One table, [`SETTINGS`], gives each value its key, range and text. Both the file and the menus are built from it.

mod accent;
mod comfort;
mod crosshair;
mod file;
mod format;
mod parse;
mod profile;
mod setting;
mod table;
mod used_controls;
mod values;

pub use accent::Accent;
pub use comfort::{ColorVision, Comfort, SignalColors};
pub use crosshair::{Crosshair, CrosshairColor};
pub use file::{SettingsFile, check};
pub use profile::{Profile, ProfileId};
pub use setting::{EnumVariant, Setting, SettingGroup, SettingKind};
pub use table::SETTINGS;
pub use used_controls::UsedControls;
pub use values::{Difficulty, MatchSetup, OnlineSettings, ReplaySettings, Settings, SoundSettings, VideoSettings};
