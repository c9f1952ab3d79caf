//! Hot reload: swapping the arena or the tuning in the middle of a game.

use systemflare_core::Vec3;
use systemflare_physics::{Mover, Stance, Terrain};

use super::World;
use crate::debris::{Debris, FreshDebris};
use crate::mechanics::{Hook, is_anchor_valid};
use crate::player::Life;
use crate::{Actors, Level, LevelSet, Player};

impl World {
    /// Continues the game in `levels`. The score and the clock are kept, and so are each player's position and velocity
    /// where there is room. Props, barriers and traps are reset if the arena or the barrier tuning has changed.
    pub fn reload_level(&mut self, levels: impl Into<LevelSet>) {
        self.levels = levels.into();
        if let Some(duel) = &mut self.referee.state.duel {
            duel.level %= self.levels.len() as u8;
        }
        let level = self.levels[self.level_index()].clone();
        let old = std::mem::replace(&mut self.level, level.clone());
        if (&old.arena, &old.tuning.barrier) != (&level.arena, &level.tuning.barrier) {
            let Actors { next_prop, next_enemy, is_predicted, .. } = self.actors;
            let players = std::mem::take(&mut self.actors.players);
            // One that is now inside a block is lost, and so arrives again.
            let enemies = std::mem::take(&mut self.actors.enemies);
            self.actors = Actors { players, enemies, next_prop, next_enemy, is_predicted, ..Actors::new(&level) };
            for player in &mut self.actors.players {
                player.forget_props();
            }
            self.referee.state.core = None;
            self.add_arena_props();
        }
        let has_same_lines = old.arena.lines == level.arena.lines;
        for player in &mut self.actors.players {
            player.fit_to_level(&self.actors.terrain, &level, has_same_lines);
        }
        if self.debris.is_some() {
            self.fresh_debris = FreshDebris::for_each(&self.levels);
            self.debris = self.fresh_debris.get(self.level_index()).map(Debris::new);
        }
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

    /// Moves the player inside the bounds and out of solids, and drops a rope, line or spawn point that may have gone.
    fn fit_to_level(&mut self, terrain: &Terrain, level: &Level, has_same_lines: bool) {
        let (tuning, body) = (&level.tuning, self.body);
        let is_outside = level.is_out_of_bounds(body.position());
        let anchor = body.anchor().filter(|&anchor| !is_outside && is_anchor_valid(terrain, anchor));
        if is_outside {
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
