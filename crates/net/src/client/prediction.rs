//! Rollback and re-simulation for one match. The client keeps three worlds:
//!
//! - `confirmed` is the server's state at the last snapshot;
//! - `predicted` is that, simulated forward to the present;
//! - `displayed` is a copy of `predicted` with errors smoothed, events deduplicated, and unconfirmed stuns hidden.
//!
//! A server tick counts from the server's start, and a world's tick from the match's.

use std::collections::BTreeMap;

use systemflare_core::{Cosmetics, PlayerId, PropId, Seed, Tick, Ticks};
use systemflare_sim::{Command, Enemy, Event, Mode, Player, PredictedWorld, Prop, RoundStage, World};

use super::event_dedup::EventDeduplicator;
use super::history::CommandHistory;
use super::levels::load_levels;
use super::smoothing::ErrorSmoothing;
use crate::messages::is_replicated;
use crate::snapshot::Received;
use crate::{
    Disconnect, ForwardedInput, Malformed, MatchInfo, MatchResult, RosterEntry, SnapshotHeader, SnapshotReader, Stage,
};

/// An entity that a snapshot leaves out is extrapolated from the last snapshot, if that is at most this many ticks old.
const MAX_EXTRAPOLATED_TICKS: u64 = 24;
/// In ticks: how long a predicted barrier piece is kept while no snapshot has it.
const UNCONFIRMED_PIECE_TIMEOUT: u64 = 60;
/// In ticks: how long a new round's players may take to arrive.
const NEW_ROUND_TIMEOUT: u64 = 240;

pub(super) struct Prediction {
    pub(super) match_number: u32,
    pub(super) match_mode: Mode,
    pub(super) snapshots: SnapshotReader,
    pub(super) events: EventDeduplicator,
    pub(super) result: Option<MatchResult>,
    pub(super) stage: Stage,
    /// The server tick on which the world's tick 0 ran.
    start_tick: Tick,
    /// The snapshot that `confirmed` is from. Until there is one, the worlds are empty.
    applied: Option<SnapshotHeader>,
    confirmed: PredictedWorld,
    predicted: PredictedWorld,
    displayed: PredictedWorld,
    /// Other players' forwarded commands, with delays that count from `confirmed`.
    forwarded_inputs: Vec<ForwardedInput>,
    smoothing: ErrorSmoothing,
    /// Predicted barrier pieces that no snapshot has had yet, each with the server tick since which it has been kept.
    unconfirmed_pieces: BTreeMap<PropId, Tick>,
    /// The first prop id that was unused in the last snapshot.
    next_prop: PropId,
    /// Whether `confirmed` is in a round that `displayed` has not reached.
    is_round_unshown: bool,
}

impl Prediction {
    /// `last` is the match before, whose levels the server does not send again.
    pub(super) fn new(info: MatchInfo, last: Option<&Self>) -> Result<Self, Disconnect> {
        let levels = match &info.levels {
            Some(files) => load_levels(files)?,
            None => last.ok_or(Malformed)?.confirmed.levels().clone(),
        };
        let world = PredictedWorld::new(levels, info.mode, Seed(info.seed));
        Ok(Self {
            match_number: info.number,
            match_mode: info.match_mode,
            snapshots: SnapshotReader::default(),
            events: EventDeduplicator::default(),
            result: None,
            stage: info.stage.sanitized()?,
            start_tick: info.start_tick,
            applied: None,
            confirmed: world.clone(),
            predicted: world.clone(),
            displayed: world,
            forwarded_inputs: Vec::new(),
            smoothing: ErrorSmoothing::default(),
            unconfirmed_pieces: BTreeMap::new(),
            next_prop: PropId(0),
            is_round_unshown: false,
        })
    }

    /// Whether a snapshot has been applied, so that there is a world to display.
    pub(super) fn is_ready(&self) -> bool {
        self.applied.is_some()
    }

    /// The server tick of the last snapshot that was applied.
    pub(super) fn confirmed_tick(&self) -> Option<Tick> {
        Some(self.applied?.tick)
    }

    pub(super) fn local_player(&self) -> Option<PlayerId> {
        self.applied?.player
    }

    pub(super) fn predicted_local_player(&self) -> Option<&Player> {
        Some(self.predicted.player(self.local_player()?))
    }

    pub(super) fn displayed(&self) -> &World {
        &self.displayed
    }

    pub(super) fn confirmed(&self) -> (&World, impl Iterator<Item = (Tick, Event)>) {
        let in_world = |&(tick, event): &(Tick, Event)| Some((Tick(tick.0.checked_sub(self.start_tick.0)?), event));
        (&self.confirmed, self.events.last_confirmed.iter().filter_map(in_world))
    }

