//! One match as a client has it: as last confirmed, as forecast for the present, and as shown.

use std::collections::BTreeMap;

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, PropId, Seed, Tick, Ticks, Tuning};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Command, Event, Level, Player, Prop, World};

use super::Disconnect;
use super::event_dedup::EventDeduplicator;
use super::history::CommandHistory;
use super::smoothing::ErrorSmoothing;
use crate::{EarlyInput, MAX_CHAT_CHARS, Malformed, MatchInfo, RosterEntry, SnapshotReader, sanitize_text};

/// What a snapshot leaves out is carried forward from the last, unless that is more than this many ticks old.
const MAX_EXTRAPOLATED_TICKS: u64 = 24;
/// For this many ticks a prop that the forecast made is kept, while the server has yet to get round to it.
const UNCONFIRMED_PIECE_TIMEOUT: u64 = 60;

pub(super) struct Prediction {
    pub(super) match_number: u32,
    /// The server's tick on which the world's tick 0 ran.
    pub(super) start_tick: Tick,
    pub(super) snapshots: SnapshotReader,
    pub(super) events: EventDeduplicator,
    /// The snapshot that the worlds are from, and who the client plays in it. There is no world to show before one.
    pub(super) basis: Option<(Tick, Option<PlayerId>)>,
    pub(super) confirmed: World,
    pub(super) predicted: World,
    pub(super) displayed: World,
    /// What others are known to press, counted from the confirmed world.
    early_inputs: Vec<EarlyInput>,
    smoothing: ErrorSmoothing,
    /// Since when each prop has been taken on trust.
    unconfirmed_pieces: BTreeMap<PropId, Tick>,
    /// The first id that the last snapshot had not used.
    next_prop: PropId,
}

impl Prediction {
    pub(super) fn new(round: &MatchInfo) -> Result<Self, Disconnect> {
        let arena = SourceFile::new("its arena", &round.arena.decompress()?);
        let mut arena = arena.parse().and_then(Arena::from_file).map_err(Disconnect::InvalidLevel)?;
        arena.name = sanitize_text(&round.arena_name, MAX_CHAT_CHARS);
        let tuning = SourceFile::new("its tuning", &round.tuning.decompress()?);
        let tuning = tuning.parse().and_then(Tuning::from_file).map_err(Disconnect::InvalidLevel)?;
        let confirmed = World::new_predicted(Level::new(arena, tuning), round.mode, Seed(round.seed));
        let (snapshots, ledger, upcoming, easing, unheard) = Default::default();
        let (forecast, shown) = (confirmed.clone(), confirmed.clone());
        let MatchInfo { number: round, start_tick: start, .. } = *round;
        Ok(Self {
            match_number: round,
            start_tick: start,
            snapshots,
            events: ledger,
            basis: None,
            confirmed,
            predicted: forecast,
            displayed: shown,
            early_inputs: upcoming,
            smoothing: easing,
            unconfirmed_pieces: unheard,
            next_prop: PropId(0),
        })
    }

    pub(super) fn local_player(&self) -> Option<PlayerId> {
        self.basis?.1
    }

