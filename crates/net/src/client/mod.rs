//! A player's end of a connection.

mod clock;
mod event_dedup;
mod history;
mod prediction;
mod receive;
mod smoothing;
mod stats;

use std::collections::VecDeque;
use std::time::Duration;

use clock::ClientClock;
use history::{CommandHistory, SentCommand};
use prediction::Prediction;
pub use receive::{ClientEvent, Disconnect};
use stats::NetStats;
pub use stats::{ErrorHistogram, NetReport, NetSample, Percentiles};
use systemflare_core::{DT, PlayerId, Tick, Ticks};
use systemflare_sim::{Command, World};
use systemflare_transport::{DownloadProgress, Link};

use crate::{ClientId, ClientMessage, CommandPacket, Hello, MAX_CHAT_CHARS, Malformed, RosterEntry, sanitize_text};

/// A packet of commands goes out once in this many ticks.
const COMMAND_INTERVAL: u64 = 2;
/// The forecast is never run again for more ticks than this. Further ahead, the clock must be wrong.
const MAX_PREDICTED_TICKS: u64 = 96;
/// After a stall of more ticks than this, the time is skipped and not played through.
const MAX_CATCH_UP_TICKS: u64 = 72;
/// While there is no match to give commands in, an empty packet this often tells the server that the game is running.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// A shorter message is no arena worth showing progress for.
const MIN_DOWNLOAD_BYTES: usize = 16 << 10;

/// A connection to a server, and the match on it as this player should see it now.
///
/// Each frame, call [`Self::advance`], and then [`Self::step`] as many times as that says.
pub struct Client {
    link: Box<dyn Link>,
    disconnect: Option<Disconnect>,
    server_name: String,
    id: Option<ClientId>,
    roster: Vec<RosterEntry>,
    events: VecDeque<ClientEvent>,
    prediction: Option<Box<Prediction>>,
    /// The match before, which stays on the screen until there is a snapshot of the new one.
    previous: Option<Box<Prediction>>,
    clock: ClientClock,
    history: CommandHistory,
    /// The server has been sent every command before this tick.
    sent_until: Tick,
    /// Since the last datagram went out.
    since_last_datagram: Duration,
    /// Since the last snapshot, or the last part of an arena.
    silence: Duration,
    /// As of the last frame.
    download: Option<DownloadProgress>,
    stats: NetStats,
}

impl Client {
    /// Asks to be let in.
    pub fn new(mut link: Box<dyn Link>, hello: &Hello) -> Self {
        link.send_message(hello.encode());
        let (ending, server_name, guest, roster, news, prediction, previous) = Default::default();
        let (clock, history, posted, silence, meter) = Default::default();
        Self {
            link,
            disconnect: ending,
            server_name,
            id: guest,
            roster,
            events: news,
            prediction,
            previous,
            clock,
            history,
            sent_until: posted,
            since_last_datagram: Duration::ZERO,
            silence,
            download: None,
            stats: meter,
        }
    }

