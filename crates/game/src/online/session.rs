//! Being on a server: playing or watching its match, and what is said there.

use std::collections::BTreeSet;
use std::time::Duration;

use systemflare_audio::AudioListener;
use systemflare_core::{Aim, FixedTimestep, PlayerId};
use systemflare_input::{CommandBuilder, InputAction, InputEvent, InputSettings};
use systemflare_net::{Client, ClientEvent};
use systemflare_scene::Scene;
use systemflare_settings::Settings;
use systemflare_sim::{Command, Event, MatchPhase, World};
use systemflare_ui::{ChatLog, Hud, HudEvents, NetOverlay, OnlinePlayer};

use crate::Spectator;
use crate::game::RESULTS_DELAY;
use systemflare_view::{FrameTime, View, Viewpoint};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Seat {
    Playing(PlayerId, CommandBuilder),
    Watching(Spectator),
}

impl Seat {
    fn new(world: &World, player: Option<PlayerId>, handling: &InputSettings) -> Self {
        match player {
            Some(me) => {
                Self::Playing(me, CommandBuilder::new(handling.clone(), world.level().tuning(), facing(world, me)))
            }
            None => Self::Watching(Spectator::new(world, PlayerId(0), handling)),
        }
    }
}

/// The way that the nearest spawn faces. The player's own aim will not do: a command may have replaced it already.
fn facing(world: &World, me: PlayerId) -> Aim {
    let distance = |spawn: &&systemflare_arena::SpawnPoint| (spawn.position - world.player(me).position()).norm();
    let nearest = world.level().arena().spawns.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Aim::new(nearest.map_or(0.0, |spawn| spawn.yaw), 0.0)
}

/// A player's stay on one server, from match to match.
pub struct OnlineSession {
    pub(crate) client: Client,
    /// The match that the seat is in.
    round: Option<u32>,
    seat: Seat,
    handling: InputSettings,
    chat: ChatLog,
    /// By name, so that leaving and coming back does not undo it.
    muted: BTreeSet<String>,
}

impl OnlineSession {
    /// `client` must have a world.
    pub(crate) fn new(client: Client) -> Self {
        let (handling, chat, muted) = Default::default();
        let seat = Seat::new(world_of(&client), client.player(), &handling);
        Self { round: client.match_number(), client, seat, handling, chat, muted }
    }

    /// The match as it is shown.
    pub fn world(&self) -> &World {
        world_of(&self.client)
    }

    /// Who the player is in it, unless they are watching.
    pub fn player(&self) -> Option<PlayerId> {
        if let Seat::Playing(me, _) = self.seat { Some(me) } else { None }
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint {
        match &self.seat {
            Seat::Playing(me, _) => Viewpoint::Player(*me),
            Seat::Watching(vantage) => vantage.viewpoint(),
        }
    }

    /// Has the controls answer as `handling` says from now on, and lets go of them all.
    pub(crate) fn set_handling(&mut self, handling: &InputSettings) {
        self.handling = handling.clone();
        match &mut self.seat {
            Seat::Playing(_, controls) => {
                controls.set_settings(handling.clone());
                controls.release_all();
            }
            Seat::Watching(vantage) => vantage.set_handling(handling),
        }
    }

    pub(crate) fn take(&mut self, input: InputEvent) {
        match &mut self.seat {
            Seat::Playing(_, controls) => controls.handle_input(input),
            Seat::Watching(vantage) => _ = vantage.take(input, world_of(&self.client)),
        }
    }

    /// Lets real time pass, and shows `after_tick` each tick. If the server has begun another match it runs none, and
    /// returns true: `view` is then of the wrong level.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        view: &mut View,
        after_tick: &mut dyn FnMut(&World, Option<PlayerId>, AudioListener),
    ) -> bool {
        let due = self.client.advance(elapsed);
        self.take_news(elapsed);
        let is_new_round = std::mem::replace(&mut self.round, self.client.match_number()) != self.round;
        if is_new_round || self.client.player() != self.player() {
            self.seat = Seat::new(self.world(), self.client.player(), &self.handling);
            if is_new_round {
                return true;
            }
            view.restart(self.world(), self.viewpoint());
        }
        match &mut self.seat {
            Seat::Playing(_, controls) => controls.update(FixedTimestep::clamp_frame_time(elapsed)),
            Seat::Watching(vantage) => vantage.advance(elapsed, world_of(&self.client)),
        }
        for _ in 0..due.0 {
            let listener = self.step(view);
            view.update(self.world());
            after_tick(self.world(), self.player(), listener);
        }
        false
    }

