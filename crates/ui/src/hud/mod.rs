//! The heads-up display. [`Hud`] borrows one frame's state for one player's view, and each submodule draws one element.

mod announcements;
mod callouts;
mod challenge;
mod chat;
pub(crate) mod compact;
mod condition;
mod core_marker;
mod course;
pub(crate) mod crosshair;
pub(crate) mod cutscene;
mod damage_numbers;
mod duel;
mod emergency_meters;
mod events;
mod flow;
mod gauges;
mod hints;
mod kill_banner;
mod kill_feed;
mod kill_history;
pub(crate) mod lobby;
pub(crate) mod match_status;
mod mutators;
mod name_plates;
mod net_overlay;
mod race;
mod radar;
pub(crate) mod scoreboard;
mod screen_edges;
mod sound_cues;
mod spectator;
pub(crate) mod speed_graph;
pub(crate) mod split;
pub(crate) mod survival;
mod threat_warning;
mod tuning_label;

pub use challenge::ChallengeHud;
pub use chat::ChatLog;
pub(crate) use chat::{menu_chat_rect, play_chat_rect, view_chat_rect};
pub use course::CourseHud;
pub(crate) use course::time_delta;
use egui::{Color32, Painter, Pos2, vec2};
pub use events::HudEvents;
pub use kill_history::TimelineKill;
pub use lobby::WarmUpBanner;
pub use net_overlay::NetOverlay;
pub use race::RaceHud;
pub use spectator::{SpectatorHud, SpectatorTarget, Timeline, TimelineWave};
use systemflare_career::SurvivalBest;
use systemflare_core::{Aim, DT, PlayerId, Tuning, Vec3};
use systemflare_input::DeviceKind;
use systemflare_scene::Scene;
use systemflare_settings::{Accent, Settings};
use systemflare_sim::{Player, World};

use crate::format::mode_and_arena;
use crate::theme::{HudPalette, WHITE};

/// Fallback names for unnamed players, such as bots, by index.
#[rustfmt::skip]
const CALLSIGNS: [&str; 16] = [
    "HELIOS", "CORONA", "UMBRA", "FACULA", "SPICULE", "PLAGE", "ZENITH", "AURORA",
    "PARHELION", "FILAMENT", "NADIR", "SOLSTICE", "PENUMBRA", "EQUINOX", "ALBEDO", "TRANSIT",
];

pub struct Hud<'a> {
    pub world: &'a World,
    /// The player whose view this is.
    pub player: &'a Player,
    pub events: &'a HudEvents,
    pub settings: &'a Settings,
    /// The camera's position.
    pub eye: Vec3,
    /// The camera's direction, which may be newer than the player's aim in the world.
    pub aim: Aim,
    /// The camera's vertical field of view, in degrees.
    pub fov: f64,
    /// How far the frame is behind the last tick, in seconds. Markers step back by it, to stay on what they mark.
    pub lag: f64,
    pub show_scores: bool,
    pub course: Option<CourseHud<'a>>,
    pub challenge: Option<ChallengeHud<'a>>,
    /// The viewer's best before this run of survival. `None` if the run cannot set one.
    pub survival_best: Option<SurvivalBest>,
    /// The name of the tuning, unless it is the standard one.
    pub tuning_label: Option<&'a str>,
    /// The player who is labelled "YOU" if they have no name.
    pub local_player: Option<PlayerId>,
    pub spectator: Option<SpectatorHud<'a>>,
    /// Online, each human player's round trip in milliseconds. Empty offline.
    pub pings: Vec<(PlayerId, u16)>,
    /// Online, drawn in place of the score.
    pub warm_up: Option<WarmUpBanner<'a>>,
}

impl<'a> Hud<'a> {
    /// `player`'s HUD in a local match, for the camera of `scene`. Override fields with struct update syntax.
    pub fn new(
        world: &'a World,
        player: PlayerId,
        scene: &Scene,
        events: &'a HudEvents,
        settings: &'a Settings,
    ) -> Self {
        Self {
            world,
            player: world.player(player),
            events,
            settings,
            eye: scene.camera.position.cast(),
            aim: world.player(player).aim(),
            fov: (scene.camera.fov + scene.effects.fov_bonus).into(),
            lag: (world.next_tick().seconds() - f64::from(scene.time)).clamp(0.0, DT),
            show_scores: false,
            course: None,
            challenge: None,
            survival_best: None,
            tuning_label: None,
            local_player: Some(player),
            spectator: None,
            pings: Vec::new(),
            warm_up: None,
        }
    }

