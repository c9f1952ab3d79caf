//! The game without a window: screens, menus, local players and the network.
//!
//! [`Game`] takes input events and elapsed time, and builds a `Scene`. It runs one screen at a time (attract mode, a
//! local match, an online match or a replay) with the menu drawn over it. The `client` crate puts it in a window.

mod auto_quality;
mod capture;
mod catalog;
mod context;
mod game;
mod hot_reload;
mod launch;
mod library;
mod local_player;
mod match_config;
mod network;
mod pictures;
mod recording;
mod screens;
mod seats;
mod spectator;
mod transition;
mod viewport;
mod worker;

pub use auto_quality::{AutoQuality, FrameReport};
pub use capture::{CaptureError, ClipRequest, OffscreenRenderer, write_clip};
pub use catalog::ChallengeSource;
pub use game::Game;
pub use launch::{Launch, LaunchCourse};
pub use local_player::LocalPlayer;
pub use match_config::MatchConfig;
pub use network::player_services;
pub use screens::{ActiveScreen, LocalSession, OnlineSession, Race, ReplayPlayer};
pub use spectator::{Spectator, SpectatorCamera};
pub use viewport::Viewport;
