//! Active ragdolls: motorised rapier bodies that follow a stunned player's mover (the root).
//!
//! They are cosmetic, so only the view simulates them.

use std::collections::BTreeMap;

use nalgebra::Isometry3;
use rapier3d::prelude::{
    ColliderBuilder, GenericJoint, GenericJointBuilder, Group, ImpulseJointHandle, InteractionGroups, JointAxesMask,
    JointAxis, MassProperties, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector,
};
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{BarrierId, DT, PlayerId, Polyhedron, PropId, Tuning, Vec3};

use crate::convert::{from_rapier, pose_to_rapier, rotation_from_rapier, to_rapier};
use crate::skeleton::{BONE_COUNT, BONES, Bone, Pose, TORSO};
use crate::static_colliders::{StaticColliders, new_rapier_world};
use crate::{PropMotion, Terrain};

/// Each joint motor's target about X, in radians: chin in, arms before the face, knees drawn up.
const BRACED_ANGLES: [f32; BONE_COUNT] = [0.0, -0.3, 1.3, 1.5, 1.0, 1.8, 0.9, -1.2, 0.4, -0.7];
const BRACING_STIFFNESS: f32 = 260.0;
const BRACING_DAMPING: f32 = 8.0;
/// How far the hips may stray from the root before they are pulled back, in AU.
const MAX_HIP_OFFSET: f64 = 0.35;
/// The fraction of a change in the root's velocity that the bones receive at once. The remainder makes the limbs lag.
const INHERITED_VELOCITY: f64 = 0.85;
/// The velocity added on each tick for each AU by which the hips exceed [`MAX_HIP_OFFSET`].
const POSITION_GAIN: f64 = 4.0;
/// The fraction of the hips' horizontal velocity error that is corrected on each tick.
const VELOCITY_GAIN: f64 = 0.2;
/// A ragdoll this far from its root, in AU, is snagged on something and is teleported back.
const TELEPORT_DISTANCE: f64 = 2.0;

struct Ragdoll {
    bones: [RigidBodyHandle; BONE_COUNT],
    joints: Vec<ImpulseJointHandle>,
    root_velocity: Vec3,
}

/// The rapier world that holds every ragdoll, and the terrain and props that they collide with.
pub struct Ragdolls {
    world: PhysicsWorld,
    static_colliders: StaticColliders,
    ragdolls: BTreeMap<PlayerId, Ragdoll>,
    props: BTreeMap<PropId, RigidBodyHandle>,
}

