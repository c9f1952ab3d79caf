//! The SystemFlare window and frame loop, over any renderer.
//!
//! A [`Game`] is everything that a player sees and does: its menus, its settings, and a [`Session`] that is being
//! played in real time. A [`View`] turns a world into scenes. None of them needs a window; [`play`] puts them in one.

mod clipboard;
mod cursor;
mod exhibition;
mod game;
mod identity;
mod keyboard;
mod library;
mod lineup;
mod online;
mod onlooker;
mod outing;
mod recording;
mod screening;
mod session;
mod shell;
mod stage;
mod vantage;
mod view;
mod window;
mod workshop;

pub use game::{Game, Launch};
pub use lineup::Lineup;
pub use online::Visit;
pub use onlooker::Onlooker;
pub use screening::Screening;
pub use session::Session;
pub use vantage::Vantage;
pub use view::{Moment, View, Viewpoint};
pub use window::{PlayError, play};
