//! Watching a world without playing in it: through any player's eyes, or with a free camera.

mod flight;

use std::time::Duration;

use flight::Flight;
use systemflare_audio::Listener;
use systemflare_core::{Aim, Pacer, PlayerId, Team, Ticks};
use systemflare_input::{Controls, Function, Handling, Input, Toggles, WatchKey};
use systemflare_scene::Scene;
use systemflare_settings::Settings;
use systemflare_sim::{Event, Player, World};
use systemflare_ui::{Death, Hud, Notices, Watching};

use systemflare_view::{Moment, View, Viewpoint};

/// Where a watcher sees and hears a world from, and their HUD. It has no clock: whoever owns the world runs it.
pub struct Vantage {
    /// Whose eyes, now or before the camera was set free.
    subject: PlayerId,
    /// The subject's, on the tick before last and on the last.
    aims: [Aim; 2],
    flight: Option<Flight>,
    handling: Handling,
    controls: Controls,
    notices: Notices,
    is_hidden: bool,
    /// Seconds since the watcher last pressed anything of theirs.
    idle: f64,
}

impl Vantage {
    /// Through the eyes of `first`, or else of whoever is there. With nobody there, the camera is free.
    pub fn new(world: &World, first: PlayerId, handling: &Handling) -> Self {
        let mut vantage = Self {
            subject: first,
            aims: Default::default(),
            flight: None,
            handling: Handling::default(),
            controls: Controls::new(Handling::default(), world.level().tuning(), Aim::default()),
            notices: Notices::default(),
            is_hidden: false,
            idle: 0.0,
        };
        vantage.set_handling(handling);
        vantage.settle(world);
        vantage
    }

    /// Has the controls answer as `handling` says from now on, and lets go of them all.
    pub(crate) fn set_handling(&mut self, handling: &Handling) {
        self.handling = handling.clone();
        // A toggle waits for its move to end, and a camera makes none.
        self.handling.toggles = Toggles::default();
        self.handling.toggles.scores = handling.toggles.scores;
        self.controls.set_handling(self.handling.clone());
        self.controls.release_all();
        self.wake();
    }

    /// Takes something that the watcher did. Returns the key that it pressed, if that is one about time.
    pub(crate) fn take(&mut self, input: Input, world: &World) -> Option<WatchKey> {
        if let Input::Press(control) = input
            && let Some(key) = WatchKey::of(control, &self.handling.bindings)
        {
            return self.press(key, world);
        }
        self.controls.take(input);
        None
    }

    /// As [`Self::take`], for a key that was clicked on the screen.
    pub(crate) fn press(&mut self, key: WatchKey, world: &World) -> Option<WatchKey> {
        self.wake();
        match key {
            WatchKey::NextPlayer => self.follow(world, 1),
            WatchKey::PreviousPlayer => self.follow(world, world.players().len().saturating_sub(1)),
            WatchKey::FreeCamera if self.is_free() => self.follow(world, 0),
            WatchKey::FreeCamera => self.fly(world),
            WatchKey::Hide => self.is_hidden ^= true,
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
        let elapsed = Pacer::counted(elapsed);
        self.idle += elapsed.as_secs_f64();
        self.controls.advance(elapsed);
        let command = self.controls.command();
        self.flight.iter_mut().for_each(|flight| flight.advance(command, elapsed.as_secs_f64(), world));
    }

    /// Takes in the tick that `world` has just run. Call it after every tick, before `View::observe`.
    pub fn observe(&mut self, world: &World, view: &mut View) {
        self.keep_subject(world);
        view.look_from(world, self.viewpoint());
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
    pub(crate) fn cut(&mut self, world: &World, view: &mut View, deaths: &[Death], now: Ticks) {
        self.settle(world);
        self.notices = Notices::recalled(deaths, now, self.subject);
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
    pub(crate) fn listener(&self) -> Listener {
        self.flight.map_or(self.subject.into(), |flight| Listener::Camera(flight.position, self.controls.aim()))
    }

    /// The frame that is `blend` of the way from the tick before last to the last.
    pub fn scene(&self, world: &World, view: &mut View, blend: f64) -> Scene {
        view.look_from(world, self.viewpoint());
        let [left, up] = self.aims[0].turn_to(self.aims[1]);
        view.scene(world, Moment { blend, aim: Some(self.aims[0].turned(left * blend, up * blend)) })
    }

    /// What is drawn over the picture, short of the HUD itself.
    pub(crate) fn watching(&self) -> Watching<'static> {
        Watching::new(self.is_free(), self.is_hidden, self.idle)
    }

    /// The HUD to go over `scene`, unless the world has never had a player. Nobody in it is called "you".
    pub(crate) fn hud<'a>(&'a self, world: &'a World, scene: &Scene, settings: &'a Settings) -> Option<Hud<'a>> {
        let mut hud = Hud::new(world, self.sided_with(world)?, scene, &self.notices, settings);
        hud.aim = Aim::along((scene.camera.rotation * -nalgebra::Vector3::z()).cast());
        (hud.you, hud.watching) = (None, Some(self.watching()));
        hud.show_scores = self.controls.is_held(Function::Scores);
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
            self.notices.change_player(player.id());
        }
    }

    fn fly(&mut self, world: &World) {
        let (flight, aim) = self.subject(world).map_or_else(|| Flight::at_spawn(world), |it| Flight::behind(it, world));
        self.controls.turn_to(aim);
        self.flight = Some(flight);
    }
}
