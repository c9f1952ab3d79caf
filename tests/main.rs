//! Every test of the game, driven through scenarios, commands and the real binary.
//!
//! Expected values come from the rules of the game at Terminal 60, and never from the tuning file.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

mod arena_format;
mod arenas;
mod bad_input;
mod bots;
mod boundaries;
mod combat;
mod command_line;
mod courses;
mod cues;
mod deathmatch;
mod hosting;
mod interface;
mod lap;
mod limits;
mod manual;
mod movement;
mod online;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod other_systems;
mod outputs;
mod pictures;
mod properties;
mod reach;
mod real_time;
mod rendering;
mod replays;
mod solid;
mod sound;
mod support;
mod teams;
mod transport;
mod view;
