//! The second stage of a tick: rigid-body physics (rapier) for loose props, kept in sync with [`Actors`].

use std::sync::Arc;

use systemflare_core::math::{UP, direction, horizontal, reject};
use systemflare_core::{BarrierId, DT, Polyhedron, PropId, PropKind, Tuning, Vec3};
use systemflare_physics::{Capsule, LooseProps, PropMotion, Terrain};

use crate::despawn::despawn_props;
use crate::prop::REST_SPEED;
use crate::{Actors, Event, Level, Player, Prop, PropState};

/// Rapier's memory grows as bodies come and go, so its world is rebuilt after this many removals.
const MAX_REMOVALS: usize = 500;
/// A barrier's pieces are shrunk for collision, or they would all start in contact, which is slow to solve.
const PIECE_COLLIDER_SCALE: f64 = 0.9;

/// The rigid-body world of the loose props.
#[derive(Clone)]
pub(crate) struct Debris {
    loose: LooseProps,
    /// A rapier world with only the terrain, to rebuild from.
    empty: Arc<LooseProps>,
    /// Bodies removed from `loose` since it was built.
    removed: usize,
    /// The barriers that were shattered on the last tick.
    open_barriers: Vec<BarrierId>,
}

/// A level's rapier world with only its terrain. It is slow to build, and quick to start a [`Debris`] from.
pub(crate) struct FreshDebris(Arc<LooseProps>);

impl FreshDebris {
    pub(crate) fn for_each(levels: &[Arc<Level>]) -> Arc<[Self]> {
        levels.iter().map(|level| Self(Arc::new(LooseProps::new(level.solids(), &level.tuning)))).collect()
    }
}

impl Debris {
    pub(crate) fn new(FreshDebris(empty): &FreshDebris) -> Self {
        Self { loose: LooseProps::clone(empty), empty: Arc::clone(empty), removed: 0, open_barriers: Vec::new() }
    }

    pub(crate) fn step(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        despawn_props(actors, level);
        self.sync_bodies(&actors.props, level);
        self.push_out_of_new_barriers(actors, level);
        self.sync_disturbed(&mut actors.props);
        self.apply_kicks(actors, &level.tuning, events);
        self.step_bodies(actors, level, events);
    }

    /// Adds a rigid body for each prop that has come loose, and removes those of props that no longer are.
    fn sync_bodies(&mut self, props: &[Prop], level: &Level) {
        let loose = || props.iter().filter(|prop| prop.is_loose());
        if self.loose.ids().eq(loose().map(|prop| prop.id)) {
            return;
        }
        let is_loose = |id| props.binary_search_by_key(&id, |prop| prop.id).is_ok_and(|index| props[index].is_loose());
        if self.removed >= MAX_REMOVALS {
            (self.loose, self.removed) = (LooseProps::clone(&self.empty), 0);
        }
        let known: Vec<PropId> = self.loose.ids().collect();
        for &id in known.iter().filter(|&&id| !is_loose(id)) {
            self.loose.remove(id);
            self.removed += 1;
        }
        for prop in loose().filter(|prop| known.binary_search(&prop.id).is_err()) {
            let mass = level.tuning.prop(prop.kind).mass;
            self.loose.insert(prop.id, &collider_shape(prop, level), mass, prop.motion, &level.tuning);
        }
    }

    /// Moves loose props out of each barrier that has just re-formed.
    fn push_out_of_new_barriers(&mut self, actors: &mut Actors, level: &Level) {
        let Actors { props, terrain, .. } = actors;
        for &barrier in self.open_barriers.iter().filter(|&&barrier| !terrain.is_barrier_open(barrier)) {
            for prop in props.iter_mut().filter(|prop| prop.is_loose()) {
                if let Some(clear) =
                    terrain.push_out_of_barrier(prop.motion.position, &rotated_corners(prop, level), barrier)
                {
                    prop.motion.position = clear;
                    self.loose.teleport(prop.id, prop.motion);
                }
            }
        }
        self.open_barriers.clear();
        self.open_barriers
            .extend((0..).map(BarrierId).take(level.barriers.len()).filter(|&id| terrain.is_barrier_open(id)));
    }

    /// Copies to rapier the motion of each loose prop that an impact or a shockwave has changed.
    fn sync_disturbed(&mut self, props: &mut [Prop]) {
        for prop in props.iter_mut().filter(|prop| prop.is_disturbed && prop.is_loose()) {
            prop.is_disturbed = false;
            self.loose.teleport(prop.id, prop.motion);
            self.loose.launch(prop.id, prop.motion.velocity, spin_from_push(prop.motion.velocity));
        }
    }

    /// Players have no rigid bodies, since a fast capsule would tunnel through a sleeping prop. They push props with a
    /// swept test instead.
    fn apply_kicks(&mut self, actors: &Actors, tuning: &Tuning, events: &mut Vec<Event>) {
        let longest = PropKind::ALL.iter().map(|&kind| tuning.prop(kind).length).fold(0.0, f64::max);
        let widest = longest / 2.0 + tuning.body.radius;
        // Every player is tested against every prop, so the positions are packed together for the cache.
        let loose = actors.props.iter().filter(|prop| prop.is_loose());
        let positions: Vec<_> = loose.map(|prop| (prop.motion.position.xz(), prop)).collect();
        let can_kick =
            |player: &&Player| player.is_alive() && player.speed() > REST_SPEED && !player.is_projectile(tuning);
        for player in actors.players.iter().filter(can_kick) {
            let (at, reach) = (player.position().xz(), widest + player.speed() * DT);
            let nearby = positions.iter().filter(|(xz, _)| (xz.x - at.x).abs().max((xz.y - at.y).abs()) <= reach);
            for &(_, prop) in nearby {
                if let Some(push) = kick_velocity(player, prop, tuning)
                    && actors.terrain.has_line_of_sight(player.body.capsule(tuning).center(), prop.motion.position)
                {
                    self.push(prop, push, tuning);
                    events.push(Event::Kick { player: player.id, prop: prop.id, speed: push.norm() });
                }
            }
        }
    }

