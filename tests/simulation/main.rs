//! Tests of the rules, driven through scenarios and commands. They build without a renderer.
//!
//! Expected values come from the rules of the game at Terminal 60, and never from the tuning file.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the few events that it is about")]

mod arena_format;
mod arenas;
mod bots;
mod challenges;
mod checkpoints;
mod collision;
mod combat;
mod courses;
mod deathmatch;
mod duel;
mod hulls;
mod lap;
mod maps;
mod movement;
mod mutators;
mod navigation;
mod properties;
mod small_arenas;
mod speed_effects;
mod survival;
mod teams;
mod transit;
mod trials;
