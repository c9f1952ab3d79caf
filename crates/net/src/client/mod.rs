//! The client's end of a connection: client-side prediction with server reconciliation.
//!
//! The client simulates ahead of the server, and sends it the commands that it used. When a snapshot arrives, it rolls
//! the world back to that state and re-simulates up to the present.

mod clock;
mod event_dedup;
mod history;
mod levels;
mod prediction;
mod receive;
mod requests;
mod smoothing;
mod stats;

use std::collections::VecDeque;
use std::time::Duration;

use clock::ClientClock;
use history::{CommandHistory, SentCommand};
use prediction::Prediction;
pub use receive::ClientEvent;
use requests::RequestQueue;
use stats::NetStats;
pub use stats::{NetReport, NetSample, Percentiles, PredictionErrorHistogram};
use systemflare_core::{DT, PlayerId, Tick, Ticks};
use systemflare_sim::{Command, Event, Mode, World};

use crate::{
    ClientId, ClientMessage, CommandPacket, Disconnect, DownloadProgress, Hello, Link, LobbyRequest, MAX_CHAT_CHARS,
    Malformed, MatchResult, RosterEntry, Stage, sanitize_text,
};

/// Ticks between command packets.
const COMMAND_INTERVAL: u64 = 2;
/// The most ticks that are re-simulated after a snapshot. If the clock is further ahead, it is reset.
const MAX_PREDICTED_TICKS: u64 = 96;
/// With no snapshot for this many ticks, the world freezes, since further prediction would be worse than none.
const MAX_TICKS_WITHOUT_SNAPSHOT: u64 = 4 * MAX_PREDICTED_TICKS;
/// A longer stall is skipped, not caught up.
const MAX_CATCH_UP_TICKS: u64 = 72;
/// While it has no commands to send, as during a download, the client sends an empty packet this often.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// A shorter message does not count as a download.
const MIN_DOWNLOAD_BYTES: usize = 16 << 10;

/// A connection to a server, and the predicted world to display.
///
/// Each frame, call [`Self::advance`], and then [`Self::step`] once for each tick that it returns.
pub struct Client {
    link: Box<dyn Link>,
    disconnect: Option<Disconnect>,
    server_name: String,
    id: Option<ClientId>,
    roster: Vec<RosterEntry>,
    requests: RequestQueue,
    chat_log: VecDeque<ClientEvent>,
    prediction: Option<Box<Prediction>>,
    /// The last match, which stays on screen until the new one's first snapshot.
    previous_prediction: Option<Box<Prediction>>,
    clock: ClientClock,
    history: CommandHistory,
    /// Every command before this tick has been sent at least once.
    sent_until: Tick,
    since_last_datagram: Duration,
    /// The time since the last snapshot, or the last progress in a download.
    silence: Duration,
    /// As of the last frame.
    last_download: Option<DownloadProgress>,
    stats: NetStats,
}

impl Client {
    /// Sends `hello` to ask to join.
    pub fn new(mut link: Box<dyn Link>, hello: &Hello) -> Self {
        link.send_message(hello.encode());
        Self {
            link,
            disconnect: None,
            server_name: String::new(),
            id: None,
            roster: Vec::new(),
            requests: RequestQueue::default(),
            chat_log: VecDeque::new(),
            prediction: None,
            previous_prediction: None,
            clock: ClientClock::default(),
            history: CommandHistory::default(),
            sent_until: Tick(0),
            since_last_datagram: Duration::ZERO,
            silence: Duration::ZERO,
            last_download: None,
            stats: NetStats::default(),
        }
    }

