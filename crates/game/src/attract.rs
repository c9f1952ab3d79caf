//! The bots' match that goes on behind the main menu.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{BotManager, Skill};
use systemflare_core::{FixedTimestep, Seed};
use systemflare_sim::{Command, Level, Mode, World};

const BOTS: usize = 10;

pub(crate) struct AttractMode {
    pub(crate) world: World,
    crew: BotManager,
    pub(crate) pacer: FixedTimestep,
}

impl AttractMode {
    pub(crate) fn new(level: Arc<Level>, seed: Seed) -> Self {
        let mut world = World::new(level, Mode::Roam, seed);
        world.add_arena_props();
        Self {
            crew: BotManager::spawn(&mut world, BOTS, &[Skill::Hard, Skill::Normal]),
            world,
            pacer: FixedTimestep::default(),
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        let mut commands = [Command::default(); BOTS];
        for _ in 0..self.pacer.advance(elapsed).0 {
            self.crew.write_commands(&self.world, &mut commands);
            self.world.step(&commands);
            after_tick(&self.world);
        }
    }
}