    /// Without a `device`, control prompts are left out.
    pub(crate) fn draw(&self, painter: &Painter, device: Option<DeviceKind>) {
        match &self.spectator {
            Some(spectator) => spectator.draw(painter, self, device.unwrap_or_default()),
            None => self.draw_first_person(painter, device),
        }
    }

    fn draw_first_person(&self, painter: &Painter, device: Option<DeviceKind>) {
        emergency_meters::draw_below_floor_timer(painter, self);
        if let Some(progress) = self.player.stun_progress(self.tuning()) {
            return emergency_meters::draw_stun_meter(painter, self, progress);
        }
        screen_edges::draw(painter, self);
        name_plates::draw(painter, self);
        if let Some(course) = &self.course {
            course.draw(painter, self, device.unwrap_or_default());
        } else {
            match_status::draw(painter, self);
            kill_feed::draw(painter, self);
            damage_numbers::draw(painter, self);
            radar::draw(painter, self);
        }
        if let Some(state) = self.world.referee().survival() {
            survival::draw(painter, state, self, device);
        }
        if let Some(challenge) = &self.challenge {
            challenge.draw(painter, self);
        }
        speed_graph::draw_in_play(painter, self);
        tuning_label::draw(painter, self, device);
        mutators::draw(painter, self);
        crosshair::draw_damage_indicator(painter, self);
        let has_combat_hud = self.player.speed_effects(self.tuning()).hud;
        if has_combat_hud {
            crosshair::draw(painter, self);
            gauges::draw(painter, self);
            flow::draw(painter, self, device);
            core_marker::draw(painter, self);
            hints::draw(painter, self, device);
            if self.settings.comfort.sound_cues {
                sound_cues::draw(painter, self);
            }
        }
        if self.show_scores && self.course.is_none() {
            scoreboard::draw_centered(painter, self);
        } else {
            announcements::draw(painter, self);
        }
        // Last, so that nothing covers it.
        if has_combat_hud {
            threat_warning::draw(painter, self);
        }
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        self.world.level().tuning()
    }

    pub(crate) fn palette(&self) -> HudPalette {
        HudPalette::new(self.settings)
    }

    /// The course's or the challenge's title, or else the mode and the arena.
    pub(crate) fn title(&self) -> String {
        let own = self.course.map(|course| course.title()).or(self.challenge.map(|challenge| challenge.title()));
        own.unwrap_or_else(|| self.match_title())
    }

    fn match_title(&self) -> String {
        mode_and_arena(self.world.referee().mode(), &self.world.level().arena().name)
    }

    /// A player's display name. It may come from the network, so truncate it when drawing.
    fn player_name(&self, id: PlayerId) -> &'a str {
        let fallback = if Some(id) == self.local_player { "YOU" } else { CALLSIGNS[id.index() % CALLSIGNS.len()] };
        self.world.name(id).unwrap_or(fallback)
    }

    fn player_color(&self, id: PlayerId) -> Color32 {
        match self.world.player(id).is_enemy_of(self.player) {
            false => self.palette().go,
            true if self.player.team().is_some() => self.palette().enemy,
            true => WHITE,
        }
    }

    fn player_accent(&self, id: PlayerId) -> Color32 {
        let [red, green, blue] = Accent::worn_by(self.world, id).color(self.settings.comfort.colors);
        Color32::from_rgb(red, green, blue)
    }

    /// The screen angle of a world direction, as on a compass whose top is straight ahead.
    fn bearing(&self, direction: Vec3) -> f32 {
        vec2(direction.dot(&self.aim.right()) as f32, -direction.dot(&self.aim.forward()) as f32).angle()
    }

    /// The screen position of a world point, if it is in front of the camera.
    fn project(&self, painter: &Painter, point: Vec3) -> Option<Pos2> {
        let (local, screen) = (self.aim.rotation().inverse() * (point - self.eye), painter.clip_rect());
        let scale = f64::from(screen.height()) / 2.0 / (self.fov / 2.0).to_radians().tan() / -local.z;
        (local.z < -0.1).then(|| screen.center() + vec2((local.x * scale) as f32, (-local.y * scale) as f32))
    }

    /// The bottom centre of the screen, raised above any replay timeline.
    fn bottom_anchor(&self, painter: &Painter) -> Pos2 {
        painter.clip_rect().center_bottom() - vec2(0.0, self.spectator.as_ref().map_or(0.0, SpectatorHud::bottom_inset))
    }
}
