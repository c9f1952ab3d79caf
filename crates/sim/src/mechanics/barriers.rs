//! Breakable barriers: shattering one into props, and re-forming it later.

use systemflare_core::math::{reject, with_length};
use systemflare_core::{BarrierId, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::{Actors, TickContext};
use crate::{Event, PieceId, PropStart};

impl Actors {
    /// Shatters `barrier`, if there is one and `speed` is at least Chained, and returns whether it did. The pieces
    /// burst away from the point `impact`, along `dir`.
    pub(super) fn try_shatter(
        &mut self,
        barrier: Option<BarrierId>,
        impact: Vec3,
        speed: f64,
        dir: Vec3,
        ctx: &mut TickContext,
    ) -> bool {
        let tuning = ctx.tuning;
        let Some(id) = barrier.filter(|_| speed >= tuning.speeds().chained) else { return false };
        self.terrain.set_barrier_open(id, true);
        self.barrier_timers[id.index()] = tuning.barrier.reform;

        let (pattern, rules) = (ctx.level.barriers[id.index()].pattern_at(impact), &tuning.barrier);
        let pieces = ctx.level.pieces(id, pattern);
        for (index, piece) in pieces.iter().enumerate() {
            let (prop, offset) =
                (self.add_prop(PropStart::new(piece.kind, piece.center), tuning), piece.center - impact);
            prop.piece = Some(PieceId { barrier: id, pattern, index });
            prop.motion.rotation = piece.rotation;
            let falloff = 1.0 / (1.0 + offset.norm_squared() / rules.piece_area / 8.0);
            let outward = with_length(reject(offset, with_length(dir, 1.0)), rules.burst_outward);
            prop.motion.velocity = (with_length(dir, rules.burst * falloff) + outward) * speed;
        }
        let position = ctx.level.barriers[id.index()].center.into();
        ctx.events.push(Event::Shatter { pieces: pieces.len(), position });
        true
    }

    /// Closes each barrier whose timer has run out, unless something blocks it.
    pub(super) fn reform_barriers(&mut self, ctx: &TickContext) {
        for id in (0..).map(BarrierId).take(self.barrier_timers.len()) {
            self.barrier_timers[id.index()].count_down();
            if !self.barrier_timers[id.index()].is_running() && self.terrain.is_barrier_open(id) {
                // It is closed for the test, since queries skip open barriers.
                self.terrain.set_barrier_open(id, false);
                let is_blocked = self.is_barrier_blocked(id, ctx.tuning);
                self.terrain.set_barrier_open(id, is_blocked);
            }
        }
    }

    /// A player, or a prop that is flying or carried, blocks a barrier. Loose props do not: they are pushed out.
    fn is_barrier_blocked(&self, barrier: BarrierId, tuning: &Tuning) -> bool {
        let players =
            self.players.iter().filter(|player| player.is_present()).map(|player| player.body.capsule(tuning));
        let props = self.props.iter().filter(|prop| !prop.is_loose());
        let spheres = props.map(|prop| Capsule::sphere(prop.motion.position, prop.radius(tuning)));
        players.chain(spheres).any(|capsule| self.terrain.overlaps_barrier(&capsule, barrier))
    }
}
