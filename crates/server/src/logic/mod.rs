//! The authoritative server's logic. It does no I/O and reads no clock: the caller hands it links, and calls `tick`.

mod access_control;
mod connection;
mod input_buffer;
mod lag_compensation;
mod receive;
mod rules;
mod send;
mod server_match;
mod token_bucket;

use std::sync::Arc;

use access_control::AccessControl;
pub use connection::ClientInfo;
use connection::Connection;
pub use rules::ServerRules;
pub(crate) use rules::{INTERMISSION, MAX_PLAYERS};
use server_match::{HumanInput, ServerMatch};
use systemflare_core::{Tick, Ticks};
use systemflare_net::{
    ClientId, DisconnectReason, EncodedEvent, Link, MAX_CHAT_CHARS, PeerId, ServerMessage, sanitize_text,
};
use systemflare_sim::{Command, Level, MatchPhase, Mode, World};
use tracing::info;

const TEAM_CHANGE_NOTICE: &str = "You were moved to even the teams. You keep your score.";

/// A summary of the current match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerStatus {
    pub arena: String,
    pub mode: Mode,
    /// Humans who are playing. Spectators are not counted.
    pub players: usize,
    pub bots: usize,
    pub max_players: usize,
}

/// Runs matches for its clients. They send only commands, and every outcome is decided here.
pub struct Server {
    rules: ServerRules,
    /// The server tick that runs next. It does not restart with each match.
    now: Tick,
    current: ServerMatch,
    next_in_rotation: usize,
    access: AccessControl,
    /// Sorted by id.
    connections: Vec<Connection>,
    next_client_id: ClientId,
    /// Sent to every client at the end of this tick.
    broadcasts: Vec<ServerMessage>,
    /// Game events since the last snapshot.
    events: Vec<EncodedEvent>,
    roster_is_stale: bool,
}

impl Server {
    /// Starts the first match. Panics if the rotation is empty.
    pub fn new(mut rules: ServerRules) -> Self {
        rules.max_players = rules.max_players.min(MAX_PLAYERS);
        Self {
            current: ServerMatch::new(0, Tick(0), rules.rotation[0].clone(), &rules),
            rules,
            now: Tick(0),
            next_in_rotation: 1,
            access: AccessControl::default(),
            connections: Vec::new(),
            next_client_id: ClientId(1),
            broadcasts: Vec::new(),
            events: Vec::new(),
            roster_is_stale: false,
        }
    }

    /// Takes a new connection. It is admitted once it has sent an acceptable hello.
    pub fn accept(&mut self, link: Box<dyn Link>) {
        let client = Connection::new(self.next_client_id, link, self.now);
        self.next_client_id.0 += 1;
        if self.access.banned.contains(&client.link.peer()) {
            self.disconnect(client, Some(DisconnectReason::Banned));
        } else {
            self.connections.push(client);
        }
    }

    pub fn tick(&mut self) {
        self.access.tick();
        self.receive();
        self.rotate_if_finished();
        self.current.fill_with_bots(&self.rules);
        self.balance_teams();
        self.simulate();
        self.collect_forwarded_inputs();
        self.send();
    }

    fn rotate_if_finished(&mut self) {
        if self.current.is_finished() {
            let level = self.rules.rotation[self.next_in_rotation % self.rules.rotation.len()].clone();
            self.next_in_rotation += 1;
            self.change_level(level);
        }
    }

    fn balance_teams(&mut self) {
        while let Some(moved) = self.current.balance_teams() {
            // A bot moves without a notice.
            let Some(human) = self.admitted().find(|client| client.player == Some(moved)) else { continue };
            let name = human.name.clone();
            info!(?name, "moved to the other team");
            for client in self.connections.iter_mut().filter(|client| client.is_admitted()) {
                if client.player == Some(moved) {
                    client.send_notice(TEAM_CHANGE_NOTICE);
                } else {
                    client.send_notice(&format!("{name} was moved to even the teams"));
                }
            }
        }
    }

    /// Steps the match with each client's command for this tick.
    fn simulate(&mut self) {
        let mut inputs = Vec::new();
        for client in &mut self.connections {
            // A spectator's input buffer is drained too.
            let mut command = client.inputs.pop_command(self.now);
            let Some(player) = client.player else { continue };
            // A client that is loading can neither be hit nor act, so pretending to load gains nothing.
            if client.is_loading {
                self.current.protect(player);
                command = Command::idle(command.aim());
            }
            inputs.push(HumanInput { player, command, lag: client.inputs.lag() });
        }
        let events = self.current.step(&inputs);
        self.events.extend(events.iter().filter_map(|event| EncodedEvent::new(self.now, event)));
        if self.world().referee().phase() == MatchPhase::Over(Ticks::ZERO) {
            self.broadcasts.extend(self.current.result());
        }
        self.now.0 += 1;
    }

