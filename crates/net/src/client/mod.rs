//! A player's end of a connection.

mod clock;
mod easing;
mod history;
mod ledger;
mod meter;
mod post;
mod prediction;

use std::collections::VecDeque;
use std::time::Duration;

use clock::Clock;
use history::{Given, History};
use meter::Meter;
pub use meter::{ErrorHistogram, Pulse, Report, Spread};
pub use post::{Ending, News};
use prediction::Prediction;
use systemflare_core::{DT, PlayerId, Tick, Ticks};
use systemflare_sim::{Command, World};
use systemflare_transport::{Download, Link};

use crate::{CommandPacket, GuestId, Hello, MOST_CHAT_CHARS, Malformed, Member, ToServer, clean_text};

/// A packet of commands goes out once in this many ticks.
const PACKET_TICKS: u64 = 2;
/// The forecast is never run again for more ticks than this. Further ahead, the clock must be wrong.
const MOST_AHEAD: u64 = 96;
/// After a stall of more ticks than this, the time is skipped and not played through.
const MOST_DUE: u64 = 72;
/// While there is no match to give commands in, an empty packet this often tells the server that the game is running.
const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// A shorter message is no arena worth showing progress for.
const MIN_DOWNLOAD_BYTES: usize = 16 << 10;

/// A connection to a server, and the match on it as this player should see it now.
///
/// Each frame, call [`Self::advance`], and then [`Self::step`] as many times as that says.
pub struct Client {
    link: Box<dyn Link>,
    ending: Option<Ending>,
    server_name: String,
    guest: Option<GuestId>,
    roster: Vec<Member>,
    news: VecDeque<News>,
    prediction: Option<Box<Prediction>>,
    /// The match before, which stays on the screen until there is a snapshot of the new one.
    previous: Option<Box<Prediction>>,
    clock: Clock,
    history: History,
    /// The server has been sent every command before this tick.
    posted: Tick,
    /// Since the last datagram went out.
    since_posted: Duration,
    /// Since the last snapshot, or the last part of an arena.
    silence: Duration,
    /// As of the last frame.
    download: Option<Download>,
    meter: Meter,
}

impl Client {
    /// Asks to be let in.
    pub fn new(mut link: Box<dyn Link>, hello: &Hello) -> Self {
        link.send(hello.encode());
        let (ending, server_name, guest, roster, news, prediction, previous) = Default::default();
        let (clock, history, posted, silence, meter) = Default::default();
        Self {
            link,
            ending,
            server_name,
            guest,
            roster,
            news,
            prediction,
            previous,
            clock,
            history,
            posted,
            since_posted: Duration::ZERO,
            silence,
            download: None,
            meter,
        }
    }

    /// Lets real time pass, takes what the server has sent, and returns how many ticks are due.
    pub fn advance(&mut self, elapsed: Duration) -> Ticks {
        if self.ending.is_some() {
            return Ticks::ZERO;
        }
        self.meter.age += elapsed;
        self.silence += elapsed;
        self.since_posted += elapsed;
        self.clock.advance(elapsed);
        if let Err(ending) = self.read_post().and_then(|()| Ok(self.reconcile()?)) {
            self.link.close(0, "");
            self.ending = Some(ending);
            return Ticks::ZERO;
        }
        self.keep_alive();
        // With nothing to go on for this long, a guess is worse than standing still.
        let limit =
            self.prediction.as_ref().and_then(|it| it.basis).map_or(0, |(snapshot, _)| snapshot.0 + 4 * MOST_AHEAD);
        Ticks(self.clock.now().0.min(limit).saturating_sub(self.history.next.0).min(MOST_DUE) as u32)
    }

    fn keep_alive(&mut self) {
        if self.since_posted >= KEEP_ALIVE {
            self.link.post(CommandPacket::new(Tick(0), Tick(0), Vec::new()).encode());
            self.since_posted = Duration::ZERO;
        }
    }

