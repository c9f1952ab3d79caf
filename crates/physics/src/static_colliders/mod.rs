//! Streams the terrain into a rapier world as static colliders, from a pool, around each dynamic body.
//!
//! Rapier stores kilobytes for each collider, and visits every overlapping pair even if both are static. So it is given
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

/// The terrain around a body is queried again once it has moved this far, in AU.
const RELOAD_DISTANCE: f32 = 0.05;
/// Terrain is loaded this far around a body's path, in AU, since a collision may redirect it within the step.
const LOAD_MARGIN: f32 = 0.5;
/// Unused colliders are unloaded after this many more have been loaded.
const UNLOAD_INTERVAL: usize = 128;
/// This many colliders are pooled before any body is added. Rapier orders each pair by handle, and stops a fast body
/// more reliably when the static collider comes first.
const RESERVED_COLLIDERS: usize = 2048;

/// The terrain's colliders in one rapier world.
#[derive(Clone)]
pub(crate) struct StaticColliders {
    slices: Arc<SliceSet>,
    /// The disabled collider that new pool entries are cloned from.
    template: Collider,
    /// The pool of unused colliders, least recently used first.
    free: VecDeque<ColliderHandle>,
    /// `None` for a degenerate slice, which has no collider.
    loaded: BTreeMap<SliceId, Option<ColliderHandle>>,
    /// The size of `loaded` at which unused colliders are next unloaded.
    unload_at: usize,
    /// Indexed by [`slot`].
    regions: Vec<Option<LoadedRegion>>,
    /// The terrain's bit mask of open barriers on the last step.
    open_barriers: u128,
}

/// The slices that were loaded for one body.
#[derive(Clone)]
struct LoadedRegion {
    body: RigidBodyHandle,
    /// They stay valid while the body is inside this box, and its swept path inside `path_bounds`.
    body_bounds: Aabb,
    path_bounds: Aabb,
    slices: Vec<SliceId>,
}

/// An empty rapier world with the game's gravity and time step, and the streamer that will load `shapes` into it.
pub(crate) fn new_rapier_world<'a>(
    shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
    tuning: &Tuning,
) -> (PhysicsWorld, StaticColliders) {
    let mut world = PhysicsWorld::new();
    world.gravity = to_rapier(UP * -tuning.scale(tuning.gravity));
    world.integration_parameters.dt = DT as f32;
    world.integration_parameters.normalized_max_linear_velocity = tuning.scale(tuning.tiers.counter_cap) as f32;
    let slices = Arc::new(SliceSet::new(shapes));
    let template = ColliderBuilder::default().friction(tuning.props.friction as f32).enabled(false).build();
    let static_colliders = StaticColliders {
        free: (0..slices.face_count().min(RESERVED_COLLIDERS))
            .map(|_| world.insert_collider(template.clone(), None))
            .collect(),
        slices,
        template,
        loaded: BTreeMap::new(),
        unload_at: UNLOAD_INTERVAL,
        regions: Vec::new(),
        open_barriers: 0,
    };
    (world, static_colliders)
}

impl StaticColliders {
    /// Unloads barriers that have opened, and periodically the colliders that no body is near.
    pub(crate) fn begin_tick(&mut self, terrain: &Terrain, world: &mut PhysicsWorld) {
        if self.open_barriers != terrain.open_barriers() {
            self.open_barriers = terrain.open_barriers();
            self.regions.clear();
            let slices = Arc::clone(&self.slices);
            self.unload(world, |id| slices.is_open(id, terrain));
        } else if self.loaded.len() >= self.unload_at {
            let is_enabled = |region: &&LoadedRegion| world.bodies.get(region.body).is_some_and(RigidBody::is_enabled);
            let current = self.regions.iter().flatten().filter(is_enabled);
            let used: BTreeSet<SliceId> = current.flat_map(|region| region.slices.iter().copied()).collect();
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

    /// Whether a body is new, or has left the region that was loaded for it.
    pub(crate) fn is_stale(&self, body: RigidBodyHandle, world: &PhysicsWorld) -> bool {
        match self.regions.get(slot(body)) {
            Some(Some(region)) if region.body == body && world.bodies[body].is_sleeping() => false,
            Some(Some(region)) if region.body == body => {
                let bounds = body_aabb(body, world);
                !region.body_bounds.contains(&bounds) || !region.path_bounds.contains(&swept_aabb(body, &bounds, world))
            }
            Some(_) | None => true,
        }
    }

    /// Loads the terrain around a body. Calls `allow` with each new collider's AABB, and returns false at the first
    /// that is refused.
    pub(crate) fn load_around(
        &mut self,
        body: RigidBodyHandle,
        terrain: &Terrain,
        world: &mut PhysicsWorld,
        mut allow: impl FnMut(&PhysicsWorld, Aabb) -> bool,
    ) -> bool {
        let bounds = body_aabb(body, world);
        let path_bounds = swept_aabb(body, &bounds, world).loosened(LOAD_MARGIN);
        let slices = self.slices.nearest(from_rapier(bounds.center()), &path_bounds, terrain);
        for &id in &slices {
            if self.loaded.contains_key(&id) {
                continue;
            }
            let shape = self.slices.shape(id);
            if !allow(world, padded_aabb(shape.bounds())) {
                return false;
            }
            let center = shape.center();
            let collider = convex_collider(&shape.transformed(|vertex| vertex - center)).map(|hull| {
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
            Some(LoadedRegion { body, body_bounds: bounds.loosened(RELOAD_DISTANCE), path_bounds, slices });
        true
    }
}

/// The body's index in rapier's body set. A later body may reuse it.
fn slot(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

/// The AABB of a body with one collider. Uses the body's pose, since the collider's is stale after a teleport.
pub(crate) fn body_aabb(body: RigidBodyHandle, world: &PhysicsWorld) -> Aabb {
    let body = &world.bodies[body];
    world.colliders[body.colliders()[0]].shape().compute_aabb(body.position())
}

/// The AABB that a body sweeps in one step at its current velocity.
fn swept_aabb(body: RigidBodyHandle, bounds: &Aabb, world: &PhysicsWorld) -> Aabb {
    bounds.merged(&bounds.translated(world.bodies[body].linvel() * world.integration_parameters.dt))
}
