//! The terrain as rapier needs it.
//!
//! Rapier keeps kilobytes for each collider, and visits every two that overlap even if both are fixed. So it is given
//! only the terrain that is near a body.

mod slices;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::prelude::{Collider, ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle};
use slices::{SliceId, SliceSet};
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, DT, Polyhedron, Tuning};

use crate::Terrain;
use crate::aabb_tree::padded_aabb;
use crate::convert::{from_rapier, to_rapier};
use crate::hull::convex_collider;

/// A body's surroundings are looked up again once it has moved this far, in AU.
const RELOAD_DISTANCE: f32 = 0.05;
/// Terrain is loaded this far round a body's path, in AU, since a blow may send it another way within the tick.
const LOAD_MARGIN: f32 = 0.5;
/// Unused colliders are unloaded each time that this many more have been loaded.
const UNLOAD_INTERVAL: usize = 128;
/// This many colliders are set aside for the terrain before any body is added. Rapier orders a pair by its handles, and
/// holds a fast body better when the fixed collider comes first.
const RESERVED_COLLIDERS: usize = 2048;

/// The terrain's colliders in one rapier world.
#[derive(Clone)]
pub(crate) struct StaticColliders {
    slices: Arc<SliceSet>,
    /// A disabled collider, of which each that the terrain uses is a copy.
    template: Collider,
    /// Those that hold no slice, the longest unused first.
    free: VecDeque<ColliderHandle>,
    /// A slice that is too small to have a hull has no collider.
    loaded: BTreeMap<SliceId, Option<ColliderHandle>>,
    unload_at: usize,
    /// By the index in a body's handle.
    regions: Vec<Option<LoadedRegion>>,
    /// The barriers that were down on the last tick.
    open_barriers: u128,
}

/// What was loaded for one body.
#[derive(Clone)]
struct LoadedRegion {
    body: RigidBodyHandle,
    /// They hold good while the body stays in this box, and its path in `region`.
    body_bounds: Aabb,
    path_bounds: Aabb,
    slices: Vec<SliceId>,
}

/// An empty rapier world with the game's gravity and tick, and the scenery that will load `shapes` into it.
pub(crate) fn new_rapier_world<'a>(
    shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
    tuning: &Tuning,
) -> (PhysicsWorld, StaticColliders) {
    let mut world = PhysicsWorld::new();
    world.gravity = to_rapier(UP * -tuning.scale(tuning.gravity));
    world.integration_parameters.dt = DT as f32;
    world.integration_parameters.normalized_max_linear_velocity = tuning.scale(tuning.tiers.counter_cap) as f32;
    let slices = Arc::new(SliceSet::new(shapes));
    let blank = ColliderBuilder::default().friction(tuning.props.friction as f32).enabled(false).build();
    let scenery = StaticColliders {
        free: (0..slices.face_count().min(RESERVED_COLLIDERS))
            .map(|_| world.insert_collider(blank.clone(), None))
            .collect(),
        slices,
        template: blank,
        loaded: BTreeMap::new(),
        unload_at: UNLOAD_INTERVAL,
        regions: Vec::new(),
        open_barriers: 0,
    };
    (world, scenery)
}

impl StaticColliders {
    /// Starts a tick: follows the barriers, and now and then unloads what no body is near.
    pub(crate) fn begin_tick(&mut self, terrain: &Terrain, world: &mut PhysicsWorld) {
        if self.open_barriers != terrain.open_barriers() {
            self.open_barriers = terrain.open_barriers();
            self.regions.clear();
            let slices = Arc::clone(&self.slices);
            self.unload(world, |id| slices.is_open(id, terrain));
        } else if self.loaded.len() >= self.unload_at {
            let is_in_play = |near: &&LoadedRegion| world.bodies.get(near.body).is_some_and(RigidBody::is_enabled);
            let current = self.regions.iter().flatten().filter(is_in_play);
            let used: BTreeSet<SliceId> = current.flat_map(|near| near.slices.iter().copied()).collect();
            self.unload(world, |id| !used.contains(&id));
            self.unload_at = self.loaded.len() + UNLOAD_INTERVAL;
        }
    }

    fn unload(&mut self, world: &mut PhysicsWorld, is_unwanted: impl Fn(SliceId) -> bool) {
        for (_, collider) in self.loaded.extract_if(.., |id, _| is_unwanted(*id)) {
            if let Some(collider) = collider {
                world.colliders[collider].set_enabled(false);
                self.free.push_back(collider);
            }
        }
    }

    /// Whether a body is new, or has left the place that its surroundings were loaded for.
    pub(crate) fn is_stale(&self, body: RigidBodyHandle, world: &PhysicsWorld) -> bool {
        match self.regions.get(slot(body)) {
            Some(Some(near)) if near.body == body && world.bodies[body].is_sleeping() => false,
            Some(Some(near)) if near.body == body => {
                let bounds = body_aabb(body, world);
                !near.body_bounds.contains(&bounds) || !near.path_bounds.contains(&swept_aabb(body, &bounds, world))
            }
            Some(_) | None => true,
        }
    }

    /// Loads the terrain round a body. It asks `allow` about the box of each new collider, and returns false if one
    /// was refused.
    pub(crate) fn load_around(
        &mut self,
        body: RigidBodyHandle,
        terrain: &Terrain,
        world: &mut PhysicsWorld,
        mut allow: impl FnMut(&PhysicsWorld, Aabb) -> bool,
    ) -> bool {
        let bounds = body_aabb(body, world);
        let region = swept_aabb(body, &bounds, world).loosened(LOAD_MARGIN);
        let slices = self.slices.nearest(from_rapier(bounds.center()), &region, terrain);
        for &id in &slices {
            if self.loaded.contains_key(&id) {
                continue;
            }
            let shape = self.slices.shape(id);
            if !allow(world, padded_aabb(shape.bounds())) {
                return false;
            }
            let center = shape.center();
            let collider = convex_collider(&shape.transformed(|corner| corner - center)).map(|hull| {
                let handle =
                    self.free.pop_front().unwrap_or_else(|| world.insert_collider(self.template.clone(), None));
                let collider = &mut world.colliders[handle];
                collider.set_shape(hull.shape);
                collider.set_translation(to_rapier(center));
                collider.set_enabled(true);
                handle
            });
            self.loaded.insert(id, collider);
        }
        if self.regions.len() <= slot(body) {
            self.regions.resize(slot(body) + 1, None);
        }
        self.regions[slot(body)] =
            Some(LoadedRegion { body, body_bounds: bounds.loosened(RELOAD_DISTANCE), path_bounds: region, slices });
        true
    }
}

fn slot(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

/// The box round a body that has one collider. The collider's own position lags when the body is moved by hand.
pub(crate) fn body_aabb(body: RigidBodyHandle, world: &PhysicsWorld) -> Aabb {
    let body = &world.bodies[body];
    world.colliders[body.colliders()[0]].shape().compute_aabb(body.position())
}

/// The box that a body sweeps in a step at its present velocity.
fn swept_aabb(body: RigidBodyHandle, bounds: &Aabb, world: &PhysicsWorld) -> Aabb {
    bounds.merged(&bounds.translated(world.bodies[body].linvel() * world.integration_parameters.dt))
}
