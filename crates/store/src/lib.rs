//! What SystemFlare keeps on disk: the player's folder, atomic saves, and files that outlive damage.

mod crash;
mod home;
mod lock;
mod output;
mod salvage;
mod sheet;

pub use crash::log_panics;
pub use home::{Home, keep_damaged, save_atomically};
pub use lock::FileLock;
pub use output::{OutputFile, follow_links};
pub use sheet::{Draft, Sheet, Value};
