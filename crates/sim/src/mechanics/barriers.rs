//! Barriers breaking and re-forming.

use systemflare_core::math::{reject, with_length};
use systemflare_core::{BarrierId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::{Actors, TickContext};
use crate::{Event, PieceId, PropStart};

impl Actors {
    /// Shatters `barrier`, if there is one and `speed` makes a heavy hit at `impact`, and returns whether it did.
    pub(super) fn try_shatter(
        &mut self,
        barrier: Option<BarrierId>,
        impact: Vec3,
        speed: f64,
        way: Vec3,
        stage: &mut TickContext,
    ) -> bool {
        let tuning = stage.tuning;
        let Some(id) = barrier.filter(|_| speed >= tuning.speeds().chained) else { return false };
        self.terrain.set_barrier_open(id, true);
        self.barrier_timers[id.index()] = tuning.barrier.reform;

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

    pub(super) fn reform_barriers(&mut self, stage: &TickContext) {
        for id in (0..).map(BarrierId).take(self.barrier_timers.len()) {
            self.barrier_timers[id.index()].count_down();
            if !self.barrier_timers[id.index()].is_running() && self.terrain.is_barrier_open(id) {
                self.terrain.set_barrier_open(id, false);
                let is_blocked = self.is_barrier_blocked(id, stage.tuning);
                self.terrain.set_barrier_open(id, is_blocked);
            }
        }
    }

    /// A barrier waits for a player in its place, and for a prop that is flying or carried. It pushes loose ones out.
    fn is_barrier_blocked(&self, barrier: BarrierId, tuning: &Tuning) -> bool {
        let players = self.players.iter().filter(|player| player.is_present()).map(|it| it.body.capsule(tuning));
        let props = self.props.iter().filter(|prop| !prop.is_loose());
        let balls = props.map(|prop| Capsule::sphere(prop.motion.position, prop.radius(tuning)));
        players.chain(balls).any(|capsule| self.terrain.overlaps_barrier(&capsule, barrier))
    }
}
