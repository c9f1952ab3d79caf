//! [`World`]: the whole state of a game, and its fixed-timestep tick.

mod extrapolation;
mod prediction;
mod reload;
mod rounds;
mod slots;
mod state_hash;
mod visible_state;

use std::sync::Arc;

pub use prediction::{ErrorOffset, GlobalState, InvalidState, PredictedWorld};
use systemflare_core::{Cosmetics, PlayerId, PropId, RngStream, Seed, Tick, Ticks, Vec3};
use systemflare_physics::Terrain;
pub use visible_state::{LifeState, VisibleEnemy, VisiblePlayer, VisibleProp, VisibleState};

use crate::debris::{Debris, FreshDebris};
use crate::mechanics::TickContext;
use crate::{
    Actors, Command, Enemy, EnemyId, EnemyStart, Event, LagCompensation, Level, LevelSet, MatchPhase, Mode, Player,
    Prop, PropStart, Referee, Tether,
};

/// A game in progress. A clone, given the same commands, stays identical bit for bit.
#[derive(Clone)]
pub struct World {
    levels: LevelSet,
    /// The one in play.
    level: Arc<Level>,
    seed: Seed,
    next_tick: Tick,
    actors: Actors,
    /// The rigid-body simulation. `None` in a [`PredictedWorld`].
    debris: Option<Debris>,
    /// For each level, an empty one to start a round with. They are built ahead, so that a round starts with no hitch.
    fresh_debris: Arc<[FreshDebris]>,
    referee: Referee,
    /// Indexed by player id.
    names: Vec<Option<Arc<str>>>,
    /// Indexed by player id.
    accents: Vec<Option<u8>>,
    /// Indexed by player id.
    cosmetics: Vec<Cosmetics>,
    events: Vec<Event>,
}

impl World {
    /// An authoritative world, with no players or props yet.
    pub fn new(levels: impl Into<LevelSet>, mode: Mode, seed: Seed) -> Self {
        let levels = levels.into();
        Self::with_debris(FreshDebris::for_each(&levels), levels, mode, seed)
    }

    /// A predicted world has no `fresh_debris`.
    fn with_debris(fresh_debris: Arc<[FreshDebris]>, levels: LevelSet, mode: Mode, seed: Seed) -> Self {
        let (debris, level) = (fresh_debris.first().map(Debris::new), levels.first().clone());
        Self {
            actors: Actors { is_predicted: debris.is_none(), ..Actors::new(&level) },
            debris,
            fresh_debris,
            referee: Referee::new(mode, seed.stream(RngStream::World), &level.tuning),
            levels,
            level,
            seed,
            next_tick: Tick(0),
            names: Vec::new(),
            accents: Vec::new(),
            cosmetics: Vec::new(),
            events: Vec::new(),
        }
    }

