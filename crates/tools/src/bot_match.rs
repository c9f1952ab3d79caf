//! A match between bots, with no window.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use systemflare_bots::{BotProfile, Crew, Skill};
use systemflare_core::Seed;
use systemflare_replay::{Error, Recorder, state_hash};
use systemflare_sim::{Command, Level, Mode, World};

use crate::summary::Counter;
use crate::{Summary, TickTimes};

/// A match between bots. It has no countdown and no limits, and goes on for as long as it is stepped.
pub struct BotMatch {
    world: World,
    crew: Crew,
    commands: Vec<Command>,
    counter: Counter,
    tick_times: TickTimes,
}

impl BotMatch {
    /// Spawns `bots` bots, dealing out `skills` in turn.
    pub fn new(level: Level, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::in_mode(level, Mode::Roam, bots, skills, seed)
    }

    /// As [`Self::new`], with the teams and the scoring of `mode`.
    pub fn in_mode(level: Level, mode: Mode, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::between(level, mode, &BotProfile::deal(bots, skills, &[]), seed)
    }

    /// As [`Self::in_mode`], with one bot for each profile.
    pub fn between(level: impl Into<Arc<Level>>, mode: Mode, profiles: &[BotProfile], seed: Seed) -> Self {
        let mut world = World::new(level, mode, seed);
        world.lift_limits();
        world.add_arena_props();
        let crew = Crew::spawn_profiles(&mut world, profiles);
        Self {
            world,
            crew,
            commands: vec![Command::default(); profiles.len()],
            counter: Counter::default(),
            tick_times: TickTimes::default(),
        }
    }

    /// A recorder that knows these bots' skills. It is to be given the world after each step.
    pub fn recorder(&self, path: &Path) -> Result<Recorder, Error> {
        let mut recorder = Recorder::create(path, &self.world, None)?;
        self.crew.players().for_each(|id| recorder.set_skill(id, self.crew.skill_of(id)));
        Ok(recorder)
    }

    /// Runs one tick, and returns the world after it.
    pub fn step(&mut self) -> &World {
        let start = Instant::now();
        self.crew.command(&self.world, &mut self.commands);
        self.world.step(&self.commands);
        self.tick_times.add(start.elapsed());
        self.counter.count(&self.world);
        &self.world
    }

    /// The match so far.
    pub fn summary(&self) -> Summary {
        let world = &self.world;
        Summary {
            tick_micros: Some(self.tick_times.micros()),
            ..self.counter.summary(world, |id| self.crew.skill_of(id), state_hash(&world.likeness()))
        }
    }
}
