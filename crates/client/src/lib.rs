//! The SystemFlare window and frame loop, over any renderer.
//!
//! A [`Game`] is everything that a player sees and does: its menus, its settings, and a [`Session`] that is being
//! played in real time. A [`View`] turns a world into scenes. None of them needs a window; [`play`] puts them in one.

mod accessibility;
mod clipboard;
mod cursor;
mod exhibition;
mod fullscreen;
mod game;
mod identity;
mod idle;
mod keyboard;
mod library;
mod lineup;
mod mouse;
mod online;
mod onlooker;
mod outing;
mod pacing;
mod recording;
mod screening;
mod session;
mod shell;
mod stage;
mod vantage;
mod view;
mod window;
mod workshop;

pub use accessibility::AccessibilityFlags;
pub use fullscreen::{FullscreenChange, FullscreenSync};
pub use game::{Game, Launch};
pub use idle::Activity;
pub use lineup::Lineup;
pub use mouse::RawMouse;
pub use online::Visit;
pub use onlooker::Onlooker;
pub use pacing::FramePacing;
pub use screening::Screening;
pub use session::Session;
pub use vantage::Vantage;
pub use view::{Moment, View, Viewpoint};
pub use window::{OpenedRenderer, PlayError, play, play_with};
