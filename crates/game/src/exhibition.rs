//! The bots' match that goes on behind the main menu.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{Crew, Skill};
use systemflare_core::{Pacer, Seed};
use systemflare_sim::{Command, Level, Mode, World};

const BOTS: usize = 10;

pub(crate) struct Exhibition {
    pub(crate) world: World,
    crew: Crew,
    pub(crate) pacer: Pacer,
}

impl Exhibition {
    pub(crate) fn new(level: Arc<Level>, seed: Seed) -> Self {
        let mut world = World::new(level, Mode::Roam, seed);
        world.add_arena_props();
        Self { crew: Crew::spawn(&mut world, BOTS, &[Skill::Hard, Skill::Normal]), world, pacer: Pacer::default() }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        let mut commands = [Command::default(); BOTS];
        for _ in 0..self.pacer.advance(elapsed).0 {
            self.crew.command(&self.world, &mut commands);
            self.world.step(&commands);
            after_tick(&self.world);
        }
    }
}
