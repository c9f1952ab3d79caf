//! The server's state for one client: its link, choices, input buffer, snapshot baselines and rate limits.

use systemflare_core::{BodyClass, Cosmetics, PlayerId, TICK_RATE, Team, Tick, Vec3};
use systemflare_net::{
    ClientId, DisconnectReason, ForwardedInput, Link, PlayerKey, RosterEntry, ServerMessage, SnapshotWriter, Vote,
};
use systemflare_sim::{Action, ActionSet, Command};

use super::input_buffer::InputBuffer;
use super::seats::{Identity, Seat};
use super::token_bucket::TokenBucket;

/// In ticks. A client that sends no packet for this long has probably crashed, since its transport acknowledges
/// snapshots ten times a second.
const CRASH_TIMEOUT: u64 = 60;
/// A client sends 60 datagrams a second, and they bunch up after a stall at either end.
const DATAGRAM_LIMIT: TokenBucket = TokenBucket::new(240.0, 1200.0);
const MESSAGE_LIMIT: TokenBucket = TokenBucket::new(10.0, 60.0);
const REQUEST_LIMIT: TokenBucket = TokenBucket::new(0.5, 6.0);
const TEAM_CHOICE_LIMIT: TokenBucket = TokenBucket::new(0.5, 6.0);
/// In ticks: how long after their last move or press a player counts as idle.
const IDLE_TIME: u64 = 3 * TICK_RATE as u64;

pub(super) struct Connection {
    pub(super) id: ClientId,
    pub(super) link: Box<dyn Link>,
    pub(super) key: Option<PlayerKey>,
    pub(super) is_invited: bool,
    pub(super) is_host: bool,
    /// Empty until the client is admitted.
    pub(super) name: String,
    pub(super) body_class: BodyClass,
    pub(super) accent: Option<u8>,
    pub(super) cosmetics: Cosmetics,
    pub(super) chosen_team: Option<Team>,
    /// Whether they have changed `chosen_team`, and the teams have yet to be reassigned for that.
    pub(super) has_new_team_choice: bool,
    pub(super) is_ready: bool,
    pub(super) is_always_ready: bool,
    pub(super) vote: Vote,
    /// `None` for a spectator.
    pub(super) player: Option<PlayerId>,
    /// `None` for a spectator, and in a mode without teams.
    pub(super) team: Option<Team>,
    /// What a spectator had when they left this match.
    pub(super) seat: Option<Seat>,
    /// When they last began to play.
    pub(super) joined_at: Tick,
    /// When they were last moved to even the teams.
    pub(super) moved_at: Option<Tick>,
    /// When they last moved or held a button.
    last_active: Option<Tick>,
    /// Whether a spectator has asked to play.
    pub(super) wants_to_play: bool,
    /// Since when they have watched only because the mode has no place for them.
    pub(super) waiting_since: Option<Tick>,
    /// The first tick on which a spectator may play again, so that spectating is no faster than respawning.
    pub(super) rejoin_tick: Tick,
    /// Whether the client has been sent the match, and has acknowledged no snapshot of it yet.
    pub(super) is_loading: bool,
    pub(super) inputs: InputBuffer,
    pub(super) snapshots: SnapshotWriter,
    /// When the client connected, was admitted, or last sent a command packet.
    pub(super) last_heard: Tick,
    /// When a packet of any kind last arrived. The transport sends those even while the client's game is stalled.
    last_packet: Tick,
    /// The link's total at `last_packet`.
    bytes_received: u64,
    pub(super) datagram_limit: TokenBucket,
    pub(super) message_limit: TokenBucket,
    /// Limits chat and spectating, which every other client is told of.
    pub(super) request_limit: TokenBucket,
    pub(super) team_choice_limit: TokenBucket,
}

impl Connection {
    pub(super) fn new(id: ClientId, link: Box<dyn Link>, is_invited: bool, now: Tick) -> Self {
        Self {
            id,
            key: link.key(),
            link,
            is_invited,
            is_host: false,
            name: String::new(),
            body_class: BodyClass::default(),
            accent: None,
            cosmetics: Cosmetics::default(),
            chosen_team: None,
            has_new_team_choice: false,
            is_ready: false,
            is_always_ready: false,
            vote: Vote::default(),
            player: None,
            team: None,
            seat: None,
            joined_at: now,
            moved_at: None,
            last_active: None,
            wants_to_play: false,
            waiting_since: None,
            rejoin_tick: Tick(0),
            is_loading: false,
            inputs: InputBuffer::default(),
            snapshots: SnapshotWriter::default(),
            last_heard: now,
            last_packet: now,
            bytes_received: 0,
            datagram_limit: DATAGRAM_LIMIT,
            message_limit: MESSAGE_LIMIT,
            request_limit: REQUEST_LIMIT,
            team_choice_limit: TEAM_CHOICE_LIMIT,
        }
    }

