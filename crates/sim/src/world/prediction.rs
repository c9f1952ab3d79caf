//! Client-side prediction: a world that runs ahead of the server's, and is overwritten by its snapshots.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use systemflare_core::math::Rotation;
use systemflare_core::{BarrierId, Cosmetics, PlayerId, PlayerSet, PropId, Seed, Tick, Ticks, Vec3};

use super::World;
use crate::mechanics::Hook;
use crate::player::Life;
use crate::referee::MatchState;
use crate::{Actors, Command, Enemy, EnemyId, Event, Level, LevelSet, Mode, Player, Prop, PropState};

/// A [`World`] with no authority, as a client predicts it or a replay displays it. It is cheap to clone and to step:
/// hits do players no damage, nobody scores, and loose props are extrapolated without rigid-body physics.
///
/// It dereferences to `World` for reading. The methods that overwrite state are only here, so that they cannot be
/// called on an authoritative world.
#[derive(Clone)]
pub struct PredictedWorld(pub(super) World);

/// The replicated state of a world, apart from its players, props and enemies. Its serialised form can change with
/// any version.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GlobalState {
    pub(super) next_prop: PropId,
    /// For each barrier, the time until it re-forms, if it is shattered.
    pub(super) barriers: Vec<Option<Ticks>>,
    /// For each trap, the time until it is armed again.
    pub(super) disarmed: Vec<Ticks>,
    pub(super) match_state: MatchState,
}

/// A state was rejected, because it refers to a player, barrier, trap or speed line that does not exist.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InvalidState;

/// For error smoothing: how far from its predicted pose something is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ErrorOffset {
    pub position: Vec3,
    /// For a prop, an axis scaled by radians. For a player, X and Y are yaw and pitch in degrees.
    pub rotation: Vec3,
}

impl GlobalState {
    /// The number of player slots, occupied or not.
    pub fn player_count(&self) -> usize {
        self.match_state.slots.len()
    }

    /// The id that the next new prop will have.
    pub fn next_prop(&self) -> PropId {
        self.next_prop
    }
}

impl World {
    /// What [`PredictedWorld::load_state`] needs besides the players, props and enemies.
    pub fn global_state(&self) -> GlobalState {
        let actors = &self.actors;
        let barriers = (0..).map(BarrierId).zip(&actors.barrier_timers);
        GlobalState {
            next_prop: actors.next_prop,
            barriers: barriers.map(|(id, left)| actors.terrain.is_barrier_open(id).then_some(*left)).collect(),
            disarmed: actors.trap_timers.clone(),
            match_state: self.referee.state.clone(),
        }
    }
}

impl Deref for PredictedWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.0
    }
}

impl PredictedWorld {
    /// Starts with no players or props.
    pub fn new(levels: impl Into<LevelSet>, mode: Mode, seed: Seed) -> Self {
        Self(World::with_debris(Arc::new([]), levels.into(), mode, seed))
    }

