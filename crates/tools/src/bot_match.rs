//! A headless match between bots, with statistics and tick timings.

use std::path::Path;
use std::time::Instant;

use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Seed, Skill};
use systemflare_replay::{FileError, ReplayRecorder};
use systemflare_sim::{Level, LevelSet, MatchPhase, Mode, World};

use crate::summary::{MatchSummary, SummaryBuilder};
use crate::tick_times::TickTimes;

/// It has no countdown and no limits, and goes on for as long as it is stepped. Only survival ends by itself.
pub struct BotMatch {
    game: Match,
    stats: SummaryBuilder,
    tick_times: TickTimes,
}

impl BotMatch {
    /// Free roam with `bots` bots, which take `skills` in rotation.
    pub fn new(level: Level, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::in_mode(level, Mode::Roam, bots, skills, seed)
    }

    /// As [`Self::new`], with the teams and the scoring of `mode`.
    pub fn in_mode(level: Level, mode: Mode, bots: usize, skills: &[Skill], seed: Seed) -> Self {
        Self::with_profiles(level, mode, &BotProfile::round_robin(bots, skills, &[]), seed)
    }

    /// As [`Self::in_mode`], with one bot for each profile.
    pub fn with_profiles(levels: impl Into<LevelSet>, mode: Mode, profiles: &[BotProfile], seed: Seed) -> Self {
        let mut game = Match::new(levels, mode, seed);
        game.world_mut().disable_limits();
        game.spawn_bots(profiles);
        Self { game, stats: SummaryBuilder::default(), tick_times: TickTimes::default() }
    }

    /// A recorder that knows these bots' skills. Give it the world after each step.
    pub fn recorder(&self, path: &Path) -> Result<ReplayRecorder, FileError> {
        let mut recorder = ReplayRecorder::create(path, self.game.world(), None)?;
        for id in self.game.bots() {
            recorder.set_skill(id, self.game.bot_skill(id));
        }
        Ok(recorder)
    }

    /// Runs one tick, and returns the world after it.
    pub fn step(&mut self) -> &World {
        let start = Instant::now();
        let world = self.game.step([]);
        self.tick_times.add(start.elapsed());
        self.stats.observe(world);
        world
    }

    pub fn is_over(&self) -> bool {
        matches!(self.game.world().referee().phase(), MatchPhase::Over(_))
    }

    /// The statistics so far.
    pub fn summary(&self) -> MatchSummary {
        let world = self.game.world();
        MatchSummary {
            tick_micros: Some(self.tick_times.micros()),
            ..self.stats.build(world, |id| self.game.bot_skill(id), world.state_hash())
        }
    }
}
