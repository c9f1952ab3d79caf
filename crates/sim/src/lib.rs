//! The SystemFlare world and its one fixed step.
//!
//! [`Command`]s are the only way in, and state and [`Event`]s the only way out. Nothing here reads a clock, a file or a
//! device, so the same seed and commands give the same match, bit for bit.

mod actors;
mod barrier;
mod command;
mod cues;
mod debris;
mod event;
mod level;
mod player;
mod prop;
mod referee;
mod world;

pub use actors::{Actors, Allowance, HookTarget, Tether};
pub use barrier::{Barrier, PatternId, PieceId};
pub use command::{Action, Actions, Command};
pub use cues::Cues;
pub use event::{DeathCause, Event, ThrowKind};
pub use level::Level;
pub use player::{Player, PlayerStart, PlayerState};
pub use prop::{Prop, PropStart, PropState};
pub use referee::{Mode, Phase, Referee, Score, TeamOffset};
pub use systemflare_combat::catch::{CatchKind, Window as CatchWindow};
pub use systemflare_combat::damage::{Attack, HitKind, Reaction};
pub use systemflare_combat::flow::{Flow, Trick};
pub use systemflare_combat::rail::Rail;
pub use systemflare_combat::swing::Swing;
pub use systemflare_combat::tether::BreakKind;
pub use world::{Conditions, Likeness, Nudge, PlayerLikeness, Unfit, Vitality, World};
