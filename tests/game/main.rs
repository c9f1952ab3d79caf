//! Tests of the whole game: its binary, menus, pictures, sound and network.
//!
//! Expected values come from the rules of the game at Terminal 60, and never from the tuning file.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the few events that it is about")]

mod auto_quality;
mod bad_input;
mod boundaries;
mod challenges;
mod clips;
mod command_line;
mod courses;
mod duels;
mod endings;
mod feedback;
mod hosting;
mod interface;
mod invites;
mod limits;
mod list;
mod lobby;
mod lobby_menus;
mod manual;
mod map_files;
mod online;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod other_systems;
mod outputs;
mod pictures;
mod profile;
mod reach;
mod real_time;
mod replays;
mod sound;
mod split_screen;
mod split_views;
mod support;
mod surfaces;
mod transport;
mod trenchbroom;
mod tutorial;
mod view;
