//! Props that tumble freely. This is the rapier stage of a tick.

use std::collections::BTreeMap;

use rapier3d::prelude::{
    ColliderBuilder, PhysicsPipeline, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder, RigidBodyHandle,
};
use systemflare_core::math::{Rotation, UP, direction, horizontal};
use systemflare_core::{DT, Polyhedron, PropId, PropKind, Tuning, Vec3};

use crate::Capsule;
use crate::convert::{from_rapier, pose_to_rapier, rotation_from_rapier, to_rapier};

/// Where a prop is, and how it is moving.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PropMotion {
    /// The centre.
    pub position: Vec3,
    /// Takes -Z to the tip.
    pub rotation: Rotation,
    /// In AU per second.
    pub velocity: Vec3,
}

/// Every loose prop, and a copy of the terrain for them to lie on.
pub struct LooseProps {
    world: PhysicsWorld,
    bodies: BTreeMap<PropId, RigidBodyHandle>,
}

impl LooseProps {
    /// No props yet, among `terrain`.
    pub fn new<'a>(terrain: impl IntoIterator<Item = &'a Polyhedron>, tuning: &Tuning) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = to_rapier(UP * -tuning.scale(tuning.gravity));
        world.integration_parameters.dt = DT as f32;
        world.integration_parameters.normalized_max_linear_velocity = tuning.scale(tuning.tiers.counter_cap) as f32;
        // Rapier finds contacts on only the first four corners of a face, and props sink into the rest of it.
        for shape in terrain.into_iter().flat_map(Polyhedron::slices) {
            let center = shape.center();
            let corners: Vec<_> = shape.vertices.iter().map(|vertex| to_rapier(vertex - center)).collect();
            if let Some(hull) = ColliderBuilder::convex_hull(&corners) {
                world.insert_collider(hull.translation(to_rapier(center)).friction(tuning.props.friction as f32), None);
            }
        }
        Self { world, bodies: BTreeMap::new() }
    }

    /// Adds a prop.
    pub fn insert(&mut self, id: PropId, kind: PropKind, motion: PropMotion, tuning: &Tuning) {
        let (prop, fastest) = (tuning.prop(kind), tuning.scale(tuning.tiers.counter_cap));
        let body = RigidBodyBuilder::dynamic()
            .pose(pose_to_rapier(motion.position, motion.rotation))
            .linvel(to_rapier(motion.velocity.cap_magnitude(fastest)))
            .soft_ccd_prediction((fastest * DT) as f32)
            .user_data(id.0.into());
        let half = to_rapier(Vec3::new(prop.width, prop.width, prop.length) / 2.0);
        let collider = ColliderBuilder::cuboid(half.x, half.y, half.z)
            .mass(prop.mass as f32)
            .friction(tuning.props.friction as f32)
            .restitution(tuning.props.bounce as f32);
        self.bodies.insert(id, self.world.insert(body, collider).0);
    }

    /// Takes a prop out, if it is here.
    pub fn remove(&mut self, id: PropId) {
        if let Some(handle) = self.bodies.remove(&id) {
            self.world.remove_body(handle);
        }
    }

    /// Where a prop is, if it is here.
    pub fn motion(&self, id: PropId) -> Option<PropMotion> {
        let body = &self.world.bodies[*self.bodies.get(&id)?];
        Some(PropMotion {
            position: from_rapier(body.translation()),
            rotation: rotation_from_rapier(body.rotation()),
            velocity: from_rapier(body.linvel()),
        })
    }

    /// Knocks away whatever a body at `capsule` is about to run into, and tells `report` each prop and its new speed.
    ///
    /// Rapier would let a fast kinematic capsule pass through a sleeping prop, so players are not in its world at all.
    pub fn kick(&mut self, capsule: &Capsule, velocity: Vec3, tuning: &Tuning, mut report: impl FnMut(PropId, f64)) {
        let [low, high] = capsule.core().map(to_rapier);
        let reach = rapier3d::prelude::Capsule::new(low, high, (capsule.radius + velocity.norm() * DT) as f32);
        let touched: Vec<RigidBodyHandle> =
            (self.world.intersect_shape(Pose::IDENTITY, &reach, QueryFilter::only_dynamic()))
                .filter_map(|(_, collider)| collider.parent())
                .collect();
        for handle in touched {
            let body = &mut self.world.bodies[handle];
            let Some(away) = direction(horizontal(from_rapier(body.translation()) - capsule.feet)) else { continue };
            let current = from_rapier(body.linvel());
            let closing = (velocity - current).dot(&away).min(velocity.dot(&away));
            if closing <= 0.0 {
                continue;
            }
            let push = (away + UP * tuning.props.kick_lift) * (closing * tuning.props.kick);
            let kicked = (current + push).cap_magnitude(tuning.scale(tuning.tiers.whip_cap));
            body.set_linvel(to_rapier(kicked), true);
            body.set_angvel(to_rapier(UP.cross(&push) * tuning.props.kick_lift), true);
            report(PropId(body.user_data as u32), push.norm());
        }
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        if !self.bodies.is_empty() {
            self.world.step();
        }
    }
}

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
        Self { world, bodies: self.bodies.clone() }
    }
}