    fn push(&mut self, prop: &Prop, push: Vec3, tuning: &Tuning) {
        let velocity = (prop.motion.velocity + push).cap_magnitude(tuning.scale(tuning.tiers.whip_cap));
        self.loose.launch(prop.id, velocity, spin_from_push(push));
    }

    /// Steps rapier, and copies the results back to the props.
    fn step_bodies(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        let Actors { props, terrain, .. } = actors;
        for prop in props.iter_mut() {
            if let PropState::Loose { idle } = &mut prop.state {
                idle.count_up();
            }
        }
        let (mut remaining, mut corrections) = (props.iter_mut(), Vec::new());
        self.loose.step(terrain, |id, goal, fraction| {
            let Some(prop) = remaining.find(|prop| prop.id == id) else { return };
            let moved = prop.motion.blend_toward(goal, fraction);
            let corrected = correct_tunnelling(prop, moved, terrain, level);
            let from = std::mem::replace(&mut prop.motion, corrected.unwrap_or(moved)).position;
            if take_pad_or_portal(prop, from, terrain, level, events) || corrected.is_some() {
                corrections.push((id, prop.motion));
            }
            if moved.velocity.norm_squared() > REST_SPEED * REST_SPEED {
                prop.state = PropState::LOOSE;
            }
        });
        for (id, motion) in corrections {
            self.loose.teleport(id, motion);
        }
    }
}

/// Applies a portal or a pad on a loose prop's path from `from`. Returns whether there was one.
fn take_pad_or_portal(prop: &mut Prop, from: Vec3, terrain: &Terrain, level: &Level, events: &mut Vec<Event>) -> bool {
    let Some((_, portal)) = prop.portal_in_path(from, prop.motion.position - from, level) else {
        return prop.touch_pads(from, level);
    };
    events.push(prop.pass_portal(portal, level, terrain));
    // Nothing else limits what a fall through a loop adds.
    prop.motion.velocity = prop.motion.velocity.cap_magnitude(level.tuning.scale(level.tuning.tiers.whip_cap));
    true
}

/// The angular velocity that comes with a push.
fn spin_from_push(push: Vec3) -> Vec3 {
    (UP.cross(&push) * 0.5).cap_magnitude(12.0)
}

/// The velocity that `player` adds to a prop that they are about to run into.
fn kick_velocity(player: &Player, prop: &Prop, tuning: &Tuning) -> Option<Vec3> {
    let (body, size) = (player.body.capsule(tuning), tuning.prop(prop.kind));
    let center = Capsule::sphere(prop.motion.position, 0.0);
    body.time_of_impact(player.velocity() * DT, &center, body.radius + (size.width + size.length) / 4.0)?;
    let away = direction(horizontal(prop.motion.position - player.position()))?;
    let closing = (player.velocity() - prop.motion.velocity).dot(&away).min(player.velocity().dot(&away));
    (closing > REST_SPEED).then(|| (away + UP * tuning.props.kick_lift) * (closing * tuning.props.kick))
}

/// The corrected motion, if rapier has let the prop's centre cross a surface or has left it inside a solid.
fn correct_tunnelling(prop: &Prop, moved: PropMotion, terrain: &Terrain, level: &Level) -> Option<PropMotion> {
    let (from, tuning) = (prop.motion.position, &level.tuning);
    let displacement = moved.position - from;
    let hit = terrain.raycast(from, direction(displacement).unwrap_or(UP), displacement.norm())?;
    if hit.distance <= 0.0 {
        let position = terrain.push_out(from, &rotated_corners(prop, level))?;
        return Some(PropMotion { position, velocity: Vec3::zeros(), ..moved });
    }
    let velocity =
        reject(moved.velocity, hit.normal) + hit.normal * moved.velocity.dot(&hit.normal).abs() * tuning.props.bounce;
    let off_the_surface = hit.point + hit.normal * tuning.props.shard.width / 2.0;
    // In a corner, a point clear of one surface can be inside another.
    let position = if terrain.has_line_of_sight(from, off_the_surface) { off_the_surface } else { from };
    Some(PropMotion { position, velocity, ..moved })
}

/// In the prop's local space.
fn collider_shape(prop: &Prop, level: &Level) -> Polyhedron {
    if let Some(piece) = prop.piece.and_then(|piece| level.piece(piece)) {
        return piece.shape.transformed(|corner| corner * PIECE_COLLIDER_SCALE);
    }
    let size = level.tuning.prop(prop.kind);
    Polyhedron::cuboid(Vec3::new(size.width, size.width, size.length))
}

/// Relative to the prop's centre, in world axes.
fn rotated_corners(prop: &Prop, level: &Level) -> Vec<Vec3> {
    collider_shape(prop, level).vertices.iter().map(|corner| prop.motion.rotation * corner).collect()
}
