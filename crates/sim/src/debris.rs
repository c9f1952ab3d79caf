//! The second stage of a tick: loose props, which rapier moves.

use std::sync::Arc;

use systemflare_core::math::{UP, direction, horizontal, reject};
use systemflare_core::{BarrierId, DT, Polyhedron, PropId, Ticks, Tuning, Vec3};
use systemflare_physics::{Capsule, LooseProps, PropMotion, Terrain};

use crate::{Actors, Event, Level, Player, Prop, PropState};

/// Slower than this, in AU per second, a prop is idle.
pub(crate) const REST_SPEED: f64 = 0.3;
/// Rapier's memory creeps up as bodies come and go, so after this many have gone, its world is built afresh.
const MAX_REMOVALS: usize = 500;
/// With no bounds, a shot that hits nothing flies for ever. Past this many, the oldest are removed.
const MAX_FLYING: usize = 5000;
/// A piece collides at this share of its size, or all of a barrier's would start in contact, which is slow to solve.
const PIECE_COLLIDER_SCALE: f64 = 0.9;

#[derive(Clone)]
pub(crate) struct Debris {
    loose: LooseProps,
    /// The terrain with no props in it, to start again from.
    empty: Arc<LooseProps>,
    /// Bodies taken out of `loose` since it was blank.
    removed: usize,
    /// The barriers that were down on the last tick.
    open_barriers: Vec<BarrierId>,
}

impl Debris {
    pub(crate) fn new(level: &Level) -> Self {
        let blank = LooseProps::new(level.solids(), &level.tuning);
        Self { loose: blank.clone(), empty: Arc::new(blank), removed: 0, open_barriers: Vec::new() }
    }

    pub(crate) fn step(&mut self, actors: &mut Actors, level: &Level, events: &mut Vec<Event>) {
        despawn_props(actors, level);
        self.sync_bodies(&actors.props, level);
        self.push_out_of_new_barriers(actors, level);
        self.sync_disturbed(&mut actors.props);
        self.apply_kicks(actors, &level.tuning, events);
        self.step_bodies(actors, level);
    }

    /// Gives rapier a body for each prop that has come loose, and takes back those that no longer are.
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

    /// Tells rapier of each loose prop that an impact or a shockwave has moved.
    fn sync_disturbed(&mut self, props: &mut [Prop]) {
        for prop in props.iter_mut().filter(|prop| prop.is_disturbed && prop.is_loose()) {
            prop.is_disturbed = false;
            self.loose.teleport(prop.id, prop.motion);
            self.loose.launch(prop.id, prop.motion.velocity, spin_from_push(prop.motion.velocity));
        }
    }

