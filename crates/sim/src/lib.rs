//! The SystemFlare world and its one fixed step.
//!
//! [`Command`]s are the only way in, and state and [`Event`]s the only way out. Nothing here reads a clock, a file or a
//! device, so the same seed and commands give the same match, bit for bit.

mod actors;
mod command;
mod cues;
mod event;
mod level;
mod player;
mod props;
mod world;

pub use actors::Actors;
pub use command::{Action, Actions, Command};
pub use cues::Cues;
pub use event::Event;
pub use level::Level;
pub use player::{Player, PlayerStart, PlayerState};
pub use props::{Prop, PropStart};
pub use world::{Mode, World};
