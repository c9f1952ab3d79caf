//! What else an open catch window does: it grabs speed lines and disarms traps. Each is a trick.

use systemflare_core::{PlayerId, Ticks, Vec3};

use super::{Actors, TickContext};
use crate::{CatchWindow, Event, Player, Tether, Trick};

impl Actors {
    /// How long until a trap, by its place in the arena's list, is armed again.
    pub fn trap_disarmed_for(&self, trap: usize) -> Ticks {
        self.trap_timers[trap]
    }

    pub(super) fn grab_line(&mut self, id: PlayerId, stage: &mut TickContext) {
        let player = &mut self.players[id.index()];
        if player.catch.is_open() && player.body.grab_line(player.aim().look(), &self.terrain, stage.tuning) {
            player.award_trick(Trick::Line, stage);
            player.catch = CatchWindow::Ready;
            if matches!(player.tether(), Some(Tether::World(_))) {
                self.release_hook(id, stage);
            }
        }
    }

    pub(super) fn cross_traps(&mut self, id: PlayerId, stage: &mut TickContext) {
        let body = self.player(id).previous_capsule(stage.tuning);
        let half = Vec3::new(body.radius, body.height / 2.0, body.radius);
        for (index, trap) in stage.level.arena.traps.iter().enumerate() {
            let player = &mut self.players[id.index()];
            if self.trap_timers[index].is_running()
                || trap.sweep_box(body.center(), half, player.displacement).is_none()
            {
                continue;
            }
            if player.catch.is_open() {
                self.trap_timers[index] = stage.tuning.trap.disarmed;
                player.award_trick(Trick::Disarm, stage);
            } else if player.can_be_knocked_down() {
                stage.events.push(Event::Trip { player: id });
                // This ends a jump's arc, as any hit does.
                player.body.set_velocity(player.velocity(), stage.tuning);
                self.knock_down(id, None, stage);
            }
        }
    }
}

impl Player {
    pub(super) fn award_trick(&mut self, kind: Trick, stage: &mut TickContext) {
        self.catch.mark_used();
        stage.events.push(Event::Trick { player: self.id, kind, points: self.flow.earn(kind, stage.tuning) });
    }
}