    /// Runs one tick, and returns its events. `commands` is indexed by player id.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        self.prevent_stuns_in_countdown();
        self.step_actors(commands);
        self.step_loose_props();
        self.step_referee();
        self.next_tick.0 += 1;
        &self.events
    }

    fn prevent_stuns_in_countdown(&mut self) {
        if let MatchPhase::Countdown(_) = self.referee.phase() {
            for player in &mut self.actors.players {
                // Two, since the timer counts down once before it is read.
                player.stun_immunity = Ticks(2);
            }
        }
    }

    /// Before and after the match, players can only look around.
    fn step_actors(&mut self, commands: &[Command]) {
        self.actors.fury = self.referee.survival().map_or(1.0, |survival| survival.fury(&self.level.tuning));
        if let MatchPhase::Playing(_) = self.referee.phase() {
            self.actors.step(commands, &self.level, &mut self.events);
        } else {
            let look_only: Vec<Command> = commands.iter().map(|command| Command::idle(command.aim())).collect();
            self.actors.step(&look_only, &self.level, &mut self.events);
        }
    }

    fn step_loose_props(&mut self) {
        match &mut self.debris {
            Some(debris) => debris.step(&mut self.actors, &self.level, &mut self.events),
            None => extrapolation::extrapolate_loose_props(&mut self.actors, &self.level.tuning),
        }
    }

    fn step_referee(&mut self) {
        let ctx = &mut TickContext::new(&self.level, &mut self.events);
        if self.actors.is_predicted {
            self.referee.predict(&mut self.actors, ctx);
        } else {
            self.referee.step(&mut self.actors, ctx);
            self.start_round_if_due();
        }
    }

    pub fn add_prop(&mut self, start: PropStart) -> PropId {
        self.actors.add_prop(start, &self.level.tuning).id
    }

    pub fn add_enemy(&mut self, start: EnemyStart) -> EnemyId {
        self.actors.add_enemy(start, &self.level.tuning)
    }

    /// Adds the props that the arena file places. Each respawns when it is lost.
    pub fn add_arena_props(&mut self) {
        for index in 0..self.level.arena.props.len() {
            self.actors.add_arena_prop(index, &self.level);
        }
    }

    /// Skips the countdown, and turns off the score limit and the time limit. Survival still ends when all are down,
    /// and a duel goes on from match to match.
    pub fn disable_limits(&mut self) {
        if let Some(duel) = &mut self.referee.state.duel {
            duel.is_endless = true;
        }
        self.referee.state.phase = MatchPhase::Playing(None);
    }

    /// Starts the match's clock now, if the countdown is still running.
    pub fn skip_countdown(&mut self) {
        if let MatchPhase::Countdown(_) = self.referee.phase() {
            self.referee.state.phase = self.referee.opening_phase(&self.level.tuning);
        }
    }

    /// Replaces all lag compensation, from the next tick on.
    pub fn set_lag_compensation(&mut self, compensation: Vec<LagCompensation>) {
        self.actors.lag_compensation = compensation;
    }

    /// Lag compensation against enemies: for each player by id, the AU by which their attacks and hook reach further.
    ///
    /// A client runs the enemies' own behaviour, so what it shows is off by little, and in no known direction.
    pub fn set_lag_margins(&mut self, margins: Vec<f64>) {
        self.actors.lag_margins = margins;
    }

    /// The level in play. In a duel, it can change from one tick to the next.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Every level that the match can be in.
    pub fn levels(&self) -> &LevelSet {
        &self.levels
    }

    /// The index of [`Self::level`] in [`Self::levels`].
    pub fn level_index(&self) -> usize {
        self.referee.state.level_index()
    }

    /// The collision geometry, without the barriers that are shattered.
    pub fn terrain(&self) -> &Terrain {
        &self.actors.terrain
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The tick that runs next, which is also how many have run.
    pub fn next_tick(&self) -> Tick {
        self.next_tick
    }

    pub fn actors(&self) -> &Actors {
        &self.actors
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// Every player, present or not, indexed by id.
    pub fn players(&self) -> &[Player] {
        &self.actors.players
    }

    /// Panics on an id that this world does not have.
    pub fn player(&self, id: PlayerId) -> &Player {
        self.actors.player(id)
    }

    /// Whether a player respawned or went through a portal on the last tick, so that a camera should cut.
    pub fn has_relocated(&self, id: PlayerId) -> bool {
        let is_relocation = |event: &Event| matches!(event, Event::Respawn { .. } | Event::Teleport { .. });
        self.events.iter().any(|event| is_relocation(event) && event.player() == Some(id))
    }

    /// The far end of a player's rope, if it is attached to anything.
    pub fn rope_end(&self, id: PlayerId) -> Option<Vec3> {
        match self.player(id).tether()? {
            Tether::World(anchor) => Some(anchor),
            Tether::Prop(prop) => self.actors.prop(prop).map(|prop| prop.motion.position),
            Tether::Player(other) => Some(self.player(other).chest(self.level.tuning())),
            Tether::Enemy(enemy) => self.actors.enemy(enemy).map(|enemy| enemy.position),
        }
    }

    /// Every prop, sorted by id.
    pub fn props(&self) -> &[Prop] {
        &self.actors.props
    }

    /// Every enemy, sorted by id.
    pub fn enemies(&self) -> &[Enemy] {
        &self.actors.enemies
    }

    /// The core, in a mode that has one.
    pub fn core(&self) -> Option<&Prop> {
        self.actors.prop(self.referee.core()?)
    }

    /// The last tick's events.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
