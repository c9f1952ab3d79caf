//! Rigid-body simulation of loose props (those not held, tethered or thrown), in a rapier world stepped at half rate.

use std::collections::BTreeSet;

use rapier3d::prelude::{PhysicsPipeline, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};
use systemflare_core::{BarrierId, Polyhedron, PropId, Tuning, Vec3};

use crate::convert::{from_rapier, pose_to_rapier, rotation_from_rapier, to_rapier};
use crate::hull::{convex_collider, mass_properties};
use crate::pair_budget::PairBudget;
use crate::static_colliders::{StaticColliders, new_rapier_world};
use crate::{PropMotion, Terrain};

/// A prop that the pair budget disabled is retried once in this many rapier steps.
const RETRY_INTERVAL: usize = 8;
/// The sleep threshold, in AU per second. At rapier's default, one rocking prop keeps a whole pile awake.
const SLEEP_SPEED: f32 = 0.15;

/// The rapier world that holds every loose prop and the terrain near them.
pub struct LooseProps {
    world: PhysicsWorld,
    static_colliders: StaticColliders,
    /// Sorted by id.
    bodies: Vec<(PropId, RigidBodyHandle)>,
    /// The props inserted since rapier's last step.
    newly_inserted: BTreeSet<PropId>,
    step_count: usize,
    /// Whether rapier's last step also covers the next tick.
    is_ahead: bool,
}