    /// Loads the newest snapshot into the confirmed world. Returns false if some player has not been received yet.
    pub(super) fn apply_snapshot(&mut self, history: &CommandHistory) -> Result<bool, Malformed> {
        let header = self.snapshots.newest;
        let global = self.snapshots.global.clone().ok_or(Malformed)?;
        let world_tick = Tick(header.tick.0.checked_sub(self.start_tick.0).ok_or(Malformed)?);
        if self.snapshots.players.len() < global.player_count() {
            return Ok(false);
        }
        let is_new_round = header.round != self.applied.map_or(0, |applied| applied.round);
        if is_new_round {
            (self.next_prop, self.unconfirmed_pieces) = (global.next_prop(), BTreeMap::new());
        }
        let is_extrapolated = !is_new_round && self.extrapolate_confirmed(world_tick, history);
        let (players, mut props) = self.merge_entities(is_extrapolated);
        let enemies = self.merge_enemies(is_extrapolated);
        props.extend(self.keep_unconfirmed_pieces(header.tick, global.next_prop()));
        props.sort_by_key(|prop| prop.id);

        if header.player.is_some_and(|id| id.index() >= players.len()) {
            return Err(Malformed);
        }
        if self.confirmed.load_state(world_tick, global, players, props, enemies).is_err() {
            // A player who did not fit in the snapshot may still be riding a line of the last round's level.
            let is_arriving = is_new_round && header.tick.0 - self.snapshots.round_began.0 < NEW_ROUND_TIMEOUT;
            return if is_arriving { Ok(false) } else { Err(Malformed) };
        }
        self.is_round_unshown |= is_new_round;
        self.forwarded_inputs.clone_from(&self.snapshots.forwarded_inputs);
        let is_first = self.applied.replace(header).is_none();
        if is_first || self.displayed.players().len() != self.confirmed.players().len() {
            self.displayed.clone_from(&self.confirmed);
        }
        Ok(true)
    }

    /// Dead reckoning: steps the confirmed world up to `world_tick`, to estimate the entities that the snapshot leaves
    /// out. Returns false, and does nothing, if there is no recent state to start from.
    fn extrapolate_confirmed(&mut self, world_tick: Tick, history: &CommandHistory) -> bool {
        let start = self.confirmed.next_tick();
        let gap = world_tick.0 - start.0;
        if !self.is_ready() || gap > MAX_EXTRAPOLATED_TICKS {
            return false;
        }
        for _ in 0..gap {
            let commands = self.predict_commands(&self.confirmed, start, self.own_command(&self.confirmed, history));
            self.confirmed.step(&commands);
        }
        true
    }

    /// Each entity's received state, or its extrapolated one if it may have moved since it was received.
    fn merge_entities(&self, is_extrapolated: bool) -> (Vec<Player>, Vec<Prop>) {
        let is_outdated = |tick: Tick| is_extrapolated && tick != self.snapshots.newest.tick;
        let players = self.snapshots.players.iter().map(|(id, Received { tick, state })| {
            let extrapolated = self.confirmed.players().get(id.index());
            *extrapolated.filter(|_| is_outdated(*tick) && state.is_present()).unwrap_or(state)
        });
        let props = self.snapshots.props.iter().map(|(id, Received { tick, state })| {
            let extrapolated = self.confirmed.actors().prop(*id);
            *extrapolated.filter(|_| is_outdated(*tick) && !state.is_resting()).unwrap_or(state)
        });
        (players.collect(), props.collect())
    }

    /// As [`Self::merge_entities`]. One that has died in the extrapolation stays dead until a snapshot has it again.
    fn merge_enemies(&self, is_extrapolated: bool) -> Vec<Enemy> {
        let enemies = self.snapshots.enemies.iter().filter_map(|(id, Received { tick, state })| {
            if !is_extrapolated || *tick == self.snapshots.newest.tick {
                return Some(*state);
            }
            let is_unapplied = Some(*tick) > self.confirmed_tick();
            self.confirmed.actors().enemy(*id).or(is_unapplied.then_some(state)).copied()
        });
        enemies.take(Enemy::MAX_COUNT).collect()
    }

    /// A shattered barrier's pieces take several snapshots to send. Keeping the predicted ones stops them flickering.
    fn keep_unconfirmed_pieces(&mut self, now: Tick, next_prop: PropId) -> Vec<Prop> {
        let is_new = |prop: &&Prop| prop.piece.is_some() && (self.next_prop..next_prop).contains(&prop.id);
        self.unconfirmed_pieces.extend(self.confirmed.props().iter().filter(is_new).map(|prop| (prop.id, now)));
        self.next_prop = next_prop;
        self.unconfirmed_pieces
            .retain(|id, since| !self.snapshots.props.contains_key(id) && since.0 + UNCONFIRMED_PIECE_TIMEOUT > now.0);
        self.unconfirmed_pieces.keys().filter_map(|id| self.confirmed.actors().prop(*id).copied()).collect()
    }

