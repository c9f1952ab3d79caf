//! Persistent storage: the user directory, atomic saves, file locks, crash logs and damage-tolerant config files.

mod config_file;
mod crash;
mod lock;
mod output;
mod salvage;
mod user_dir;

pub use config_file::{ConfigEdit, ConfigFile, ConfigValue};
pub use crash::log_panics;
pub use lock::FileLock;
pub use output::{OutputFile, follow_links, save_atomically};
pub use salvage::back_up_damaged;
pub use user_dir::UserDir;
