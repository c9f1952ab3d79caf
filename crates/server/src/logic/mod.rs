//! The match and its guests. It reads no clock and no socket: it is given links, and told to tick.

mod access_control;
mod connection;
mod input_buffer;
mod lag_compensation;
mod receive;
mod server_match;
mod token_bucket;

use std::net::IpAddr;
use std::sync::Arc;

use access_control::AccessControl;
pub use connection::ClientInfo;
use connection::Connection;
use receive::Parting;
use server_match::ServerMatch;
use systemflare_bots::Skill;
use systemflare_core::{Seed, TICK_RATE, Tick};
pub use systemflare_net::ClientId;
use systemflare_net::{
    DisconnectReason, EncodedEvent, MAX_CHAT_CHARS, QuantizedWorld, RosterEntry, SNAPSHOT_INTERVAL, ServerMessage,
    SnapshotHeader, sanitize_text,
};
use systemflare_sim::{Command, Level, Mode, World};
use systemflare_transport::Link;
use tracing::info;

/// A match has at most this many players.
pub(crate) const MAX_PLAYERS: usize = 16;
/// What a player is told when their team changes.
const TEAM_CHANGE_NOTICE: &str = "You were moved to even the teams. You keep your score.";

/// What a server plays, and whom it lets in.
#[derive(Debug, Clone)]
pub struct ServerRules {
    /// What it is listed as.
    pub name: String,
    /// What a guest must know.
    pub password: Option<String>,
    /// The kind of game.
    pub mode: Mode,
    /// Played in turn. There is always at least one.
    pub rotation: Vec<Arc<Level>>,
    /// How many may play at once, up to 16.
    pub max_players: usize,
    /// Bots bring the match up to this many players.
    pub bots: usize,
    /// Their skills, dealt out in turn.
    pub skills: Vec<Skill>,
    /// The first match's. Each later one has the next.
    pub seed: Seed,
}

impl ServerRules {
    /// An open deathmatch on one level, with no bots.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let (name, rotation) = ("SystemFlare".to_owned(), vec![level.into()]);
        let (password, bots, skills, seed) = Default::default();
        Self { name, password, mode: Mode::Deathmatch, rotation, max_players: MAX_PLAYERS, bots, skills, seed }
    }
}

/// What a server is doing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerStatus {
    /// The arena's name.
    pub arena: String,
    /// The kind of game.
    pub mode: Mode,
    /// How many people are playing.
    pub players: usize,
    /// How many bots are.
    pub bots: usize,
    /// How many people may.
    pub max_players: usize,
}

/// Runs matches for whoever connects. Every cap and hit is decided here, and guests send only commands.
pub struct Server {
    rules: ServerRules,
    /// The tick that runs next. It counts on from match to match.
    now: Tick,
    current: ServerMatch,
    /// The place in the rotation of the level that is played next.
    next_in_rotation: usize,
    access: AccessControl,
    /// In order of id.
    connections: Vec<Connection>,
    next_client_id: ClientId,
    /// For everybody, at the end of this tick.
    broadcasts: Vec<ServerMessage>,
    events: Vec<EncodedEvent>,
    roster_is_stale: bool,
}

impl Server {
    /// Starts the first match. Panics if the rotation is empty.
    pub fn new(mut rules: ServerRules) -> Self {
        rules.max_players = rules.max_players.min(MAX_PLAYERS);
        let (now, door, guests, outbox, events, roster_is_stale) = Default::default();
        let table = ServerMatch::new(0, now, rules.rotation[0].clone(), &rules);
        Self {
            rules,
            now,
            current: table,
            next_in_rotation: 1,
            access: door,
            connections: guests,
            next_client_id: ClientId(1),
            broadcasts: outbox,
            events,
            roster_is_stale,
        }
    }

    /// Takes a new connection, which has yet to say hello.
    pub fn accept(&mut self, link: Box<dyn Link>) {
        let guest = Connection::new(self.next_client_id, link, self.now);
        self.next_client_id.0 += 1;
        match self.access.banned.contains(&guest.address()) {
            true => self.disconnect(guest, Some(DisconnectReason::Banned)),
            false => self.connections.push(guest),
        }
    }

