//! A connection to a server: the predicting network client, the local player and the chat.

use std::collections::BTreeSet;
use std::time::Duration;

use systemflare_arena::SpawnPoint;
use systemflare_audio::AudioListener;
use systemflare_core::{Aim, PlayerId, Ticks};
use systemflare_input::{InputEvent, InputSettings};
use systemflare_net::{Client, ClientEvent};
use systemflare_scene::Scene;
use systemflare_settings::{Comfort, Settings};
use systemflare_sim::{Event, MatchPhase, World};
use systemflare_ui::{ChatLog, NetOverlay, OnlinePlayer};
use systemflare_view::WorldView;

use crate::local_player::{LocalPlayer, Role};

/// With no snapshot for this long, the connection counts as stalled.
const STALL_TIME: Duration = Duration::from_secs(1);

/// Something that the server did, after which the world does not follow on from the last tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SessionChange {
    /// It started another match, perhaps in another level.
    NextMatch,
    /// It moved the player between playing and spectating.
    Role,
}

/// The online counterpart of a `LocalSession`. Its world and its clock are the network client's.
pub struct OnlineSession {
    client: Client,
    /// The match that `local_player` was set up for.
    match_number: Option<u32>,
    pub(super) local_player: LocalPlayer,
    chat: ChatLog,
    /// By name, so that reconnecting does not unmute.
    muted: BTreeSet<String>,
}

impl OnlineSession {
    /// `client` must have a world.
    pub(super) fn new(client: Client, settings: &Settings) -> Self {
        Self {
            match_number: client.match_number(),
            local_player: new_local_player(&client, settings),
            client,
            chat: ChatLog::default(),
            muted: BTreeSet::new(),
        }
    }

    /// The predicted world, as it is drawn.
    pub fn world(&self) -> &World {
        world_of(&self.client)
    }

    /// The local player's id in the world, unless they are spectating.
    pub fn player(&self) -> Option<PlayerId> {
        self.local_player.id()
    }

    pub(super) fn client(&self) -> &Client {
        &self.client
    }

    /// `None` until the match has ended, and the server has said when the next one starts.
    pub(super) fn time_to_next_match(&self) -> Option<Ticks> {
        let MatchPhase::Over(since) = self.world().referee().phase() else { return None };
        Some(Ticks(self.client.match_result()?.intermission.0.saturating_sub(since.0)))
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.client.silence() >= STALL_TIME
    }

    pub(super) fn handle_input(&mut self, event: InputEvent) {
        self.local_player.handle_input(event, world_of(&self.client));
    }

    /// Reads what the server has sent. Returns how many ticks are due.
    pub(super) fn receive(&mut self, elapsed: Duration, settings: &Settings) -> (Ticks, Option<SessionChange>) {
        let ticks_due = self.client.advance(elapsed);
        self.receive_chat(elapsed);
        let change = if self.match_number != self.client.match_number() {
            self.match_number = self.client.match_number();
            self.local_player = new_local_player(&self.client, settings);
            Some(SessionChange::NextMatch)
        } else if self.player() != self.client.player() {
            self.local_player.set_role(assigned_role(&self.client, &settings.input));
            self.local_player.restart_view(world_of(&self.client));
            Some(SessionChange::Role)
        } else {
            None
        };
        (ticks_due, change)
    }

    fn receive_chat(&mut self, elapsed: Duration) {
        self.chat.update(elapsed);
        for event in self.client.take_events() {
            match event {
                ClientEvent::Chat { name, .. } if self.muted.contains(&name) => {}
                ClientEvent::Chat { name, text, .. } => self.chat.push(Some(name), text),
                ClientEvent::Notice(text) => self.chat.push(None, text),
            }
        }
    }

    /// Sends a command for each of `ticks`, and predicts its result.
    pub(super) fn run_ticks(
        &mut self,
        elapsed: Duration,
        ticks: Ticks,
        mut after_tick: impl FnMut(&World, AudioListener),
    ) {
        self.local_player.update(elapsed, world_of(&self.client));
        for _ in 0..ticks.0 {
            self.client.step(self.local_player.build_command());
            let world = world_of(&self.client);
            self.local_player.observe(world);
            if let Some(player) = self.local_player.id()
                && world.events().contains(&Event::Respawn { player })
            {
                self.local_player.set_aim(spawn_aim(world, player));
            }
            after_tick(world, self.local_player.listener());
        }
    }

    pub(super) fn build_scene(&mut self, world_view: &WorldView, comfort: Comfort) -> Scene {
        self.local_player.build_scene(world_of(&self.client), world_view, self.client.alpha(), comfort)
    }

    pub(super) fn send_chat(&mut self, text: &str) {
        self.client.send_chat(text);
    }

    /// Asks the server for the other role.
    pub(super) fn toggle_spectate(&mut self) {
        self.client.spectate(self.player().is_some());
    }

    pub(super) fn toggle_mute(&mut self, client_id: u32) {
        let Some(entry) = self.client.roster().iter().find(|entry| entry.client.0 == client_id) else { return };
        if !self.muted.remove(&entry.name) {
            self.muted.insert(entry.name.clone());
            self.chat.remove_speaker(&entry.name);
        }
    }

    pub(super) fn other_players(&self) -> Vec<OnlinePlayer> {
        let others = self.client.roster().iter().filter(|entry| Some(entry.client) != self.client.id());
        others
            .map(|entry| OnlinePlayer {
                id: entry.client.0,
                name: entry.name.clone(),
                ping: entry.ping_ms,
                is_playing: entry.player.is_some(),
                is_muted: self.muted.contains(&entry.name),
            })
            .collect()
    }

    /// The round trip of each player who is not a bot, in milliseconds.
    pub(super) fn pings(&self) -> Vec<(PlayerId, u16)> {
        self.client.roster().iter().filter_map(|entry| Some((entry.player?, entry.ping_ms))).collect()
    }

    pub(super) fn net_overlay(&self) -> NetOverlay<'_> {
        NetOverlay {
            chat: &self.chat,
            samples: self.client.samples().map(|sample| (sample.round_trip, sample.correction)).collect(),
            since_snapshot: self.client.silence(),
        }
    }
}

fn world_of(client: &Client) -> &World {
    client.world().expect("a client that has had a world always has one")
}

fn new_local_player(client: &Client, settings: &Settings) -> LocalPlayer {
    LocalPlayer::new(world_of(client), assigned_role(client, &settings.input), settings.comfort)
}

fn assigned_role(client: &Client, settings: &InputSettings) -> Role {
    let world = world_of(client);
    match client.player() {
        Some(id) => Role::playing(world, id, spawn_aim(world, id), settings),
        None => Role::spectating(world, settings),
    }
}

/// The way that the nearest spawn point faces. The player's own aim may already be that of a command.
fn spawn_aim(world: &World, id: PlayerId) -> Aim {
    let distance = |spawn: &&SpawnPoint| (spawn.position - world.player(id).position()).norm();
    let nearest = world.level().arena().spawns.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    Aim::new(nearest.map_or(0.0, |spawn| spawn.yaw), 0.0)
}
