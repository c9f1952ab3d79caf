//! A world that guesses ahead of another, and is put right by it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use systemflare_core::math::{Rotation, UP, direction, reject};
use systemflare_core::{BarrierId, DT, PlayerId, PlayerSet, PropId, Seed, Tick, Ticks, Vec3, damp};

use super::World;
use crate::debris::REST_SPEED;
use crate::mechanics::Hook;
use crate::player::Life;
use crate::referee::MatchState;
use crate::{Command, Event, Level, Mode, Player, Prop, PropState};

/// Per second: how fast a loose prop that is on the ground is expected to slow.
const GROUND_FRICTION: f64 = 3.0;

/// All of a world but its players and props. Its serialised form is for one version of the game only.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GlobalState {
    pub(super) next_prop: PropId,
    /// For each barrier that is down, the time until it re-forms.
    pub(super) barriers: Vec<Option<Ticks>>,
    pub(super) disarmed: Vec<Ticks>,
    pub(super) match_state: MatchState,
}

impl GlobalState {
    /// How many players the world has, present or not.
    pub fn player_count(&self) -> usize {
        self.match_state.slots.len()
    }

    /// The id that the next new prop will have.
    pub fn next_prop(&self) -> PropId {
        self.next_prop
    }
}

/// A state was refused, since it names something that its world does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InvalidState;

/// How far from its true place something is shown.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ErrorOffset {
    /// Added to its position.
    pub position: Vec3,
    /// A prop's further turn, as an axis times radians. For a player, X and Y are yaw and pitch in degrees.
    pub rotation: Vec3,
}

impl World {
    /// An empty world that is cheap to clone and to step, and that decides nothing: hits do no damage, nobody
    /// scores, and loose props coast without meeting each other.
    pub fn new_predicted(level: impl Into<Arc<Level>>, mode: Mode, seed: Seed) -> Self {
        Self::with_debris(None, level.into(), mode, seed)
    }

    /// What [`Self::correct`] needs besides the players and the props.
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

    /// Replaces the whole state of a forecast, or else none of it. Players and props are each in order of id.
    pub fn load_state(
        &mut self,
        next_tick: Tick,
        conditions: GlobalState,
        players: Vec<Player>,
        props: Vec<Prop>,
    ) -> Result<(), InvalidState> {
        let (count, level) = (conditions.player_count(), &self.level);
        let fits = (conditions.barriers.len(), conditions.disarmed.len(), players.len())
            == (level.barriers.len(), level.arena.traps.len(), count)
            && count <= PlayerSet::CAPACITY
            && players.iter().enumerate().all(|(index, it)| it.id.index() == index && it.is_valid(count, level))
            && props.is_sorted_by(|a, b| a.id < b.id)
            && props.iter().all(|prop| prop.is_valid(count, level));
        if !fits {
            return Err(InvalidState);
        }
        let actors = &mut self.actors;
        for (index, left) in conditions.barriers.iter().enumerate() {
            actors.terrain.set_barrier_open(BarrierId(index as u8), left.is_some());
            actors.barrier_timers[index] = left.unwrap_or_default();
        }
        let after_last = props.last().map_or(PropId(0), |last| PropId(last.id.0.saturating_add(1)));
        actors.next_prop = conditions.next_prop.max(after_last);
        actors.predicted_stuns = PlayerSet::default();
        (actors.trap_timers, actors.players, actors.props) = (conditions.disarmed, players, props);
        for prop in &mut actors.props {
            let rounded = prop.motion.rotation.into_inner();
            prop.motion.rotation = Rotation::try_new(rounded, 0.1).unwrap_or_default();
        }
        (self.referee.state, self.next_tick) = (conditions.match_state, next_tick);
        self.events.clear();
        Ok(())
    }

    /// Stands up, for show, everybody whom this forecast only expects to have been floored.
    pub fn hide_predicted_stuns(&mut self) {
        let floored = self.actors.predicted_stuns;
        for player in self.actors.players.iter_mut().filter(|player| floored.contains(player.id)) {
            player.life = Life::Standing;
        }
    }

    /// Replaces what happened on the last tick. Each must belong in this world.
    pub fn set_events(&mut self, events: Vec<Event>) {
        self.events = events;
    }

    /// Moves a player, and whatever they carry, for show.
    pub fn offset_player(&mut self, id: PlayerId, nudge: ErrorOffset) {
        let player = &mut self.actors.players[id.index()];
        player.body = player.body.translated(nudge.position);
        player.commands[0] = player.commands[0].with_aim(player.aim().turned(nudge.rotation.x, nudge.rotation.y));
        let carried = self.actors.props.iter_mut().filter(|prop| prop.carrier() == Some(id));
        carried.for_each(|prop| prop.motion.position += nudge.position);
    }

    /// Moves a prop, if there is one, for show.
    pub fn offset_prop(&mut self, id: PropId, nudge: ErrorOffset) {
        if let Some(motion) = self.actors.prop_index(id).map(|index| &mut self.actors.props[index].motion) {
            motion.position += nudge.position;
            motion.rotation = Rotation::from_scaled_axis(nudge.rotation) * motion.rotation;
        }
    }

    /// Stands in for the second stage: each loose prop that is moving falls and slides as a ball would.
    pub(super) fn coast_loose_props(&mut self) {
        let (tuning, terrain) = (&self.level.tuning, &self.actors.terrain);
        for prop in self.actors.props.iter_mut().filter(|prop| prop.is_loose() && !prop.is_resting()) {
            let (radius, motion) = (prop.radius(tuning), &mut prop.motion);
            motion.velocity -= UP * tuning.scale(tuning.gravity) * DT;
            let travel = motion.velocity * DT;
            let ahead = direction(travel).and_then(|way| terrain.raycast(motion.position, way, travel.norm() + radius));
            let below = || (travel.y < 0.0).then(|| terrain.raycast(motion.position, -UP, radius * 1.5)).flatten();
            if let Some(hit) = ahead.or_else(below) {
                motion.velocity = damp(reject(motion.velocity, hit.normal), GROUND_FRICTION, DT);
            }
            motion.position += motion.velocity * DT;
        }
    }
}

impl Player {
    /// Where their feet would be after a tick alone for each of `commands`. With `None` they go on as they are.
    pub fn extrapolate(mut self, commands: impl IntoIterator<Item = Option<Command>>, world: &World) -> Vec3 {
        let tuning = &world.level.tuning;
        for command in commands {
            self.begin_tick(command.unwrap_or(self.command()), tuning);
            self.body.step(&self.intent(Vec3::zeros(), tuning), world.terrain(), tuning, &mut |_| {});
        }
        self.position()
    }

    fn is_valid(&self, players: usize, level: &Level) -> bool {
        let linked = if let Hook::Player(link) = self.hook { link.players() } else { [self.id; 2] };
        let mut named = linked.into_iter().chain(self.last_attacker.map(|(who, _)| who)).chain(self.stun_credit());
        named.all(|id| id.index() < players) && self.body.is_valid_for(&level.terrain)
    }
}

impl Prop {
    /// Whether it is loose, and hardly moving.
    pub fn is_resting(&self) -> bool {
        self.is_loose() && self.motion.velocity.norm_squared() <= REST_SPEED * REST_SPEED
    }

    fn is_valid(&self, players: usize, level: &Level) -> bool {
        let named = if let PropState::Flying { by, .. } = self.state { by } else { self.carrier() };
        named.is_none_or(|id| id.index() < players) && self.piece.is_none_or(|piece| level.piece(piece).is_some())
    }
}
