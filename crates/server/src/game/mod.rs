//! The match and its guests. It reads no clock and no socket: it is given links, and told to tick.

mod allowance;
mod door;
mod guest;
mod inbox;
mod post;
mod ration;
mod table;

use std::net::IpAddr;
use std::sync::Arc;

use door::Door;
use guest::Guest;
pub use guest::GuestInfo;
use post::Parting;
use systemflare_bots::Skill;
use systemflare_core::{Seed, TICK_RATE, Tick};
pub use systemflare_net::GuestId;
use systemflare_net::{
    Header, MOST_CHAT_CHARS, Member, Refusal, SNAPSHOT_TICKS, SentEvent, State, ToClient, clean_text,
};
use systemflare_sim::{Command, Level, Mode, World};
use systemflare_transport::Link;
use table::Table;
use tracing::info;

/// A match has at most this many players.
pub(crate) const MOST_PLAYERS: usize = 16;
/// What a player is told when their team changes.
const MOVED: &str = "You were moved to even the teams. You keep your score.";

/// What a server plays, and whom it lets in.
#[derive(Debug, Clone)]
pub struct Rules {
    /// What it is listed as.
    pub name: String,
    /// What a guest must know.
    pub password: Option<String>,
    /// The kind of game.
    pub mode: Mode,
    /// Played in turn. There is always at least one.
    pub rotation: Vec<Arc<Level>>,
    /// How many may play at once, up to 16.
    pub limit: usize,
    /// Bots bring the match up to this many players.
    pub bots: usize,
    /// Their skills, dealt out in turn.
    pub skills: Vec<Skill>,
    /// The first match's. Each later one has the next.
    pub seed: Seed,
}

impl Rules {
    /// An open deathmatch on one level, with no bots.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let (name, rotation) = ("SystemFlare".to_owned(), vec![level.into()]);
        let (password, bots, skills, seed) = Default::default();
        Self { name, password, mode: Mode::Deathmatch, rotation, limit: MOST_PLAYERS, bots, skills, seed }
    }
}

/// What a server is doing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Status {
    /// The arena's name.
    pub arena: String,
    /// The kind of game.
    pub mode: Mode,
    /// How many people are playing.
    pub players: usize,
    /// How many bots are.
    pub bots: usize,
    /// How many people may.
    pub limit: usize,
}

/// Runs matches for whoever connects. Every cap and hit is decided here, and guests send only commands.
pub struct Server {
    rules: Rules,
    /// The tick that runs next. It counts on from match to match.
    now: Tick,
    table: Table,
    /// The place in the rotation of the level that is played next.
    up_next: usize,
    door: Door,
    /// In order of id.
    guests: Vec<Guest>,
    next_guest: GuestId,
    /// For everybody, at the end of this tick.
    outbox: Vec<ToClient>,
    events: Vec<SentEvent>,
    roster_is_stale: bool,
}

impl Server {
    /// Starts the first match. Panics if the rotation is empty.
    pub fn new(mut rules: Rules) -> Self {
        rules.limit = rules.limit.min(MOST_PLAYERS);
        let (now, door, guests, outbox, events, roster_is_stale) = Default::default();
        let table = Table::new(0, now, rules.rotation[0].clone(), &rules);
        Self { rules, now, table, up_next: 1, door, guests, next_guest: GuestId(1), outbox, events, roster_is_stale }
    }

    /// Takes a new connection, which has yet to say hello.
    pub fn admit(&mut self, link: Box<dyn Link>) {
        let guest = Guest::new(self.next_guest, link, self.now);
        self.next_guest.0 += 1;
        match self.door.banned.contains(&guest.address()) {
            true => self.part(guest, Some(Refusal::Banned)),
            false => self.guests.push(guest),
        }
    }

    /// Reads what has come, runs one tick of the match, and sends what is due.
    pub fn tick(&mut self) {
        self.door.tick();
        self.read_post();
        if self.table.is_done() {
            let level = self.rules.rotation[self.up_next % self.rules.rotation.len()].clone();
            self.up_next += 1;
            self.change_level(level);
        }
        self.table.fill(&self.rules);
        self.even_teams();

        // A guest who is loading can neither be hit nor act, so that pretending to load gains nothing.
        for player in self.guests.iter().filter(|guest| guest.is_loading).filter_map(|guest| guest.player) {
            self.table.world.protect(player);
        }
        let order = |guest: &mut Guest| {
            let command = guest.inbox.command(self.now);
            let command = if guest.is_loading { Command::idle(command.aim()) } else { command };
            Some((guest.player?, command, guest.inbox.lag()))
        };
        self.table.step(&self.guests.iter_mut().filter_map(order).collect::<Vec<_>>());
        self.events.extend(self.table.world.events().iter().filter_map(|event| SentEvent::new(self.now, event)));
        self.now.0 += 1;
        self.table.upcoming = self.guests.iter().flat_map(|guest| guest.upcoming(self.now)).collect();
        self.table.upcoming.sort_by_key(|press| press.after);
        self.send();
    }

    fn even_teams(&mut self) {
        while let Some(moved) = self.table.even_teams() {
            let Some(name) = self.members().find(|it| it.player == Some(moved)).map(|it| it.name.clone()) else {
                continue;
            };
            info!(?name, "moved to the other team");
            for guest in self.guests.iter_mut().filter(|guest| guest.is_in()) {
                let text = if guest.player == Some(moved) {
                    MOVED.to_owned()
                } else {
                    format!("{name} was moved to even the teams")
                };
                guest.tell(&ToClient::Notice(text));
            }
        }
    }

