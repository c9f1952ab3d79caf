//! Reading what the guests send. All of it is outside input, and a guest who sends nonsense is the only one to suffer.

use systemflare_core::TICK_RATE;
use systemflare_core::Tick;
use systemflare_net::{
    ClientMessage, CommandPacket, DisconnectReason, Hello, MAX_CHAT_CHARS, MAX_NAME_CHARS, ServerMessage, sanitize_text,
};
use systemflare_transport::{CloseReason, LinkEvent};
use tracing::info;

use super::Server;
use super::access_control::{requested_name, unique_name};
use super::connection::Connection;

/// Ticks in which a guest must say hello, and for which one may send nothing, as while building an arena.
const HELLO_TIMEOUT: u64 = 10 * TICK_RATE as u64;
const SILENCE_TIMEOUT: u64 = 60 * TICK_RATE as u64;
/// How many more guests than players there may be.
const MAX_SPECTATORS: usize = 8;

/// How a guest went: of their own accord, or turned away.
pub(super) type Parting = Option<DisconnectReason>;

impl Server {
    pub(super) fn receive(&mut self) {
        // A guest is off the list while their post is read, so that the rest of the server is free to change.
        for id in self.connections.iter().map(|guest| guest.id).collect::<Vec<_>>() {
            let Some(index) = self.connections.iter().position(|guest| guest.id == id) else { continue };
            let mut guest = self.connections.remove(index);
            match self.receive_from(&mut guest) {
                Ok(()) => self.connections.insert(self.connections.partition_point(|other| other.id < id), guest),
                Err(parting) => self.disconnect(guest, parting),
            }
        }
    }

    fn receive_from(&mut self, guest: &mut Connection) -> Result<(), Parting> {
        [&mut guest.datagram_limit, &mut guest.message_limit, &mut guest.request_limit]
            .into_iter()
            .for_each(|it| it.refill());
        while let Some(arrival) = guest.link.receive() {
            match arrival {
                LinkEvent::Closed(CloseReason::ProtocolViolation) => return Err(Some(DisconnectReason::Flooding)),
                LinkEvent::Closed(_) => return Err(None),
                LinkEvent::Datagram(_) if !guest.datagram_limit.try_take() => {
                    return Err(Some(DisconnectReason::Flooding));
                }
                LinkEvent::Message(_) if !guest.message_limit.try_take() => {
                    return Err(Some(DisconnectReason::Flooding));
                }
                LinkEvent::Datagram(bytes) => {
                    let packet = CommandPacket::decode(&bytes).map_err(|_| DisconnectReason::Malformed)?;
                    if guest.is_admitted() {
                        guest.last_heard = self.now;
                        guest.is_loading &= packet.acked_snapshot <= self.current.start_tick;
                        guest.snapshots.acknowledge(packet.acked_snapshot);
                        guest.inputs.receive(&packet, self.now);
                    }
                }
                LinkEvent::Message(bytes) if guest.is_admitted() => {
                    self.handle_message(guest, ClientMessage::decode(&bytes).map_err(|_| DisconnectReason::Malformed)?);
                }
                LinkEvent::Message(bytes) => self.handle_hello(guest, &Hello::decode(&bytes)?)?,
            }
        }
        guest.track_packets(self.now);
        if self.now >= guest.rejoin_tick && std::mem::take(&mut guest.wants_to_play) {
            match self.has_free_slot() {
                true => self.join_match(guest),
                false => guest.send(&ServerMessage::Notice("The match is full.".to_owned())),
            }
        }
        let patience = if guest.is_admitted() { SILENCE_TIMEOUT } else { HELLO_TIMEOUT };
        if self.now.0 - guest.last_heard.0 > patience { Err(Some(DisconnectReason::Silent)) } else { Ok(()) }
    }

    fn handle_hello(&mut self, guest: &mut Connection, hello: &Hello) -> Result<(), DisconnectReason> {
        self.access.check_password(hello, guest.address(), self.rules.password.as_deref())?;
        let (wished, now) = (requested_name(hello), self.now);
        // Two who have no name are more likely to be two people behind one router.
        let has_name = !sanitize_text(&hello.name, MAX_NAME_CHARS).is_empty();
        let is_ghost = |old: &Connection| {
            has_name && old.name == wished && old.address() == guest.address() && old.seems_crashed(now)
        };
        self.disconnect_where(is_ghost, Some(DisconnectReason::Silent));
        let has_room = self.admitted().count() < self.rules.max_players + MAX_SPECTATORS
            && (hello.spectate || self.has_free_slot());
        if !has_room {
            return Err(DisconnectReason::Full);
        }

        guest.name = unique_name(&wished, self.admitted().map(|other| other.name.as_str()));
        (guest.body_class, guest.last_heard) = (hello.body_class, now);
        guest.send(&ServerMessage::Welcome { server_name: self.rules.name.clone(), client: guest.id });
        guest.send_match_info(&self.current.encoded_info);
        if !hello.spectate {
            self.join_match(guest);
        }
        info!(guest = guest.id.0, name = ?guest.name, address = %guest.link.peer(), "joined");
        self.broadcast_notice(format!("{} joined", guest.name));
        self.roster_is_stale = true;
        Ok(())
    }

    fn handle_message(&mut self, guest: &mut Connection, message: ClientMessage) {
        if !guest.request_limit.try_take() {
            return guest.send(&ServerMessage::Notice("Not so fast.".to_owned()));
        }
        match message {
            ClientMessage::Chat(text) => {
                let text = sanitize_text(&text, MAX_CHAT_CHARS);
                if !text.is_empty() {
                    info!(guest = guest.id.0, name = ?guest.name, ?text, "chat");
                    self.broadcasts.push(ServerMessage::Chat(guest.id, text));
                }
            }
            ClientMessage::Spectate(true) if guest.player.is_some() => {
                guest.rejoin_tick = Tick(self.now.0 + u64::from(self.world().level().tuning().match_.respawn.0));
                self.leave_match(guest);
            }
            ClientMessage::Spectate(spectate) => guest.wants_to_play = !spectate && guest.player.is_none(),
            _ => {}
        }
    }
}
