//! The whole state of a game, and its step.

use std::sync::Arc;

use systemflare_core::{Chance, PlayerId, PropId, Seed, Stream, Tick};

use crate::player::Life;
use crate::props::Props;
use crate::{Actors, Command, Event, Level, Player, PlayerStart, Prop, PropStart};

/// The rules around the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// None at all: the dead stay dead.
    Scenario,
    /// Free movement: whoever falls out comes back at a spawn.
    Roam,
}

/// A game in progress. A clone, given the same commands, stays the same bit for bit.
#[derive(Clone)]
pub struct World {
    level: Arc<Level>,
    mode: Mode,
    seed: Seed,
    next_tick: Tick,
    actors: Actors,
    props: Props,
    chance: Chance,
    events: Vec<Event>,
}

impl World {
    /// A world with nobody and nothing loose in it yet.
    pub fn new(level: Level, mode: Mode, seed: Seed) -> Self {
        Self {
            props: Props::new(&level),
            level: Arc::new(level),
            mode,
            seed,
            next_tick: Tick(0),
            actors: Actors::default(),
            chance: seed.stream(Stream::World),
            events: Vec::new(),
        }
    }

    /// Adds a player.
    pub fn add_player(&mut self, start: PlayerStart) -> PlayerId {
        let id = PlayerId(self.actors.players.len() as u16);
        self.actors.players.push(Player::new(id, start, &self.level));
        id
    }

    /// Adds a prop.
    pub fn add_prop(&mut self, start: PropStart) -> PropId {
        self.props.add(start, None, &self.level)
    }

    /// Adds the arena's own props, which come back whenever they are lost.
    pub fn add_arena_props(&mut self) {
        for spot in &self.level.arena.props {
            self.props.add(spot.into(), Some(spot.into()), &self.level);
        }
    }

    /// Runs one tick. `commands` is in order of player id.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        self.actors.step(commands, &self.level, &mut self.events);
        self.props.step(&self.actors.players, &self.level, &mut self.events);
        self.referee();
        self.next_tick.0 += 1;
        &self.events
    }

    fn referee(&mut self) {
        let level = &*self.level;
        for player in &mut self.actors.players {
            match player.life {
                Life::Alive if level.arena.bounds.is_some_and(|bounds| !bounds.contains(player.position())) => {
                    player.die(level);
                    self.events.push(Event::Death { player: player.id() });
                }
                Life::Dead { for_ticks } if self.mode == Mode::Roam && for_ticks >= level.tuning.respawn.delay => {
                    if let Some(spawn) = self.chance.pick(&level.arena.spawns) {
                        player.respawn(spawn, level);
                        self.events.push(Event::Respawn { player: player.id() });
                    }
                }
                _ => {}
            }
        }
    }

    /// The arena and the tuning.
    pub fn level(&self) -> &Level {
        &self.level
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

    /// Every player, in order of id.
    pub fn players(&self) -> &[Player] {
        &self.actors.players
    }

    /// One player. Panics on an id from another world.
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.actors.players[id.index()]
    }

    /// Every prop, in order of id.
    pub fn props(&self) -> &[Prop] {
        &self.props.list
    }

    /// What happened on the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