    /// Rolls the predicted world back to the confirmed one, and replays `history` up to the present.
    pub(super) fn resimulate(&mut self, history: &CommandHistory) {
        let (mut world, local_player) = (self.confirmed.clone(), self.local_player());
        self.events.clear_predicted();
        while self.server_tick(&world) < history.next_tick {
            let tick = self.server_tick(&world);
            let commands = self.predict_commands(&world, self.confirmed.next_tick(), self.own_command(&world, history));
            self.events.add_predicted(tick, world.step(&commands), local_player);
        }
        if world.next_tick() == self.predicted.next_tick() {
            self.smoothing.add_correction(&self.predicted, &world, self.local_player());
        }
        self.predicted = world;
    }

    /// Predicts one more tick, with the local player's `command`.
    pub(super) fn step(&mut self, command: Command, roster: &[RosterEntry]) {
        let tick = self.server_tick(&self.predicted);
        let commands = self.predict_commands(&self.predicted, self.confirmed.next_tick(), Some(command));
        let local_player = self.local_player();
        self.events.add_predicted(tick, self.predicted.step(&commands), local_player);
        self.update_displayed(tick, roster);
    }

    fn update_displayed(&mut self, tick: Tick, roster: &[RosterEntry]) {
        let mut events = self.events.take_unshown(self.confirmed_tick().unwrap_or(tick));
        events.retain(|event| event.is_valid_in(&self.predicted));
        // Events that the server never sends bypass deduplication: they are shown on their own tick or not at all.
        events.extend(self.predicted.events().iter().filter(|event| !is_replicated(event)));
        self.show_round_start(&mut events);
        for event in self.predicted.events() {
            if let Event::Respawn { player } | Event::Teleport { player, .. } = *event {
                self.smoothing.reset_player(player);
            }
        }
        self.displayed.clone_from(&self.predicted);
        self.displayed.set_events(events);
        self.displayed.hide_predicted_stuns();
        self.smoothing.apply(&mut self.displayed);
        self.dress_players(roster);
    }

    /// A round's respawns set the aim and cut the camera, so they are shown on the first tick in its level. The
    /// server's own, which a lost packet can hold up until the fight has begun, are dropped.
    fn show_round_start(&mut self, events: &mut Vec<Event>) {
        if self.predicted.referee().duel().is_some_and(|duel| duel.stage != RoundStage::Waiting) {
            events.retain(|event| !matches!(event, Event::Respawn { .. }));
        }
        if std::mem::take(&mut self.is_round_unshown) {
            self.smoothing = ErrorSmoothing::default();
            let fighters = self.predicted.players().iter().filter(|player| player.is_alive());
            events.extend(fighters.map(|player| Event::Respawn { player: player.id() }));
        }
    }

    /// Whoever is not in the roster is a bot.
    fn dress_players(&mut self, roster: &[RosterEntry]) {
        for id in self.predicted.players().iter().map(Player::id) {
            let entry = roster.iter().find(|entry| entry.player == Some(id));
            self.displayed.set_name(id, entry.map(|entry| entry.name.as_str()));
            self.displayed.set_accent(id, entry.and_then(|entry| entry.accent));
            self.displayed.set_cosmetics(id, entry.map_or(Cosmetics::of_bot(id), |entry| entry.cosmetics));
        }
    }

    /// The server tick that `world` runs next.
    fn server_tick(&self, world: &World) -> Tick {
        Tick(self.start_tick.0 + world.next_tick().0)
    }

    /// The local player's command for the tick that `world` runs next.
    fn own_command(&self, world: &World, history: &CommandHistory) -> Option<Command> {
        history.get(self.server_tick(world)).map(|sent| sent.command)
    }

    /// Input prediction: every player's command for the next tick of `world`, which was simulated from a snapshot of
    /// its tick `start`. A remote player repeats their last command, unless an early input says otherwise.
    fn predict_commands(&self, world: &World, start: Tick, own: Option<Command>) -> Vec<Command> {
        let delay = Ticks(world.next_tick().0.saturating_sub(start.0) as u32);
        let known = |id| {
            if self.local_player() == Some(id) { own } else { ForwardedInput::find(&self.forwarded_inputs, id, delay) }
        };
        world.players().iter().map(|player| known(player.id()).unwrap_or(player.unturned(player.command()))).collect()
    }
}
