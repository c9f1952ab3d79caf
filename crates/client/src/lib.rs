//! The SystemFlare window and frame loop, over any renderer.
//!
//! A [`Session`] is a game being played in real time, and a [`View`] turns its world into scenes. Neither needs a
//! window; [`play`] puts them in one.

mod cursor;
mod game;
mod onlooker;
mod session;
mod view;
mod window;

pub use onlooker::Onlooker;
pub use session::{Lineup, Session};
pub use view::{Moment, View, Viewpoint};
pub use window::{PlayError, WindowOptions, play};