    pub(super) fn is_admitted(&self) -> bool {
        !self.name.is_empty()
    }

    /// Whether they play, or would if the mode had room.
    pub(super) fn wants_a_place(&self) -> bool {
        self.player.is_some() || self.waiting_since.is_some()
    }

    pub(super) fn shares_key_with(&self, other: &Self) -> bool {
        self.key.is_some() && self.key == other.key
    }

    pub(super) fn is_in_hosts_party(&self) -> bool {
        self.is_host || self.is_invited
    }

    /// Forgets what held only for the last match or warm-up.
    pub(super) fn reset_for_new_match(&mut self) {
        (self.is_ready, self.vote, self.seat) = (self.is_always_ready, Vote::default(), None);
    }

    /// Call it on every tick.
    pub(super) fn refill_limits(&mut self) {
        self.datagram_limit.refill();
        self.message_limit.refill();
        self.request_limit.refill();
        self.team_choice_limit.refill();
    }

    /// Call it with each tick's command.
    pub(super) fn track_activity(&mut self, command: Command, now: Tick) {
        if command.wish_dir() != Vec3::zeros() || command.held().set(Action::Cancel, false) != ActionSet::NONE {
            self.last_active = Some(now);
        }
    }

    pub(super) fn is_idle(&self, now: Tick) -> bool {
        self.last_active.is_none_or(|active| active.0 + IDLE_TIME < now.0)
    }

    /// Call it on every tick.
    pub(super) fn track_packets(&mut self, now: Tick) {
        let total = self.link.stats().bytes_received;
        if total != self.bytes_received {
            (self.last_packet, self.bytes_received) = (now, total);
        }
    }

    /// Whether the client had loaded the match, and no packet at all has come from it lately.
    pub(super) fn seems_crashed(&self, now: Tick) -> bool {
        !self.is_loading && self.last_packet.0 + CRASH_TIMEOUT < now.0
    }

    /// A spectator has none.
    pub(super) fn forwarded_inputs(&self, now: Tick) -> impl Iterator<Item = ForwardedInput> {
        let inputs = self.inputs.forwarded_inputs(now);
        inputs.filter_map(|(delay, command)| Some(ForwardedInput { player: self.player?, delay, command }))
    }

    pub(super) fn send(&mut self, message: &ServerMessage) {
        self.link.send_message(message.encode());
    }

    /// For them alone.
    pub(super) fn send_notice(&mut self, text: &str) {
        self.send(&ServerMessage::PrivateNotice(text.to_owned()));
    }

    /// Sends an encoded [`ServerMessage::MatchInfo`], and discards the last match's baselines.
    pub(super) fn send_match_info(&mut self, message: Vec<u8>) {
        self.link.send_message(message);
        self.snapshots = SnapshotWriter::default();
        self.is_loading = true;
    }

    pub(super) fn close(&mut self, reason: DisconnectReason) {
        self.link.close(reason as u32, &reason.to_string());
    }

    pub(super) fn identity(&self) -> Identity {
        Identity { name: self.name.clone(), peer: self.link.peer(), key: self.key }
    }

    /// The socket address for the log, or else the peer id.
    pub(super) fn display_address(&self) -> String {
        self.link.remote_address().map_or_else(|| self.link.peer().to_string(), |address| address.to_string())
    }

    /// `party` is the first client that they came with.
    pub(super) fn roster_entry(&self, party: ClientId) -> RosterEntry {
        RosterEntry {
            client: self.id,
            name: self.name.clone(),
            player: self.player,
            ping_ms: self.link.stats().round_trip.as_millis().try_into().unwrap_or(u16::MAX),
            team: self.team,
            chosen_team: self.chosen_team,
            body_class: self.body_class,
            accent: self.accent,
            cosmetics: self.cosmetics,
            is_waiting: self.waiting_since.is_some(),
            is_ready: self.is_ready && self.player.is_some(),
            is_host: self.is_host,
            party,
            vote: self.vote,
        }
    }
}