    /// Reads what has come, runs one tick of the match, and sends what is due.
    pub fn tick(&mut self) {
        self.access.tick();
        self.receive();
        if self.current.is_finished() {
            let level = self.rules.rotation[self.next_in_rotation % self.rules.rotation.len()].clone();
            self.next_in_rotation += 1;
            self.change_level(level);
        }
        self.current.fill_with_bots(&self.rules);
        self.balance_teams();

        // A guest who is loading can neither be hit nor act, so that pretending to load gains nothing.
        for player in self.connections.iter().filter(|guest| guest.is_loading).filter_map(|guest| guest.player) {
            self.current.world.renew_spawn_protection(player);
        }
        let order = |guest: &mut Connection| {
            let command = guest.inputs.pop_command(self.now);
            let command = if guest.is_loading { Command::idle(command.aim()) } else { command };
            Some((guest.player?, command, guest.inputs.lag()))
        };
        self.current.step(&self.connections.iter_mut().filter_map(order).collect::<Vec<_>>());
        self.events.extend(self.current.world.events().iter().filter_map(|event| EncodedEvent::new(self.now, event)));
        self.now.0 += 1;
        self.current.early_inputs = self.connections.iter().flat_map(|guest| guest.early_inputs(self.now)).collect();
        self.current.early_inputs.sort_by_key(|press| press.delay);
        self.send();
    }

    fn balance_teams(&mut self) {
        while let Some(moved) = self.current.balance_teams() {
            let Some(name) = self.admitted().find(|it| it.player == Some(moved)).map(|it| it.name.clone()) else {
                continue;
            };
            info!(?name, "moved to the other team");
            for guest in self.connections.iter_mut().filter(|guest| guest.is_admitted()) {
                let text = if guest.player == Some(moved) {
                    TEAM_CHANGE_NOTICE.to_owned()
                } else {
                    format!("{name} was moved to even the teams")
                };
                guest.send(&ServerMessage::Notice(text));
            }
        }
    }

    fn send(&mut self) {
        if std::mem::take(&mut self.roster_is_stale) || self.now.0.is_multiple_of(2 * u64::from(TICK_RATE)) {
            self.broadcasts.insert(0, ServerMessage::Roster(self.admitted().map(roster_entry).collect()));
        }
        let is_snapshot_due = self.now.0.is_multiple_of(SNAPSHOT_INTERVAL);
        if is_snapshot_due && !self.events.is_empty() {
            self.broadcasts.push(ServerMessage::Events(std::mem::take(&mut self.events)));
        }
        let messages: Vec<Vec<u8>> = self.broadcasts.drain(..).map(|message| message.encode()).collect();
        let state = (is_snapshot_due && !self.connections.is_empty())
            .then(|| QuantizedWorld::new(&self.current.world, &self.current.early_inputs));
        for guest in self.connections.iter_mut().filter(|guest| guest.is_admitted()) {
            messages.iter().for_each(|message| guest.link.send_message(message.clone()));
            if let Some(state) = &state {
                let mut header = SnapshotHeader::default();
                (header.tick, header.match_number, header.player) = (self.now, self.current.number, guest.player);
                (header.next_command, header.input_timing) =
                    (guest.inputs.next_command(), guest.inputs.take_worst_timing());
                guest.link.send_datagram(guest.snapshots.write(header, state));
            }
        }
    }

    /// Ends the match, and starts one on `level`. The rotation goes on after it.
    pub(crate) fn change_level(&mut self, level: Arc<Level>) {
        info!(arena = ?level.arena().name, "a new match begins");
        self.current = ServerMatch::new(self.current.number + 1, self.now, level, &self.rules);
        self.events.clear();
        for guest in self.connections.iter_mut().filter(|guest| guest.is_admitted()) {
            guest.player = guest
                .player
                .map(|_| self.current.add_human(&(guest.name.clone(), guest.address()), guest.body_class).player);
            guest.send_match_info(&self.current.encoded_info);
        }
        self.roster_is_stale = true;
    }

