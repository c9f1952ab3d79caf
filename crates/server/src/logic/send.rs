//! What the server sends at the end of a tick: reliable broadcasts, and then each client's snapshot.

use systemflare_core::TICK_RATE;
use systemflare_net::{QuantizedWorld, SNAPSHOT_INTERVAL, ServerMessage, SnapshotHeader};

use super::Server;
use super::connection::Connection;

/// In ticks. An unchanged roster is resent this often, to update the pings.
const ROSTER_INTERVAL: u64 = 2 * TICK_RATE as u64;

impl Server {
    pub(super) fn send(&mut self) {
        let is_snapshot_due = self.now.0.is_multiple_of(SNAPSHOT_INTERVAL);
        // The roster goes first, since a client ignores chat from anybody who is not in it.
        if std::mem::take(&mut self.roster_is_stale) || self.now.0.is_multiple_of(ROSTER_INTERVAL) {
            self.broadcasts.insert(0, ServerMessage::Roster(self.admitted().map(Connection::roster_entry).collect()));
        }
        if is_snapshot_due && !self.events.is_empty() {
            self.broadcasts.push(ServerMessage::Events(std::mem::take(&mut self.events)));
        }
        self.send_broadcasts();
        if is_snapshot_due && !self.connections.is_empty() {
            self.send_snapshots();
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
                player: client.player,
                next_command: client.inputs.next_command(),
                input_timing: client.inputs.take_worst_timing(),
            };
            client.link.send_datagram(client.snapshots.write(header, &world));
        }
    }
}
