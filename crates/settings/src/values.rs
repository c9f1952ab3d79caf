//! Everything that a player can set, and its defaults.

use systemflare_core::BodyClass;
use systemflare_input::{ControlLabels, InputSettings};
use systemflare_scene::Graphics;
use systemflare_sim::Mode;

use crate::Comfort;

/// Everything that a player can set.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    /// Keys, mouse and pad.
    pub input: InputSettings,
    /// What is printed on the keys. It is kept because most systems tell it only as each key is pressed.
    pub labels: ControlLabels,
    /// The window and the picture.
    pub video: VideoSettings,
    /// The mix.
    pub sound: SoundSettings,
    /// The view's effects and colours.
    pub comfort: Comfort,
    /// The match that the menu starts.
    pub setup: MatchSetup,
    /// The name of the arena that was last chosen for it, or nothing.
    pub arena: String,
    /// Likewise for the tuning file.
    pub tuning: String,
    /// Whether the tuning panel's graph stays on the screen in play.
    pub speed_graph: bool,
    /// Joining and hosting.
    pub online: OnlineSettings,
    /// What is recorded.
    pub replays: ReplaySettings,
}

/// What is recorded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReplaySettings {
    /// How many of the latest matches are kept. With 0, none is recorded and none is deleted.
    pub max_kept: u32,
}

impl Default for ReplaySettings {
    fn default() -> Self {
        Self { max_kept: 10 }
    }
}

/// The window and the picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VideoSettings {
    /// Whether the window covers its screen, with no border.
    pub fullscreen: bool,
    /// What the renderer is asked for.
    pub graphics: Graphics,
    /// The most frames a second, or 0 for no limit.
    pub frame_cap: f64,
    /// The size of the HUD and menus, as a share of the usual.
    pub interface_scale: f64,
    /// Whether the time that each frame takes is shown.
    pub frame_times: bool,
    /// Whether ping and loss are shown in an online match.
    pub network_graph: bool,
}

impl Default for VideoSettings {
    fn default() -> Self {
        Self {
            fullscreen: false,
            graphics: Graphics::default(),
            frame_cap: 0.0,
            interface_scale: 1.0,
            frame_times: false,
            network_graph: false,
        }
    }
}

/// How loud each part of the mix is, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SoundSettings {
    /// Everything.
    pub master: f64,
    /// Everything but the music.
    pub effects: f64,
    /// The music.
    pub music: f64,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, music: 0.7 }
    }
}

/// How good the bots are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Difficulty {
    /// All easy.
    Easy,
    /// Two easy to each normal: winnable at first, and not a walkover.
    #[default]
    Mixed,
    /// All normal.
    Normal,
    /// All hard.
    Hard,
}

/// A match against bots.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MatchSetup {
    /// The kind of game.
    pub mode: Mode,
    /// The player's build.
    pub body_class: BodyClass,
    /// How many bots.
    pub bots: u32,
    /// How good they are.
    pub difficulty: Difficulty,
    /// The kills that win.
    pub score_limit: u32,
    /// The longest that it lasts.
    pub minutes: u32,
}

impl Default for MatchSetup {
    fn default() -> Self {
        Self {
            mode: Mode::Deathmatch,
            body_class: BodyClass::default(),
            bots: 7,
            difficulty: Difficulty::default(),
            score_limit: 20,
            minutes: 5,
        }
    }
}

/// Joining and hosting.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OnlineSettings {
    /// What the player is called, or nothing.
    pub name: String,
    /// Whether they join only to watch.
    pub spectate: bool,
    /// What they have called their own server, or nothing.
    pub server: String,
    /// How many may play on it.
    pub max_players: u32,
}

impl OnlineSettings {
    /// What the player's own server is listed as.
    pub fn server_name(&self) -> String {
        match (self.server.as_str(), self.name.as_str()) {
            ("", "") => "SystemFlare".to_owned(),
            ("", name) => format!("{name}'s match"),
            (server, _) => server.to_owned(),
        }
    }
}

impl Default for OnlineSettings {
    fn default() -> Self {
        Self { name: String::new(), spectate: false, server: String::new(), max_players: 16 }
    }
}
