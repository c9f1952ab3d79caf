//! Bot AI, and [`Match`], which steps a world together with its bots.
//!
//! A bot reads the world and returns the same [`Command`](systemflare_sim::Command) that a player would. It is a stack
//! of layers, each of which may override those before it. `bot` runs them in order:
//!
//! | Layer | Decides |
//! | --- | --- |
//! | `perception` | which enemy to fight, and where they were a reaction time ago |
//! | `tactics` | which attack to make |
//! | `cover`, `objective` | where to go when hurt, or when there is a core |
//! | `steering` | how to get there, by A* over `nav_grid`, and how not to fall |
//! | `tricks` | when to boost jump, turbo or ride a speed line |
//! | `reflexes` | when to catch or dodge |
//! | `aiming` | how far the aim turns on this tick |
//!
//! In survival, the layers in `survival` take the place of the first three.

mod aiming;
mod bot;
mod context;
mod cover;
mod game_match;
mod manager;
mod nav_grid;
mod objective;
mod perception;
mod probes;
mod profile;
mod reflexes;
mod steering;
mod survival;
mod tactics;
mod tricks;

pub use game_match::Match;
pub use manager::BotManager;
pub use profile::{BotProfile, Tactic};