impl Ragdolls {
    pub fn new<'a>(terrain: impl IntoIterator<Item = (&'a Polyhedron, Option<BarrierId>)>, tuning: &Tuning) -> Self {
        let (world, static_colliders) = new_rapier_world(terrain, tuning);
        Self { world, static_colliders, ragdolls: BTreeMap::new(), props: BTreeMap::new() }
    }

    /// Starts a player's ragdoll from `pose`, tumbling in the direction of `velocity`. Replaces any that they have.
    pub fn add(&mut self, player: PlayerId, pose: &Pose, velocity: Vec3) {
        self.remove(player);
        let spin = (UP.cross(&horizontal(velocity)) * 0.45).cap_magnitude(9.0)
            + pose[TORSO].rotation * Vec3::new(1.5, 2.0, 0.5);
        // Ragdolls do not collide with each other, since a pile would have a contact for every two bones. Each gets its
        // own collision group, of rapier's 32.
        let group = Group::from_bits_retain(1 << (player.0 % 32));
        let groups = InteractionGroups::all().with_memberships(group).with_filter(group);
        let bones = std::array::from_fn(|index| {
            let (bone, position) = (&BONES[index], pose[index].translation.vector);
            let body = RigidBodyBuilder::dynamic()
                .pose(pose_to_rapier(position, pose[index].rotation))
                .linvel(to_rapier(velocity + spin.cross(&(position - pose[TORSO].translation.vector))))
                .angvel(to_rapier(spin))
                .angular_damping(1.5)
                .can_sleep(false)
                // The next three settings keep the joints together in a crash at maximum speed.
                .soft_ccd_prediction(1.0)
                .additional_solver_iterations(8)
                .additional_mass_properties(MassProperties::new(Vector::ZERO, 0.5, Vector::splat(0.08)));
            let along_bone = |fraction: f64| to_rapier(UP * bone.length * fraction);
            let shape = ColliderBuilder::capsule_from_endpoints(along_bone(0.2), along_bone(0.8), bone.radius as f32);
            self.world.insert(body, shape.density(700.0).friction(0.8).collision_groups(groups)).0
        });
        let join = |(index, bone): (usize, &Bone)| {
            self.world.insert_impulse_joint(bones[bone.parent], bones[index], joint(bone))
        };
        let joints = BONES.iter().enumerate().skip(1).map(join).collect();
        self.ragdolls.insert(player, Ragdoll { bones, joints, root_velocity: velocity });
    }

    pub fn remove(&mut self, player: PlayerId) {
        let Some(ragdoll) = self.ragdolls.remove(&player) else { return };
        for bone in ragdoll.bones {
            self.world.remove_body(bone);
        }
    }

    /// Pulls a ragdoll toward its root for the next tick. `effort`, from 0 to 1, scales the joint motors' stiffness.
    pub fn follow_root(&mut self, player: PlayerId, root: Vec3, velocity: Vec3, effort: f64) {
        let Some(ragdoll) = self.ragdolls.get_mut(&player) else { return };
        let hips = &self.world.bodies[ragdoll.bones[TORSO]];
        let lag = root - from_rapier(hips.translation()) - from_rapier(hips.linvel()) * DT;
        let inherited = (velocity - std::mem::replace(&mut ragdoll.root_velocity, velocity)) * INHERITED_VELOCITY;
        // The hips may sink to the floor, but are otherwise kept near the root.
        let excess = lag - lag.cap_magnitude(MAX_HIP_OFFSET);
        let velocity_error = horizontal(velocity - from_rapier(hips.linvel()) - inherited);
        let push = inherited - UP * inherited.y.min(0.0) + excess * POSITION_GAIN + velocity_error * VELOCITY_GAIN;
        let is_snagged = lag.norm() > TELEPORT_DISTANCE;
        for &bone in &ragdoll.bones {
            let body = &mut self.world.bodies[bone];
            if is_snagged {
                body.set_translation(body.translation() + to_rapier(lag), true);
                body.set_linvel(to_rapier(velocity), true);
            } else {
                body.set_linvel(body.linvel() + to_rapier(push), true);
            }
        }
        for (&handle, target) in ragdoll.joints.iter().zip(&BRACED_ANGLES[1..]) {
            if let Some(joint) = self.world.impulse_joints.get_mut(handle, true) {
                joint.data.set_motor_position(
                    JointAxis::AngX,
                    *target,
                    BRACING_STIFFNESS * effort as f32,
                    BRACING_DAMPING,
                );
            }
        }
    }

    /// Replaces the props that bones collide with. Each is a kinematic box with the given half extents.
    pub fn set_props(&mut self, props: impl IntoIterator<Item = (PropId, PropMotion, Vec3)>) {
        let mut old = std::mem::take(&mut self.props);
        for (id, motion, half_extents) in props {
            let pose = pose_to_rapier(motion.position, motion.rotation);
            let handle = old.remove(&id).or(self.props.get(&id).copied()).unwrap_or_else(|| {
                let shape =
                    ColliderBuilder::cuboid(half_extents.x as f32, half_extents.y as f32, half_extents.z as f32);
                self.world.insert(RigidBodyBuilder::kinematic_position_based().pose(pose), shape).0
            });
            self.world.bodies[handle].set_next_kinematic_position(pose);
            self.props.insert(id, handle);
        }
        for handle in old.into_values() {
            self.world.remove_body(handle);
        }
    }

    /// Runs one tick.
    pub fn step(&mut self, terrain: &Terrain) {
        if self.ragdolls.is_empty() {
            return;
        }
        self.static_colliders.begin_tick(terrain, &mut self.world);
        for bone in self.ragdolls.values().flat_map(|ragdoll| ragdoll.bones) {
            if self.static_colliders.is_stale(bone, &self.world) {
                self.static_colliders.load_around(bone, terrain, &mut self.world, |_, _| true);
            }
        }
        self.world.step();
    }

    /// `None` if the player has no ragdoll.
    pub fn pose(&self, player: PlayerId) -> Option<Pose> {
        Some(self.ragdolls.get(&player)?.bones.map(|bone| {
            let body = &self.world.bodies[bone];
            Isometry3::from_parts(from_rapier(body.translation()).into(), rotation_from_rapier(body.rotation()))
        }))
    }
}

/// The joint between a bone and its parent: a hinge, or a ball joint with limits.
fn joint(bone: &Bone) -> GenericJoint {
    let hinge = bone.spread_limit == 0.0;
    let axes = if hinge { JointAxesMask::LOCKED_REVOLUTE_AXES } else { JointAxesMask::LOCKED_SPHERICAL_AXES };
    let joint = GenericJointBuilder::new(axes)
        .contacts_enabled(false)
        .local_anchor1(to_rapier(bone.joint_offset))
        .limits(JointAxis::AngX, bone.swing_limits.map(|angle| angle as f32));
    let spread = [-bone.spread_limit as f32, bone.spread_limit as f32];
    if hinge { joint } else { joint.limits(JointAxis::AngY, spread).limits(JointAxis::AngZ, spread) }.build()
}
