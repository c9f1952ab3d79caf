//! Barriers breaking and re-forming.

use systemflare_core::math::with_length;
use systemflare_core::{BarrierId, Tuning, Vec3};
use systemflare_physics::Capsule;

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
        for id in (0..).map(BarrierId).take(self.reforming.len()) {
            self.reforming[id.index()].count_down();
            if !self.reforming[id.index()].is_running() && self.terrain.is_open(id) {
                self.terrain.set_open(id, false);
                let is_blocked = self.is_blocked(id, stage.tuning);
                self.terrain.set_open(id, is_blocked);
            }
        }
    }

    /// A barrier waits for a player in its place, and for a prop that is flying or carried. It pushes loose ones out.
    fn is_blocked(&self, barrier: BarrierId, tuning: &Tuning) -> bool {
        let players = self.players.iter().filter(|player| player.is_present()).map(|it| it.body.capsule(tuning));
        let props = self.props.iter().filter(|prop| !prop.is_loose());
        let balls = props.map(|prop| Capsule::ball(prop.motion.position, prop.radius(tuning)));
        players.chain(balls).any(|capsule| self.terrain.overlaps_barrier(&capsule, barrier))
    }
}
