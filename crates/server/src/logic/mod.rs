//! The authoritative server's logic. It does no I/O and reads no clock: the caller hands it links, and calls `tick`.

mod access_control;
mod connection;
mod input_buffer;
mod lag_compensation;
mod line_up;
mod match_plan;
mod receive;
mod requests;
mod rules;
mod seats;
mod send;
mod server_match;
mod stages;
mod status;
mod team_assignment;
mod teams;
mod token_bucket;
mod vote;

use access_control::{AccessControl, MAX_LINKS_WITHOUT_ADDRESS, is_at};
use connection::Connection;
use match_plan::MatchPlan;
pub(crate) use rules::{INTERMISSION, MAX_PLAYERS};
pub use rules::{Limits, ServerRules, SetupChange, WARM_UP, WarmUp};
use server_match::{HumanInput, ServerMatch};
use stages::ServerStage;
pub use status::{ClientInfo, ServerPhase, ServerStatus};
use systemflare_core::{Tick, Ticks};
use systemflare_net::{
    ClientId, DisconnectReason, EncodedEvent, Link, MAX_CHAT_CHARS, PeerId, ServerMessage, Stage, sanitize_text,
};
use systemflare_sim::{Command, MatchPhase, World};
use tracing::info;

/// Runs warm-ups, matches and votes for its clients. They send only commands and requests, and every outcome is decided
/// here.
pub struct Server {
    rules: ServerRules,
    /// The host's own, if they have set any.
    limits: Option<Limits>,
    /// The server tick that runs next. It does not restart with each match.
    now: Tick,
    stage: ServerStage,
    /// What clients were last told of `stage`.
    announced_stage: Stage,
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
    /// The roster is sent at the end of this tick.
    roster_is_stale: bool,
    /// The roster is sent soon. Clients can change their choices often, and one roster tells of many changes.
    choices_are_stale: bool,
    /// Something has changed that bears on who should be on which team.
    teams_are_stale: bool,
}

impl Server {
    /// Starts the first warm-up or match. Panics if the rotation is empty.
    pub fn new(mut rules: ServerRules) -> Self {
        rules.max_players = rules.max_players.min(MAX_PLAYERS);
        let stage = ServerStage::opening(&rules, rules.mode, true);
        let plan = MatchPlan::usual(rules.rotation[0].clone(), &rules);
        let levels = plan.levels(&rules, None, None);
        let mut server = Self {
            current: ServerMatch::new(0, Tick(0), plan, levels, rules.seed, stage.phase(), &rules),
            rules,
            limits: None,
            now: Tick(0),
            stage,
            announced_stage: Stage::Match,
            next_in_rotation: 1,
            access: AccessControl::default(),
            connections: Vec::new(),
            next_client_id: ClientId(1),
            broadcasts: Vec::new(),
            events: Vec::new(),
            roster_is_stale: false,
            choices_are_stale: false,
            teams_are_stale: false,
        };
        server.announced_stage = server.stage_message();
        server
    }

    /// Takes a new connection. It is admitted once it has sent an acceptable hello.
    pub fn accept(&mut self, link: Box<dyn Link>) {
        self.add_connection(link, false);
    }

    /// As [`Self::accept`], for a link that came by the host's invite. Such guests and the host are one party.
    pub fn accept_invited(&mut self, link: Box<dyn Link>) {
        self.add_connection(link, true);
    }

    fn add_connection(&mut self, link: Box<dyn Link>, is_invited: bool) {
        let client = Connection::new(self.next_client_id, link, is_invited, self.now);
        self.next_client_id.0 += 1;
        let has_no_address = |client: &&Connection| client.link.peer().ip().is_none();
        let is_crowded = || self.connections.iter().filter(has_no_address).count() >= MAX_LINKS_WITHOUT_ADDRESS;
        if self.access.is_banned(&*client.link) {
            self.disconnect(client, Some(DisconnectReason::Banned));
        } else if has_no_address(&&client) && is_crowded() {
            self.disconnect(client, Some(DisconnectReason::Full));
        } else {
            self.connections.push(client);
        }
    }

