//! Barriers breaking and re-forming.

use systemflare_core::math::{reject, with_length};
use systemflare_core::{BarrierId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::{Actors, Stage};
use crate::{Event, PieceId, PropStart};

impl Actors {
    /// Shatters `barrier`, if there is one and `speed` makes a heavy hit at `impact`, and returns whether it did.
    pub(super) fn break_through(
        &mut self,
        barrier: Option<BarrierId>,
        impact: Vec3,
        speed: f64,
        way: Vec3,
        stage: &mut Stage,
    ) -> bool {
        let tuning = stage.tuning;
        let Some(id) = barrier.filter(|_| speed >= tuning.speeds().chained) else { return false };
        self.terrain.set_open(id, true);
        self.reforming[id.index()] = tuning.barrier.reform;

        let (pattern, rules) = (stage.level.barriers[id.index()].pattern_at(impact), &tuning.barrier);
        let pieces = stage.level.pieces(id, pattern);
        for (index, piece) in pieces.iter().enumerate() {
            let (prop, offset) =
                (self.add_prop(PropStart::new(piece.kind, piece.center), tuning), piece.center - impact);
            prop.piece = Some(PieceId { barrier: id, pattern, index });
            prop.motion.rotation = piece.rotation;
            let nearness = 1.0 / (1.0 + offset.norm_squared() / rules.piece_area / 8.0);
            let outward = with_length(reject(offset, with_length(way, 1.0)), rules.burst_outward);
            prop.motion.velocity = (with_length(way, rules.burst * nearness) + outward) * speed;
        }
        let position = stage.level.barriers[id.index()].center.into();
        stage.events.push(Event::Shatter { pieces: pieces.len(), position });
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
