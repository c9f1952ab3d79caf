//! The player's settings, and the file that keeps them.

mod comfort;

pub use comfort::{ColorVision, Comfort, Signals};