    /// Runs one tick. While nobody is connected the world stands still, and so does the match's clock.
    pub fn tick(&mut self) {
        self.access.tick();
        self.receive();
        self.advance_stage();
        self.current.fit_bots(&self.rules);
        self.arrange_players();
        if !self.connections.is_empty() {
            self.simulate();
            self.collect_forwarded_inputs();
        }
        self.send();
    }

    /// Steps the match with each client's command for this tick.
    fn simulate(&mut self) {
        let (mut inputs, phase, is_held_up) = (Vec::new(), self.phase(), self.is_run_held_up_by_loading());
        for client in &mut self.connections {
            // A spectator's input buffer is drained too.
            let mut command = client.inputs.pop_command(self.now);
            let Some(player) = client.player else { continue };
            // A client that is loading can neither be hit nor act, so pretending to load gains nothing.
            if client.is_loading {
                if !is_held_up {
                    self.current.protect(player);
                }
                command = Command::idle(command.aim());
            }
            client.track_activity(command, self.now);
            // Whoever is in the lobby's menus is left in peace.
            if client.is_idle(self.now) && phase == ServerPhase::WarmUp {
                self.current.protect(player);
            }
            inputs.push(HumanInput { player, command, lag: client.inputs.lag(), is_loading: client.is_loading });
        }
        let events = self.current.step(&inputs);
        self.events.extend(events.iter().filter_map(|event| EncodedEvent::new(self.now, event)));
        if self.world().referee().phase() == MatchPhase::Over(Ticks::ZERO) {
            self.broadcasts.extend(self.current.result());
            self.open_vote();
            self.announce_stage();
        }
        self.now.0 += 1;
    }

    /// Whether somebody who has loaded lies down in survival, and all who stand are loading. To protect those then
    /// would keep the run from ending for as long as they liked.
    fn is_run_held_up_by_loading(&self) -> bool {
        let is_loading = |id| self.connections.iter().any(|client| client.player == Some(id) && client.is_loading);
        let mut standing = self.world().players().iter().filter(|player| player.is_alive());
        self.world().referee().survival().is_some()
            && self.connections.iter().any(|client| client.player.is_some() && !client.is_loading)
            && standing.all(|player| is_loading(player.id()))
    }

    fn collect_forwarded_inputs(&mut self) {
        self.current.forwarded_inputs =
            self.connections.iter().flat_map(|client| client.forwarded_inputs(self.now)).collect();
        self.current.forwarded_inputs.sort_by_key(|input| input.delay);
    }

    /// Disconnects a client, who may rejoin. Returns whether there was one.
    pub fn kick(&mut self, id: ClientId) -> bool {
        self.disconnect_where(|client| client.id == id, DisconnectReason::Kicked) > 0
    }

    /// Disconnects every client that has `peer` as its address or its key, and refuses new ones.
    pub fn ban(&mut self, peer: PeerId) {
        self.access.banned.insert(peer);
        self.disconnect_where(|client| is_at(&*client.link, peer), DisconnectReason::Banned);
    }

    /// Returns whether `peer` was banned.
    pub fn unban(&mut self, peer: PeerId) -> bool {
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

    pub fn world(&self) -> &World {
        self.current.world()
    }

    fn phase(&self) -> ServerPhase {
        self.stage.phase()
    }

    fn admitted(&self) -> impl Iterator<Item = &Connection> {
        self.connections.iter().filter(|client| client.is_admitted())
    }

    fn human_count(&self) -> usize {
        self.connections.iter().filter(|client| client.player.is_some()).count()
    }

    fn has_free_slot(&self) -> bool {
        self.connections.iter().filter(|client| client.wants_a_place()).count() < self.rules.max_players
    }

    fn broadcast_notice(&mut self, text: String) {
        self.broadcasts.push(ServerMessage::Notice(text));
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
            if let Some(seat) = client.seat {
                self.current.dropped_seats.keep(client.identity(), seat);
            }
            self.broadcast_notice(format!("{} left", client.name));
        }
    }
}
