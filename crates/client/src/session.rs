//! A game being played in real time by one local player.

use std::time::Duration;

use systemflare_core::{Pacer, PlayerId, Seed};
use systemflare_input::{Bindings, Controls};
use systemflare_sim::{Event, Level, Mode, PlayerStart, World};

/// The world, the player's controls, and the clock between them.
pub struct Session {
    world: World,
    player: PlayerId,
    controls: Controls,
    pacer: Pacer,
    paused: bool,
}

impl Session {
    /// Puts the player at the level's first spawn.
    pub fn new(level: Level, seed: Seed) -> Self {
        let start = level.arena().spawns.first().map(PlayerStart::from).unwrap_or_default();
        let controls = Controls::new(Bindings::default(), level.tuning().controls.clone(), start.aim);
        let mut world = World::new(level, Mode::Roam, seed);
        world.add_arena_props();
        Self { player: world.add_player(start), world, controls, pacer: Pacer::default(), paused: false }
    }

    /// Runs the ticks that `elapsed` real time owes, and shows `after_tick` each one.
    pub fn advance(&mut self, elapsed: Duration, mut after_tick: impl FnMut(&World)) {
        if self.paused {
            return;
        }
        let elapsed = Pacer::counted(elapsed);
        self.controls.advance(elapsed);
        for _ in 0..self.pacer.advance(elapsed).0 {
            if self.world.step(&[self.controls.command()]).contains(&Event::Respawn { player: self.player }) {
                self.controls.set_aim(self.world.player(self.player).aim());
            }
            after_tick(&self.world);
        }
    }

    /// Stops the clock or starts it again. Either way, every held input is let go.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.controls.set_suspended(paused);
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

    /// Where input goes.
    pub fn controls_mut(&mut self) -> &mut Controls {
        &mut self.controls
    }

    /// How far the present is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.pacer.blend()
    }
}
