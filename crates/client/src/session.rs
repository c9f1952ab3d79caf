//! A game being played in real time by one local player.

use std::sync::Arc;
use std::time::Duration;

use systemflare_bots::{Crew, Skill};
use systemflare_core::{Pacer, PlayerId, Seed};
use systemflare_input::{Bindings, Controls};
use systemflare_sim::{Command, Event, Level, Mode, World};

/// What kind of game to play, and against whom.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    /// The kind of game.
    pub mode: Mode,
    /// How many bots.
    pub bots: usize,
    /// Their skills, dealt out in turn.
    pub skills: Vec<Skill>,
}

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
        let player = world.spawn_player();
        let controls = Controls::new(Bindings::default(), world.level().tuning(), world.player(player).aim());
        let crew = Crew::spawn(&mut world, lineup.bots, &lineup.skills);
        Self { world, lineup, player, controls, crew, pacer: Pacer::default(), paused: false }
    }

    /// Starts the same game again, with the next seed.
    pub fn rematch(&mut self) {
        let next =
            Self::new(self.world.level().clone(), self.lineup.clone(), Seed(self.world.seed().0.wrapping_add(1)));
        let mut controls = self.controls.clone();
        controls.set_aim(next.controls.aim());
        controls.set_suspended(false);
        *self = Self { controls, ..next };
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
            if self.world.step(&commands).contains(&Event::Respawn { player: self.player }) {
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
