//! Hosts SystemFlare matches, with no window.

mod game;

pub use game::{GuestId, GuestInfo, MOST_PLAYERS, Rules, Server, Status};