    /// Advances the clock, handles what the server has sent, and returns how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> Ticks {
        if self.disconnect.is_some() {
            return Ticks::ZERO;
        }
        self.stats.elapsed += elapsed;
        self.silence += elapsed;
        self.since_last_datagram += elapsed;
        self.clock.advance(elapsed);
        if let Err(disconnect) = self.receive().and_then(|()| Ok(self.reconcile()?)) {
            self.link.close(0, "");
            self.disconnect = Some(disconnect);
            return Ticks::ZERO;
        }
        self.send_requests(elapsed);
        self.keep_alive();
        self.ticks_due()
    }

    /// Predicts one tick with the local player's `command`, and sends a packet if one is due. A spectator's command is
    /// ignored.
    pub fn step(&mut self, command: Command) {
        let Some(prediction) = self.prediction.as_mut().filter(|prediction| prediction.is_ready()) else { return };
        prediction.step(command, &self.roster);
        let player = prediction.predicted_local_player();
        self.stats.distance += player.filter(|player| player.is_alive()).map_or(0.0, |player| player.speed() * DT);
        let predicted_position = player.map(|player| player.position());
        self.history.push(SentCommand { command, clock_offset: self.clock.offset(), predicted_position });

        let (next_tick, header) = (self.history.next_tick, prediction.snapshots.newest);
        let is_last_of_frame = next_tick >= self.clock.now();
        if is_last_of_frame && next_tick.0 >= self.sent_until.0 + COMMAND_INTERVAL {
            self.send_commands(&self.history.packet(header.next_command, header.tick));
            self.sent_until = next_tick;
        }
    }

    /// Server reconciliation: if there is a new snapshot, rolls back to it and re-simulates up to the present.
    fn reconcile(&mut self) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let snapshot = prediction.snapshots.newest.tick;
        let is_first_of_connection = !prediction.is_ready() && self.previous_prediction.is_none();
        let is_new = snapshot > prediction.confirmed_tick().unwrap_or_default();
        if !is_new || !prediction.apply_snapshot(&self.history)? {
            return Ok(());
        }
        let expected_range = snapshot.0..=snapshot.0 + MAX_PREDICTED_TICKS;
        if is_first_of_connection || !expected_range.contains(&self.clock.now().0) {
            self.clock.reset(snapshot, self.link.stats().round_trip);
        }
        let (now, next_tick) = (self.clock.now(), self.history.next_tick);
        // The history is too far ahead of the snapshot, or behind the clock, to continue.
        if next_tick.0 > *expected_range.end() || next_tick.0 + MAX_CATCH_UP_TICKS < now.0 {
            self.history = CommandHistory::starting_at(now);
            self.sent_until = now;
        }
        // After a short stall the server has run ticks that the client has not, and it is too late to send commands.
        while self.history.next_tick < snapshot {
            self.history.repeat_last(self.clock.offset());
        }
        prediction.resimulate(&self.history);
        self.previous_prediction = None;
        Ok(())
    }

    fn ticks_due(&self) -> Ticks {
        let Some(confirmed) = self.prediction.as_deref().and_then(Prediction::confirmed_tick) else {
            return Ticks::ZERO;
        };
        let target = self.clock.now().0.min(confirmed.0 + MAX_TICKS_WITHOUT_SNAPSHOT);
        Ticks(target.saturating_sub(self.history.next_tick.0).min(MAX_CATCH_UP_TICKS) as u32)
    }

    fn keep_alive(&mut self) {
        if self.since_last_datagram >= KEEP_ALIVE_INTERVAL {
            self.send_commands(&CommandPacket::default());
        }
    }

    fn send_commands(&mut self, packet: &CommandPacket) {
        self.link.send_datagram(packet.encode());
        self.since_last_datagram = Duration::ZERO;
    }

    fn visible_match(&self) -> Option<&Prediction> {
        self.prediction.as_deref().filter(|prediction| prediction.is_ready()).or(self.previous_prediction.as_deref())
    }

    /// The world to display, as of the last step. It is `None` only until the first snapshot.
    pub fn world(&self) -> Option<&World> {
        self.visible_match().map(Prediction::displayed)
    }

    /// What is certain: the server's last state, and those of its events that the last step took in, each with its tick
    /// in that world. Read after every step, it gives each event once. Check an event's ids before using them.
    pub fn confirmed(&self) -> Option<(&World, impl Iterator<Item = (Tick, Event)>)> {
        self.prediction.as_deref().filter(|prediction| prediction.is_ready()).map(Prediction::confirmed)
    }

    /// Which of the server's matches [`Self::world`] is.
    pub fn match_number(&self) -> Option<u32> {
        self.visible_match().map(|prediction| prediction.match_number)
    }

    /// The result of [`Self::world`]'s match, once the server has sent it. Check its player ids before using them.
    pub fn match_result(&self) -> Option<&MatchResult> {
        self.visible_match()?.result.as_ref()
    }

    /// The stage that [`Self::world`] is at. Until there is a world, it is [`Stage::Match`].
    pub fn stage(&self) -> &Stage {
        self.visible_match().map_or(&Stage::Match, |prediction| &prediction.stage)
    }

    /// The mode of the match. The warm-up for a duel or for survival is in another, in which everybody respawns.
    pub fn mode(&self) -> Option<Mode> {
        self.visible_match().map(|prediction| prediction.match_mode)
    }

    /// The local player in [`Self::world`], or `None` for a spectator.
    pub fn player(&self) -> Option<PlayerId> {
        self.visible_match()?.local_player()
    }

    /// The interpolation factor: how far the present is between the last tick and the next, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.clock.alpha(self.history.next_tick)
    }

    pub fn server_name(&self) -> &str {
        &self.server_name
    }

    /// `None` until the server has admitted this client.
    pub fn id(&self) -> Option<ClientId> {
        self.id
    }

    pub fn roster(&self) -> &[RosterEntry] {
        &self.roster
    }

    pub fn own_entry(&self) -> Option<&RosterEntry> {
        self.roster.iter().find(|entry| Some(entry.client) == self.id)
    }

    /// The chat and notices that have arrived since the last call.
    pub fn take_events(&mut self) -> Vec<ClientEvent> {
        self.chat_log.drain(..).collect()
    }

    pub fn send_chat(&mut self, text: &str) {
        self.link.send_message(ClientMessage::Chat(sanitize_text(text, MAX_CHAT_CHARS)).encode());
    }

    /// Asks to become a spectator, or to play again.
    pub fn spectate(&mut self, spectate: bool) {
        self.link.send_message(ClientMessage::Spectate(spectate).encode());
    }

    /// [`Self::own_entry`] shows the request at once, and goes back if the server does not grant it. However many are
    /// made, the server is not flooded, and it gets the last of each kind.
    pub fn request(&mut self, request: LobbyRequest) {
        self.requests.push(request);
        self.predict_own_entry();
        self.send_requests(Duration::ZERO);
    }

    fn send_requests(&mut self, elapsed: Duration) {
        for request in self.requests.advance(elapsed) {
            self.link.send_message(ClientMessage::Lobby(request).encode());
        }
    }

    fn predict_own_entry(&mut self) {
        if let Some(entry) = self.roster.iter_mut().find(|entry| Some(entry.client) == self.id) {
            self.requests.predict(entry);
        }
    }

    /// The progress of the arena's download, while there is one.
    pub fn download(&self) -> Option<DownloadProgress> {
        self.last_download.filter(|download| download.total >= MIN_DOWNLOAD_BYTES)
    }

    /// The time since the last snapshot, or the last progress in a download.
    pub fn silence(&self) -> Duration {
        self.silence
    }

    /// One sample for each snapshot of the last few seconds, oldest first.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = NetSample> {
        self.stats.samples.iter().copied()
    }

    pub fn report(&self) -> NetReport {
        self.stats.report(self.link.stats())
    }

    /// The histogram behind the report's `prediction_error`.
    pub fn prediction_errors(&self) -> &PredictionErrorHistogram {
        &self.stats.errors
    }

    /// Why the connection ended, if it has.
    pub fn disconnected(&self) -> Option<&Disconnect> {
        self.disconnect.as_ref()
    }
}
