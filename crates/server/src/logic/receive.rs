//! The server's handlers for messages and command packets. All of them are untrusted: a client that sends a malformed
//! one, or too many, is disconnected, and nobody else is affected.

use systemflare_core::{TICK_RATE, Tick};
use systemflare_net::{
    ClientMessage, CloseReason, CommandPacket, DisconnectReason, Hello, LinkEvent, MAX_CHAT_CHARS, MAX_NAME_CHARS,
    ServerMessage, sanitize_text,
};
use tracing::info;

use super::Server;
use super::access_control::unique_name;
use super::connection::Connection;
use super::rules::WarmUp;
use super::seats::Identity;

/// In ticks: how long a new connection has to send its hello.
const HELLO_TIMEOUT: u64 = 10 * TICK_RATE as u64;
/// In ticks. It is long, since a game sends nothing while it builds an arena.
const SILENCE_TIMEOUT: u64 = 60 * TICK_RATE as u64;
/// In ticks.
const BAN_CHECK_INTERVAL: u64 = TICK_RATE as u64 / 2;
/// How many clients are admitted beyond the player limit.
const MAX_SPECTATORS: usize = 8;
const DEFAULT_NAME: &str = "Player";

impl Server {
    pub(super) fn receive(&mut self) {
        // Each connection is out of the list while it is handled, so that handlers can change the rest of the server.
        for id in self.connections.iter().map(|client| client.id).collect::<Vec<_>>() {
            let Some(index) = self.connections.iter().position(|client| client.id == id) else { continue };
            let mut client = self.connections.remove(index);
            match self.receive_from(&mut client) {
                Ok(()) => self.connections.insert(self.connections.partition_point(|other| other.id < id), client),
                Err(reason) => self.disconnect(client, reason),
            }
        }
    }

    /// An error ends the connection. It holds the reason to send, or `None` if the link has closed already.
    fn receive_from(&mut self, client: &mut Connection) -> Result<(), Option<DisconnectReason>> {
        client.refill_limits();
        while let Some(event) = client.link.receive() {
            match event {
                LinkEvent::Datagram(bytes) => self.handle_datagram(client, &bytes)?,
                LinkEvent::Message(bytes) => self.handle_message(client, &bytes)?,
                LinkEvent::Closed(CloseReason::ProtocolViolation) => return Err(Some(DisconnectReason::Flooding)),
                LinkEvent::Closed(CloseReason::ClosedByPeer { .. } | CloseReason::TimedOut) => return Err(None),
            }
        }
        // A relayed link shows its address only once it has gone direct.
        if self.now.0.is_multiple_of(BAN_CHECK_INTERVAL) && self.access.is_banned(&*client.link) {
            return Err(Some(DisconnectReason::Banned));
        }
        client.track_packets(self.now);
        self.rejoin_if_due(client);
        self.stop_waiting_if_due(client);
        self.apply_team_choice_if_due(client);
        let timeout = if client.is_admitted() { SILENCE_TIMEOUT } else { HELLO_TIMEOUT };
        if self.now.0 - client.last_heard.0 > timeout { Err(Some(DisconnectReason::Silent)) } else { Ok(()) }
    }

    fn handle_datagram(&self, client: &mut Connection, bytes: &[u8]) -> Result<(), DisconnectReason> {
        if !client.datagram_limit.try_take() {
            return Err(DisconnectReason::Flooding);
        }
        let packet = CommandPacket::decode(bytes).map_err(|_| DisconnectReason::Malformed)?;
        if client.is_admitted() {
            client.last_heard = self.now;
            // Acknowledging a snapshot of this match shows that the client has loaded it.
            client.is_loading &= packet.acked_snapshot <= self.current.start_tick;
            client.snapshots.acknowledge(packet.acked_snapshot);
            client.inputs.receive(&packet, self.now);
        }
        Ok(())
    }