    /// Builds the present afresh on the newest snapshot, if it is not built on that already.
    fn reconcile(&mut self) -> Result<(), Malformed> {
        let Some(prediction) = &mut self.prediction else { return Ok(()) };
        let snapshot = prediction.snapshots.newest.tick;
        let is_first = prediction.basis.is_none() && self.previous.is_none();
        let is_new = snapshot > prediction.basis.map_or(Tick(0), |(basis, _)| basis);
        if !is_new || !prediction.confirm(&self.history)? {
            return Ok(());
        }
        let sane = snapshot.0..=snapshot.0 + MOST_AHEAD;
        if is_first || !sane.contains(&self.clock.now().0) {
            self.clock.set(snapshot, self.link.traffic().round_trip);
        }
        let (now, next) = (self.clock.now(), self.history.next);
        if next.0 > *sane.end() || next.0 + MOST_DUE < now.0 {
            (self.history, self.posted) = (History::starting_at(now), now);
        }
        // After a short stall the server has run ticks that this end has not, and the commands for them come too late.
        while self.history.next < snapshot {
            self.history.repeat(self.clock.offset());
        }
        prediction.rerun(&self.history);
        self.previous = None;
        Ok(())
    }

    /// Runs one tick that is due, with the player's `command`. A spectator's is ignored.
    pub fn step(&mut self, command: Command) {
        let Some(prediction) = self.prediction.as_mut().filter(|it| it.basis.is_some()) else { return };
        prediction.advance(command, &self.roster);
        let me = prediction.me().map(|id| prediction.forecast.player(id));
        self.meter.distance += me.filter(|me| me.is_alive()).map_or(0.0, |me| me.speed() * DT);
        self.history.push(Given { command, offset: self.clock.offset(), outcome: me.map(|me| me.position()) });

        let (next, header) = (self.history.next, prediction.snapshots.newest);
        if next >= self.clock.now() && next.0 >= self.posted.0 + PACKET_TICKS {
            self.link.post(self.history.packet(header.wanted, header.tick).encode());
            (self.posted, self.since_posted) = (next, Duration::ZERO);
        }
    }

    fn playing(&self) -> Option<&Prediction> {
        self.prediction.as_deref().filter(|prediction| prediction.basis.is_some()).or(self.previous.as_deref())
    }

    /// The match as it should be shown after the last step. Once there has been one, there always is.
    pub fn world(&self) -> Option<&World> {
        self.playing().map(|prediction| &prediction.shown)
    }

    /// Which of the server's matches that is. Each has a world of its own.
    pub fn round(&self) -> Option<u32> {
        self.playing().map(|prediction| prediction.round)
    }

    /// Who this client plays in it, unless it is watching.
    pub fn player(&self) -> Option<PlayerId> {
        self.playing()?.me()
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.clock.past(self.history.next)
    }

    /// What the server calls itself.
    pub fn server_name(&self) -> &str {
        &self.server_name
    }

    /// Which of the roster this client is, once it has been let in.
    pub fn guest(&self) -> Option<GuestId> {
        self.guest
    }

    /// Everybody who is connected.
    pub fn roster(&self) -> &[Member] {
        &self.roster
    }

    /// The lines of chat and the notices that have come since this was last asked.
    pub fn take_news(&mut self) -> Vec<News> {
        self.news.drain(..).collect()
    }

    /// Sends a line to everybody.
    pub fn say(&mut self, text: &str) {
        self.link.send(ToServer::Chat(clean_text(text, MOST_CHAT_CHARS)).encode());
    }

    /// Asks to leave the match and watch it, or to come back.
    pub fn spectate(&mut self, spectate: bool) {
        self.link.send(ToServer::Spectate(spectate).encode());
    }

    /// How much of the arena has come, while it is on its way.
    pub fn download(&self) -> Option<Download> {
        self.download.filter(|download| download.total >= MIN_DOWNLOAD_BYTES)
    }

    /// How long it is since the last snapshot, or the last part of an arena.
    pub fn silence(&self) -> Duration {
        self.silence
    }

    /// The last few seconds of snapshots, oldest first.
    pub fn pulses(&self) -> impl ExactSizeIterator<Item = Pulse> {
        self.meter.pulses.iter().copied()
    }

    /// How it has gone so far.
    pub fn report(&self) -> Report {
        self.meter.report(self.link.traffic())
    }

    /// The errors behind the report's `prediction_error`.
    pub fn prediction_errors(&self) -> &ErrorHistogram {
        &self.meter.errors
    }

    /// Why it is over, if it is.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}
