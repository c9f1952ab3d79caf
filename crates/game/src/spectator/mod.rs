//! Spectating: watching a world in first person through any player, or with a free camera.

mod camera;
mod free_camera;
mod kill_scan;
mod playback;

use std::time::Duration;

pub use camera::SpectatorCamera;
use free_camera::FreeCamera;
pub(crate) use kill_scan::KillScan;
pub(crate) use playback::{Playback, PlaybackViews};
use systemflare_core::{Aim, FixedTimestep, PlayerId, Team, Ticks, Vec3};
use systemflare_input::{Bindings, CommandBuilder, InputAction, InputEvent, InputSettings, SpectatorKey, Toggles};
use systemflare_scene::Scene;
use systemflare_settings::Settings;
use systemflare_sim::{Player, World};
use systemflare_ui::{Hud, HudEvents, SpectatorHud, TimelineKill};
use systemflare_view::{FrameTime, PlayerView, WorldView};

/// A spectator's camera, controls and HUD. It has no clock: whoever owns the world steps it.
pub struct Spectator {
    /// The player who is followed, or who was before the camera was set free.
    target: PlayerId,
    /// The target's aim on the tick before last and on the last, to interpolate.
    target_aims: [Aim; 2],
    free_camera: Option<FreeCamera>,
    bindings: Bindings,
    controls: CommandBuilder,
    hud_events: HudEvents,
    is_hud_hidden: bool,
    /// Seconds since the last spectator key. The prompts fade as it grows.
    idle_time: f64,
    /// The index of the level that the camera is in.
    level: usize,
}

impl Spectator {
    /// Follows `target`, or else the next player who is present. In an empty world the camera is free.
    pub fn new(world: &World, target: PlayerId, settings: &InputSettings) -> Self {
        let mut spectator = Self {
            target,
            target_aims: Default::default(),
            free_camera: None,
            bindings: settings.bindings.clone(),
            controls: CommandBuilder::new(camera_settings(settings), world.level().tuning(), Aim::default()),
            hud_events: HudEvents::default(),
            is_hud_hidden: false,
            idle_time: 0.0,
            level: world.level_index(),
        };
        spectator.snap_to_target(world);
        spectator
    }

    pub(crate) fn set_input_settings(&mut self, settings: &InputSettings) {
        self.bindings = settings.bindings.clone();
        self.controls.set_settings(camera_settings(settings));
    }

    pub(crate) fn release_controls(&mut self) {
        self.controls.release_all();
        self.show_prompts();
    }

    /// Brings back the prompts, which fade while nothing is pressed.
    pub(crate) fn show_prompts(&mut self) {
        self.idle_time = 0.0;
    }

    /// Returns a playback key, such as pause or seek, for the owner of the clock to handle.
    pub(crate) fn handle_input(&mut self, event: InputEvent, world: &World) -> Option<SpectatorKey> {
        if let Some(key) = event.pressed().and_then(|control| SpectatorKey::from_control(control, &self.bindings)) {
            return self.handle_key(key, world);
        }
        self.controls.handle_input(event);
        None
    }

    /// As [`Self::handle_input`], for a key that was pressed or whose prompt was clicked.
    pub(crate) fn handle_key(&mut self, key: SpectatorKey, world: &World) -> Option<SpectatorKey> {
        self.show_prompts();
        match key {
            SpectatorKey::NextPlayer => self.cycle_target(world, 1),
            SpectatorKey::PreviousPlayer => self.cycle_target(world, world.players().len().saturating_sub(1)),
            SpectatorKey::FreeCamera if self.is_free() => self.cycle_target(world, 0),
            SpectatorKey::FreeCamera => self.detach_camera(world),
            SpectatorKey::Hide => self.is_hud_hidden ^= true,
            SpectatorKey::Pause
            | SpectatorKey::SeekBack
            | SpectatorKey::SeekForward
            | SpectatorKey::Slower
            | SpectatorKey::Faster
            | SpectatorKey::MarkStart
            | SpectatorKey::MarkEnd
            | SpectatorKey::Export => return Some(key),
        }
        None
    }

    /// Call once a frame. The free camera flies in real time, however fast the world runs.
    pub(crate) fn update(&mut self, elapsed: Duration, world: &World) {
        let elapsed = FixedTimestep::clamp_frame_time(elapsed);
        self.idle_time += elapsed.as_secs_f64();
        self.controls.update(elapsed);
        let command = self.controls.build_command();
        if let Some(camera) = &mut self.free_camera {
            camera.update(command, elapsed.as_secs_f64(), world);
        }
    }

    /// Call after every tick. It updates `view` too.
    pub fn observe(&mut self, world: &World, view: &mut PlayerView) {
        self.follow_changes(world);
        view.set_viewpoint(world, self.viewpoint());
        view.update(world);
        if let Some(target) = self.target(world) {
            let previous = if world.has_relocated(self.target) { target.aim() } else { self.target_aims[1] };
            self.target_aims = [previous, target.aim()];
        }
        if let Some(player) = self.hud_player(world) {
            self.hud_events.observe(world, player);
        }
    }