    fn send(&mut self) {
        if std::mem::take(&mut self.roster_is_stale) || self.now.0.is_multiple_of(2 * u64::from(TICK_RATE)) {
            self.outbox.insert(0, ToClient::Roster(self.members().map(member).collect()));
        }
        let is_snapshot_due = self.now.0.is_multiple_of(SNAPSHOT_TICKS);
        if is_snapshot_due && !self.events.is_empty() {
            self.outbox.push(ToClient::Events(std::mem::take(&mut self.events)));
        }
        let messages: Vec<Vec<u8>> = self.outbox.drain(..).map(|message| message.encode()).collect();
        let state =
            (is_snapshot_due && !self.guests.is_empty()).then(|| State::of(&self.table.world, &self.table.upcoming));
        for guest in self.guests.iter_mut().filter(|guest| guest.is_in()) {
            messages.iter().for_each(|message| guest.link.send(message.clone()));
            if let Some(state) = &state {
                let mut header = Header::default();
                (header.tick, header.round, header.you) = (self.now, self.table.number, guest.player);
                (header.wanted, header.lateness) = (guest.inbox.wanted(), guest.inbox.take_lateness());
                guest.link.post(guest.snapshots.write(header, state));
            }
        }
    }

    /// Ends the match, and starts one on `level`. The rotation goes on after it.
    pub(crate) fn change_level(&mut self, level: Arc<Level>) {
        info!(arena = ?level.arena().name, "a new match begins");
        self.table = Table::new(self.table.number + 1, self.now, level, &self.rules);
        self.events.clear();
        for guest in self.guests.iter_mut().filter(|guest| guest.is_in()) {
            guest.player =
                guest.player.map(|_| self.table.seat(&(guest.name.clone(), guest.address()), guest.frame).player);
            guest.start_round(&self.table.round);
        }
        self.roster_is_stale = true;
    }

    /// Removes a guest, who may come back. Says whether there was one.
    pub fn kick(&mut self, id: GuestId) -> bool {
        self.remove_where(|guest| guest.id == id, Some(Refusal::Kicked)) > 0
    }

    /// Removes everybody at `address`, and lets nobody from there in again.
    pub fn ban(&mut self, address: IpAddr) {
        self.door.banned.insert(address.to_canonical());
        self.remove_where(|guest| guest.address() == address.to_canonical(), Some(Refusal::Banned));
    }

    /// Says whether `address` was banned.
    pub(crate) fn unban(&mut self, address: IpAddr) -> bool {
        self.door.banned.remove(&address.to_canonical())
    }

    /// Tells everybody something, as the operator.
    pub(crate) fn say(&mut self, text: &str) {
        self.announce(clean_text(text, MOST_CHAT_CHARS));
    }

    /// Tells everybody that it is over, and closes their links.
    pub fn stop(&mut self) {
        self.guests.drain(..).for_each(|mut guest| guest.turn_away(Refusal::Stopped));
    }

    /// Everybody who has been let in.
    pub fn guests(&self) -> Vec<GuestInfo> {
        self.members().map(Guest::info).collect()
    }

    /// What is being played, and by how many.
    pub fn status(&self) -> Status {
        let (arena, mode) = (self.world().level().arena().name.clone(), self.rules.mode);
        Status { arena, mode, players: self.people(), bots: self.table.bots(), limit: self.rules.limit }
    }

    /// The match.
    pub fn world(&self) -> &World {
        &self.table.world
    }

    fn members(&self) -> impl Iterator<Item = &Guest> {
        self.guests.iter().filter(|guest| guest.is_in())
    }

    fn people(&self) -> usize {
        self.guests.iter().filter(|guest| guest.player.is_some()).count()
    }

    fn has_place(&self) -> bool {
        self.people() < self.rules.limit
    }

    fn announce(&mut self, text: String) {
        self.outbox.push(ToClient::Notice(text));
    }

    fn seat(&mut self, guest: &mut Guest) {
        let seating = self.table.seat(&(guest.name.clone(), guest.address()), guest.frame);
        guest.player = Some(seating.player);
        if seating.has_changed_team {
            guest.tell(&ToClient::Notice(MOVED.to_owned()));
        }
        self.roster_is_stale = true;
    }

    fn unseat(&mut self, guest: &mut Guest) {
        if let Some(player) = guest.player.take() {
            self.table.unseat((guest.name.clone(), guest.address()), player);
        }
        self.roster_is_stale = true;
    }

    /// Returns how many there were.
    fn remove_where(&mut self, chosen: impl Fn(&Guest) -> bool, parting: Parting) -> usize {
        let leaving: Vec<Guest> = self.guests.extract_if(.., |guest| chosen(guest)).collect();
        let count = leaving.len();
        leaving.into_iter().for_each(|guest| self.part(guest, parting));
        count
    }

    fn part(&mut self, mut guest: Guest, parting: Parting) {
        parting.into_iter().for_each(|refusal| guest.turn_away(refusal));
        let (id, address) = (guest.id.0, guest.link.peer());
        match parting {
            Some(why) => info!(guest = id, name = ?guest.name, %address, ?why, "turned away"),
            None => info!(guest = id, name = ?guest.name, %address, "left"),
        }
        if guest.is_in() {
            self.unseat(&mut guest);
            self.announce(format!("{} left", guest.name));
        }
    }
}

fn member(guest: &Guest) -> Member {
    let mut member = Member::new(guest.id, guest.name.clone());
    member.player = guest.player;
    member.ping = guest.link.traffic().round_trip.as_millis().try_into().unwrap_or(u16::MAX);
    member
}