    /// Lets real time pass, takes what the server has sent, and returns how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> Ticks {
        if self.disconnect.is_some() {
            return Ticks::ZERO;
        }
        self.stats.elapsed += elapsed;
        self.silence += elapsed;
        self.since_last_datagram += elapsed;
        self.clock.advance(elapsed);
        if let Err(ending) = self.receive().and_then(|()| Ok(self.reconcile()?)) {
            self.link.close(0, "");
            self.disconnect = Some(ending);
            return Ticks::ZERO;
        }
        self.keep_alive();
        // With nothing to go on for this long, a guess is worse than standing still.
        let limit = self
            .prediction
            .as_ref()
            .and_then(|it| it.basis)
            .map_or(0, |(snapshot, _)| snapshot.0 + 4 * MAX_PREDICTED_TICKS);
        Ticks(self.clock.now().0.min(limit).saturating_sub(self.history.next_tick.0).min(MAX_CATCH_UP_TICKS) as u32)
    }

    fn keep_alive(&mut self) {
        if self.since_last_datagram >= KEEP_ALIVE_INTERVAL {
            self.link.send_datagram(CommandPacket::new(Tick(0), Tick(0), Vec::new()).encode());
            self.since_last_datagram = Duration::ZERO;
        }
    }

    /// Builds the present afresh on the newest snapshot, if it is not built on that already.
    fn reconcile(&mut self) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let snapshot = prediction.snapshots.newest.tick;
        let is_first = prediction.basis.is_none() && self.previous.is_none();
        let is_new = snapshot > prediction.basis.map_or(Tick(0), |(basis, _)| basis);
        if !is_new || !prediction.apply_snapshot(&self.history)? {
            return Ok(());
        }
        let plausible = snapshot.0..=snapshot.0 + MAX_PREDICTED_TICKS;
        if is_first || !plausible.contains(&self.clock.now().0) {
            self.clock.reset(snapshot, self.link.stats().round_trip);
        }
        let (now, next) = (self.clock.now(), self.history.next_tick);
        if next.0 > *plausible.end() || next.0 + MAX_CATCH_UP_TICKS < now.0 {
            (self.history, self.sent_until) = (CommandHistory::starting_at(now), now);
        }
        // After a short stall the server has run ticks that this end has not, and the commands for them come too late.
        while self.history.next_tick < snapshot {
            self.history.repeat_last(self.clock.offset());
        }
        prediction.resimulate(&self.history);
        self.previous = None;
        Ok(())
    }

    /// Runs one tick that is due, with the player's `command`. A spectator's is ignored.
    pub fn step(&mut self, command: Command) {
        let Some(prediction) = self.prediction.as_mut().filter(|it| it.basis.is_some()) else { return };
        prediction.step(command, &self.roster);
        let me = prediction.local_player().map(|id| prediction.predicted.player(id));
        self.stats.distance += me.filter(|me| me.is_alive()).map_or(0.0, |me| me.speed() * DT);
        self.history.push(SentCommand {
            command,
            clock_offset: self.clock.offset(),
            predicted_position: me.map(|me| me.position()),
        });

        let (next, header) = (self.history.next_tick, prediction.snapshots.newest);
        if next >= self.clock.now() && next.0 >= self.sent_until.0 + COMMAND_INTERVAL {
            self.link.send_datagram(self.history.packet(header.next_command, header.tick).encode());
            (self.sent_until, self.since_last_datagram) = (next, Duration::ZERO);
        }
    }

    fn visible_match(&self) -> Option<&Prediction> {
        self.prediction.as_deref().filter(|prediction| prediction.basis.is_some()).or(self.previous.as_deref())
    }

    /// The match as it should be shown after the last step. Once there has been one, there always is.
    pub fn world(&self) -> Option<&World> {
        self.visible_match().map(|prediction| &prediction.displayed)
    }

    /// Which of the server's matches that is. Each has a world of its own.
    pub fn match_number(&self) -> Option<u32> {
        self.visible_match().map(|prediction| prediction.match_number)
    }

    /// Who this client plays in it, unless it is watching.
    pub fn player(&self) -> Option<PlayerId> {
        self.visible_match()?.local_player()
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub fn alpha(&self) -> f64 {
        self.clock.alpha(self.history.next_tick)
    }

    /// What the server calls itself.
    pub fn server_name(&self) -> &str {
        &self.server_name
    }

    /// Which of the roster this client is, once it has been let in.
    pub fn id(&self) -> Option<ClientId> {
        self.id
    }

    /// Everybody who is connected.
    pub fn roster(&self) -> &[RosterEntry] {
        &self.roster
    }

    /// The lines of chat and the notices that have come since this was last asked.
    pub fn take_events(&mut self) -> Vec<ClientEvent> {
        self.events.drain(..).collect()
    }

    /// Sends a line to everybody.
    pub fn send_chat(&mut self, text: &str) {
        self.link.send_message(ClientMessage::Chat(sanitize_text(text, MAX_CHAT_CHARS)).encode());
    }

    /// Asks to leave the match and watch it, or to come back.
    pub fn spectate(&mut self, spectate: bool) {
        self.link.send_message(ClientMessage::Spectate(spectate).encode());
    }

    /// How much of the arena has come, while it is on its way.
    pub fn download(&self) -> Option<DownloadProgress> {
        self.download.filter(|download| download.total >= MIN_DOWNLOAD_BYTES)
    }

    /// How long it is since the last snapshot, or the last part of an arena.
    pub fn silence(&self) -> Duration {
        self.silence
    }

    /// The last few seconds of snapshots, oldest first.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = NetSample> {
        self.stats.samples.iter().copied()
    }

    /// How it has gone so far.
    pub fn report(&self) -> NetReport {
        self.stats.report(self.link.stats())
    }

    /// The errors behind the report's `prediction_error`.
    pub fn prediction_errors(&self) -> &ErrorHistogram {
        &self.stats.errors
    }

    /// Why it is over, if it is.
    pub fn disconnected(&self) -> Option<&Disconnect> {
        self.disconnect.as_ref()
    }
}
