//! Watching a world without playing in it: through any player's eyes, or with a free camera.

mod free_camera;

use std::time::Duration;

use free_camera::FreeCamera;
use systemflare_audio::AudioListener;
use systemflare_core::{Aim, FixedTimestep, PlayerId, Team, Ticks};
use systemflare_input::{CommandBuilder, InputAction, InputEvent, InputSettings, SpectatorKey, Toggles};
use systemflare_scene::Scene;
use systemflare_settings::Settings;
use systemflare_sim::{Event, Player, World};
use systemflare_ui::{Hud, HudEvents, SpectatorHud, TimelineKill};

use systemflare_view::{FrameTime, View, Viewpoint};

/// Where a watcher sees and hears a world from, and their HUD. It has no clock: whoever owns the world runs it.
pub struct Spectator {
    /// Whose eyes, now or before the camera was set free.
    subject: PlayerId,
    /// The subject's, on the tick before last and on the last.
    aims: [Aim; 2],
    flight: Option<FreeCamera>,
    handling: InputSettings,
    controls: CommandBuilder,
    notices: HudEvents,
    is_hidden: bool,
    /// Seconds since the watcher last pressed anything of theirs.
    idle: f64,
}

impl Spectator {
    /// Through the eyes of `first`, or else of whoever is there. With nobody there, the camera is free.
    pub fn new(world: &World, first: PlayerId, handling: &InputSettings) -> Self {
        let mut vantage = Self {
            subject: first,
            aims: Default::default(),
            flight: None,
            handling: InputSettings::default(),
            controls: CommandBuilder::new(InputSettings::default(), world.level().tuning(), Aim::default()),
            notices: HudEvents::default(),
            is_hidden: false,
            idle: 0.0,
        };
        vantage.set_handling(handling);
        vantage.settle(world);
        vantage
    }

    /// Has the controls answer as `handling` says from now on, and lets go of them all.
    pub(crate) fn set_handling(&mut self, handling: &InputSettings) {
        self.handling = handling.clone();
        // A toggle waits for its move to end, and a camera makes none.
        self.handling.toggles = Toggles::default();
        self.handling.toggles.scores = handling.toggles.scores;
        self.controls.set_settings(self.handling.clone());
        self.controls.release_all();
        self.wake();
    }

    /// Takes something that the watcher did. Returns the key that it pressed, if that is one about time.
    pub(crate) fn take(&mut self, input: InputEvent, world: &World) -> Option<SpectatorKey> {
        if let InputEvent::Press(control) = input
            && let Some(key) = SpectatorKey::from_control(control, &self.handling.bindings)
        {
            return self.press(key, world);
        }
        self.controls.handle_input(input);
        None
    }

    /// As [`Self::take`], for a key that was clicked on the screen.
    pub(crate) fn press(&mut self, key: SpectatorKey, world: &World) -> Option<SpectatorKey> {
        self.wake();
        match key {
            SpectatorKey::NextPlayer => self.follow(world, 1),
            SpectatorKey::PreviousPlayer => self.follow(world, world.players().len().saturating_sub(1)),
            SpectatorKey::FreeCamera if self.is_free() => self.follow(world, 0),
            SpectatorKey::FreeCamera => self.fly(world),
            SpectatorKey::Hide => self.is_hidden ^= true,
            _ => return Some(key),
        }
        None
    }

    /// Brings back the prompts, which fade while nothing is pressed.
    pub(crate) fn wake(&mut self) {
        self.idle = 0.0;
    }

    /// Lets real time pass, which flies the free camera.
    pub(crate) fn advance(&mut self, elapsed: Duration, world: &World) {
        let elapsed = FixedTimestep::clamp_frame_time(elapsed);
        self.idle += elapsed.as_secs_f64();
        self.controls.update(elapsed);
        let command = self.controls.build_command();
        self.flight.iter_mut().for_each(|flight| flight.update(command, elapsed.as_secs_f64(), world));
    }

