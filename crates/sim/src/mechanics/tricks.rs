//! Tricks, which earn flow: while the catch window is open, a player grabs speed lines and disarms traps.
//! Also the traps' timers, and tripping on one.

use systemflare_core::{PlayerId, Ticks, Vec3};

use super::{Actors, TickContext};
use crate::{CatchWindow, Event, Player, Tether, Trick};

impl Actors {
    /// The time until the trap with this index in the arena is armed again.
    pub fn trap_disarmed_for(&self, trap: usize) -> Ticks {
        self.trap_timers[trap]
    }

    pub(super) fn rearm_traps(&mut self) {
        for timer in &mut self.trap_timers {
            timer.count_down();
        }
    }

    pub(super) fn grab_line(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let player = &mut self.players[id.index()];
        if player.catch.is_open() && player.body.grab_line(player.aim().look(), &self.terrain, ctx.tuning) {
            player.award_trick(Trick::Line, ctx);
            player.catch = CatchWindow::Ready;
            if matches!(player.tether(), Some(Tether::World(_))) {
                self.release_hook(id, ctx);
            }
        }
    }

    /// An armed trap in this tick's path is disarmed if the catch window is open, and otherwise trips the player.
    pub(super) fn trigger_traps(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let body = self.player(id).previous_capsule(ctx.tuning);
        let half = Vec3::new(body.radius, body.height / 2.0, body.radius);
        for (index, trap) in ctx.level.arena.traps.iter().enumerate() {
            let player = &mut self.players[id.index()];
            if self.trap_timers[index].is_running()
                || trap.sweep_box(body.center(), half, player.displacement).is_none()
            {
                continue;
            }
            if player.catch.is_open() {
                self.trap_timers[index] = ctx.tuning.trap.disarmed;
                player.award_trick(Trick::Disarm, ctx);
            } else if player.can_be_knocked_down() {
                ctx.events.push(Event::Trip { player: id });
                // Setting the velocity ends a jump's arc, as any hit does.
                player.body.set_velocity(player.velocity(), ctx.tuning);
                self.knock_down(id, None, ctx);
            }
        }
    }
}

impl Player {
    pub(super) fn award_trick(&mut self, kind: Trick, ctx: &mut TickContext) {
        self.catch.mark_used();
        ctx.events.push(Event::Trick { player: self.id, kind, points: self.flow.earn(kind, ctx.tuning) });
    }
}