    /// Makes the newest snapshot the confirmed world. Returns false while some player has yet to be heard of.
    pub(super) fn apply_snapshot(&mut self, history: &CommandHistory) -> Result<bool, Malformed> {
        let (header, conditions) = (self.snapshots.newest, self.snapshots.global.clone().ok_or(Malformed)?);
        let tick = Tick(header.tick.0.checked_sub(self.start_tick.0).ok_or(Malformed)?);
        if self.snapshots.players.len() < conditions.player_count() {
            return Ok(false);
        }
        let gap = tick.0 - self.confirmed.next_tick().0;
        let can_reckon = self.basis.is_some() && gap <= MAX_EXTRAPOLATED_TICKS;
        let since = self.confirmed.next_tick();
        for _ in 0..if can_reckon { gap } else { 0 } {
            let commands = self.predict_commands(&self.confirmed, since, self.own_command(&self.confirmed, history));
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
        props.extend(self.keep_unconfirmed_pieces(header.tick, conditions.next_prop()));
        props.sort_by_key(|prop| prop.id);

        if header.player.is_some_and(|id| id.index() >= players.len()) {
            return Err(Malformed);
        }
        self.confirmed.load_state(tick, conditions, players, props).map_err(|_| Malformed)?;
        self.early_inputs.clone_from(&self.snapshots.early_inputs);
        let is_first = self.basis.replace((header.tick, header.player)).is_none();
        if is_first || self.displayed.players().len() != self.confirmed.players().len() {
            self.displayed.clone_from(&self.confirmed);
        }
        Ok(true)
    }

    /// A barrier's pieces take several snapshots to send, and should not blink out meanwhile.
    fn keep_unconfirmed_pieces(&mut self, now: Tick, next_prop: PropId) -> Vec<Prop> {
        let is_new = |prop: &&Prop| prop.piece.is_some() && (self.next_prop..next_prop).contains(&prop.id);
        self.unconfirmed_pieces.extend(self.confirmed.props().iter().filter(is_new).map(|prop| (prop.id, now)));
        self.next_prop = next_prop;
        self.unconfirmed_pieces
            .retain(|id, since| !self.snapshots.props.contains_key(id) && since.0 + UNCONFIRMED_PIECE_TIMEOUT > now.0);
        self.unconfirmed_pieces.keys().filter_map(|id| self.confirmed.actors().prop(*id).copied()).collect()
    }

    /// Runs the confirmed world up to the present again.
    pub(super) fn resimulate(&mut self, history: &CommandHistory) {
        let (mut world, me) = (self.confirmed.clone(), self.local_player());
        self.events.predicted.clear();
        while self.server_tick(&world) < history.next_tick {
            let tick = self.server_tick(&world);
            world.step(&self.predict_commands(&world, self.confirmed.next_tick(), self.own_command(&world, history)));
            self.events.add_predicted(tick, world.events());
        }
        if world.next_tick() == self.predicted.next_tick() {
            self.smoothing.add_correction(&self.predicted, &world, me);
        }
        self.predicted = world;
    }

    /// Runs the forecast for the tick that `command` is for.
    pub(super) fn step(&mut self, command: Command, roster: &[RosterEntry]) {
        let tick = self.server_tick(&self.predicted);
        self.predicted.step(&self.predict_commands(&self.predicted, self.confirmed.next_tick(), Some(command)));
        self.events.add_predicted(tick, self.predicted.events());

        let mut events = self.events.take_unshown(self.basis.map_or(tick, |(snapshot, _)| snapshot));
        events.retain(|event| event.is_valid_in(&self.predicted));
        // A step is the eye's business on its very tick, and never again.
        events.extend(self.predicted.events().iter().filter(|event| matches!(event, Event::Step { .. })));
        for event in self.predicted.events() {
            if let Event::Respawn { player } = *event {
                self.smoothing.reset_player(player);
            }
        }
        self.displayed.clone_from(&self.predicted);
        self.displayed.set_events(events);
        self.displayed.hide_predicted_stuns();
        self.smoothing.apply(&mut self.displayed);
        for member in roster {
            member.player.into_iter().for_each(|id| self.displayed.set_name(id, Some(&member.name)));
        }
    }

    /// Which of the server's ticks `world` runs next.
    fn server_tick(&self, world: &World) -> Tick {
        Tick(self.start_tick.0 + world.next_tick().0)
    }

    /// The client's own command for that tick.
    fn own_command(&self, world: &World, history: &CommandHistory) -> Option<Command> {
        history.get(self.server_tick(world)).map(|given| given.command)
    }

    /// The commands for the next tick of `world`, which has been run on from a snapshot of its tick `since`. Whoever is
    /// not known to press anything is taken to go on as they are.
    fn predict_commands(&self, world: &World, since: Tick, own: Option<Command>) -> Vec<Command> {
        let after = Ticks(world.next_tick().0.saturating_sub(since.0) as u32);
        let known =
            |id| if self.local_player() == Some(id) { own } else { EarlyInput::find(&self.early_inputs, id, after) };
        world.players().iter().map(|player| known(player.id()).unwrap_or(player.command())).collect()
    }
}