    /// Takes in the tick that `world` has just run. Call it after every tick, before `View::observe`.
    pub fn observe(&mut self, world: &World, view: &mut View) {
        self.keep_subject(world);
        view.set_viewpoint(world, self.viewpoint());
        if let Some(subject) = self.subject(world) {
            let is_new = world.events().contains(&Event::Respawn { player: self.subject });
            self.aims = [if is_new { subject.aim() } else { self.aims[1] }, subject.aim()];
        }
        if let Some(player) = self.sided_with(world) {
            self.notices.observe(world, player);
        }
    }

    /// Goes on in a world of the same level that does not follow on from the last one shown. The HUD is told of any
    /// of `deaths` that are just before `now`.
    pub(crate) fn cut(&mut self, world: &World, view: &mut View, deaths: &[TimelineKill], now: Ticks) {
        self.settle(world);
        self.notices = HudEvents::from_kills(deaths, now, self.subject);
        view.restart(world, self.viewpoint());
    }

    fn settle(&mut self, world: &World) {
        self.keep_subject(world);
        self.aims = [self.subject(world).map(Player::aim).unwrap_or_default(); 2];
    }

    /// Whether the camera is free, and so turned by the mouse.
    pub fn is_free(&self) -> bool {
        self.flight.is_some()
    }

    /// Where the picture is taken from.
    pub fn viewpoint(&self) -> Viewpoint {
        self.flight.map_or(Viewpoint::Player(self.subject), |it| Viewpoint::Free(it.position, self.controls.aim()))
    }

    /// Where the sound is.
    pub(crate) fn listener(&self) -> AudioListener {
        self.flight.map_or(self.subject.into(), |flight| AudioListener::Camera(flight.position, self.controls.aim()))
    }

    /// The frame that is `blend` of the way from the tick before last to the last.
    pub fn build_scene(&self, world: &World, view: &mut View, blend: f64) -> Scene {
        view.set_viewpoint(world, self.viewpoint());
        let [left, up] = self.aims[0].delta_to(self.aims[1]);
        view.scene(world, FrameTime { alpha: blend, aim: Some(self.aims[0].turned(left * blend, up * blend)) })
    }

    /// What is drawn over the picture, short of the HUD itself.
    pub(crate) fn watching(&self) -> SpectatorHud<'static> {
        SpectatorHud::new(self.is_free(), self.is_hidden, self.idle)
    }

    /// The HUD to go over `scene`, unless the world has never had a player. Nobody in it is called "you".
    pub(crate) fn hud<'a>(&'a self, world: &'a World, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        let mut hud = Hud::new(world, self.sided_with(world)?, scene, &self.notices, settings);
        hud.aim = Aim::from_direction((scene.camera.rotation * -nalgebra::Vector3::z()).cast());
        (hud.local_player, hud.spectator) = (None, Some(self.watching()));
        hud.show_scores = self.controls.is_held(InputAction::Scores);
        Some(hud)
    }

    fn subject<'a>(&self, world: &'a World) -> Option<&'a Player> {
        world.players().get(self.subject.index())
    }

    /// Whose friends are shown as friends. A free camera sides with Dawn, as its picture does.
    fn sided_with(&self, world: &World) -> Option<PlayerId> {
        let dawn = world.players().iter().find(|player| self.is_free() && player.team() == Some(Team::Dawn));
        dawn.or(self.subject(world)).or(world.players().first()).map(Player::id)
    }

    /// Moves on from a player who has left.
    fn keep_subject(&mut self, world: &World) {
        if !self.is_free() && !self.subject(world).is_some_and(Player::is_present) {
            self.fly(world);
            self.follow(world, 1);
        }
    }

    /// Goes `stride` places along the players, and on in the same way until it finds one who is present.
    fn follow(&mut self, world: &World, stride: usize) {
        let (players, from) = (world.players(), self.subject.index() + stride);
        let mut round = (0..players.len()).map(|step| &players[(from + step * stride.max(1)) % players.len()]);
        if let Some(player) = round.find(|player| player.is_present()) {
            (self.subject, self.aims, self.flight) = (player.id(), [player.aim(); 2], None);
            self.notices.set_player(player.id());
        }
    }

    fn fly(&mut self, world: &World) {
        let (flight, aim) =
            self.subject(world).map_or_else(|| FreeCamera::at_spawn(world), |it| FreeCamera::behind(it, world));
        self.controls.set_aim(aim);
        self.flight = Some(flight);
    }
}