    /// Predicts one tick, and returns its events. `commands` is indexed by player id.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.0.step(commands)
    }

    /// Replaces the whole state, or on an error none of it. Each list must be sorted by id.
    ///
    /// The state comes from the network or a file, so every id that the tick would use as an index is checked.
    pub fn load_state(
        &mut self,
        next_tick: Tick,
        global: GlobalState,
        players: Vec<Player>,
        props: Vec<Prop>,
        enemies: Vec<Enemy>,
    ) -> Result<(), InvalidState> {
        let index = global.match_state.level_index();
        let level = self.levels.get(index).ok_or(InvalidState)?;
        if !is_valid_state(&global, &players, &props, level) || !are_valid_enemies(&enemies, players.len()) {
            return Err(InvalidState);
        }
        if index != self.level_index() {
            self.0.enter_level(index);
        }
        let World { actors, referee, events, .. } = &mut self.0;
        let GlobalState { next_prop, barriers, disarmed, match_state } = global;
        for (index, left) in barriers.iter().enumerate() {
            actors.terrain.set_barrier_open(BarrierId(index as u8), left.is_some());
            actors.barrier_timers[index] = left.unwrap_or_default();
        }
        let after_last = props.last().map_or(PropId(0), |last| PropId(last.id.0.saturating_add(1)));
        actors.next_prop = next_prop.max(after_last);
        actors.predicted_stuns = PlayerSet::default();
        actors.trap_timers = disarmed;
        actors.players = players;
        actors.props = props;
        actors.enemies = enemies;
        // A quantised quaternion is not quite of unit length.
        for prop in &mut actors.props {
            prop.motion.rotation = Rotation::try_new(prop.motion.rotation.into_inner(), 0.1).unwrap_or_default();
        }
        referee.state = match_state;
        events.clear();
        self.0.next_tick = next_tick;
        Ok(())
    }

    /// Shows as standing each player whose stun is predicted but not yet confirmed.
    pub fn hide_predicted_stuns(&mut self) {
        let Actors { players, predicted_stuns, .. } = &mut self.0.actors;
        for player in players.iter_mut().filter(|player| predicted_stuns.contains(player.id)) {
            player.life = Life::Standing;
        }
    }

    /// Replaces the last tick's events. Each must pass [`Event::is_valid_in`].
    pub fn set_events(&mut self, events: Vec<Event>) {
        self.0.events = events;
    }

    pub fn set_name(&mut self, id: PlayerId, name: Option<&str>) {
        self.0.set_name(id, name);
    }

    pub fn set_accent(&mut self, id: PlayerId, accent: Option<u8>) {
        self.0.set_accent(id, accent);
    }

    pub fn set_cosmetics(&mut self, id: PlayerId, cosmetics: Cosmetics) {
        self.0.set_cosmetics(id, cosmetics);
    }

    /// Displaces a player, and whatever they carry, for display.
    pub fn offset_player(&mut self, id: PlayerId, offset: ErrorOffset) {
        let actors = &mut self.0.actors;
        let player = actors.player_mut(id);
        player.body = player.body.translated(offset.position);
        player.commands[0] = player.commands[0].with_aim(player.aim().turned(offset.rotation.x, offset.rotation.y));
        for prop in actors.props.iter_mut().filter(|prop| prop.carrier() == Some(id)) {
            prop.motion.position += offset.position;
        }
    }

    /// Displaces a prop, if it exists, for display.
    pub fn offset_prop(&mut self, id: PropId, offset: ErrorOffset) {
        if let Some(Prop { motion, .. }) = self.0.actors.prop_mut(id) {
            motion.position += offset.position;
            motion.rotation = Rotation::from_scaled_axis(offset.rotation) * motion.rotation;
        }
    }

    /// Displaces an enemy, if it exists, for display.
    pub fn offset_enemy(&mut self, id: EnemyId, offset: Vec3) {
        if let Some(enemy) = self.0.actors.enemies.iter_mut().find(|enemy| enemy.id == id) {
            enemy.position += offset;
        }
    }
}

fn are_valid_enemies(enemies: &[Enemy], player_count: usize) -> bool {
    enemies.len() <= Enemy::MAX_COUNT
        && enemies.is_sorted_by(|a, b| a.id < b.id)
        && enemies.iter().all(|enemy| enemy.target.is_none_or(|id| id.index() < player_count))
}

fn is_valid_state(global: &GlobalState, players: &[Player], props: &[Prop], level: &Level) -> bool {
    let player_count = global.player_count();
    let is_valid_player = |(index, player): (usize, &Player)| {
        let tethered = if let Hook::Player(tether) = player.hook { tether.players() } else { [player.id; 2] };
        let attacker = player.last_attacker.map(|(attacker, _)| attacker);
        player.id.index() == index
            && tethered.into_iter().chain(attacker).chain(player.stun_credit()).all(|id| id.index() < player_count)
            && player.body.is_valid_for(&level.terrain)
    };
    let is_valid_prop = |prop: &Prop| {
        let owner = if let PropState::Flying { by, .. } = prop.state { by } else { prop.carrier() };
        owner.is_none_or(|id| id.index() < player_count) && prop.piece.is_none_or(|piece| level.piece(piece).is_some())
    };
    global.barriers.len() == level.barriers.len()
        && global.disarmed.len() == level.arena.traps.len()
        && players.len() == player_count
        && player_count <= PlayerSet::CAPACITY
        && players.iter().enumerate().all(is_valid_player)
        && props.is_sorted_by(|a, b| a.id < b.id)
        && props.iter().all(is_valid_prop)
}