impl LooseProps {
    pub fn new<'a>(terrain: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>, tuning: &Tuning) -> Self {
        let (mut world, static_colliders) = new_rapier_world(terrain, tuning);
        world.integration_parameters.dt *= 2.0;
        // Half of rapier's default, which is enough for bodies without joints.
        world.integration_parameters.num_solver_iterations = 2;
        // No CCD: the caller stops a prop whose centre would cross a surface, which costs far less.
        world.integration_parameters.max_ccd_substeps = 0;
        Self {
            world,
            static_colliders,
            bodies: Vec::new(),
            newly_inserted: BTreeSet::new(),
            step_count: 0,
            is_ahead: false,
        }
    }

    /// In ascending order.
    pub fn ids(&self) -> impl Iterator<Item = PropId> {
        self.bodies.iter().map(|(id, _)| *id)
    }

    /// Adds a prop, unless it is already present. `shape` is in the prop's local space.
    pub fn insert(&mut self, id: PropId, shape: &Polyhedron, mass: f64, motion: PropMotion, tuning: &Tuning) {
        let (Err(index), Some(hull)) = (self.index_of(id), convex_collider(shape)) else { return };
        // It starts disabled, until `prepare_bodies` has charged it to the pair budget.
        let mut body = RigidBodyBuilder::dynamic()
            .pose(pose_to_rapier(motion.position, motion.rotation))
            .linvel(to_rapier(motion.velocity))
            .angular_damping(0.5)
            .enabled(false)
            .user_data(id.0.into())
            .build();
        body.activation_mut().time_until_sleep = tuning.debris.sleep as f32;
        body.activation_mut().normalized_linear_threshold = SLEEP_SPEED;
        let collider = hull
            .mass_properties(mass_properties(shape, mass))
            .friction(tuning.props.friction as f32)
            .restitution(tuning.props.bounce as f32);
        self.bodies.insert(index, (id, self.world.insert(body, collider).0));
        self.newly_inserted.insert(id);
    }

    pub fn remove(&mut self, id: PropId) {
        if let Ok(index) = self.index_of(id) {
            self.world.remove_body(self.bodies.remove(index).1);
        }
    }

    /// Sets a prop's linear and angular velocity, and wakes it.
    pub fn launch(&mut self, id: PropId, velocity: Vec3, angular_velocity: Vec3) {
        if let Some(handle) = self.handle_of(id) {
            let body = &mut self.world.bodies[handle];
            body.set_linvel(to_rapier(velocity), true);
            body.set_angvel(to_rapier(angular_velocity), true);
        }
    }

    /// Overwrites a prop's position and velocity, such as after it tunnelled through a wall.
    pub fn teleport(&mut self, id: PropId, motion: PropMotion) {
        if let Some(handle) = self.handle_of(id) {
            let body = &mut self.world.bodies[handle];
            body.set_translation(to_rapier(motion.position), true);
            body.set_linvel(to_rapier(motion.velocity), true);
        }
    }

    /// Runs one tick, and calls `moved` for each awake prop in order of id.
    ///
    /// One rapier step covers two ticks, which halves the cost. So `moved` receives the motion at the end of that step,
    /// and the fraction of the remaining way there to cover on this tick.
    pub fn step(&mut self, terrain: &Terrain, mut moved: impl FnMut(PropId, PropMotion, f64)) {
        if self.bodies.is_empty() {
            return;
        }
        self.is_ahead = !self.is_ahead;
        // Bodies that are not active in rapier, but whose state the caller has not seen yet.
        let inactive = if self.is_ahead {
            let refused = self.prepare_bodies(terrain);
            self.world.step();
            refused
        } else {
            self.newly_inserted.iter().filter_map(|&id| self.handle_of(id)).collect()
        };
        for (id, motion) in self.motions(self.world.islands.active_bodies().chain(inactive)) {
            moved(id, motion, if self.is_ahead { 0.5 } else { 1.0 });
        }
    }

    /// Sorted by id, without duplicates.
    fn motions(&self, bodies: impl Iterator<Item = RigidBodyHandle>) -> Vec<(PropId, PropMotion)> {
        let motion = |handle| {
            let body = self.world.bodies.get(handle)?;
            let (position, rotation) = (from_rapier(body.translation()), rotation_from_rapier(body.rotation()));
            Some((
                PropId(body.user_data as u32),
                PropMotion { position, rotation, velocity: from_rapier(body.linvel()) },
            ))
        };
        let mut motions: Vec<_> = bodies.filter_map(motion).collect();
        motions.sort_unstable_by_key(|(id, _)| *id);
        motions.dedup_by_key(|(id, _)| *id);
        motions
    }

    /// Loads the terrain around each prop that has moved. A prop that exceeds the [`PairBudget`] is disabled in place
    /// until a retry succeeds. Returns the bodies that were refused.
    fn prepare_bodies(&mut self, terrain: &Terrain) -> Vec<RigidBodyHandle> {
        let mut refused = Vec::new();
        let Self { world, static_colliders, .. } = self;
        static_colliders.begin_tick(terrain, world);
        let (mut budget, inserted) = (PairBudget::new(world), std::mem::take(&mut self.newly_inserted));
        for &(id, handle) in &self.bodies {
            let was_enabled = world.bodies[handle].is_enabled();
            let needs_check = if was_enabled {
                static_colliders.is_stale(handle, world)
            } else {
                inserted.contains(&id) || id.0 as usize % RETRY_INTERVAL == self.step_count % RETRY_INTERVAL
            };
            if !needs_check {
                continue;
            }
            let fits = budget.try_add_prop(world, handle)
                && static_colliders
                    .load_around(handle, terrain, world, |world, bounds| budget.try_add_terrain(world, bounds));
            if !fits {
                world.bodies[handle].set_enabled(false);
                world.bodies[handle].set_linvel(Vector::ZERO, false);
                refused.push(handle);
            } else if !was_enabled {
                world.bodies[handle].set_enabled(true);
                world.bodies[handle].wake_up(true);
            }
        }
        self.step_count += 1;
        refused
    }

    fn handle_of(&self, id: PropId) -> Option<RigidBodyHandle> {
        self.index_of(id).ok().map(|index| self.bodies[index].1)
    }

    /// The index in `bodies`, or else where to insert it.
    fn index_of(&self, id: PropId) -> Result<usize, usize> {
        self.bodies.binary_search_by_key(&id, |(id, _)| *id)
    }
}

// Written out because rapier's `PhysicsWorld` is not `Clone`.
impl Clone for LooseProps {
    fn clone(&self) -> Self {
        let from = &self.world;
        let world = PhysicsWorld {
            // The pipelines hold only scratch space.
            physics_pipeline: PhysicsPipeline::new(),
            collision_pipeline: Default::default(),
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            multibody_joints: from.multibody_joints.clone(),
            soft_bodies: from.soft_bodies.clone(),
            ccd_solver: from.ccd_solver.clone(),
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
        };
        Self {
            world,
            static_colliders: self.static_colliders.clone(),
            bodies: self.bodies.clone(),
            newly_inserted: self.newly_inserted.clone(),
            step_count: self.step_count,
            is_ahead: self.is_ahead,
        }
    }
}
