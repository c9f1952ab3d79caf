//! A visit to a server: a connection for each seat, and the chat that they share.

use std::time::Duration;

use systemflare_core::{PlayerId, TICK_RATE};
use systemflare_net::{Client, RosterEntry};
use systemflare_scene::Renderer;
use systemflare_sim::{MatchPhase, World};
use systemflare_ui::{NetOverlay, OnlinePlayer};
use systemflare_view::WorldView;

use super::chat::Chat;
use super::connection::SeatConnection;
use crate::context::GameContext;
use crate::seats::SeatId;

/// The online counterpart of a `LocalSession`. Each seat has the world and the clock of its own network client.
pub struct OnlineSession {
    /// In seat order, and never empty. The first has the renderer's meshes, the recording and the match's ending.
    pub(super) connections: Vec<SeatConnection>,
    chat: Chat,
}

impl OnlineSession {
    /// There must be a client for each seat, each with a world.
    pub(super) fn new(clients: Vec<Client>, context: &GameContext, renderer: &mut dyn Renderer) -> Self {
        let connection = |(seat, client)| SeatConnection::new(seat, client, context.settings_of(seat));
        let connections = context.seats.ids().into_iter().zip(clients).map(connection).collect();
        let mut session = Self { connections, chat: Chat::default() };
        session.load_views(context, renderer);
        session
    }

    /// The first seat's predicted world, as it is drawn.
    pub fn world(&self) -> &World {
        self.first().world()
    }

    /// The first seat's player in that world, unless they are spectating.
    pub fn player(&self) -> Option<PlayerId> {
        self.first().player()
    }

    /// In seat order.
    pub fn clients(&self) -> impl Iterator<Item = &Client> {
        self.connections.iter().map(|connection| &connection.client)
    }

    pub(super) fn first(&self) -> &SeatConnection {
        &self.connections[0]
    }

    pub(super) fn get(&self, seat: SeatId) -> Option<&SeatConnection> {
        self.connections.iter().find(|connection| connection.seat == seat)
    }

    pub(super) fn get_mut(&mut self, seat: SeatId) -> Option<&mut SeatConnection> {
        self.connections.iter_mut().find(|connection| connection.seat == seat)
    }

    /// Whether the ending has started, which takes the whole window.
    pub(super) fn has_ending(&self) -> bool {
        self.first().cutscenes.has_ending()
    }

    pub(super) fn is_match_over(&self) -> bool {
        matches!(self.world().referee().phase(), MatchPhase::Over(_))
    }

    /// `None` until the match has ended, and the server has said when the next one starts.
    pub(super) fn seconds_to_next_match(&self) -> Option<u32> {
        let MatchPhase::Over(since) = self.world().referee().phase() else { return None };
        Some(self.first().client.match_result()?.intermission.0.saturating_sub(since.0).div_ceil(TICK_RATE))
    }

    /// Reads what the server has sent. Returns whether it has started another match or warm-up for the first seat.
    pub(super) fn receive(&mut self, elapsed: Duration, context: &GameContext, renderer: &mut dyn Renderer) -> bool {
        self.chat.update(elapsed);
        let (is_shared, mut is_next_match) = (self.connections.len() > 1, false);
        for (index, connection) in self.connections.iter_mut().enumerate() {
            is_next_match |= connection.receive(elapsed, context.settings_of(connection.seat)) && index == 0;
            for event in connection.client.take_events() {
                let addressee = connection.client.own_entry().filter(|_| is_shared).map(|entry| entry.name.as_str());
                self.chat.receive(event, index == 0, addressee);
            }
        }
        self.load_views(context, renderer);
        is_next_match
    }

    /// The renderer holds one level at a time, and the connections do not hear of a new one on the same frame. So the
    /// first uploads it, and each of the others has no view until it is in the same match.
    fn load_views(&mut self, context: &GameContext, renderer: &mut dyn Renderer) {
        let Some((first, others)) = self.connections.split_first_mut() else { return };
        if first.world_view.is_none() {
            let colors = context.settings_of(first.seat).comfort.colors;
            first.world_view = Some(WorldView::new(first.world(), colors, renderer));
            for other in others.iter_mut() {
                other.drop_views();
            }
        }
        for other in others {
            if other.world_view.is_none() && other.client.match_number() == first.client.match_number() {
                other.world_view = first.world_view.as_ref().map(|view| view.sibling(other.world()));
            }
        }
    }

    /// The other seats' players, as far as the first seat's world has them.
    pub(super) fn companions(&self) -> Vec<PlayerId> {
        let is_present = |id: &PlayerId| self.world().players().get(id.index()).is_some_and(|it| it.is_present());
        self.connections[1..].iter().filter_map(SeatConnection::player).filter(is_present).collect()
    }

    pub(super) fn toggle_mute(&mut self, client_id: u32) {
        if let Some(entry) = self.connections[0].client.roster().iter().find(|entry| entry.client.0 == client_id) {
            self.chat.toggle_mute(&entry.name);
        }
    }

    /// Everybody who is not at this machine.
    pub(super) fn other_players(&self) -> Vec<OnlinePlayer> {
        let is_remote = |entry: &&RosterEntry| self.clients().all(|own| own.id() != Some(entry.client));
        let player = |entry: &RosterEntry| OnlinePlayer {
            id: entry.client.0,
            name: entry.name.clone(),
            ping: entry.ping_ms,
            is_playing: entry.player.is_some(),
            is_muted: self.chat.is_muted(&entry.name),
        };
        self.first().client.roster().iter().filter(is_remote).map(player).collect()
    }

    /// The round trip of each player who is not a bot, in milliseconds.
    pub(super) fn pings(&self) -> Vec<(PlayerId, u16)> {
        self.first().client.roster().iter().filter_map(|entry| Some((entry.player?, entry.ping_ms))).collect()
    }

    pub(super) fn net_overlay(&self) -> NetOverlay<'_> {
        NetOverlay {
            chat: self.chat.log(),
            samples: self.first().client.samples().map(|sample| (sample.round_trip, sample.correction)).collect(),
            since_snapshot: self.clients().map(Client::silence).max().unwrap_or_default(),
        }
    }
}
