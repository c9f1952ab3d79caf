//! A game being played in real time by one local player.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::Crew;
use systemflare_core::{Pacer, PlayerId, Seed};
use systemflare_input::{Controls, Handling, Input};
use systemflare_sim::{Command, Level, World};

use crate::Lineup;

/// The world, the player's controls, the bots, and the clock between them.
pub struct Session {
    world: World,
    lineup: Lineup,
    player: PlayerId,
    controls: Controls,
    crew: Crew,
    pacer: Pacer,
    paused: bool,
}

impl Session {
    /// Puts the player at the level's first spawn, and the bots at others.
    pub fn new(level: impl Into<Arc<Level>>, lineup: Lineup, seed: Seed) -> Self {
        let mut world = World::new(level, lineup.mode, seed);
        world.add_arena_props();
        let player = world.spawn_player_as(lineup.frame);
        let controls = Controls::new(Handling::default(), world.level().tuning(), world.player(player).aim());
        let crew = Crew::spawn(&mut world, lineup.bots, &lineup.skills);
        Self { world, lineup, player, controls, crew, pacer: Pacer::default(), paused: false }
    }

    /// The same game from its start, with another seed.
    #[must_use]
    pub fn rematch(&self, seed: Seed) -> Self {
        Self::new(self.world.level().clone(), self.lineup.clone(), seed)
    }

    /// Takes something that the player did, unless the game is paused.
    pub fn take(&mut self, input: Input) {
        if !self.paused {
            self.controls.take(input);
        }
    }

    /// Has the controls answer as `handling` says from now on.
    pub fn set_handling(&mut self, handling: Handling) {
        self.controls.set_handling(handling);
    }

    /// Runs the ticks that `elapsed` real time owes, and shows `after_tick` each one.
    pub fn advance(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.paused {
            return;
        }
        let elapsed = Pacer::counted(elapsed);
        self.controls.advance(elapsed);
        let mut commands = vec![Command::default(); self.world.players().len()];
        for _ in 0..self.pacer.advance(elapsed).0 {
            commands[self.player.index()] = self.controls.command();
            self.crew.command(&self.world, &mut commands);
            self.world.step(&commands);
            self.controls.observe(&self.world, self.player);
            after_tick(&self.world);
        }
    }

    /// Stops the clock or starts it again. Either way, every held input is let go.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.controls.release_all();
    }

    /// The world after the last tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The local player.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// What the player is holding.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.pacer.blend()
    }
}
