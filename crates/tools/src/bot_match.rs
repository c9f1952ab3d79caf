//! A match between bots, with no window.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use systemflare_bots::{BotManager, BotProfile, Skill};
use systemflare_core::Seed;
use systemflare_replay::{FileError, ReplayRecorder, state_hash};
use systemflare_sim::{Command, Level, Mode, World};

use crate::summary::SummaryBuilder;
use crate::{MatchSummary, TickTimes};

/// A match between bots. It has no countdown and no limits, and goes on for as long as it is stepped.
pub struct BotMatch {
    world: World,
    bots: BotManager,
    commands: Vec<Command>,
    stats: SummaryBuilder,
    tick_times: TickTimes,
}

impl BotMatch {
    /// Spawns `bots` bots, dealing out `skills` in turn.
    pub fn new(level: Level, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::in_mode(level, Mode::Roam, bots, skills, seed)
    }

    /// As [`Self::new`], with the teams and the scoring of `mode`.
    pub fn in_mode(level: Level, mode: Mode, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::with_profiles(level, mode, &BotProfile::round_robin(bots, skills, &[]), seed)
    }

    /// As [`Self::in_mode`], with one bot for each profile.
    pub fn with_profiles(level: impl Into<Arc<Level>>, mode: Mode, profiles: &[BotProfile], seed: Seed) -> Self {
        let mut world = World::new(level, mode, seed);
        world.disable_limits();
        world.add_arena_props();
        let crew = BotManager::spawn_profiles(&mut world, profiles);
        Self {
            world,
            bots: crew,
            commands: vec![Command::default(); profiles.len()],
            stats: SummaryBuilder::default(),
            tick_times: TickTimes::default(),
        }
    }

    /// A recorder that knows these bots' skills. It is to be given the world after each step.
    pub fn recorder(&self, path: &Path) -> Result<ReplayRecorder, FileError> {
        let mut recorder = ReplayRecorder::create(path, &self.world, None)?;
        self.bots.players().for_each(|id| recorder.set_skill(id, self.bots.skill_of(id)));
        Ok(recorder)
    }

    /// Runs one tick, and returns the world after it.
    pub fn step(&mut self) -> &World {
        let start = Instant::now();
        self.bots.write_commands(&self.world, &mut self.commands);
        self.world.step(&self.commands);
        self.tick_times.add(start.elapsed());
        self.stats.observe(&self.world);
        &self.world
    }

    /// The match so far.
    pub fn summary(&self) -> MatchSummary {
        let world = &self.world;
        MatchSummary {
            tick_micros: Some(self.tick_times.micros()),
            ..self.stats.build(world, |id| self.bots.skill_of(id), state_hash(&world.visible_state()))
        }
    }
}
