//! [`Settings`]: the plain data of everything that a player can set, with its defaults.

use std::collections::{BTreeMap, BTreeSet};

use systemflare_core::{BodyClass, Mutators};
use systemflare_input::{ControlLabels, InputSettings};
use systemflare_scene::Graphics;
use systemflare_sim::Mode;

use crate::{Accent, Comfort, Crosshair, Profile, ProfileId, UsedControls};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Settings {
    pub input: InputSettings,
    /// The keyboard layout as learned so far. It is saved, since most systems name a key only when it is pressed.
    pub labels: ControlLabels,
    pub video: VideoSettings,
    pub sound: SoundSettings,
    pub comfort: Comfort,
    pub crosshair: Crosshair,
    pub used_controls: UsedControls,
    /// The colour that the player chose to wear.
    pub accent: Option<Accent>,
    /// The names of the optional lessons that have been offered, and so are not offered again.
    pub offered_lessons: BTreeSet<String>,
    pub setup: MatchSetup,
    /// The name of the last arena chosen, or empty.
    pub arena: String,
    /// The name of the last tuning file chosen, or empty.
    pub tuning: String,
    /// Whether the speed graph shows during play.
    pub speed_graph: bool,
    pub online: OnlineSettings,
    pub replays: ReplaySettings,
    /// The profiles besides the main one. See [`Self::with_profile`].
    pub profiles: BTreeMap<ProfileId, Profile>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReplaySettings {
    /// How many automatic recordings are kept. With 0, none is recorded and none is deleted.
    pub max_kept: u32,
}

impl Default for ReplaySettings {
    fn default() -> Self {
        Self { max_kept: 10 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VideoSettings {
    /// Borderless fullscreen.
    pub fullscreen: bool,
    pub graphics: Graphics,
    /// In frames a second, or 0 for no limit.
    pub frame_cap: f64,
    /// A multiplier on the size of the HUD and menus.
    pub interface_scale: f64,
    /// Whether the frame-time overlay is shown.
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

/// Volumes, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SoundSettings {
    pub master: f64,
    pub effects: f64,
    pub music: f64,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, music: 0.7 }
    }
}

/// The mix of bot skills in a match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    /// Two easy bots to each normal one.
    #[default]
    Mixed,
    Normal,
    Hard,
}

/// The match that the menu starts or hosts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MatchSetup {
    pub mode: Mode,
    pub body_class: BodyClass,
    pub bots: u32,
    /// In place of `bots`, in a mode with waves.
    pub team_mates: u32,
    pub difficulty: Difficulty,
    /// In kills for a deathmatch. Other modes scale it.
    pub score_limit: u32,
    /// The time limit.
    pub minutes: u32,
    pub mutators: Mutators,
    /// The players on each side of a duel.
    pub team_size: u32,
    /// The rounds that win a duel.
    pub rounds: u32,
    /// Whether a duel goes through the small arenas, in place of the one that is selected.
    pub rotates_arenas: bool,
}

impl MatchSetup {
    /// How many bots it asks for in its mode. A duel asks for none, since bots take its empty places anyway.
    pub fn bot_count(&self) -> u32 {
        let mode = self.mode.info();
        if mode.has_rounds {
            0
        } else if mode.has_waves {
            self.team_mates
        } else {
            self.bots
        }
    }

    /// Whether its match goes through the small arenas.
    pub fn is_in_rotation(&self) -> bool {
        self.mode.info().has_rounds && self.rotates_arenas
    }
}

impl Default for MatchSetup {
    fn default() -> Self {
        Self {
            mode: Mode::Deathmatch,
            body_class: BodyClass::default(),
            bots: 7,
            team_mates: 0,
            difficulty: Difficulty::default(),
            score_limit: 20,
            minutes: 5,
            mutators: Mutators::NONE,
            team_size: 1,
            rounds: 5,
            rotates_arenas: true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OnlineSettings {
    /// The player's name, or empty.
    pub name: String,
    /// Whether to join as a spectator.
    pub spectate: bool,
    /// The name of the player's own server, or empty for the default.
    pub server: String,
    /// The player limit of that server.
    pub max_players: u32,
    /// The URLs of the relays for invites. Naming any service turns off every public one.
    pub relays: Vec<String>,
    /// The URL at which invite codes are looked up, or empty.
    pub rendezvous: String,
    /// The addresses of the masters that list servers.
    pub masters: Vec<String>,
}

impl OnlineSettings {
    /// The name that the player's own server is listed under.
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
        Self {
            name: String::new(),
            spectate: false,
            server: String::new(),
            max_players: 16,
            relays: Vec::new(),
            rendezvous: String::new(),
            masters: Vec::new(),
        }
    }
}