    /// Removes a guest, who may come back. Says whether there was one.
    pub fn kick(&mut self, id: ClientId) -> bool {
        self.disconnect_where(|guest| guest.id == id, Some(DisconnectReason::Kicked)) > 0
    }

    /// Removes everybody at `address`, and lets nobody from there in again.
    pub fn ban(&mut self, address: IpAddr) {
        self.access.banned.insert(address.to_canonical());
        self.disconnect_where(|guest| guest.address() == address.to_canonical(), Some(DisconnectReason::Banned));
    }

    /// Says whether `address` was banned.
    pub(crate) fn unban(&mut self, address: IpAddr) -> bool {
        self.access.banned.remove(&address.to_canonical())
    }

    /// Tells everybody something, as the operator.
    pub(crate) fn say(&mut self, text: &str) {
        self.broadcast_notice(sanitize_text(text, MAX_CHAT_CHARS));
    }

    /// Tells everybody that it is over, and closes their links.
    pub fn stop(&mut self) {
        self.connections.drain(..).for_each(|mut guest| guest.disconnect(DisconnectReason::Stopped));
    }

    /// Everybody who has been let in.
    pub fn clients(&self) -> Vec<ClientInfo> {
        self.admitted().map(Connection::info).collect()
    }

    /// What is being played, and by how many.
    pub fn status(&self) -> ServerStatus {
        let (arena, mode) = (self.world().level().arena().name.clone(), self.rules.mode);
        ServerStatus {
            arena,
            mode,
            players: self.human_count(),
            bots: self.current.bot_count(),
            max_players: self.rules.max_players,
        }
    }

    /// The match.
    pub fn world(&self) -> &World {
        &self.current.world
    }

    fn admitted(&self) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(|guest| guest.is_admitted())
    }

    fn human_count(&self) -> usize {
        self.connections.iter().filter(|guest| guest.player.is_some()).count()
    }

    fn has_free_slot(&self) -> bool {
        self.human_count() < self.rules.max_players
    }

    fn broadcast_notice(&mut self, text: String) {
        self.broadcasts.push(ServerMessage::Notice(text));
    }

    fn join_match(&mut self, guest: &mut Connection) {
        let seating = self.current.add_human(&(guest.name.clone(), guest.address()), guest.body_class);
        guest.player = Some(seating.player);
        if seating.has_changed_team {
            guest.send(&ServerMessage::Notice(TEAM_CHANGE_NOTICE.to_owned()));
        }
        self.roster_is_stale = true;
    }

    fn leave_match(&mut self, guest: &mut Connection) {
        if let Some(player) = guest.player.take() {
            self.current.remove_human((guest.name.clone(), guest.address()), player);
        }
        self.roster_is_stale = true;
    }

    /// Returns how many there were.
    fn disconnect_where(&mut self, chosen: impl Fn(&Connection) -> bool, parting: Parting) -> usize {
        let leaving: Vec<Connection> = self.connections.extract_if(.., |guest| chosen(guest)).collect();
        let count = leaving.len();
        leaving.into_iter().for_each(|guest| self.disconnect(guest, parting));
        count
    }

    fn disconnect(&mut self, mut guest: Connection, parting: Parting) {
        parting.into_iter().for_each(|refusal| guest.disconnect(refusal));
        let (id, address) = (guest.id.0, guest.link.peer());
        match parting {
            Some(why) => info!(guest = id, name = ?guest.name, %address, ?why, "turned away"),
            None => info!(guest = id, name = ?guest.name, %address, "left"),
        }
        if guest.is_admitted() {
            self.leave_match(&mut guest);
            self.broadcast_notice(format!("{} left", guest.name));
        }
    }
}

fn roster_entry(guest: &Connection) -> RosterEntry {
    let mut member = RosterEntry::new(guest.id, guest.name.clone());
    member.player = guest.player;
    member.ping_ms = guest.link.stats().round_trip.as_millis().try_into().unwrap_or(u16::MAX);
    member
}
