//! Reading what the guests send. All of it is outside input, and a guest who sends nonsense is the only one to suffer.

use systemflare_core::TICK_RATE;
use systemflare_core::Tick;
use systemflare_net::{
    CommandPacket, Hello, MOST_CHAT_CHARS, MOST_NAME_CHARS, Refusal, ToClient, ToServer, clean_text,
};
use systemflare_transport::{Arrival, Closure};
use tracing::info;

use super::Server;
use super::door::{free_name, wished_name};
use super::guest::Guest;

/// Ticks in which a guest must say hello, and for which one may send nothing, as while building an arena.
const TIME_TO_GREET: u64 = 10 * TICK_RATE as u64;
const LONGEST_SILENCE: u64 = 60 * TICK_RATE as u64;
/// How many more guests than players there may be.
const SPECTATORS: usize = 8;

/// How a guest went: of their own accord, or turned away.
pub(super) type Parting = Option<Refusal>;

impl Server {
    pub(super) fn read_post(&mut self) {
        // A guest is off the list while their post is read, so that the rest of the server is free to change.
        for id in self.guests.iter().map(|guest| guest.id).collect::<Vec<_>>() {
            let Some(index) = self.guests.iter().position(|guest| guest.id == id) else { continue };
            let mut guest = self.guests.remove(index);
            match self.read_from(&mut guest) {
                Ok(()) => self.guests.insert(self.guests.partition_point(|other| other.id < id), guest),
                Err(parting) => self.part(guest, parting),
            }
        }
    }

    fn read_from(&mut self, guest: &mut Guest) -> Result<(), Parting> {
        [&mut guest.datagrams, &mut guest.messages, &mut guest.attention].into_iter().for_each(|it| it.refill());
        while let Some(arrival) = guest.link.receive() {
            match arrival {
                Arrival::Closed(Closure::Abused) => return Err(Some(Refusal::Flooding)),
                Arrival::Closed(_) => return Err(None),
                Arrival::Datagram(_) if !guest.datagrams.take() => return Err(Some(Refusal::Flooding)),
                Arrival::Message(_) if !guest.messages.take() => return Err(Some(Refusal::Flooding)),
                Arrival::Datagram(bytes) => {
                    let packet = CommandPacket::decode(&bytes).map_err(|_| Refusal::Malformed)?;
                    if guest.is_in() {
                        guest.heard = self.now;
                        guest.is_loading &= packet.snapshot <= self.table.start;
                        guest.snapshots.acknowledge(packet.snapshot);
                        guest.inbox.receive(&packet, self.now);
                    }
                }
                Arrival::Message(bytes) if guest.is_in() => {
                    self.obey(guest, ToServer::decode(&bytes).map_err(|_| Refusal::Malformed)?);
                }
                Arrival::Message(bytes) => self.greet(guest, &Hello::decode(&bytes)?)?,
            }
        }
        guest.note_traffic(self.now);
        if self.now >= guest.benched_until && std::mem::take(&mut guest.is_returning) {
            match self.has_place() {
                true => self.seat(guest),
                false => guest.tell(&ToClient::Notice("The match is full.".to_owned())),
            }
        }
        let patience = if guest.is_in() { LONGEST_SILENCE } else { TIME_TO_GREET };
        if self.now.0 - guest.heard.0 > patience { Err(Some(Refusal::Silent)) } else { Ok(()) }
    }

    fn greet(&mut self, guest: &mut Guest, hello: &Hello) -> Result<(), Refusal> {
        self.door.check(hello, guest.address(), self.rules.password.as_deref())?;
        let (wished, now) = (wished_name(hello), self.now);
        // Two who have no name are more likely to be two people behind one router.
        let has_name = !clean_text(&hello.name, MOST_NAME_CHARS).is_empty();
        let is_ghost =
            |old: &Guest| has_name && old.name == wished && old.address() == guest.address() && old.seems_crashed(now);
        self.remove_where(is_ghost, Some(Refusal::Silent));
        let has_room = self.members().count() < self.rules.limit + SPECTATORS && (hello.spectate || self.has_place());
        if !has_room {
            return Err(Refusal::Full);
        }

        guest.name = free_name(&wished, self.members().map(|other| other.name.as_str()));
        (guest.frame, guest.heard) = (hello.frame, now);
        guest.tell(&ToClient::Welcome { server: self.rules.name.clone(), you: guest.id });
        guest.start_round(&self.table.round);
        if !hello.spectate {
            self.seat(guest);
        }
        info!(guest = guest.id.0, name = ?guest.name, address = %guest.link.peer(), "joined");
        self.announce(format!("{} joined", guest.name));
        self.roster_is_stale = true;
        Ok(())
    }

    fn obey(&mut self, guest: &mut Guest, message: ToServer) {
        if !guest.attention.take() {
            return guest.tell(&ToClient::Notice("Not so fast.".to_owned()));
        }
        match message {
            ToServer::Chat(text) => {
                let text = clean_text(&text, MOST_CHAT_CHARS);
                if !text.is_empty() {
                    info!(guest = guest.id.0, name = ?guest.name, ?text, "chat");
                    self.outbox.push(ToClient::Chat(guest.id, text));
                }
            }
            ToServer::Spectate(true) if guest.player.is_some() => {
                guest.benched_until = Tick(self.now.0 + u64::from(self.world().level().tuning().match_.respawn.0));
                self.unseat(guest);
            }
            ToServer::Spectate(spectate) => guest.is_returning = !spectate && guest.player.is_none(),
            _ => {}
        }
    }
}