    fn collect_forwarded_inputs(&mut self) {
        self.current.forwarded_inputs =
            self.connections.iter().flat_map(|client| client.forwarded_inputs(self.now)).collect();
        self.current.forwarded_inputs.sort_by_key(|input| input.delay);
    }

    /// Ends the match, and starts one on `level`. The rotation continues after it.
    pub(crate) fn change_level(&mut self, level: Arc<Level>) {
        info!(arena = ?level.arena().name, "a new match begins");
        self.current = ServerMatch::new(self.current.number + 1, self.now, level, &self.rules);
        self.events.clear();
        for client in self.connections.iter_mut().filter(|client| client.is_admitted()) {
            if client.player.is_some() {
                client.player = Some(self.current.add_human(&client.rejoin_key(), client.body_class).player);
            }
            client.send_match_info(&self.current.encoded_info);
        }
        self.roster_is_stale = true;
    }

    /// Disconnects a client, who may rejoin. Returns whether there was one.
    pub fn kick(&mut self, id: ClientId) -> bool {
        self.disconnect_where(|client| client.id == id, DisconnectReason::Kicked) > 0
    }

    /// Disconnects every client at `peer`, and refuses new ones.
    pub fn ban(&mut self, peer: PeerId) {
        self.access.banned.insert(peer);
        self.disconnect_where(|client| client.link.peer() == peer, DisconnectReason::Banned);
    }

    /// Returns whether `peer` was banned.
    pub(crate) fn unban(&mut self, peer: PeerId) -> bool {
        self.access.banned.remove(&peer)
    }

    /// Broadcasts a notice from the operator.
    pub(crate) fn say(&mut self, text: &str) {
        self.broadcast_notice(sanitize_text(text, MAX_CHAT_CHARS));
    }

    /// Disconnects every client, and tells them that the server has stopped.
    pub fn stop(&mut self) {
        for mut client in self.connections.drain(..) {
            client.close(DisconnectReason::Stopped);
        }
    }

    /// Every admitted client, spectators included.
    pub fn clients(&self) -> Vec<ClientInfo> {
        self.admitted().map(Connection::info).collect()
    }

    pub fn status(&self) -> ServerStatus {
        ServerStatus {
            arena: self.world().level().arena().name.clone(),
            mode: self.rules.mode,
            players: self.human_count(),
            bots: self.current.bot_count(),
            max_players: self.rules.max_players,
        }
    }

    pub fn world(&self) -> &World {
        self.current.world()
    }

    fn admitted(&self) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(|client| client.is_admitted())
    }

    fn human_count(&self) -> usize {
        self.connections.iter().filter(|client| client.player.is_some()).count()
    }

    fn has_free_slot(&self) -> bool {
        self.human_count() < self.rules.max_players
    }

    fn broadcast_notice(&mut self, text: String) {
        self.broadcasts.push(ServerMessage::Notice(text));
    }

    fn join_match(&mut self, client: &mut Connection) {
        let joined = self.current.add_human(&client.rejoin_key(), client.body_class);
        client.player = Some(joined.player);
        if joined.has_changed_team {
            client.send_notice(TEAM_CHANGE_NOTICE);
        }
        self.roster_is_stale = true;
    }

    fn leave_match(&mut self, client: &mut Connection) {
        if let Some(player) = client.player.take() {
            self.current.remove_human(client.rejoin_key(), player);
        }
        self.roster_is_stale = true;
    }

    /// Returns how many clients matched.
    fn disconnect_where(&mut self, predicate: impl Fn(&Connection) -> bool, reason: DisconnectReason) -> usize {
        let leaving: Vec<Connection> = self.connections.extract_if(.., |client| predicate(client)).collect();
        let count = leaving.len();
        for client in leaving {
            self.disconnect(client, Some(reason));
        }
        count
    }

    /// `reason` is `None` if the link has closed already.
    fn disconnect(&mut self, mut client: Connection, reason: Option<DisconnectReason>) {
        let (id, address) = (client.id.0, client.display_address());
        if let Some(why) = reason {
            client.close(why);
            info!(guest = id, name = ?client.name, %address, ?why, "turned away");
        } else {
            info!(guest = id, name = ?client.name, %address, "left");
        }
        if client.is_admitted() {
            self.leave_match(&mut client);
            self.broadcast_notice(format!("{} left", client.name));
        }
    }
}
