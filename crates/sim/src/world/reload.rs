//! Changing the arena or the numbers under a game in progress.

use std::sync::Arc;

use systemflare_core::Vec3;
use systemflare_physics::{Mover, Stance, Terrain};

use super::World;
use crate::debris::Debris;
use crate::mechanics::{Hook, is_anchor_valid};
use crate::player::Life;
use crate::{Actors, Level, Player};

impl World {
    /// Plays on in `level`. The score and the clock are kept, and so is each player's place and motion as far as there
    /// is room for it. Props, barriers and traps start afresh unless they are the same in both.
    pub fn reload_level(&mut self, level: Arc<Level>) {
        let old = std::mem::replace(&mut self.level, level.clone());
        if (&old.arena, &old.tuning.barrier) != (&level.arena, &level.tuning.barrier) {
            let Actors { next_prop, is_predicted: is_forecast, .. } = self.actors;
            let players = std::mem::take(&mut self.actors.players);
            self.actors = Actors { players, next_prop, is_predicted: is_forecast, ..Actors::new(&level) };
            self.actors.players.iter_mut().for_each(Player::forget_props);
            self.referee.state.core = None;
            self.add_arena_props();
        }
        let has_same_lines = old.arena.lines == level.arena.lines;
        for player in &mut self.actors.players {
            player.fit_to_level(&self.actors.terrain, &level, has_same_lines);
        }
        self.debris = self.debris.take().map(|_| Debris::new(&level));
        self.events.clear();
    }
}

impl Player {
    fn forget_props(&mut self) {
        (self.held_prop, self.winding_up) = (None, false);
        if matches!(self.hook, Hook::Prop { .. }) {
            self.hook = Hook::Ready;
        }
    }

    fn fit_to_level(&mut self, terrain: &Terrain, level: &Level, has_same_lines: bool) {
        let (tuning, body) = (&level.tuning, self.body);
        let is_lost = level.arena.bounds.is_some_and(|bounds| !bounds.contains(body.position()));
        let anchor = body.anchor().filter(|&anchor| !is_lost && is_anchor_valid(terrain, anchor));
        if is_lost {
            let spawn = level.arena.spawns[self.id.index() % level.arena.spawns.len()];
            self.body = Mover::new(spawn.position, Vec3::zeros(), body.body_class(), terrain, tuning);
        } else if !terrain.is_clear(&body.capsule(tuning)) || (body.stance() == Stance::Line && !has_same_lines) {
            self.body = Mover::new(body.position(), body.velocity(), body.body_class(), terrain, tuning);
        }
        match anchor {
            Some(anchor) => self.body.attach_rope(anchor, tuning),
            None => self.body.release_rope(),
        }
        if self.hook == Hook::World && anchor.is_none() {
            self.hook = Hook::Ready;
        }
        if let Life::Dead { spawn, .. } = &mut self.life {
            *spawn = None;
        }
        self.health = self.health.min(tuning.body.health);
    }
}