    fn handle_message(&mut self, client: &mut Connection, bytes: &[u8]) -> Result<(), DisconnectReason> {
        if !client.message_limit.try_take() {
            return Err(DisconnectReason::Flooding);
        }
        if !client.is_admitted() {
            return self.handle_hello(client, &Hello::decode(bytes)?);
        }
        match ClientMessage::decode(bytes).map_err(|_| DisconnectReason::Malformed)? {
            ClientMessage::Lobby(request) => self.handle_lobby_request(client, request),
            ClientMessage::Chat(_) | ClientMessage::Spectate(_) if !client.request_limit.try_take() => {
                client.send_notice("Not so fast.");
            }
            ClientMessage::Chat(text) => self.handle_chat(client, &text),
            ClientMessage::Spectate(spectate) => self.handle_spectate(client, spectate),
        }
        Ok(())
    }

    fn handle_hello(&mut self, client: &mut Connection, hello: &Hello) -> Result<(), DisconnectReason> {
        let (peer, now) = (client.link.peer(), self.now);
        self.access.check_password(hello, peer, self.rules.password.as_deref())?;
        let name = sanitize_text(&hello.name, MAX_NAME_CHARS);
        let is_unnamed = name.is_empty();
        let name = if is_unnamed { DEFAULT_NAME.to_owned() } else { name };
        // A player who restarts after a crash takes over their name, before the old connection times out. Unnamed
        // clients at one address are likely different people behind one router, so only a key tells that of them.
        let newcomer = Identity { name: name.clone(), peer, key: client.key };
        let is_newcomer = |old: Identity| old.is_same_person(&newcomer) && (!is_unnamed || old.has_key_of(&newcomer));
        self.disconnect_where(|old| old.seems_crashed(now) && is_newcomer(old.identity()), DisconnectReason::Silent);
        let has_room = self.admitted().count() < self.rules.max_players + MAX_SPECTATORS;
        if !has_room || !(hello.spectate || self.has_free_slot()) {
            return Err(DisconnectReason::Full);
        }

        client.name = unique_name(&name, self.admitted().map(|other| other.name.as_str()));
        (client.body_class, client.chosen_team) = (hello.body_class, hello.team);
        let is_taken = self.admitted().any(|other| other.accent == hello.accent);
        client.accent = hello.accent.filter(|&accent| !is_taken || accent >= Hello::FREE_ACCENTS);
        client.cosmetics = hello.cosmetics;
        (client.is_ready, client.is_always_ready) = (hello.always_ready, hello.always_ready);
        client.is_host =
            !client.is_invited && client.key.is_some() && self.rules.warm_up == (WarmUp::Hosted { host: client.key });
        client.last_heard = now;
        if hello.always_ready {
            self.skip_warm_up_if_empty();
        }
        client.send(&ServerMessage::Welcome { server_name: self.rules.name.clone(), client: client.id });
        client.send_match_info(self.current.info.to_message(self.announced_stage.clone(), false).encode());
        if !hello.spectate {
            self.join_or_wait(client);
        }
        if let Some(result) = self.current.result() {
            client.send(&result);
        }
        info!(guest = client.id.0, name = ?client.name, address = %client.display_address(), "joined");
        self.broadcast_notice(format!("{} joined", client.name));
        self.roster_is_stale = true;
        Ok(())
    }

    fn handle_chat(&mut self, client: &Connection, text: &str) {
        let text = sanitize_text(text, MAX_CHAT_CHARS);
        if !text.is_empty() {
            info!(guest = client.id.0, name = ?client.name, ?text, "chat");
            self.broadcasts.push(ServerMessage::Chat(client.id, text));
        }
    }

    fn handle_spectate(&mut self, client: &mut Connection, spectate: bool) {
        if spectate && client.player.is_some() {
            client.rejoin_tick = Tick(self.now.0 + u64::from(self.world().level().tuning().match_.respawn.0));
            self.leave_match(client);
        } else {
            self.roster_is_stale |= client.waiting_since.take_if(|_| spectate).is_some();
            client.wants_to_play = !spectate && !client.wants_a_place();
        }
    }

    fn rejoin_if_due(&mut self, client: &mut Connection) {
        if self.now >= client.rejoin_tick && std::mem::take(&mut client.wants_to_play) {
            if self.has_free_slot() {
                self.join_or_wait(client);
            } else {
                client.send_notice("The match is full.");
            }
        }
    }
}
