//! The whole state of a game, and its step.

mod prediction;
mod reload;
mod slots;
mod visible_state;

use std::sync::Arc;

pub use prediction::{ErrorOffset, GlobalState, InvalidState};
pub use visible_state::{LifeState, VisiblePlayer, VisibleState};

use systemflare_core::{BodyClass, PlayerId, PlayerSet, PropId, RngStream, Seed, Tick, Ticks, Vec3};
use systemflare_physics::Terrain;

use crate::debris::Debris;
use crate::referee::find_free_position;
use crate::{
    Actors, Command, Event, LagCompensation, Level, MatchPhase, Mode, Player, PlayerStart, Prop, PropStart, Referee,
    Tether,
};

/// A game in progress. A clone, given the same commands, stays the same bit for bit.
#[derive(Clone)]
pub struct World {
    level: Arc<Level>,
    seed: Seed,
    next_tick: Tick,
    actors: Actors,
    /// A forecast has none.
    debris: Option<Debris>,
    referee: Referee,
    names: Vec<Option<Arc<str>>>,
    events: Vec<Event>,
}

impl World {
    /// A world with nobody and nothing loose in it yet.
    pub fn new(level: impl Into<Arc<Level>>, mode: Mode, seed: Seed) -> Self {
        let level = level.into();
        Self::with_debris(Some(Debris::new(&level)), level, mode, seed)
    }

    fn with_debris(debris: Option<Debris>, level: Arc<Level>, mode: Mode, seed: Seed) -> Self {
        Self {
            actors: Actors { is_predicted: debris.is_none(), ..Actors::new(&level) },
            debris,
            referee: Referee::new(mode, seed.stream(RngStream::World), &level),
            level,
            seed,
            next_tick: Tick(0),
            names: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Adds a player. Panics past [`PlayerSet::CAPACITY`].
    pub fn add_player(&mut self, start: PlayerStart) -> PlayerId {
        assert!(self.actors.players.len() < PlayerSet::CAPACITY, "the world is full");
        let id = PlayerId(self.actors.players.len() as u16);
        self.actors.players.push(Player::new(id, start, &self.actors.terrain, &self.level.tuning));
        self.referee.add_slot(start.team);
        id
    }

    /// Adds a player at a spawn away from the others. The first goes to the arena's first spawn; in a team match,
    /// each goes to the smaller team, and to its half.
    pub fn spawn_player(&mut self) -> PlayerId {
        self.spawn_player_as(BodyClass::default())
    }

    /// As [`Self::spawn_player`], with a frame of their choice.
    pub fn spawn_player_as(&mut self, frame: BodyClass) -> PlayerId {
        let team = self.referee.smaller_team();
        let first = (self.actors.players.is_empty() && team.is_none()).then_some(0);
        let spawn = first.or_else(|| self.referee.pick_safe_spawn(team, &self.actors.players, &self.level));
        let spawn = spawn.and_then(|index| self.level.arena.spawns.get(index));
        let start = spawn.map(PlayerStart::from).unwrap_or_default();
        let position = find_free_position(start.position, &self.actors, &self.level);
        self.add_player(PlayerStart { position, body_class: frame, team, ..start })
    }

    /// Adds a prop.
    pub fn add_prop(&mut self, start: PropStart) -> PropId {
        self.actors.add_prop(start, &self.level.tuning).id
    }

    /// Adds the arena's own props, which come back whenever they are lost.
    pub fn add_arena_props(&mut self) {
        for (index, spot) in self.level.arena.props.iter().enumerate() {
            self.actors.add_prop(spot.into(), &self.level.tuning).arena_index = Some(index);
        }
    }

    /// Starts the fight at once, and lets no score or clock end it.
    pub fn disable_limits(&mut self) {
        self.referee.disable_limits();
    }

    /// Replaces the allowances for lag, from the next tick on.
    pub fn set_lag_compensation(&mut self, allowances: Vec<LagCompensation>) {
        self.actors.lag_compensation = allowances;
    }

    /// Runs one tick. `commands` is in order of player id.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        if let MatchPhase::Countdown(_) = self.referee.phase() {
            // Nobody who cannot move yet is knocked down. This tick takes one of the two.
            for player in &mut self.actors.players {
                player.stun_immunity = Ticks(2);
            }
        }
        if matches!(self.referee.phase(), MatchPhase::Playing(_)) {
            self.actors.step(commands, &self.level, &mut self.events);
        } else {
            let only_look = |command: &Command| Command::idle(command.aim());
            self.actors.step(&commands.iter().map(only_look).collect::<Vec<_>>(), &self.level, &mut self.events);
        }
        if let Some(debris) = &mut self.debris {
            debris.step(&mut self.actors, &self.level, &mut self.events);
            self.referee.step(&mut self.actors, &self.level, &mut self.events);
        } else {
            self.coast_loose_props();
            self.referee.predict(&mut self.actors, &self.level, &mut self.events);
        }
        self.next_tick.0 += 1;
        &self.events
    }

    /// The arena and the tuning.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The solid geometry, less the barriers that are down.
    pub fn terrain(&self) -> &Terrain {
        &self.actors.terrain
    }

    /// The seed of everything left to chance.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The tick that runs next, which is also how many have run.
    pub fn next_tick(&self) -> Tick {
        self.next_tick
    }

    /// The stage that can be copied and run ahead on its own.
    pub fn actors(&self) -> &Actors {
        &self.actors
    }

    /// The score and the clock.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// Every player, in order of id.
    pub fn players(&self) -> &[Player] {
        &self.actors.players
    }

    /// One player. Panics on an id from another world.
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.actors.players[id.index()]
    }

    /// Where the far end of a player's rope is, if it holds anything.
    pub fn rope_end(&self, id: PlayerId) -> Option<Vec3> {
        match self.player(id).tether()? {
            Tether::World(anchor) => Some(anchor),
            Tether::Prop(prop) => self.actors.prop(prop).map(|prop| prop.motion.position),
            Tether::Player(other) => Some(self.player(other).chest(self.level.tuning())),
        }
    }

    /// Every prop, in order of id.
    pub fn props(&self) -> &[Prop] {
        &self.actors.props
    }

    /// The core, in a match that has one.
    pub fn core(&self) -> Option<&Prop> {
        self.actors.prop(self.referee.core()?)
    }

    /// What happened on the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
