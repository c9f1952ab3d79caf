//! Impulses on props, from a thrown prop, a flying body or a shockwave.
//!
//! An impact reaches a whole pile at once. Rigid-body physics would take several ticks, and a client could not predict
//! it.

use systemflare_core::math::{UP, horizontal, inverse_lerp, reject, with_length};
use systemflare_core::{DT, PlayerId, Tuning, Vec3};

use super::{Actors, PropGrid, TickContext};
use crate::{Attack, Event, Level, Prop, PropState};

/// An impact spreads to no more props than this.
const MAX_PILE_SIZE: usize = 24;

/// A thrown prop or a flying body, as a sphere that moves from `from` by `displacement` on this tick.
#[derive(Debug, Clone, Copy)]
pub(super) struct Impactor {
    /// Its index, if it is a prop.
    pub(super) prop: Option<usize>,
    pub(super) from: Vec3,
    pub(super) displacement: Vec3,
    pub(super) velocity: Vec3,
    pub(super) radius: f64,
    pub(super) mass: f64,
    pub(super) by: Option<PlayerId>,
    pub(super) attack: Attack,
}

impl Prop {
    /// The half extents of its bounding box, in its local space.
    pub fn half_size(&self, level: &Level) -> Vec3 {
        let size = level.tuning.prop(self.kind);
        let piece = self.piece.and_then(|piece| level.piece(piece));
        piece.map_or(Vec3::new(size.width, size.width, size.length) / 2.0, |piece| piece.half_size)
    }