    /// Players are not in rapier's world, where a fast capsule would pass through a sleeping prop. They kick instead.
    fn apply_kicks(&mut self, actors: &Actors, tuning: &Tuning, events: &mut Vec<Event>) {
        let widest = tuning.props.crate_.length.max(tuning.props.shard.length) / 2.0 + tuning.body.radius;
        // Every player is tried against every prop, so their places are packed close together.
        let loose = actors.props.iter().filter(|prop| prop.is_loose());
        let places: Vec<_> = loose.map(|prop| (prop.motion.position.xz(), prop)).collect();
        for player in actors
            .players
            .iter()
            .filter(|player| player.is_alive() && player.speed() > REST_SPEED && !player.is_flying(tuning))
        {
            let (at, reach) = (player.position().xz(), widest + player.speed() * DT);
            for &(_, prop) in
                places.iter().filter(|(place, _)| (place.x - at.x).abs().max((place.y - at.y).abs()) <= reach)
            {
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

    fn step_bodies(&mut self, actors: &mut Actors, level: &Level) {
        let Actors { props, terrain, .. } = actors;
        for prop in props.iter_mut() {
            if let PropState::Loose { idle } = &mut prop.state {
                idle.count_up();
            }
        }
        let (mut remaining, mut stopped) = (props.iter_mut(), Vec::new());
        self.loose.step(terrain, |id, goal, share| {
            let Some(prop) = remaining.find(|prop| prop.id == id) else { return };
            let moved = prop.motion.blend_toward(goal, share);
            let held_back = correct_tunnelling(prop, moved, terrain, level);
            stopped.extend(held_back.map(|motion| (id, motion)));
            prop.motion = held_back.unwrap_or(moved);
            if moved.velocity.norm_squared() > REST_SPEED * REST_SPEED {
                prop.state = PropState::LOOSE;
            }
        });
        stopped.into_iter().for_each(|(id, motion)| self.loose.teleport(id, motion));
    }
}

/// The tumble that comes with a push.
fn spin_from_push(push: Vec3) -> Vec3 {
    (UP.cross(&push) * 0.5).cap_magnitude(12.0)
}

/// The velocity that `player` adds to a prop that they are about to run into.
fn kick_velocity(player: &Player, prop: &Prop, tuning: &Tuning) -> Option<Vec3> {
    let (body, size) = (player.body.capsule(tuning), tuning.prop(prop.kind));
    let ball = Capsule::sphere(prop.motion.position, 0.0);
    body.time_of_impact(player.velocity() * DT, &ball, body.radius + (size.width + size.length) / 4.0)?;
    let away = direction(horizontal(prop.motion.position - player.position()))?;
    let closing = (player.velocity() - prop.motion.velocity).dot(&away).min(player.velocity().dot(&away));
    (closing > REST_SPEED).then(|| (away + UP * tuning.props.kick_lift) * (closing * tuning.props.kick))
}

/// Where `prop` should be instead, if rapier has let its centre cross a surface or has left it inside a solid.
fn correct_tunnelling(prop: &Prop, moved: PropMotion, terrain: &Terrain, level: &Level) -> Option<PropMotion> {
    let (from, tuning) = (prop.motion.position, &level.tuning);
    let travel = moved.position - from;
    let hit = terrain.raycast(from, direction(travel).unwrap_or(UP), travel.norm())?;
    if hit.distance <= 0.0 {
        let position = terrain.push_out(from, &rotated_corners(prop, level))?;
        return Some(PropMotion { position, velocity: Vec3::zeros(), ..moved });
    }
    let velocity =
        reject(moved.velocity, hit.normal) + hit.normal * moved.velocity.dot(&hit.normal).abs() * tuning.props.bounce;
    let off_the_surface = hit.point + hit.normal * tuning.props.shard.width / 2.0;
    // In a corner, off one surface can be inside another.
    let position = if terrain.has_line_of_sight(from, off_the_surface) { off_the_surface } else { from };
    Some(PropMotion { position, velocity, ..moved })
}

/// Round its centre, before it is turned.
fn collider_shape(prop: &Prop, level: &Level) -> Polyhedron {
    if let Some(piece) = prop.piece.and_then(|piece| level.piece(piece)) {
        return piece.shape.transformed(|corner| corner * PIECE_COLLIDER_SCALE);
    }
    let size = level.tuning.prop(prop.kind);
    Polyhedron::cuboid(Vec3::new(size.width, size.width, size.length))
}

/// Round its centre, as it is turned now.
fn rotated_corners(prop: &Prop, level: &Level) -> Vec<Vec3> {
    collider_shape(prop, level).vertices.iter().map(|corner| prop.motion.rotation * corner).collect()
}

/// Removes what is lost, stale or over the limit, and puts the arena's own props back.
fn despawn_props(actors: &mut Actors, level: &Level) {
    let (debris, spots) = (&level.tuning.debris, &level.arena.props);
    let idle = |prop: &Prop| if let PropState::Loose { idle } = prop.state { Some(idle) } else { None };
    let is_lost = |prop: &Prop| {
        let is_moving = idle(prop).is_none_or(|idle| idle <= Ticks(1));
        let outside = is_moving && level.arena.bounds.is_some_and(|bounds| !bounds.contains(prop.motion.position));
        let strayed = || prop.arena_index.is_none_or(|home| (prop.motion.position - spots[home].position).norm() > 2.0);
        (outside && (prop.is_loose() || prop.is_flying())) || (idle(prop) >= Some(debris.idle) && strayed())
    };
    let first_lost = actors.props.iter().position(is_lost).unwrap_or(actors.props.len());
    let lost = actors.props.extract_if(first_lost.., |prop| is_lost(prop));
    let homes: Vec<usize> = lost.filter_map(|prop| prop.arena_index).collect();
    for home in homes {
        actors.add_prop((&spots[home]).into(), &level.tuning).arena_index = Some(home);
    }

    let excess = actors.props.len().saturating_sub(debris.limit as usize);
    if excess > 0 {
        let mut fading: Vec<(Option<Ticks>, PropId)> = actors
            .props
            .iter()
            .filter(|prop| prop.is_loose() && prop.arena_index.is_none())
            .map(|prop| (idle(prop), prop.id))
            .collect();
        fading.sort_by_key(|&(idle, id)| (std::cmp::Reverse(idle), id));
        fading.truncate(excess);
        fading.sort_by_key(|&(_, id)| id);
        actors.props.retain(|prop| fading.binary_search_by_key(&prop.id, |&(_, id)| id).is_err());
    }

    let is_shot = |prop: &Prop| prop.is_flying() && prop.arena_index.is_none();
    if actors.props.len() > MAX_FLYING {
        let oldest = actors.props.iter().filter(|prop| is_shot(prop)).count().saturating_sub(MAX_FLYING);
        actors.props.extract_if(.., |prop| is_shot(prop)).take(oldest).for_each(drop);
    }
}
