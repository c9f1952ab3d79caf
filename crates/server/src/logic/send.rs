//! What the server sends at the end of a tick: reliable broadcasts, and then each client's snapshot.

use systemflare_core::TICK_RATE;
use systemflare_net::{QuantizedWorld, RosterEntry, SNAPSHOT_INTERVAL, ServerMessage, SnapshotHeader};

use super::Server;
use super::connection::Connection;

/// In ticks. An unchanged roster is resent this often, to update the pings.
const ROSTER_INTERVAL: u64 = 2 * TICK_RATE as u64;
/// In ticks. However fast clients change their choices and votes, the others are told only this often.
const LOBBY_INTERVAL: u64 = 12;

impl Server {
    pub(super) fn send(&mut self) {
        let is_snapshot_due = self.now.0.is_multiple_of(SNAPSHOT_INTERVAL);
        let is_lobby_due = self.now.0.is_multiple_of(LOBBY_INTERVAL);
        let is_roster_due = self.now.0.is_multiple_of(ROSTER_INTERVAL) || (is_lobby_due && self.choices_are_stale);
        // The roster goes first, since a client ignores chat from anybody who is not in it.
        if self.roster_is_stale || is_roster_due {
            (self.roster_is_stale, self.choices_are_stale) = (false, false);
            self.broadcasts.insert(0, ServerMessage::Roster(self.roster()));
        }
        if is_lobby_due {
            self.announce_stage();
        }
        if is_snapshot_due && !self.events.is_empty() {
            self.broadcasts.push(ServerMessage::Events(std::mem::take(&mut self.events)));
        }
        self.send_broadcasts();
        if is_snapshot_due && !self.connections.is_empty() {
            self.send_snapshots();
        }
    }

    /// Those who wait for a place are last, the next of them first.
    fn roster(&self) -> Vec<RosterEntry> {
        let entry = |client: &Connection| {
            let is_guest_too = |other: &Connection| client.is_in_hosts_party() && other.is_in_hosts_party();
            let first = self.admitted().find(|other| client.shares_key_with(other) || is_guest_too(other));
            client.roster_entry(first.unwrap_or(client).id)
        };
        let mut clients: Vec<&Connection> = self.admitted().collect();
        clients.sort_by_key(|client| client.waiting_since);
        clients.into_iter().map(entry).collect()
    }

    /// Tells everybody the stage, if it is not what they were last told.
    pub(super) fn announce_stage(&mut self) {
        let stage = self.stage_message();
        if stage != self.announced_stage {
            self.broadcasts.push(ServerMessage::Stage(stage.clone()));
            self.announced_stage = stage;
        }
    }

    fn send_broadcasts(&mut self) {
        for message in self.broadcasts.drain(..) {
            let bytes = message.encode();
            for client in self.connections.iter_mut().filter(|client| client.is_admitted()) {
                client.link.send_message(bytes.clone());
            }
        }
    }

    fn send_snapshots(&mut self) {
        let world = QuantizedWorld::new(self.current.world(), &self.current.forwarded_inputs);
        for client in self.connections.iter_mut().filter(|client| client.is_admitted()) {
            let header = SnapshotHeader {
                tick: self.now,
                match_number: self.current.number,
                round: self.current.round,
                player: client.player,
                next_command: client.inputs.next_command(),
                input_timing: client.inputs.take_worst_timing(),
            };
            client.link.send_datagram(client.snapshots.write(header, &world));
        }
    }
}
