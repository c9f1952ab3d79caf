//! What SystemFlare keeps on disk: the player's folder, atomic saves, and files that outlive damage.

mod home;
mod salvage;
mod sheet;

pub use home::{Home, keep_damaged, save_atomically};
pub use sheet::{Draft, Sheet, Value};
