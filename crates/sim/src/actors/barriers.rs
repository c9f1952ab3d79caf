//! Barriers breaking and re-forming.

use systemflare_core::math::with_length;
use systemflare_core::{BarrierId, Vec3};

use super::{Actors, Stage};
use crate::{Event, PieceId, PropStart};

impl Actors {
    /// Shatters `barrier`, if there is one and `speed` makes a heavy hit, and returns whether it did.
    pub(super) fn break_through(
        &mut self,
        barrier: Option<BarrierId>,
        speed: f64,
        way: Vec3,
        stage: &mut Stage,
    ) -> bool {
        let tuning = stage.tuning;
        let Some(id) = barrier.filter(|_| speed >= tuning.speeds().chained) else { return false };
        self.terrain.set_open(id, true);
        self.reforming[id.index()] = tuning.barrier.reform;

        let barrier = &stage.level.barriers[id.index()];
        for (index, piece) in barrier.pieces.iter().enumerate() {
            let prop = self.add_prop(PropStart::new(piece.kind, piece.center), tuning);
            prop.piece = Some(PieceId { barrier: id, index });
            prop.motion.rotation = piece.rotation;
            prop.motion.velocity =
                with_length(way, speed * 0.3) + with_length(piece.center - barrier.center, speed * 0.12);
        }
        stage.events.push(Event::Shatter { pieces: barrier.pieces.len(), position: barrier.center.into() });
        true
    }

    pub(super) fn reform_barriers(&mut self, stage: &Stage) {
        for (id, left) in (0..).map(BarrierId).zip(&mut self.reforming) {
            left.count_down();
            if !left.is_running() && self.terrain.is_open(id) {
                // It waits for whoever is standing in its place.
                self.terrain.set_open(id, false);
                let occupied =
                    self.players.iter().any(|player| !self.terrain.is_clear(&player.body.capsule(stage.tuning)));
                self.terrain.set_open(id, occupied);
            }
        }
    }
}
