//! One match as a client has it: as last confirmed, as forecast for the present, and as shown.

use std::collections::BTreeMap;

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, PropId, Seed, Tick, Ticks, Tuning};
use systemflare_datafile::Source;
use systemflare_sim::{Command, Event, Level, Player, Prop, World};

use super::Ending;
use super::easing::Easing;
use super::history::History;
use super::ledger::Ledger;
use crate::{MOST_CHAT_CHARS, Malformed, Member, Round, SnapshotReader, Upcoming, clean_text};

/// What a snapshot leaves out is carried forward from the last, unless that is more than this many ticks old.
const MOST_RECKONED: u64 = 24;
/// For this many ticks a prop that the forecast made is kept, while the server has yet to get round to it.
const BENEFIT_OF_DOUBT: u64 = 60;

pub(super) struct Prediction {
    pub(super) round: u32,
    /// The server's tick on which the world's tick 0 ran.
    pub(super) start: Tick,
    pub(super) snapshots: SnapshotReader,
    pub(super) ledger: Ledger,
    /// The snapshot that the worlds are from, and who the client plays in it. There is no world to show before one.
    pub(super) basis: Option<(Tick, Option<PlayerId>)>,
    pub(super) confirmed: World,
    pub(super) forecast: World,
    pub(super) shown: World,
    /// What others are known to press, counted from the confirmed world.
    upcoming: Vec<Upcoming>,
    easing: Easing,
    /// Since when each prop has been taken on trust.
    unheard: BTreeMap<PropId, Tick>,
    /// The first id that the last snapshot had not used.
    unused_id: PropId,
}

impl Prediction {
    pub(super) fn new(round: &Round) -> Result<Self, Ending> {
        let arena = Source::new("its arena", &round.arena.decompress()?);
        let mut arena = arena.parse().and_then(Arena::from_file).map_err(Ending::Unplayable)?;
        arena.name = clean_text(&round.arena_name, MOST_CHAT_CHARS);
        let tuning = Source::new("its tuning", &round.tuning.decompress()?);
        let tuning = tuning.parse().and_then(Tuning::from_file).map_err(Ending::Unplayable)?;
        let confirmed = World::forecast(Level::new(arena, tuning), round.mode, Seed(round.seed));
        let (snapshots, ledger, upcoming, easing, unheard) = Default::default();
        let (forecast, shown) = (confirmed.clone(), confirmed.clone());
        let Round { number: round, start, .. } = *round;
        Ok(Self {
            round,
            start,
            snapshots,
            ledger,
            basis: None,
            confirmed,
            forecast,
            shown,
            upcoming,
            easing,
            unheard,
            unused_id: PropId(0),
        })
    }

    pub(super) fn me(&self) -> Option<PlayerId> {
        self.basis?.1
    }

    /// Makes the newest snapshot the confirmed world. Returns false while some player has yet to be heard of.
    pub(super) fn confirm(&mut self, history: &History) -> Result<bool, Malformed> {
        let (header, conditions) = (self.snapshots.newest, self.snapshots.conditions.clone().ok_or(Malformed)?);
        let tick = Tick(header.tick.0.checked_sub(self.start.0).ok_or(Malformed)?);
        if self.snapshots.players.len() < conditions.players() {
            return Ok(false);
        }
        let gap = tick.0 - self.confirmed.next_tick().0;
        let can_reckon = self.basis.is_some() && gap <= MOST_RECKONED;
        let since = self.confirmed.next_tick();
        for _ in 0..if can_reckon { gap } else { 0 } {
            let commands = self.guesses(&self.confirmed, since, self.given(&self.confirmed, history));
            self.confirmed.step(&commands);
        }

        let is_current = |heard: Tick| heard == header.tick || !can_reckon;
        let player = |(id, (heard, player)): (&PlayerId, &(Tick, Player))| {
            let reckoned = self.confirmed.players().get(id.index());
            *reckoned.filter(|_| !is_current(*heard) && player.is_present()).unwrap_or(player)
        };
        let players: Vec<Player> = self.snapshots.players.iter().map(player).collect();
        let prop = |(id, (heard, prop)): (&PropId, &(Tick, Prop))| {
            let reckoned = self.confirmed.actors().prop(*id);
            *reckoned.filter(|_| !is_current(*heard) && !prop.is_resting()).unwrap_or(prop)
        };
        let mut props: Vec<Prop> = self.snapshots.props.iter().map(prop).collect();
        props.extend(self.pieces_on_trust(header.tick, conditions.next_prop()));
        props.sort_by_key(|prop| prop.id);

        if header.you.is_some_and(|id| id.index() >= players.len()) {
            return Err(Malformed);
        }
        self.confirmed.correct(tick, conditions, players, props).map_err(|_| Malformed)?;
        self.upcoming.clone_from(&self.snapshots.upcoming);
        let is_first = self.basis.replace((header.tick, header.you)).is_none();
        if is_first || self.shown.players().len() != self.confirmed.players().len() {
            self.shown.clone_from(&self.confirmed);
        }
        Ok(true)
    }

