//! The terrain as rapier needs it.

use rapier3d::prelude::{ColliderHandle, PhysicsWorld};
use systemflare_core::math::UP;
use systemflare_core::{BarrierId, DT, Polyhedron, Tuning};

use crate::Terrain;
use crate::convert::to_rapier;
use crate::hull::hull_of;

/// The colliders of barriers, which come and go.
#[derive(Debug, Clone, Default)]
pub(crate) struct Barriers(Vec<(BarrierId, ColliderHandle)>);

impl Barriers {
    pub(crate) fn follow(&self, terrain: &Terrain, world: &mut PhysicsWorld) {
        for &(barrier, handle) in &self.0 {
            if world.colliders[handle].is_enabled() == terrain.is_open(barrier) {
                world.colliders[handle].set_enabled(!terrain.is_open(barrier));
            }
        }
    }
}

/// A rapier world with the game's gravity and tick, and nothing in it but `shapes`.
pub(crate) fn world_of<'a>(
    shapes: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>,
    tuning: &Tuning,
) -> (PhysicsWorld, Barriers) {
    let (mut world, mut barriers) = (PhysicsWorld::new(), Barriers::default());
    world.gravity = to_rapier(UP * -tuning.scale(tuning.gravity));
    world.integration_parameters.dt = DT as f32;
    world.integration_parameters.normalized_max_linear_velocity = tuning.scale(tuning.tiers.counter_cap) as f32;
    for (shape, barrier) in shapes {
        // Rapier finds contacts on only the first four corners of a face, and things sink into the rest of it.
        for slice in shape.slices() {
            let center = slice.center();
            if let Some(hull) = hull_of(&slice.mapped(|corner| corner - center)) {
                let handle = world
                    .insert_collider(hull.translation(to_rapier(center)).friction(tuning.props.friction as f32), None);
                barriers.0.extend(barrier.map(|barrier| (barrier, handle)));
            }
        }
    }
    (world, barriers)
}