    fn step(&mut self, view: &mut View) -> AudioListener {
        match &mut self.seat {
            Seat::Playing(me, controls) => {
                self.client.step(controls.build_command());
                let world = world_of(&self.client);
                controls.observe(world, *me);
                if world.events().contains(&Event::Respawn { player: *me }) {
                    controls.set_aim(facing(world, *me));
                }
                (*me).into()
            }
            Seat::Watching(vantage) => {
                self.client.step(Command::default());
                vantage.observe(world_of(&self.client), view);
                vantage.listener()
            }
        }
    }

    fn take_news(&mut self, elapsed: Duration) {
        self.chat.update(elapsed);
        for news in self.client.take_events() {
            match news {
                ClientEvent::Chat { name, text, .. } if !self.muted.contains(&name) => self.chat.push(Some(name), text),
                ClientEvent::Notice(text) => self.chat.push(None, text),
                _ => {}
            }
        }
    }

    pub(crate) fn toggle_mute(&mut self, id: u32) {
        let Some(member) = self.client.roster().iter().find(|member| member.client.0 == id) else { return };
        if !self.muted.remove(&member.name) {
            self.muted.insert(member.name.clone());
            self.chat.remove_speaker(&member.name);
        }
    }

    /// Everybody else who is there.
    pub(crate) fn people(&self) -> Vec<OnlinePlayer> {
        let others = self.client.roster().iter().filter(|member| Some(member.client) != self.client.id());
        others
            .map(|member| {
                let mut person = OnlinePlayer::default();
                (person.id, person.name, person.ping) = (member.client.0, member.name.clone(), member.ping_ms);
                (person.is_playing, person.is_muted) = (member.player.is_some(), self.muted.contains(&member.name));
                person
            })
            .collect()
    }

    pub(crate) fn company(&self) -> NetOverlay<'_> {
        let mut company = NetOverlay::new(&self.chat);
        company.samples = self.client.samples().map(|pulse| (pulse.round_trip, pulse.correction)).collect();
        company.since_snapshot = self.client.silence();
        company
    }

    pub(crate) fn scene(&self, view: &mut View) -> Scene {
        let blend = self.client.alpha();
        match &self.seat {
            Seat::Playing(_, controls) => {
                view.scene(self.world(), FrameTime { alpha: blend, aim: Some(controls.aim()) })
            }
            Seat::Watching(vantage) => vantage.build_scene(self.world(), view, blend),
        }
    }

    pub(crate) fn hud<'a>(&'a self, scene: &Scene, notices: &'a HudEvents, settings: &'a Settings) -> Option<Hud<'a>> {
        let mut hud = match &self.seat {
            Seat::Playing(me, controls) => {
                let mut hud = Hud::new(self.world(), *me, scene, notices, settings);
                (hud.aim, hud.show_scores) = (controls.aim(), controls.is_held(InputAction::Scores));
                hud
            }
            Seat::Watching(vantage) => vantage.hud(self.world(), scene, settings)?,
        };
        // No menu opens by itself between matches, since that is when people talk.
        hud.show_scores |= matches!(self.world().referee().phase(), MatchPhase::Over(since) if since >= RESULTS_DELAY);
        hud.pings = self.client.roster().iter().filter_map(|member| Some((member.player?, member.ping_ms))).collect();
        Some(hud)
    }
}

fn world_of(client: &Client) -> &World {
    client.world().expect("a client that has had a world always has one")
}