    /// Slab test: the fraction of `displacement` at which a sphere that starts outside the prop's box enters it.
    fn sweep_sphere(&self, from: Vec3, displacement: Vec3, radius: f64, level: &Level) -> Option<f64> {
        let (half, offset) = (self.half_size(level).add_scalar(radius), from - self.motion.position);
        if offset.norm() > half.norm() + displacement.norm() {
            return None;
        }
        let [from, displacement] = [offset, displacement].map(|vector| self.motion.rotation.inverse() * vector);
        let (mut enters, mut leaves) = (f64::MIN, f64::MAX);
        for axis in 0..3 {
            let [low, high] = [-half[axis], half[axis]].map(|side| (side - from[axis]) / displacement[axis]);
            (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
        }
        (enters <= leaves && (0.0..=1.0).contains(&enters)).then_some(enters)
    }

    /// Separating axis test on the two boxes' face normals, with a tolerance of `margin`.
    fn touches(&self, other: &Self, margin: f64, level: &Level) -> bool {
        let offset = other.motion.position - self.motion.position;
        let reach = |prop: &Self, axis: Vec3| (prop.motion.rotation.inverse() * axis).abs().dot(&prop.half_size(level));
        let axes = |prop: &Self| [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| prop.motion.rotation * axis);
        (axes(self).into_iter().chain(axes(other)))
            .all(|axis| offset.dot(&axis).abs() <= reach(self, axis) + reach(other, axis) + margin)
    }

    /// Launches it falling, credited to `by` if it is fast enough to hurt.
    fn knock_loose(&mut self, by: Option<PlayerId>, attack: Attack, velocity: Vec3, tuning: &Tuning) {
        let cap = tuning.scale(tuning.tiers.whip_cap).max(self.motion.velocity.norm());
        self.drop_loose(Vec3::zeros(), tuning);
        self.launch(by, attack, velocity.cap_magnitude(cap), tuning);
        if let PropState::Flying { falling, .. } = &mut self.state {
            *falling = true;
        }
        self.is_disturbed = true;
    }
}

impl Actors {
    /// The fraction of its path at which `impactor` first hits a prop, and that prop's index.
    pub(super) fn first_prop_in_path(&self, impactor: &Impactor, ctx: &mut TickContext) -> Option<(f64, usize)> {
        let (level, tuning) = (ctx.level, ctx.tuning);
        let near = ctx.grid.get_or_insert_with(|| PropGrid::new(&self.props)).near(impactor.from);
        let contact_with = |index: usize| {
            let prop = &self.props[index];
            if Some(index) == impactor.prop || !self.is_obstacle(prop, tuning) {
                return None;
            }
            // Props are updated in order, so one with a lower index has already moved. Bodies move before any prop.
            let displacement = if prop.is_flying() { prop.motion.velocity * DT } else { Vec3::zeros() };
            let from = impactor.from + if Some(index) < impactor.prop { displacement } else { Vec3::zeros() };
            let fraction = prop.sweep_sphere(from, impactor.displacement - displacement, impactor.radius, level)?;
            let is_fast_enough = (impactor.velocity - prop.motion.velocity).norm() >= tuning.speeds().base;
            (is_fast_enough && self.terrain.has_line_of_sight(impactor.from, prop.motion.position))
                .then_some((fraction, index))
        };
        near.filter_map(contact_with).min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// The pieces of a barrier that has just shattered do not collide, or nothing would get through one.
    fn is_obstacle(&self, prop: &Prop, tuning: &Tuning) -> bool {
        let is_bursting = prop.piece.is_some_and(|piece| {
            self.barrier_timers[piece.barrier.index()].0
                > tuning.barrier.reform.0.saturating_sub(tuning.barrier.burst_time.0)
        });
        prop.carrier().is_none() && !is_bursting
    }

    /// Shares an impactor's momentum with the prop at `struck` and all that touch it. Returns its new velocity.
    pub(super) fn transfer_momentum(&mut self, impactor: &Impactor, struck: usize, ctx: &mut TickContext) -> Vec3 {
        let (tuning, target) = (ctx.tuning, self.props[struck]);
        let (pile, rules) = (self.pile_of(struck, ctx), &tuning.props);
        let closing = impactor.velocity - target.motion.velocity;
        // The further from the impact, the less of it a prop gets.
        let falloff = |prop: &Prop| 1.0 / (1.0 + (prop.motion.position - target.motion.position).norm() / 2.0);
        let weighted_mass = |&index: &usize| tuning.prop(self.props[index].kind).mass * falloff(&self.props[index]);
        let mass_ratio = impactor.mass / (impactor.mass + pile.iter().map(weighted_mass).sum::<f64>());
        // Two props alone bounce apart. In a pile they go on together, and momentum is lost to the floor.
        let [kept, given] = if pile.len() == 1 {
            [1.0 - (1.0 + rules.bounce) * (1.0 - mass_ratio), (1.0 + rules.bounce) * mass_ratio]
        } else {
            let lost = (1.0 - rules.spread_keeps) * (1.0 - mass_ratio);
            [mass_ratio * (1.0 - lost); 2]
        };
        let dir = with_length(closing, 1.0);
        for index in pile {
            let prop = &mut self.props[index];
            let outward = with_length(reject(prop.motion.position - target.motion.position, dir), 1.0);
            let lift = if prop.is_loose() { UP } else { Vec3::zeros() };
            // The prop that is hit goes nearly straight on.
            let aside = if index == struck { lift / 5.0 } else { outward + lift } * rules.scatter;
            let velocity = prop.motion.velocity + with_length(dir + aside, closing.norm() * given * falloff(prop));
            prop.knock_loose(impactor.by, impactor.attack, velocity, tuning);
        }
        let position = target.motion.position.into();
        ctx.events.push(Event::Clatter { prop: target.id, speed: closing.norm(), position });
        (target.motion.velocity + closing * kept).cap_magnitude(impactor.velocity.norm())
    }

    /// Breadth-first search: the prop at `first` and, if it is loose, the loose props connected to it by contact.
    fn pile_of(&self, first: usize, ctx: &mut TickContext) -> Vec<usize> {
        let (level, margin) = (ctx.level, ctx.tuning.props.touching);
        let grid = ctx.grid.get_or_insert_with(|| PropGrid::new(&self.props));
        let (mut pile, mut next) = (vec![first], 0);
        while let Some(prop) = pile.get(next).map(|&index| &self.props[index]).filter(|prop| prop.is_loose()) {
            for index in grid.near(prop.motion.position) {
                let other = &self.props[index];
                if pile.len() < MAX_PILE_SIZE
                    && other.is_loose()
                    && !pile.contains(&index)
                    && prop.touches(other, margin, level)
                    && self.terrain.has_line_of_sight(prop.motion.position, other.motion.position)
                {
                    pile.push(index);
                }
            }
            next += 1;
        }
        pile
    }

    /// A stunned player at speed scatters the props that they hit, and is slowed by them.
    pub(super) fn scatter_with_body(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        if !self.player(id).is_projectile(tuning) {
            return;
        }
        let player = *self.player(id);
        let capsule = player.previous_capsule(tuning);
        let sphere = |height: f64| Impactor {
            prop: None,
            from: capsule.feet + UP * height,
            displacement: player.displacement,
            velocity: player.velocity(),
            radius: capsule.radius,
            mass: player.mass(tuning),
            by: player.stun_credit(),
            attack: Attack::Body,
        };
        let contact = [capsule.radius, capsule.height - capsule.radius].map(sphere).into_iter().find_map(|sphere| {
            let (_, index) = self.first_prop_in_path(&sphere, ctx)?;
            (!self.props[index].is_flying()).then_some((sphere, index))
        });
        if let Some((sphere, index)) = contact {
            let velocity = self.transfer_momentum(&sphere, index, ctx);
            self.player_mut(id).body.set_velocity(velocity, tuning);
            // What a body has scattered does not hit it.
            for prop in self.props.iter_mut().filter(|prop| prop.is_disturbed && prop.attack == Attack::Body) {
                prop.touching.set(id, true);
            }
        }
    }

    /// Radial impulse: launches the loose props and the enemies around `feet`, after an impact there at `speed`.
    ///
    /// The enemies that it destroys count toward `attack`, so that one lethal hit never scores as two moves.
    pub(super) fn shockwave(
        &mut self,
        feet: Vec3,
        speed: f64,
        (by, attack): (Option<PlayerId>, Attack),
        ctx: &mut TickContext,
    ) {
        let (tuning, rules) = (ctx.tuning, &ctx.tuning.debris);
        ctx.events.push(Event::Shockwave { position: feet.into() });
        // Line of sight starts inside the body, since the feet are on a surface.
        let source = feet + UP * tuning.body.radius;
        let [min, max] = [rules.shockwave, rules.top_shockwave].map(|multiple| tuning.scale(multiple));
        let strength = min + (max - min) * inverse_lerp(speed, tuning.speeds().chained, tuning.terminal);
        for prop in self.props.iter_mut().filter(|prop| prop.is_loose()) {
            let offset = prop.motion.position - feet;
            if offset.norm() <= rules.shockwave_reach && self.terrain.has_line_of_sight(source, prop.motion.position) {
                let dir = with_length(horizontal(offset), 1.0) + UP * rules.shockwave_lift;
                let push = with_length(dir, strength * (1.0 - 0.5 * offset.norm() / rules.shockwave_reach));
                prop.knock_loose(by, Attack::Other, prop.motion.velocity + push, tuning);
            }
        }
        if let Some(by) = by {
            self.shock_enemies(source, by, attack, ctx);
        }
    }
}