    /// Cuts to `world` after a seek to `now`, and refills the kill feed from `kills`.
    pub(crate) fn restart(&mut self, world: &World, view: &mut PlayerView, kills: &[TimelineKill], now: Ticks) {
        self.snap_to_target(world);
        self.hud_events = HudEvents::from_kills(kills, now, self.target);
        view.restart(world, self.viewpoint());
    }

    /// Whether the camera is free, and so turned by the mouse.
    pub fn is_free(&self) -> bool {
        self.free_camera.is_some()
    }

    pub(crate) fn is_hud_hidden(&self) -> bool {
        self.is_hud_hidden
    }

    pub(crate) fn controls(&self) -> &CommandBuilder {
        &self.controls
    }

    /// Interpolates `alpha` of the way from the tick before last to the last.
    pub fn build_scene(&self, world: &World, world_view: &WorldView, view: &mut PlayerView, alpha: f64) -> Scene {
        view.set_viewpoint(world, self.viewpoint());
        let [previous, current] = self.target_aims;
        let [left, up] = previous.delta_to(current);
        view.scene(world, world_view, FrameTime { alpha, aim: Some(previous.turned(left * alpha, up * alpha)) })
    }

    /// The HUD to draw over `scene`, unless the world has never had a player. No player is marked as the local one.
    pub(crate) fn hud<'a>(&'a self, world: &'a World, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        Some(Hud {
            aim: Aim::from_direction((scene.camera.rotation * -Vec3::z().cast::<f32>()).cast()),
            show_scores: self.controls.is_held(InputAction::Scores),
            local_player: None,
            spectator: Some(self.spectator_hud()),
            ..Hud::new(world, self.hud_player(world)?, scene, &self.hud_events, settings)
        })
    }

    /// The spectator's own part of the HUD, with no timeline.
    pub(crate) fn spectator_hud<'a>(&self) -> SpectatorHud<'a> {
        SpectatorHud {
            timeline: None,
            pointer: None,
            is_free: self.is_free(),
            is_hidden: self.is_hud_hidden,
            is_clip: false,
            idle_time: self.idle_time,
        }
    }

    fn target<'a>(&self, world: &'a World) -> Option<&'a Player> {
        world.players().get(self.target.index())
    }

    /// The player whose team the HUD shows as friendly. A free camera sides with Dawn, as its picture does.
    fn hud_player(&self, world: &World) -> Option<PlayerId> {
        let dawn = world.players().iter().find(|player| self.is_free() && player.team() == Some(Team::Dawn));
        dawn.or(self.target(world)).or(world.players().first()).map(Player::id)
    }

    fn snap_to_target(&mut self, world: &World) {
        self.follow_changes(world);
        self.target_aims = [self.target(world).map(Player::aim).unwrap_or_default(); 2];
    }

    /// Moves on from a target who has left. If everybody has, the camera stays free. In a new level a free camera
    /// starts behind its last target, since its old place may be inside a wall.
    fn follow_changes(&mut self, world: &World) {
        if std::mem::replace(&mut self.level, world.level_index()) != world.level_index() && self.is_free() {
            self.detach_camera(world);
        }
        if !self.is_free() && !self.target(world).is_some_and(|target| is_in_play(target, world)) {
            self.detach_camera(world);
            self.cycle_target(world, 1);
        }
    }

    /// Goes `offset` places along the players, wrapping round, and on in that direction to one who is present.
    fn cycle_target(&mut self, world: &World, offset: usize) {
        let players = world.players();
        let first = self.target.index() + offset;
        let mut candidates = (0..players.len()).map(|step| &players[(first + step * offset.max(1)) % players.len()]);
        if let Some(player) = candidates.find(|player| is_in_play(player, world)) {
            self.target = player.id();
            self.target_aims = [player.aim(); 2];
            self.free_camera = None;
            self.hud_events.set_player(player.id());
        }
    }

    fn detach_camera(&mut self, world: &World) {
        let (camera, aim) = match self.target(world) {
            Some(player) => FreeCamera::behind(player, world),
            None => FreeCamera::at_spawn(world),
        };
        self.controls.set_aim(aim);
        self.free_camera = Some(camera);
    }
}

/// Whether there is anything to see through their eyes.
fn is_in_play(player: &Player, world: &World) -> bool {
    player.is_present() && !world.is_queued(player.id())
}

/// Only the scoreboard may toggle. The other toggles end when their move does, and a camera makes no moves.
fn camera_settings(settings: &InputSettings) -> InputSettings {
    InputSettings { toggles: Toggles { scores: settings.toggles.scores, ..Toggles::default() }, ..settings.clone() }
}