    /// A barrier's pieces take several snapshots to send, and should not blink out meanwhile.
    fn pieces_on_trust(&mut self, now: Tick, next_prop: PropId) -> Vec<Prop> {
        let is_new = |prop: &&Prop| prop.piece.is_some() && (self.unused_id..next_prop).contains(&prop.id);
        self.unheard.extend(self.confirmed.props().iter().filter(is_new).map(|prop| (prop.id, now)));
        self.unused_id = next_prop;
        self.unheard.retain(|id, since| !self.snapshots.props.contains_key(id) && since.0 + BENEFIT_OF_DOUBT > now.0);
        self.unheard.keys().filter_map(|id| self.confirmed.actors().prop(*id).copied()).collect()
    }

    /// Runs the confirmed world up to the present again.
    pub(super) fn rerun(&mut self, history: &History) {
        let (mut world, me) = (self.confirmed.clone(), self.me());
        self.ledger.foreseen.clear();
        while self.server_tick(&world) < history.next {
            let tick = self.server_tick(&world);
            world.step(&self.guesses(&world, self.confirmed.next_tick(), self.given(&world, history)));
            self.ledger.foresee(tick, world.events());
        }
        if world.next_tick() == self.forecast.next_tick() {
            self.easing.absorb(&self.forecast, &world, me);
        }
        self.forecast = world;
    }

    /// Runs the forecast for the tick that `command` is for.
    pub(super) fn advance(&mut self, command: Command, roster: &[Member]) {
        let tick = self.server_tick(&self.forecast);
        self.forecast.step(&self.guesses(&self.forecast, self.confirmed.next_tick(), Some(command)));
        self.ledger.foresee(tick, self.forecast.events());

        let mut events = self.ledger.settle(self.basis.map_or(tick, |(snapshot, _)| snapshot));
        events.retain(|event| event.belongs_in(&self.forecast));
        // A step is the eye's business on its very tick, and never again.
        events.extend(self.forecast.events().iter().filter(|event| matches!(event, Event::Step { .. })));
        for event in self.forecast.events() {
            if let Event::Respawn { player } = *event {
                self.easing.forget(player);
            }
        }
        self.shown.clone_from(&self.forecast);
        self.shown.set_events(events);
        self.shown.withhold_falls();
        self.easing.apply(&mut self.shown);
        for member in roster {
            member.player.into_iter().for_each(|id| self.shown.set_name(id, Some(&member.name)));
        }
    }

    /// Which of the server's ticks `world` runs next.
    fn server_tick(&self, world: &World) -> Tick {
        Tick(self.start.0 + world.next_tick().0)
    }

    /// The client's own command for that tick.
    fn given(&self, world: &World, history: &History) -> Option<Command> {
        history.get(self.server_tick(world)).map(|given| given.command)
    }

    /// The commands for the next tick of `world`, which has been run on from a snapshot of its tick `since`. Whoever is
    /// not known to press anything is taken to go on as they are.
    fn guesses(&self, world: &World, since: Tick, own: Option<Command>) -> Vec<Command> {
        let after = Ticks(world.next_tick().0.saturating_sub(since.0) as u32);
        let known = |id| if self.me() == Some(id) { own } else { Upcoming::find(&self.upcoming, id, after) };
        world.players().iter().map(|player| known(player.id()).unwrap_or(player.command())).collect()
    }
}
